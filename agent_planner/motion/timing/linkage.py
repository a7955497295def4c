"""Poses of one branch of the robot, for many configurations at once."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from agent_planner.model.kinematics import joint_terms
from agent_planner.model.robot import Link
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.kernels.branch import place_all


def poses_along(links: Sequence[Link], qs: Array) -> Array:
    """(links + 1, n, 4, 4) poses along a run of links, in its parent's frame, which comes first."""
    poses = np.empty((len(qs), len(links) + 1, 4, 4))
    poses[:] = np.eye(4)
    place_all(*_tables(tuple(links)), np.ascontiguousarray(qs, np.float64), poses)
    return poses.swapaxes(0, 1)


@lru_cache(maxsize=64)
def _tables(links: tuple[Link, ...]) -> tuple[Array, Array]:
    drives = [(max(link.source, 0), link.multiplier, link.offset) for link in links]
    return joint_terms(links), np.array(drives, np.float64).reshape(-1, 3)
