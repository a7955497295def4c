"""The options that several commands share."""

from argparse import SUPPRESS, ArgumentParser, Namespace, _ActionsContainer
from typing import TYPE_CHECKING

from agent_planner.ros.settings import assignments

if TYPE_CHECKING:
    from agent_planner.model.robot import Robot
    from agent_planner.model.scene import Scene

DEFAULT_ROBOT = "humanoid"


def add_shared(parser: ArgumentParser, robot: str = DEFAULT_ROBOT) -> None:
    _add_robot_options(parser, robot)
    add_seed(parser)
    add_json(parser)


def tolerate_shared(parser: ArgumentParser) -> None:
    """For commands that load no robot: a script's usual options must not make a stop fail."""
    for option in ("--robot", "--srdf", "--package-path", "--xacro-arg", "--scene", "--seed"):
        parser.add_argument(option, help=SUPPRESS)


def _add_robot_options(parser: ArgumentParser, robot: str) -> None:
    group = parser.add_argument_group("robot and scene")
    group.add_argument(
        "--robot",
        default=robot,
        metavar="NAME|FILE",
        help="a URDF, xacro or profile, or one of: humanoid, arm, mobile; "
        f"with the [robots] extra: panda, ur5, tiago, so101 (default: {robot})",
    )
    group.add_argument("--srdf", metavar="FILE", help="the robot's SRDF")
    group.add_argument(
        "--package-path",
        action="append",
        default=[],
        metavar="DIR",
        help="where to look for ROS packages; may be repeated",
    )
    group.add_argument(
        "--xacro-arg",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="an argument of the xacro file; may be repeated",
    )
    group.add_argument(
        "--scene", metavar="NAME|FILE", help="a YAML or JSON scene (default: the robot's own)"
    )


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="the same seed gives the same plan"
    )


def add_rules(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--rules",
        action="append",
        default=[],
        metavar="FILE",
        help="your own rules, in Python or HDDL; may be repeated",
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def xacro_args(args: Namespace) -> dict[str, str]:
    return assignments(args.xacro_arg, "--xacro-arg")


def load_robot(args: Namespace) -> "Robot":
    from agent_planner.model.robot import Robot

    return Robot.load(args.robot, args.srdf, args.package_path, xacro_args(args))


def load_scene(args: Namespace, robot: "Robot") -> "Scene":
    """The scene asked for, else the robot's own, else an empty one."""
    from agent_planner.model.scene import Scene

    source = robot.default_scene if args.scene is None else args.scene
    return Scene() if source is None else Scene.load(source, args.package_path)
