"""Turns the head to a point, and holds it there while the body moves."""

import math

import numpy as np

from agent_planner.messages import Vec3
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.linkage import lineage, poses_along

_SWEEPS = 4
_EASE = 0.5
"""The share of its acceleration that the head turns with, so that it never holds the body up."""


def aim_head(robot: Robot, q: Array, point: Vec3 | Array) -> Array:
    """`q`, or (n, joints) of them, with the head aimed as near the point as its limits allow."""
    assert robot.head is not None
    qs = np.array(q, np.float64, ndmin=2)
    own = robot.indices(robot.head.joints).tolist()
    links = lineage(robot, robot.head.eye)
    split = next(i for i, link in enumerate(links) if link.source in own)
    neck, shoulders = links[split:], poses_along(links[:split], qs)[-1]
    target = np.einsum("nji,nj->ni", shoulders[:, :3, :3], point - shoulders[:, :3, 3])
    qs[:, own] = robot.rest[own]
    at_rest = poses_along(neck, qs[:1])
    aiming = [
        i
        for i, link in enumerate(neck)
        if link.kind == "revolute" and link.source in own
        # A joint that turns about the gaze cannot aim it.
        if abs(at_rest[i + 1][0, :3, :3] @ link.axis @ at_rest[-1][0, :3, 0]) < 0.9
    ]
    for i in aiming * _SWEEPS:
        link, poses = neck[i], poses_along(neck, qs)
        pivot, eye = poses[i + 1], poses[-1]
        distance = np.linalg.norm(target - eye[:, :3, 3], axis=1, keepdims=True)
        seen = eye[:, :3, 3] + distance * eye[:, :3, 0]
        axis = pivot[:, :3, :3] @ link.axis
        turn = _angle(seen - pivot[:, :3, 3], target - pivot[:, :3, 3], axis)
        rest, source = robot.rest[link.source], link.source
        away = qs[:, source] + turn / link.multiplier - rest
        wanted = rest + (away + np.pi) % (2 * np.pi) - np.pi
        qs[:, source] = wanted.clip(robot.limits.lower[source], robot.limits.upper[source])
    return qs.reshape(np.shape(q))


def hold_gaze(
    robot: Robot, samples: Array, points: Array, step: float, speed: float | Array
) -> Array:
    """Samples `step` seconds apart, with the head following the points; longer if it needs time."""
    assert robot.head is not None
    strides = robot.limits.velocity * np.minimum(speed, 0.9) * step
    aimed = aim_head(robot, samples, points)
    tracks = {
        joint: _follow(
            float(samples[0, joint]),
            aimed[:, joint].tolist(),
            float(strides[joint]),
            float(robot.limits.acceleration[joint] * _EASE * step**2),
        )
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
    return poses_along(lineage(robot, link), samples)[-1][:, :3] @ (*point, 1.0)


def _follow(value: float, goals: list[float], stride: float, change: float) -> list[float]:
    """Chase the goals, moving by at most `stride` a sample, and by `change` more than the last."""
    track, move, last = [value], 0.0, len(goals) - 1
    while len(track) <= last or abs(value - goals[-1]) > 1e-9:
        before, goal = goals[min(len(track) - 1, last)], goals[min(len(track), last)]
        gap = before - value
        closing = min(abs(gap), math.sqrt(2 * change * abs(gap) + change**2 / 4) - change / 2)
        wanted = goal - before + math.copysign(closing, gap)
        move = max(-stride, move - change, min(stride, move + change, wanted))
        value += move
        track.append(value)
    return track


def _angle(start: Array, end: Array, axis: Array) -> Array:
    """The turns about each axis that bring `start` nearest to `end`."""
    along = (start * axis).sum(1) * (end * axis).sum(1)
    sine = np.linalg.det(np.stack([axis, start, end], axis=1))
    return np.arctan2(sine, (start * end).sum(1) - along)
