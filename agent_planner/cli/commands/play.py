"""Compile and run a plan written as text."""

from argparse import ArgumentParser, Namespace

from agent_planner.cli import options, session


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the plan")
    session.add_arguments(parser)


def run(args: Namespace) -> int:
    from agent_planner.chains.compiler import load_plan

    robot = options.load_robot(args)
    chains = load_plan(args.file, robot)
    with session.opened(args, robot) as running:
        running.agent.play(chains, running.time_limit)
        running.linger()
    return running.report()
