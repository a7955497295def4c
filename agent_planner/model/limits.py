"""Joint limits: the URDF's, cautious ones where it says nothing, and the profile's."""

from collections.abc import Mapping

import numpy as np

from agent_planner.errors import BadInput
from agent_planner.model.robot import BASE_JOINTS, Limits
from agent_planner.model.urdf import JointRange, Tree

_CAUTIOUS_SPEED = {"revolute": 1.5, "prismatic": 0.5}
_PLAUSIBLE_SPEED = {"revolute": 3.2, "prismatic": 1.0}
"""Descriptions write 100 or so where the true limit is not known."""
_BASE_SPEEDS = dict(zip(BASE_JOINTS, (0.6, 0.6, 1.2), strict=True))
# A cautious speed brakes to rest in the sum of these two times, in seconds.
_SPEED_UP_TIME = 0.25
_JERK_TIME = 0.0625
Overrides = Mapping[str, Mapping[str, float]]


def joint_limits(tree: Tree, overrides: Overrides, mobile: bool) -> Limits:
    kinds = {link.joint: link.kind for link in tree.links}
    endless = JointRange(-np.inf, np.inf, np.inf)
    joints = [(name, endless, speed, speed) for name, speed in _BASE_SPEEDS.items() if mobile]
    for name, own in tree.joints.items():
        cautious, plausible = _CAUTIOUS_SPEED[kinds[name]], _PLAUSIBLE_SPEED[kinds[name]]
        speed = min(own.velocity, plausible) if np.isfinite(own.velocity) else cautious
        joints.append((name, own, speed, cautious))
    rows = [_row(*joint, overrides.get(joint[0], {})) for joint in joints]
    return Limits(*np.array(rows, np.float64).reshape(-1, 5).T.copy())


def _row(
    name: str, own: JointRange, speed: float, cautious: float, given: Mapping[str, float]
) -> list[float]:
    lower, upper = given.get("lower", own.lower), given.get("upper", own.upper)
    velocity = given.get("velocity", speed)
    if not own.lower <= lower <= upper <= own.upper:
        raise BadInput(f"limits of {name}: the range must be within [{own.lower}, {own.upper}]")
    if np.isinf(lower) != np.isinf(upper):
        raise BadInput(f"limits of {name}: give both lower and upper, as the joint has neither")
    if velocity > own.velocity:
        raise BadInput(f"limits of {name}: the URDF allows a velocity of {own.velocity:g} at most")
    acceleration = given.get("acceleration", min(velocity, cautious) / _SPEED_UP_TIME)
    return [lower, upper, velocity, acceleration, given.get("jerk", acceleration / _JERK_TIME)]
