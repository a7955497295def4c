"""Questions about the shape of a robot's tree. Links are given by their index."""

import re
from collections.abc import Iterable

import numpy as np

from agent_planner.model.meshes import triangulate
from agent_planner.model.robot import Geometry, Robot
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import inverse, transformed

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def words(*names: str) -> set[str]:
    """`LShoulderPitch` and `l_shoulder_pitch_2` both give l, shoulder and pitch."""
    return {word.lower() for name in names for word in _WORD.findall(name)}


def mentions(pattern: str, *names: str) -> bool:
    """Whether a word of the names matches, with or without a side before it, as in `RLEG`."""
    return any(re.fullmatch(f"(l|r|left|right)?({pattern})s?", word) for word in words(*names))


def link_of(robot: Robot, joint: str) -> int:
    return robot.link_index(robot.carried_by(joint).name)


def moving_chain(robot: Robot, link: int) -> list[int]:
    """The links with a moving joint, from the root down to this one."""
    return [i for i in robot.kinematics.chains[link] if robot.links[i].kind != "fixed"]


def body_of(robot: Robot, link: int) -> int:
    """The first link of the rigid body that this one belongs to."""
    return (moving_chain(robot, link) or [0])[-1]


def subtree(robot: Robot, link: int) -> list[int]:
    """The link and all that it carries."""
    chains, depth = robot.kinematics.chains, len(robot.kinematics.chains[link])
    return [i for i, chain in enumerate(chains) if chain[depth - 1 : depth] == [link]]


def rigid_with(robot: Robot, body: int) -> list[int]:
    return [i for i in subtree(robot, body) if body_of(robot, i) == body]


def solids_of(robot: Robot, links: Iterable[int]) -> list[Geometry]:
    names = {robot.links[i].name for i in links}
    return [solid for solid in robot.collisions if solid.link in names]


def poses_in(robot: Robot, q: Array, frame: int) -> Array:
    """The poses of all links, in the frame of one."""
    poses = robot.link_poses(q)
    return inverse(poses[frame]) @ poses


def vertices(robot: Robot, solids: Iterable[Geometry], poses: Array) -> Array:
    """(n, 3): the solids' vertices, with the links at `poses`."""
    clouds = [
        transformed(poses[robot.link_index(s.link)] @ s.pose, triangulate(s.shape).vertices)
        for s in solids
    ]
    return np.concatenate([np.empty((0, 3)), *clouds])


def middle(points: Array) -> Array:
    """Of their bounding box; unlike their mean, it does not lean toward a mesh's fine details."""
    return (points.min(axis=0) + points.max(axis=0)) / 2


def finite_range(robot: Robot) -> tuple[Array, Array]:
    """The joints' limits, with those of a continuous joint at half a turn."""
    lower, upper = robot.limits.lower, robot.limits.upper
    return np.where(np.isinf(lower), -np.pi, lower), np.where(np.isinf(upper), np.pi, upper)
