"""Print the Action3D list of an order, and move nothing."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from agent_planner.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("order", nargs="+", metavar="ORDER", help="in English or French")
    options.add_rules(parser)
    options.add_shared(parser)


def run(args: Namespace) -> int:
    from agent_planner.language import Repertoire, summary, understand
    from agent_planner.planning.rule_files import load_rules

    robot = options.load_robot(args)
    repertoire = Repertoire.of(robot, load_rules(args.rules).words)
    scene = options.load_scene(args, robot)
    actions = understand(" ".join(args.order), scene, repertoire=repertoire)
    if args.json:
        print(json.dumps([asdict(action) for action in actions]))
        return 0
    for action in actions:
        print(summary(action))
        if action.doubt:
            print(f"  would ask: {action.doubt}")
    return 0
