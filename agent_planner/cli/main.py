"""Finds the commands, runs the one asked for, and turns our errors into an exit status."""

import argparse
import gc
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from pkgutil import iter_modules

from agent_planner.cli import commands
from agent_planner.errors import AgentPlannerError

INTERRUPTED = 130


def build_parser() -> argparse.ArgumentParser:
    """Command modules import heavy libraries inside `run`, which keeps `--help` instant."""
    parser = argparse.ArgumentParser(
        prog="agent-planner",
        description="Orders in English or French become robot motion that is proven free.",
        epilog="Exit status: 0 done; 1 understood but not carried out; 2 input refused.",
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in iter_modules(commands.__path__):
        module = import_module(f"{commands.__name__}.{found.name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        subparser = subparsers.add_parser(
            found.name.replace("_", "-"), help=summary, description=module.__doc__
        )
        module.add_arguments(subparser)
        subparser.set_defaults(command=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("agent_planner").setLevel(logging.INFO)  # long work reports its progress
    try:
        return int(args.command(args))
    except AgentPlannerError as error:
        print(f"agent-planner: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return INTERRUPTED


def program() -> int:
    """`main` in a process of its own. Collecting numba's garbage would take a third of a run."""
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, TextIOWrapper):  # an ASCII terminal must not fail on an accent
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return main()
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    finally:
        gc.freeze()
