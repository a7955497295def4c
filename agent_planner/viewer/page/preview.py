"""The lines that a plan draws in space: the base's over the floor, and each hand's."""

from collections.abc import Sequence

import numpy as np

from agent_planner.chains.chain import Chain
from agent_planner.model.robot import BASE_JOINTS, Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.curve import Curve

SAMPLES = 200
ABOVE_FLOOR = 0.01


def path_segments(robot: Robot, chains: Sequence[Chain], start: Array) -> Array:
    """(n, 2, 3) line segments. A hand leaves no line while the base carries it."""
    curve = _curve(robot, chains, start)
    qs = curve.at(np.union1d(np.linspace(0, curve.length, SAMPLES), curve.stations))
    tools = [robot.link_index(arm.tool) for arm in robot.arms]
    hands = np.array([robot.link_poses(q)[tools, :3, 3] for q in qs])
    segments = np.stack([hands[:-1], hands[1:]], axis=2)
    if robot.mobile:
        ground = np.column_stack([qs[:, :2], np.full(len(qs), ABOVE_FLOOR)])
        standing = np.abs(np.diff(qs[:, : len(BASE_JOINTS)], axis=0)).max(axis=1) < 1e-9
        route = np.stack([ground[:-1], ground[1:]], axis=1)
        segments = np.concatenate([segments[standing].reshape(-1, 2, 3), route])
    segments = segments.reshape(-1, 2, 3)
    return segments[np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1) > 1e-6]


def _curve(robot: Robot, chains: Sequence[Chain], start: Array) -> Curve:
    """One pass through the chains' targets, without gaits or what runs meanwhile."""
    waypoints, radii = [start], [0.0]

    def add(joints: Sequence[str], values: Sequence[float], blend: float) -> None:
        waypoints.append(robot.configuration(dict(zip(joints, values, strict=True)), waypoints[-1]))
        radii.append(blend)

    for chain in chains:
        if not chain.meanwhile:
            for operator in chain.operators[: len(chain.operators) - len(chain.gait)]:
                add(operator.joints, operator.targets, operator.blend)
            for pose in chain.goal.route:
                add(BASE_JOINTS, (pose.x, pose.y, pose.yaw), pose.blend)
    return Curve(waypoints, radii)
