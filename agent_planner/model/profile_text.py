"""Writes all that is known of a robot as a profile, which loads as the same robot."""

import os
from pathlib import Path
from typing import Any

import yaml

from agent_planner.model.guess.anatomy import Anatomy
from agent_planner.model.profile import NO_OFFSET, PartSpec, Profile
from agent_planner.model.robot import Robot

_COMMENTS = {
    "base": "fixed, wheels or legs.",
    "parts": "An arm's link, position and rpy give its tool frame: z points out of the hand, and\n"
    "the fingers close along y. The head's give the eye: x is the gaze, and z is up.",
    "rest": "Where the robot starts in simulation, and where 'go home' takes it.",
    "limits": "In SI units. A URDF gives no acceleration or jerk, so those are cautious.\n"
    "Add lower and upper to narrow a joint's range.",
    "exempt": "More pairs of links that may touch, as in [[a, b], [a, c]].",
}


class _Dumper(yaml.SafeDumper):
    """Writes the text of an activity as a block, as a person would."""

    def represent_str(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def profile_text(profile: Profile, robot: Robot, anatomy: Anatomy, folder: Path) -> str:
    """For a file in `folder`."""

    def reference(path: Path | str) -> str:
        """Relative where the two are near each other, and so likely to move together."""
        relative = Path(os.path.relpath(Path(path).resolve(), folder.resolve()))
        return relative.as_posix() if relative.parts.count("..") <= 2 else str(path)

    scene = profile.scene
    sections = {
        "version": 1,
        "name": robot.name,
        "urdf": reference(profile.urdf) if isinstance(profile.urdf, Path) else None,
        "srdf": profile.srdf and reference(profile.srdf),
        "xacro_args": dict(profile.xacro_args) or None,
        "package_paths": [reference(path) for path in profile.package_paths] or None,
        "scene": reference(scene) if scene and Path(scene).is_absolute() else scene,
        "base": anatomy.base,
        "parts": {name: _part_entries(part) for name, part in anatomy.parts.items()},
        "rest": anatomy.rest,
        "poses": {name: dict(pose) for name, pose in profile.poses.items()} or None,
        "limits": {joint: _limit_entries(robot, profile, joint) for joint in robot.joint_names},
        "exempt": [list(pair) for pair in profile.exempt],
        "hardware": dict(profile.hardware) or None,
        "activities": dict(profile.activities) or None,
    }
    return "".join(_section(key, value) for key, value in sections.items() if value is not None)


def _section(key: str, value: Any) -> str:
    comment = "".join(f"\n# {line}" for line in _COMMENTS.get(key, "").splitlines())
    is_flat = not isinstance(value, dict | list) or key in ("rest", "activities")
    text = yaml.dump(
        {key: value},
        Dumper=_Dumper,
        default_flow_style=False if is_flat else None,
        sort_keys=False,
        allow_unicode=True,
        width=100,
    )
    return f"{comment}\n{text}" if comment else text


def _part_entries(part: PartSpec) -> dict[str, Any]:
    entries: dict[str, Any] = {"joints": list(part.joints), "link": part.link}
    if (part.position, part.rpy) != (NO_OFFSET, NO_OFFSET):
        entries |= {"position": list(part.position), "rpy": list(part.rpy)}
    if part.closed:
        entries |= {"closed": list(part.closed), "open": list(part.open)}
    return entries


def _limit_entries(robot: Robot, profile: Profile, joint: str) -> dict[str, float]:
    rates = ("velocity", "acceleration", "jerk")
    entries = {rate: float(getattr(robot.limits, rate)[robot.index(joint)]) for rate in rates}
    return {**profile.limits.get(joint, {}), **entries}
