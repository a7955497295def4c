"""How far the measured joints may be from where they should be."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from agent_planner.model import fields
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array

_REVOLUTE, _PRISMATIC, _BASE = 0.01, 0.003, 0.03
_FINGER_SHARE = 0.2
"""Of their travel: fingers stop on what they hold, wherever that is."""


@dataclass(frozen=True, eq=False)
class Tolerances:
    """One value for each joint, in radians or metres."""

    names: tuple[str, ...]
    arrival: Array
    """From a goal, or from where a plan starts."""
    tracking: Array
    """From the curve, while moving. Fingers follow no curve on hardware."""
    recoverable: Array
    """Beyond a limit, for the robot to ease itself back."""
    still: Array
    """The speed below which it is at rest."""

    def excess(self, error: Array, allowed: Array) -> tuple[str, float] | None:
        """The joint that is furthest out of tolerance, and its error."""
        joint = int(np.argmax(np.abs(error) / allowed))
        amount = abs(float(error[joint]))
        return None if amount <= allowed[joint] else (self.names[joint], amount)


@lru_cache(maxsize=16)
def tolerances(robot: Robot) -> Tolerances:
    given = robot.hardware.get("tolerance") or _REVOLUTE
    precision = np.full(len(robot.joint_names), fields.positive(given, "hardware: tolerance"))
    for link in robot.links:
        if link.kind == "prismatic" and link.joint == robot.joint_names[link.source]:
            precision[link.source] = _PRISMATIC
    if robot.mobile:
        precision[:3] = _BASE
    arrival, tracking = precision.copy(), 5 * precision
    for gripper in robot.grippers:
        fingers = robot.indices(gripper.joints)
        travel = np.ptp(gripper.values, axis=0)
        arrival[fingers] = np.maximum(_FINGER_SHARE * travel, precision[fingers])
        tracking[fingers] = np.inf
    return Tolerances(robot.joint_names, arrival, tracking, 10 * precision, 2 * precision)
