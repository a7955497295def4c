"""Say what was made of the robot and the scene, and what is wrong with them.

Exit status 1 means that they load, but that there is a problem to mend before the robot can move.
"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from agent_planner.cli import options, remote
from agent_planner.errors import BadInput

if TYPE_CHECKING:
    from agent_planner.ros.hardware.inspection import Inspector


def add_arguments(parser: ArgumentParser) -> None:
    options.add_shared(parser)
    parser.add_argument(
        "--write-profile",
        metavar="FILE",
        help="write the guesses as a YAML profile, to edit and then give to --robot",
    )
    parser.set_defaults(robot=None)  # on hardware, the driver describes it
    group = parser.add_argument_group("a physical robot")
    group.add_argument(
        "--hardware", action="store_true", help="also look at its driver, without moving it"
    )
    remote.add_namespace(group)
    group.add_argument("--use-sim-time", action="store_true", help="take the time from /clock")
    group.add_argument(
        "--wait",
        type=float,
        default=5.0,
        metavar="S",
        help="how long to look for the driver (default: %(default)s)",
    )


def run(args: Namespace) -> int:
    if not args.hardware:
        return _check(args, None)
    if not 0 < args.wait <= 3600:
        raise BadInput(f"--wait must be above 0 and at most 3600 seconds, not {args.wait:g}")
    from agent_planner.ros.bootstrap import check_imports, prepare_nodes

    check_imports()
    prepare_nodes(hardware=True)
    from agent_planner.ros.hardware.inspection import inspector

    with inspector(args.namespace, args.use_sim_time, args.wait) as driver:
        return _check(args, driver)


def _check(args: Namespace, driver: "Inspector | None") -> int:
    from agent_planner.cli.findings import examine
    from agent_planner.cli.summary import summarise, summary_text
    from agent_planner.model.loading import load_with_anatomy
    from agent_planner.model.profile import find_profile
    from agent_planner.model.profile_text import profile_text

    asked, source = driver.description if driver else None, args.robot
    if source is None:
        source = asked() if asked else options.DEFAULT_ROBOT
    profile = find_profile(source, args.srdf, args.package_path, options.xacro_args(args), asked)
    robot, anatomy = load_with_anatomy(profile)
    scene = options.load_scene(args, robot)
    if args.write_profile is not None:
        path = Path(args.write_profile).expanduser()
        _write_new(path, profile_text(profile, robot, anatomy, path.parent))
    findings = examine(robot, scene)
    hardware = driver.examine(robot, scene) if driver else None
    if hardware:
        findings.problems += hardware.problems + hardware.alarms
        findings.warnings += hardware.warnings
    summary = summarise(robot, anatomy, scene, findings)
    if hardware:
        summary["hardware"] = hardware.found
    print(json.dumps(summary) if args.json else summary_text(summary))
    if args.write_profile is not None and not args.json:
        print(f"Wrote {args.write_profile}; edit it, and give it to --robot.")
    return 1 if findings.problems else 0


def _write_new(path: Path, text: str) -> None:
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise BadInput(f"{path}: a profile's name ends with .yaml")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise BadInput(f"{path}: it exists, and may hold your edits; give another name") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
