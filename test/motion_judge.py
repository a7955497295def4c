"""The verdict of coal and of finite differences on a timed motion."""

import numpy as np
from paths import load

from agent_planner.model.robot import Limits

STEP = 0.005
"""Radians or metres between the configurations that coal judges."""
_SECONDS = 0.002


def faults(oracle, planner, scene, trajectory):
    """What is wrong with the motion, in words; nothing, if it is free and within its limits."""
    positions = trajectory.sample(
        np.arange(-_SECONDS, trajectory.duration + 2 * _SECONDS, _SECONDS)
    )
    limits = Limits(*(row[list(planner.indices)] for row in vars(planner.robot.limits).values()))
    found = []
    if (positions < limits.lower - 1e-9).any() or (positions > limits.upper + 1e-9).any():
        found.append("a joint leaves its range")
    if (share := load(positions, _SECONDS, limits)) > 1.001:
        found.append(f"a limit is exceeded {share:.3f} times")
    travel = np.abs(np.diff(positions, axis=0, prepend=positions[:1])).max(axis=1).cumsum()
    kept = [*np.unique(travel // STEP, return_index=True)[1], -1]
    if hit := oracle.first_collision(planner.whole(positions[kept]), scene, step=2 * STEP):
        found.append(f"contact: {hit[1]}")
    return found
