"""Solve a total-order HDDL problem, and print the plan in the IPC 2020 format.

Exit status 1 comes with "no plan exists", which is proven, or with "gave up", which is not.
"""

import argparse
import gc
import json

from agent_planner.cli import options
from agent_planner.errors import BadInput, NoPlan


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("domain", metavar="DOMAIN", help="the HDDL domain file")
    parser.add_argument("problem", metavar="PROBLEM", help="the HDDL problem file")
    parser.add_argument(
        "--timeout", type=float, default=60, metavar="S", help="give up after S seconds (60)"
    )
    parser.add_argument(
        "--json", action="store_true", help='print {"code", "message", "actions", "plan"}'
    )
    options.tolerate_shared(parser)


def run(args: argparse.Namespace) -> int:
    from agent_planner.planning.hddl.problem import collection_paused

    if not args.timeout > 0:
        raise BadInput(f"--timeout is a number of seconds above zero, not {args.timeout:g}")
    with collection_paused():
        try:
            print(_solved(args))
        finally:
            gc.freeze()  # or leaving would cost a pass over all that the search made
    return 0


def _solved(args: argparse.Namespace) -> str:
    from agent_planner.planning.engine import GaveUp, Unsolvable
    from agent_planner.planning.hddl import Problem

    try:
        problem = Problem.load(args.domain, args.problem)
        trees = problem.solve(args.timeout)
    except (Unsolvable, GaveUp) as error:
        proven = isinstance(error, Unsolvable)
        message = f"no plan exists: {error}" if proven else str(error)
        if args.json:
            print(_report("unsolvable" if proven else "gave up", message, [], ""))
        raise NoPlan(message) from None
    plan = problem.ipc_plan(trees)
    if not args.json:
        return plan
    actions = [node.problem for node in problem.actions(trees)]
    return _report("solved", f"{len(actions)} actions", actions, plan)


def _report(code: str, message: str, actions: list[tuple[str, ...]], plan: str) -> str:
    return json.dumps({"code": code, "message": message, "actions": actions, "plan": plan})
