"""The kinematic simulator: a robot that follows its trajectories exactly."""

import numpy as np

from agent_planner.control.backend import Reading
from agent_planner.model.robot import Gripper, Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.trajectory import Trajectory

_LONGEST_STEP = 0.1
"""A longer gap between ticks counts as this, so that it never outruns the look-ahead."""


class Simulator:
    hardware = False
    lead = 2 * _LONGEST_STEP

    def __init__(self, robot: Robot, q: Array | None = None) -> None:
        start = np.array(robot.rest if q is None else q, np.float64)
        self._reading = Reading(start, np.zeros_like(start))
        self._trajectory: Trajectory | None = None
        self._now = self._played = 0.0

    def read(self, now: float) -> Reading:
        if self._trajectory is not None:
            self._played += min(max(now - self._now, 0.0), _LONGEST_STEP)
            state, place = self._trajectory.locate(self._played)
            settled = self._played >= self._trajectory.duration
            self._reading = Reading(state[0], state[1], self._played, float(place), settled)
            if settled:
                self._trajectory = None
        self._now = now
        return self._reading

    def follow(self, trajectory: Trajectory) -> None:
        self._trajectory, self._played = trajectory, 0.0

    def brake(self) -> None:
        if self._trajectory is not None:
            self._trajectory = self._trajectory.braking(self._played)

    def squeeze(self, gripper: Gripper) -> None:
        """There are no forces here: the fingers stay at the width that the plan gave them."""
