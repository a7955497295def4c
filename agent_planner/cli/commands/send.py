"""Give an order to the running agent, and wait for its outcome. Ctrl-C brakes it."""

import json
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace

from agent_planner.cli import options, remote

_STATE_DELAY = 0.1  # how late the controller's word on its last stop may be


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("order", nargs="+", metavar="ORDER", help="in English or French")
    remote.add_arguments(parser)
    options.add_json(parser)


def run(args: Namespace) -> int:
    given = time.monotonic()
    from agent_planner.ros.bootstrap import OURS, prepare
    from agent_planner.ros.process import on_end_request, ros_context

    prepare(OURS)
    from agent_planner.ros.client import Client

    with ros_context([]), closing(Client(args.namespace)) as client:
        client.connect(args.wait)
        state, epoch = client.state, client.epoch
        assert state and epoch
        if epoch.count and state.epoch_age + _STATE_DELAY < time.monotonic() - given:
            epoch = replace(epoch, count=epoch.count - 1)  # a stop overtook us as we connected
        pending = client.submit(" ".join(args.order), epoch)
        on_end_request(lambda: client.withdraw(pending))
        outcome = pending.result()
    if args.json:
        entry = {"code": outcome.code, "message": outcome.message, "plan": outcome.plan}
        print(json.dumps({"outcomes": [entry]}))
    else:
        print(outcome.message)
    return {"done": 0, "refused": 2}.get(outcome.code, 1)
