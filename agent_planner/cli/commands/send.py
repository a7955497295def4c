"""Give an order to the running agent, and wait for its outcome. Ctrl-C brakes it."""

import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace

from agent_planner.cli import remote
from agent_planner.cli.main import INTERRUPTED
from agent_planner.cli.outcomes import as_json, exit_status


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("order", nargs="+", metavar="ORDER", help="in English or French")
    remote.add_arguments(parser)


def run(args: Namespace) -> int:
    given = time.monotonic()
    from agent_planner.ros.bootstrap import OURS, prepare
    from agent_planner.ros.process import on_end_request, ros_context

    prepare(OURS)
    from agent_planner.ros.client import Client

    interrupted = False

    def interrupt() -> None:
        nonlocal interrupted
        if interrupted:
            raise KeyboardInterrupt
        interrupted = True
        client.withdraw(pending)

    with ros_context([]), closing(Client(args.namespace)) as client:
        client.connect(args.wait)
        epoch = client.epoch
        assert epoch
        if epoch.count and client.epoch_began > given:
            epoch = replace(epoch, count=epoch.count - 1)  # a stop overtook us as we connected
        pending = client.submit(" ".join(args.order), epoch)
        on_end_request(interrupt)
        outcome = pending.result()
    status = INTERRUPTED if interrupted else exit_status(outcome)
    if args.json:
        print(as_json([outcome], client.positions))
    else:
        print(outcome.message, file=sys.stderr if status else sys.stdout)
    return status
