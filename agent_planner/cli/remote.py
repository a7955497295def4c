"""What the commands that talk to running nodes share."""

import json
from argparse import ArgumentParser, Namespace, _ActionsContainer

from agent_planner.cli import options

WAIT_SECONDS = 10.0


def add_namespace(parser: _ActionsContainer) -> None:
    parser.add_argument("--namespace", default="", metavar="NS", help="the agent's ROS namespace")


def add_arguments(parser: ArgumentParser) -> None:
    add_namespace(parser)
    options.add_json(parser)
    options.tolerate_shared(parser)
    parser.add_argument(
        "--wait",
        type=float,
        default=WAIT_SECONDS,
        metavar="S",
        help="how long to look for the nodes (default: %(default)s)",
    )


def signal(args: Namespace, topic: str, modes: tuple[str, ...]) -> int:
    """Send the controller a stop, halt or reset, and wait until it is in one of `modes`."""
    from agent_planner.ros.bootstrap import prepare
    from agent_planner.ros.process import ros_context

    prepare()
    from agent_planner.ros import signalling

    with ros_context([]):
        node = signalling.client_node(args.namespace)
        signalling.signal_controller(node, topic, args.wait)
        mode, latched = signalling.settled_state(node, modes)
    if args.json:
        print(json.dumps({"mode": mode, "latched": latched}))
    elif latched:
        print(f"Halted until `agent-planner reset`: {latched}")
    else:
        print("At rest." if mode == "idle" else "Not halted.")
    return 0
