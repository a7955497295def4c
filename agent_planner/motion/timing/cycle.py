"""The frames of a gait, at any length of step.

Scaling the legs' angles would drive the toes into the floor, as a leg shortens with the square of
its knee's angle. So it is the feet's motion that is scaled, and the legs are fitted to it.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pinocchio as pin
from numpy.typing import NDArray

from agent_planner.chains.chain import Operator
from agent_planner.model.robot import Link, Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.linkage import poses_along

_FOOT_HEIGHT = 0.2
"""Metres. A part of the gait that ends lower than this at rest is a leg."""
_ROOT = 0.5
"""The square root of the share of a step at which the legs are fitted."""
_ITERATIONS = 6
_DAMPING = 1e-6


@dataclass(frozen=True, eq=False)
class Cycle:
    terms: tuple[Array, Array]
    """(frames, joints) each: steps of `r**2` times the full length are `rest + r*a + r**2*b`."""
    first: int
    """The frame in which a foot is nearest to where it stands."""
    in_legs: NDArray[np.bool_]
    """(joints,): which of them move a foot."""


@lru_cache(maxsize=16)
def cycle_of(robot: Robot, gait: tuple[Operator, ...]) -> Cycle:
    frames = _frames(robot, gait)
    full = frames - robot.rest
    short = robot.rest + _ROOT**2 * full
    moved = {joint for operator in gait for joint in operator.joints}
    in_legs, unlike = np.zeros(len(robot.rest), bool), []
    for part in robot.parts.values():
        standing = robot.link_pose(robot.rest, part.link)
        if moved >= set(part.joints) and standing[2, 3] < _FOOT_HEIGHT:
            leg, own = robot.lineage(part.link), robot.indices(part.joints)
            in_legs[[link.source for link in leg if link.kind != "fixed"]] = True
            feet = poses_along(leg, frames)[-1]
            unlike.append(np.linalg.norm(feet[:, :3, 3] - standing[:3, 3], axis=1))
            short[:, own] = (robot.rest + _ROOT * full)[:, own]
            _fit(leg, own.tolist(), short, _toward(standing, feet, _ROOT**2))
    linear = (short - robot.rest - _ROOT**2 * full) / (_ROOT - _ROOT**2)
    first = np.min(unlike or [np.abs(full).sum(axis=1)], axis=0).round(6).argmin()
    return Cycle((linear, full - linear), int(first), in_legs)


def _frames(robot: Robot, gait: tuple[Operator, ...]) -> Array:
    """Whole configurations. A joint that a frame leaves out stays as the loop last set it."""
    q, frames = robot.rest.copy(), []
    for operator in (*gait, *gait):
        q[robot.indices(operator.joints)] = operator.targets
        frames.append(q.copy())
    return np.array(frames[len(gait) :])


def _toward(start: Array, ends: Array, share: float) -> Array:
    """The poses that are this share of the way from one pose to each of (n, 4, 4) others."""
    poses, turn = start + share * (ends - start), start[:3, :3]
    poses[:, :3, :3] = [turn @ pin.exp3(share * pin.log3(turn.T @ end[:3, :3])) for end in ends]
    return poses


def _fit(leg: list[Link], own: list[int], qs: Array, feet: Array) -> None:
    """Gauss-Newton on the leg's own joints, for every frame at once."""
    for _ in range(_ITERATIONS):
        poses = poses_along(leg, qs)[1:]
        foot, jacobian = poses[-1], np.zeros((len(qs), len(own), 6))
        for link, pose in zip(leg, poses, strict=True):
            if link.kind != "fixed" and link.source in own:
                axis = pose[:, :3, :3] @ link.axis * link.multiplier
                column = jacobian[:, own.index(link.source)]
                if link.kind == "prismatic":
                    column[:, :3] += axis
                else:
                    column += np.hstack([np.cross(axis, foot[:, :3, 3] - pose[:, :3, 3]), axis])
        turn = np.cross(foot[:, :3, :3], feet[:, :3, :3], axis=1).sum(axis=2) / 2
        error = np.hstack([feet[:, :3, 3] - foot[:, :3, 3], turn])[:, :, None]
        normal = jacobian @ jacobian.swapaxes(1, 2) + _DAMPING * np.eye(len(own))
        qs[:, own] += np.linalg.solve(normal, jacobian @ error)[:, :, 0].clip(-0.2, 0.2)
