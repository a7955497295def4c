"""Brake the running agent along its path, and drop its orders. Returns once it is at rest."""

from argparse import Namespace

from agent_planner.cli.remote import add_arguments, signal

__all__ = ["add_arguments", "run"]


def run(args: Namespace) -> int:
    return signal(args, "agent/stop", ("idle", "halted"))
