"""All that is worked out for a robot, once for each content, and kept on disk."""

import json
import logging
from dataclasses import asdict, dataclass, replace
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from agent_planner.errors import BadInput
from agent_planner.model.cache import cached, digest
from agent_planner.model.guess.contacts import Pair, SelfContact, exempt_pairs, pair_of
from agent_planner.model.guess.frames import last_link, with_eye, with_flange
from agent_planner.model.guess.gaps import measure
from agent_planner.model.guess.hands import Hand, with_ends, with_tool
from agent_planner.model.guess.limbs import find_parts, find_wheels
from agent_planner.model.guess.rest import rest_pose
from agent_planner.model.profile import ARM_NAME, PartSpec, Profile, gripper_name
from agent_planner.model.robot import Gripper, Robot
from agent_planner.model.shapes import Array, Mesh
from agent_planner.model.srdf import Semantics

_REST_NAMES = ("rest", "ready", "home", "default", "half_sitting", "standing")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Anatomy:
    base: str
    parts: dict[str, PartSpec]
    """Each with its frame."""
    grippers: dict[str, Gripper]
    rest: dict[str, float]
    exempt: dict[Pair, str]
    """With the reason for each."""
    warnings: list[str]


def work_out(robot: Robot, profile: Profile, srdf: Semantics) -> Anatomy:
    """`robot` is the bare description. What the profile gives is kept as it is."""
    given = (profile.base, profile.parts, profile.rest, profile.limits, profile.exempt, srdf)
    meshes = dict.fromkeys(s.shape for s in robot.collisions if isinstance(s.shape, Mesh))
    surfaces = (array.tobytes() for mesh in meshes for array in (mesh.vertices, mesh.triangles))
    solid = [s.link for s in robot.collisions]
    key = digest(_code(), robot.urdf.encode(), repr((given, solid)).encode(), *surfaces)

    def make() -> dict[str, Any]:
        _log.info("Working out the parts of %s (once)", robot.name)
        data = asdict(_work_out(robot, profile, srdf))
        data["exempt"] = list(data["exempt"].items())
        return {"json": np.frombuffer(json.dumps(data, default=np.ndarray.tolist).encode(), "B")}

    return _from_json(json.loads(cached("robots", key, make)["json"].tobytes()))


@cache
def _code() -> bytes:
    """A new version may guess better."""
    return b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))


def _from_json(data: dict[str, Any]) -> Anatomy:
    def typed(entries: dict[str, Any], arrays: tuple[str, ...] = ()) -> dict[str, Any]:
        return {
            key: np.array(value)
            if key in arrays
            else tuple(value)
            if type(value) is list
            else value
            for key, value in entries.items()
        }

    tables = ("values", "gaps", "centres")
    data["parts"] = {name: PartSpec(**typed(part)) for name, part in data["parts"].items()}
    data["grippers"] = {name: Gripper(**typed(g, tables)) for name, g in data["grippers"].items()}
    data["exempt"] = {tuple(pair): why for pair, why in data["exempt"]}
    return Anatomy(**data)


def _work_out(robot: Robot, profile: Profile, srdf: Semantics) -> Anatomy:
    parts = dict(find_parts(robot) if profile.parts is None else profile.parts)
    grippers, warnings = {}, []
    exempt = {pair_of(*pair): "listed in the SRDF" for pair in srdf.exempt}
    exempt |= {pair_of(*pair): "listed in the profile" for pair in profile.exempt}
    for name in filter(ARM_NAME.fullmatch, list(parts)):
        if (hand_name := gripper_name(name)) in parts:
            hand = Hand(robot, parts[name], parts[hand_name].joints)
            fingers = combinations(_names(robot, hand.links), 2)
            exempt |= {pair_of(*two): "within one hand" for two in fingers}
            if gripper := _fit_gripper(hand, name, parts):
                grippers[hand_name] = gripper
            else:
                warnings.append(
                    f"no gap opens between the fingers of {hand_name}, so it cannot pick; "
                    f"in a profile, give it closed and open values, and {name} its tool frame"
                )
    parts = {name: _framed(robot, name, part) for name, part in parts.items()}
    _log.info("Looking for links in contact, and for a rest pose")
    contact = SelfContact(robot)
    exempt = exempt_pairs(robot, contact, exempt)
    arms = {name: part for name, part in parts.items() if ARM_NAME.fullmatch(name)}
    start = _given_rest(robot, profile, srdf)
    rest, doubts = rest_pose(robot, arms, start, profile.rest, contact, set(exempt))
    for first, second in contact.pairs(rest, exempt, margin=0.0) if profile.rest else ():
        raise BadInput(
            f"the rest pose puts {first} into {second}; "
            "change 'rest', or list the pair under 'exempt'"
        )
    return Anatomy(
        base=profile.base or ("wheels" if find_wheels(robot) else "fixed"),
        parts=parts,
        grippers=grippers,
        rest=dict(zip(robot.joint_names, rest.tolist(), strict=True)),
        exempt=dict(sorted(exempt.items())),
        warnings=warnings + doubts,
    )


def _names(robot: Robot, links: list[int]) -> list[str]:
    return [robot.links[i].name for i in links]


def _fit_gripper(hand: Hand, arm_name: str, parts: dict[str, PartSpec]) -> Gripper | None:
    """Completes the arm and its gripper in `parts`, if the hand is found to grip."""
    if not hand.tips:
        return None
    name = gripper_name(arm_name)
    part = parts[name] if parts[name].closed else with_ends(hand, parts[name])
    arm = parts[arm_name] if parts[arm_name].link else with_tool(hand, parts[arm_name], part)
    if arm is None or (gripper := measure(hand, arm, name, part)) is None:
        return None
    parts[arm_name] = arm
    parts[name] = replace(part, link=part.link or hand.robot.links[hand.palm].name)
    return gripper


def _framed(robot: Robot, name: str, part: PartSpec) -> PartSpec:
    if part.link is not None:
        return part
    if ARM_NAME.fullmatch(name):
        return with_flange(robot, part)
    if name == "head":
        return with_eye(robot, part)
    return replace(part, link=robot.links[last_link(robot, part)].name)


def _given_rest(robot: Robot, profile: Profile, srdf: Semantics) -> Array:
    values: dict[str, float] = {}
    poses = {name.lower(): pose for name, pose in srdf.poses.items()}
    for name in reversed(_REST_NAMES):
        values |= poses.get(name, {})
    q = robot.configuration({**values, **profile.rest})
    return np.clip(q, robot.limits.lower, robot.limits.upper)
