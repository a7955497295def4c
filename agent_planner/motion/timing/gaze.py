"""Turns the head to a point, and holds it there while the body moves."""

import math

import numpy as np

from agent_planner.messages import Vec3
from agent_planner.model.robot import Link, Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.kernels.branch import turns_to
from agent_planner.motion.timing.kernels.chasing import chase
from agent_planner.motion.timing.linkage import poses_along

_SWEEPS = 6
_SETTLED = 0.02
"""Radians. After a sweep that turns no joint by more, a small share of that is left to turn."""
_EASE = 0.5
"""The share of its acceleration that the head turns with, so that it never holds the body up."""


def aim_head(robot: Robot, q: Array, point: Vec3 | Array) -> Array:
    """`q`, or (n, joints) of them, with the head aimed as near the point as its limits allow."""
    assert robot.head is not None
    qs = np.array(q, np.float64, ndmin=2)
    own = robot.indices(robot.head.joints).tolist()
    links = robot.lineage(robot.head.eye)
    split = next(i for i, link in enumerate(links) if link.source in own)
    neck, shoulders = links[split:], poses_along(links[:split], qs)[-1]
    target = np.einsum("nji,nj->ni", shoulders[:, :3, :3], point - shoulders[:, :3, 3], order="C")
    qs[:, own] = robot.rest[own]
    at_rest = poses_along(neck, qs[:1])
    aiming = [
        i
        for i, link in enumerate(neck)
        if link.kind == "revolute" and link.source in own
        # A joint that turns about the gaze cannot aim it.
        if abs(at_rest[i + 1][0, :3, :3] @ link.axis @ at_rest[-1][0, :3, 0]) < 0.9
    ]
    for _ in range(_SWEEPS):
        before = qs[:, own]
        for i in aiming:
            _aim_joint(robot, neck, i, qs, target)
        if np.abs(qs[:, own] - before).max(initial=0) < _SETTLED:
            break
    return qs.reshape(np.shape(q))


def _aim_joint(robot: Robot, neck: list[Link], index: int, qs: Array, target: Array) -> None:
    link, poses = neck[index], poses_along(neck, qs)
    turn = np.empty(len(qs))
    turns_to(poses.swapaxes(0, 1), index + 1, np.array(link.axis, np.float64), target, turn)
    rest, source = robot.rest[link.source], link.source
    away = qs[:, source] + turn / link.multiplier - rest
    wanted = rest + (away + np.pi) % (2 * np.pi) - np.pi
    qs[:, source] = wanted.clip(robot.limits.lower[source], robot.limits.upper[source])


def hold_gaze(
    robot: Robot, samples: Array, points: Array, step: float, speed: float | Array
) -> Array:
    """Samples `step` seconds apart, with the head following the points; longer if it needs time."""
    assert robot.head is not None
    strides = robot.limits.velocity * np.minimum(speed, 0.9) * step
    aimed = aim_head(robot, samples, points)
    changes = robot.limits.acceleration * _EASE * step**2
    tracks = {
        joint: _follow(samples[0, joint], aimed[:, joint].copy(), strides[joint], changes[joint])
        for joint in robot.indices(robot.head.joints)
    }
    samples = lengthened(samples, max(map(len, tracks.values())))
    for joint, track in tracks.items():
        bounded = np.clip(track, robot.limits.lower[joint], robot.limits.upper[joint])
        samples[1:, joint] = lengthened(bounded, len(samples))[1:]
    return samples


def lengthened(samples: Array, count: int) -> Array:
    """A copy, with the last sample repeated until there are at least `count`."""
    return samples[np.arange(max(count, len(samples))).clip(max=len(samples) - 1)]


def carried_points(robot: Robot, samples: Array, link: str, point: Vec3) -> Array:
    """Where a point of a link is, in the scene's frame, at each sample."""
    return poses_along(robot.lineage(link), samples)[-1][:, :3] @ (*point, 1.0)


def _follow(value: float, goals: Array, stride: float, change: float) -> Array:
    farthest = np.ptp(goals) + abs(value - goals[0])
    track = np.full(len(goals) + 2 * math.ceil(farthest / stride + stride / change) + 8, value)
    return track[: chase(goals, stride, change, track)]
