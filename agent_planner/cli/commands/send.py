"""Give an order to the running agent, and wait for its outcome. Ctrl-C brakes it."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace

from agent_planner.cli import remote
from agent_planner.cli.main import INTERRUPTED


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
    status = INTERRUPTED if interrupted else {"done": 0, "refused": 2}.get(outcome.code, 1)
    if args.json:
        entry = {"code": outcome.code, "message": outcome.message, "plan": outcome.plan}
        print(json.dumps({"outcomes": [entry], "positions": client.positions}))
    else:
        print(outcome.message, file=sys.stderr if status else sys.stdout)
    return status
