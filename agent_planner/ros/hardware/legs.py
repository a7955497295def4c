"""Cuts a trajectory at the rests before and after its fingers move.

Fingers go at their own pace, so the arm must wait for them there, and they for the arm.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from agent_planner.control.tolerances import tolerances
from agent_planner.model.robot import Robot
from agent_planner.motion.timing.kernels.law import PLACE, PUSH, RATE, TIME
from agent_planner.motion.timing.trajectory import Trajectory

_NULL, _NULL_FINGERS = 1e-4, 0.05
"""Of the arrival tolerance: a smaller move is no move. It would cost fingers their grip."""


@dataclass(frozen=True, eq=False)
class Leg:
    """From one rest to another, in the trajectory's time."""

    begin: float
    end: float
    moving: NDArray[np.bool_]

    def cut(self, trajectory: Trajectory) -> Trajectory:
        """The trajectory up to the end of this leg."""
        law = trajectory.law[trajectory.law[:, TIME] <= self.end].copy()
        law[-1, RATE:] = 0.0
        return replace(trajectory, law=law)


def legs_of(robot: Robot, trajectory: Trajectory) -> list[Leg]:
    """Those in which something moves."""
    fingers = np.zeros(len(robot.joint_names), bool)
    fingers[robot.indices(robot.finger_joints)] = True
    least = tolerances(robot).arrival * np.where(fingers, _NULL_FINGERS, _NULL)
    law = trajectory.law
    rests = law[(law[:, RATE] == 0) & (law[:, PUSH] == 0)]
    legs: list[Leg] = []
    for before, after in pairwise(rests):
        if after[PLACE] <= before[PLACE]:
            continue
        hull = trajectory.curve.between(before[PLACE], after[PLACE])[0]
        leg = Leg(float(before[TIME]), float(after[TIME]), np.ptp(hull, axis=(0, 1)) > least)
        if legs and not ((legs[-1].moving | leg.moving) & fingers).any():
            leg = Leg(legs[-1].begin, leg.end, legs.pop().moving | leg.moving)
        if leg.moving.any():
            legs.append(leg)
    return legs
