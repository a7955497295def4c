"""What a MoveIt SRDF adds to a URDF: exempt pairs and named poses."""

from dataclasses import dataclass, field
from pathlib import Path

from agent_planner.errors import BadInput
from agent_planner.model import fields
from agent_planner.model.description import read_description
from agent_planner.model.profile import Profile
from agent_planner.model.robot import Robot


@dataclass(frozen=True)
class Semantics:
    exempt: list[tuple[str, str]] = field(default_factory=list)
    poses: dict[str, dict[str, float]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def read_srdf(path: Path, robot: Robot, profile: Profile) -> Semantics:
    """One SRDF often serves several variants of a robot, so names that it lacks are skipped."""
    root = read_description(path, robot.locator, profile.xacro_args)
    if root.find("link") is not None:
        raise BadInput("this is a URDF, not an SRDF")
    links = {link.name for link in robot.links}

    def pairs(tag: str) -> list[tuple[str, str]]:
        return [(pair.get("link1", ""), pair.get("link2", "")) for pair in root.findall(tag)]

    listed = pairs("disable_collisions")
    for element in root.findall("disable_default_collisions"):
        listed += [(element.get("link", ""), other) for other in sorted(links)]
    enabled = {frozenset(pair) for pair in pairs("enable_collisions")}
    exempt = [(a, b) for a, b in listed if a != b and {a, b} <= links and {a, b} not in enabled]
    strangers = sorted({name for pair in listed for name in pair} - links)
    if strangers and not exempt:
        raise BadInput(f"it is for another robot: this one has no link {strangers[0]!r}")
    poses: dict[str, dict[str, float]] = {}
    for state in root.findall("group_state"):
        for joint in state.findall("joint"):
            if (name := joint.get("name", "")) in robot.joint_names:
                value = fields.number(joint.get("value"), f"the value of {name}")
                poses.setdefault(state.get("name", ""), {})[name] = value
    warnings = [f"the SRDF names links that the robot lacks: {', '.join(strangers[:5])}"]
    return Semantics(exempt, poses, warnings if strangers else [])
