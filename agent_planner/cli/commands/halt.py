"""Stop the running agent, and refuse all orders until `reset`. This is not safety-rated."""

from argparse import Namespace

from agent_planner.cli.remote import add_arguments, signal

__all__ = ["add_arguments", "run"]


def run(args: Namespace) -> int:
    return signal(args, "agent/halt", ("halted",))
