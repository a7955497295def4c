"""Carry out orders in simulation.

Orders run in turn, in virtual time unless watched; after one that is not carried out, the rest are
not. With no order, it reads one from each line of its input: a prompt, in a terminal.
"""

import sys
from argparse import ArgumentParser, Namespace

from agent_planner.cli import session
from agent_planner.cli.session import Session


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("orders", nargs="*", metavar="ORDER", help="in English or French, quoted")
    session.add_arguments(parser)


def run(args: Namespace) -> int:
    with session.opened(args) as running:
        if args.orders:
            _carry_out(running, args.orders)
        elif not sys.stdin.isatty():
            from agent_planner.cli.prompt import read_piped

            read_piped(running)
        elif args.seconds is None:
            from agent_planner.cli.prompt import converse

            converse(running)
        if args.seconds is not None and not running.agent.outcomes:
            running.advance(args.seconds)  # no order: the agent's own schedules run
        if args.orders or args.seconds is not None or not sys.stdin.isatty():
            running.linger()
    return running.report()


def _carry_out(running: Session, orders: list[str]) -> None:
    for done, order in enumerate(orders, 1):
        running.carry_out(order)
        if running.status or running.interrupted:
            if left := orders[done:]:
                running.write(f"Not run: {'; '.join(left)}", sys.stderr)
            return
