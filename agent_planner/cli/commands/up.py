"""Start the command, planner and controller nodes, and print `ready`. Ctrl-C brakes and ends them.

A node that dies is started again; the robot then stays at rest until the next order.
"""

import json
import os
import shlex
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing
from typing import Any

from agent_planner.cli import options, remote, session, viewing
from agent_planner.ros.settings import ROLES, Settings, described, roles


def add_arguments(parser: ArgumentParser) -> None:
    options.add_shared(parser)
    parser.set_defaults(robot=None)  # on hardware, the driver describes it
    session.add_mind_arguments(parser)
    viewing.add_arguments(parser)
    group = parser.add_argument_group("nodes")
    remote.add_namespace(group)
    group.add_argument(
        "--nodes",
        default=",".join(ROLES),
        metavar="ROLES",
        help="those to run on this host (default: %(default)s)",
    )
    group.add_argument("--use-sim-time", action="store_true", help="take stamps from /clock")
    offered = {*vars(parser.parse_args([])), "xacro_args"}
    for name, default, description in described():
        if name in offered:
            continue
        flag = f"--{name.replace('_', '-')}"
        text = description[0].lower() + description[1:].replace("%", "%%")
        if default is False:
            group.add_argument(flag, action="store_true", help=text)
        else:
            group.add_argument(flag, type=type(default), help=text)


def _settings(args: Namespace) -> Settings:
    pairs = shlex.join(f"{key}={value}" for key, value in options.xacro_args(args).items())
    given = {**vars(args), "xacro_args": pairs}
    values: dict[str, Any] = {
        name: os.pathsep.join(given[name]) if isinstance(given[name], list) else given[name]
        for name, *_ in described()
        if given[name] is not None
    }
    return Settings(**values)


def run(args: Namespace) -> int:
    from agent_planner.ros.bootstrap import prepare_nodes
    from agent_planner.ros.supervisor import ros_arguments, supervise

    settings, here = _settings(args), roles(args.nodes)
    arguments = ros_arguments(settings, args.namespace, args.use_sim_time)
    prepare_nodes(settings.hardware)
    with ExitStack() as stack:

        def on_ready() -> None:
            if viewing.wanted(args):
                _watch(args, settings, stack)
            print(json.dumps({"ready": True}) if args.json else "ready", flush=True)

        supervise(here, arguments, on_ready)
    return 0


def _watch(args: Namespace, settings: Settings, stack: ExitStack) -> None:
    from agent_planner.ros.process import ros_context
    from agent_planner.ros.watcher import Watcher

    stack.enter_context(ros_context([]))
    watcher = Watcher(settings, args.namespace)
    stack.enter_context(viewing.attached(args, watcher))
    stack.enter_context(closing(watcher))  # first, so that nothing is drawn into a closed file
    watcher.connect(remote.WAIT_SECONDS)
