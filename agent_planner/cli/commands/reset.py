"""Release a halt. Nothing moves until the next order."""

from argparse import Namespace

from agent_planner.cli.remote import add_arguments, signal

__all__ = ["add_arguments", "run"]


def run(args: Namespace) -> int:
    return signal(args, "agent/reset", ("idle", "moving", "paused"))
