"""Run a stand-in ros2_control robot, for dry runs and tests, and print `ready`.

Its fingers stop on the objects of --scene or, without one, on those of the agent's scene. The
faults are off unless asked for; each is also a parameter of the node mock_arm.
"""

import json
import sys
import threading
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from typing import Any

from agent_planner.cli import options, remote
from agent_planner.ros.mock.options import Build, Faults
from agent_planner.ros.settings import absolute_namespace

_SWITCH_INTERVAL = 0.0005  # so that reading a goal does not hold up the control loop


def add_arguments(parser: ArgumentParser) -> None:
    options.add_shared(parser, robot="arm")
    remote.add_namespace(parser)
    for title, kind in (("controllers", Build), ("faults", Faults)):
        group = parser.add_argument_group(title)
        for each in fields(kind):
            flag, text = f"--{each.name.replace('_', '-')}", each.metadata["description"]
            if each.default is False:
                group.add_argument(flag, action="store_true", help=text)
            else:
                group.add_argument(
                    flag,
                    type=type(each.default),
                    default=each.default,
                    choices=each.metadata["choices"] or None,
                    help=f"{text} (default: %(default)s)",
                )


def _filled(kind: Any, args: Namespace) -> Any:
    return kind(**{each.name: getattr(args, each.name) for each in fields(kind)})


def run(args: Namespace) -> int:
    from agent_planner.ros.bootstrap import prepare_nodes
    from agent_planner.ros.mock.plant import Plant
    from agent_planner.ros.process import on_end_request, ros_context

    build, namespace = _filled(Build, args), absolute_namespace(args.namespace)
    robot = options.load_robot(args)
    plant = Plant(robot, build, _filled(Faults, args), args.seed)
    if args.scene is not None:
        plant.world.furnish(list(options.load_scene(args, robot)))
    prepare_nodes(hardware=True)
    from agent_planner.ros.mock.node import MockNode

    ending = threading.Event()
    on_end_request(ending.set)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    with ros_context([]):
        node = MockNode(plant, build, namespace)
        if args.scene is None:
            node.follow_the_agents_scene()
        ready = json.dumps({"ready": True}) if args.json else "ready"
        node.run(ending, lambda: print(ready, flush=True))
    return 0
