"""A trajectory of the whole robot, as points for one controller's joints."""

import math

import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import NDArray

from agent_planner.control.tolerances import tolerances
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.trajectory import Trajectory
from agent_planner.ros.hardware.links import Horizon

_SPACING = 0.01
_EASING = 0.2
# A fall from 1 to 0 over `_EASING`, and the coefficients of it and of its two derivatives.
_FADE = Polynomial([1, 0, 0, -10, 15, -6])
_FADES = np.array([np.pad(_FADE.deriv(n).coef, (0, n)) for n in range(3)], float)
_FADES /= _EASING ** np.arange(3)[:, None]


class Points:
    def __init__(self, robot: Robot, joints: tuple[str, ...]) -> None:
        links = [robot.carried_by(joint) for joint in joints]
        self.sources = np.array([link.source for link in links])
        """The independent joint that each of the controller's is, or mimics."""
        self.fingers = np.isin(self.sources, robot.indices(robot.finger_joints))
        self._joints = joints
        self._multipliers = np.array([link.multiplier for link in links])
        self._own_offsets = self._offsets = np.array([link.offset for link in links])
        self._turning = np.isinf(robot.limits.lower[self.sources])
        self._near = tolerances(robot).tracking[self.sources]
        self._begin = 0.0
        self._slack = np.zeros(len(joints))

    def values(self, q: Array) -> Array:
        return q[..., self.sources] * self._multipliers + self._offsets

    def begin(
        self,
        trajectory: Trajectory,
        time: float,
        moving: NDArray[np.bool_],
        turns: Array,
        held: Array | None,
        certain: bool,
    ) -> None:
        """Start at the rest at `time`. The controller is commanding `held`, if `certain`.

        A joint that sags rests beside its command, and plans start from where it is: the command
        is eased from one to the other. Fingers that do not move keep theirs, and so their grip.
        """
        self._begin = time
        self._offsets = self._own_offsets + self._multipliers * turns[self.sources]
        self._slack = np.zeros(len(self._joints))
        if held is not None:
            away, gripping = held - self.values(trajectory.sample(time)), self.fingers & ~moving
            self._offsets = self._offsets + away * gripping
            self._slack = away * (certain & ~gripping & (np.abs(away) <= self._near))

    def at(self, plan: Trajectory, times: Array) -> Array:
        """(3, n, joints): positions, velocities and accelerations."""
        times = np.maximum(times, self._begin)
        states = plan.state(times)[:, :, self.sources] * self._multipliers
        states[0] += self._offsets
        if times[0] < self._begin + _EASING and self._slack.any():
            share = np.minimum((times - self._begin) / _EASING, 1.0)
            states += (_FADES @ share ** np.arange(6)[:, None])[:, :, None] * self._slack
        return states

    def unwrapped(self, positions: Array, plan: Trajectory, time: float) -> Array:
        """With continuous joints on the turn that the plan is on at `time`."""
        if not self._turning.any():
            return positions
        away = positions - self.values(plan.sample(time))
        return positions - self._turning * math.tau * np.round(away / math.tau)

    def horizon(self, plan: Trajectory, first: float, last: float, stamp: int) -> Horizon:
        """From the time `first`, to the time `last` at which the plan is at rest."""
        margin = _SPACING / 4
        last = max(last, first + margin, self._begin + _EASING * self._slack.any())
        grid = np.arange(math.floor(first / _SPACING), last / _SPACING) * _SPACING
        inner = grid[(grid > first + margin) & (grid < last - margin)]
        return self._through(plan, np.concatenate([[first], inner, [last]]), stamp)

    def horizon_of_rest(self, plan: Trajectory) -> Horizon:
        return self._through(plan, np.array([self._begin - _SPACING, self._begin]), 0)

    def _through(self, plan: Trajectory, times: Array, stamp: int) -> Horizon:
        states = self.at(plan, times)
        states[1:, -1] = 0.0
        nanoseconds = np.round((times - times[0]) * 1e9).astype(np.int64)
        return Horizon(self._joints, stamp, nanoseconds, states)
