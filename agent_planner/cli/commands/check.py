"""Say what was made of the robot and the scene, and what is wrong with them.

Exit status 1 means that they load, but that there is a problem to mend before the robot can move.
"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from agent_planner.cli import options
from agent_planner.errors import BadInput


def add_arguments(parser: ArgumentParser) -> None:
    options.add_shared(parser)
    parser.add_argument(
        "--write-profile",
        metavar="FILE",
        help="write the guesses as a YAML profile, to edit and then give to --robot",
    )


def run(args: Namespace) -> int:
    from agent_planner.cli.findings import examine
    from agent_planner.cli.summary import summarise, summary_text
    from agent_planner.model.loading import load_with_anatomy
    from agent_planner.model.profile import find_profile
    from agent_planner.model.profile_text import profile_text

    profile = find_profile(args.robot, args.srdf, args.package_path, options.xacro_args(args))
    robot, anatomy = load_with_anatomy(profile)
    scene = options.load_scene(args, robot)
    if args.write_profile is not None:
        path = Path(args.write_profile).expanduser()
        _write_new(path, profile_text(profile, robot, anatomy, path.parent))
    findings = examine(robot, scene)
    summary = summarise(robot, anatomy, scene, findings)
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
