"""Keeps a wheeled base on its trajectory, by velocity commands and odometry."""

import math

import numpy as np

from agent_planner.control.tolerances import tolerances
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.trajectory import Trajectory
from agent_planner.ros.hardware import complaints
from agent_planner.ros.hardware.links import BaseLink

_PERIOD = 0.02
_GAIN = 2.0
"""Per second, on errors that the base can drive straight at."""
_STEERING, _DAMPING = 40.0, 10.0
"""Per square metre and per metre: a sideways error shrinks with the distance driven."""
_MOST_CORRECTION = 0.15
"""Of the velocity limits, so that a base that was held back does not race."""
_ARRIVED = 0.15
"""Of the arrival tolerance."""
_ZEROS = 5
"""A zero command is repeated, since the topic may lose one."""


class Base:
    """It is silent when idle, which leaves a joystick or Nav2 free to drive."""

    def __init__(self, robot: Robot, topic: str, link: BaseLink, holonomic: bool) -> None:
        self.topic, self.link, self._holonomic = topic, link, holonomic
        self._limits, self._arrival = robot.limits.velocity[:3], tolerances(robot).arrival[:3]
        self._sent_at = -math.inf
        self._zeros = 0

    def admit(self, trajectory: Trajectory) -> None:
        """Raises if it cannot follow."""
        if not self.link.ready():
            raise complaints.unheard(self.topic)
        times, step = np.linspace(0.0, trajectory.duration, 2000, retstep=True)
        q, velocity, _ = trajectory.state(times)
        slip = velocity[:, 1] * np.cos(q[:, 2]) - velocity[:, 0] * np.sin(q[:, 2])
        if not self._holonomic and np.abs(np.cumsum(slip) * step).max() > self._arrival[0]:
            raise complaints.sideways()

    def drive(self, wanted: Array, velocity: Array, q: Array, now: float) -> None:
        """`wanted` and `velocity` are the trajectory's; `q` is measured."""
        self._zeros = _ZEROS
        if now - self._sent_at < _PERIOD:
            return
        command, error = _in_base_frame(velocity, q), self._error(wanted, q)
        correction = _GAIN * error
        if not self._holonomic:
            speed = command[0]
            correction[2] += _STEERING * speed * error[1] + _DAMPING * abs(speed) * error[2]
            command[1] = correction[1] = 0.0
        most = _MOST_CORRECTION * self._limits
        command = (command + correction.clip(-most, most)).clip(-self._limits, self._limits)
        self._sent_at = now
        self.link.send(*command.tolist())

    def arrived(self, wanted: Array, q: Array) -> bool:
        """As near as it can get without driving on."""
        error = self._error(wanted, q) * (1.0, self._holonomic, 1.0)
        return bool((np.abs(error) <= _ARRIVED * self._arrival).all())

    def rest(self, now: float) -> None:
        """Call it on each tick that does not `drive`."""
        if self._zeros == _ZEROS or (self._zeros and now - self._sent_at >= _PERIOD):
            self._zeros, self._sent_at = self._zeros - 1, now
            self.link.send(0.0, 0.0, 0.0)

    def _error(self, wanted: Array, q: Array) -> Array:
        return _in_base_frame(wanted[:3] - q[:3], q)


def _in_base_frame(vector: Array, q: Array) -> Array:
    cos, sin = math.cos(q[2]), math.sin(q[2])
    x, y, yaw = vector[:3]
    return np.array([cos * x + sin * y, cos * y - sin * x, yaw])
