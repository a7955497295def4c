"""Poses of one branch of the robot, for many configurations at once."""

from collections.abc import Sequence

import numpy as np
import pinocchio as pin

from agent_planner.model.robot import Link, Robot
from agent_planner.model.shapes import Array


def lineage(robot: Robot, link: str) -> list[Link]:
    """The links from the root down to this one."""
    return [robot.links[i] for i in robot.kinematics.chains[robot.link_index(link)]]


def poses_along(links: Sequence[Link], qs: Array) -> list[Array]:
    """(n, 4, 4) poses along a run of links, in the frame of its parent, which comes first."""
    poses = [np.tile(np.eye(4), (len(qs), 1, 1))]
    for link in links:
        local = link.origin
        if link.kind != "fixed":
            value = (link.multiplier * qs[:, link.source] + link.offset)[:, None, None]
            twist = np.zeros((4, 4))
            if link.kind == "prismatic":
                twist[:3, 3] = link.axis
                local = local + value * (local @ twist)
            else:
                twist[:3, :3] = pin.skew(link.axis)
                once = local @ twist
                local = local + np.sin(value) * once + (1 - np.cos(value)) * (once @ twist)
        poses.append(poses[-1] @ local)
    return poses
