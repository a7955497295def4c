"""A JointTrajectory message, and how joint_trajectory_controller interpolates it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from agent_planner.model.shapes import Array


class Point(NamedTuple):
    nanoseconds: int
    positions: Sequence[float] | Array
    velocities: Sequence[float] | Array = ()
    accelerations: Sequence[float] | Array = ()
    effort: Sequence[float] = ()


@dataclass(frozen=True)
class JointTrajectory:
    joint_names: Sequence[str]
    points: Sequence[Point]
    stamp: int = 0


class Spline:
    """Points in order of time. Before the first, it comes from `before`."""

    def __init__(self, before: Point, points: Sequence[Point]) -> None:
        self.points, self._before = points, before
        self._times = [point.nanoseconds for point in points]
        self._segment: tuple[int, Array] | None = None

    @property
    def end(self) -> int:
        return self._times[-1]

    def sample(self, time: float) -> Array:
        """(3, joints): positions, velocities and accelerations at `time`, in nanoseconds."""
        index = bisect_right(self._times, time)
        if index == len(self._times):
            last = self.points[-1]
            still = np.zeros(len(last.positions))
            return np.array([last.positions, *(v if len(v) else still for v in last[2:4])])
        start = self.points[index - 1] if index else self._before
        if self._segment is None or self._segment[0] != index:
            self._segment = index, _coefficients(start, self.points[index])
        t = (time - start.nanoseconds) / 1e9
        powers = [
            [1, t, t**2, t**3, t**4, t**5],
            [0, 1, 2 * t, 3 * t**2, 4 * t**3, 5 * t**4],
            [0, 0, 2, 6 * t, 12 * t**2, 20 * t**3],
        ]
        return np.array(powers) @ self._segment[1]


def _coefficients(start: Point, end: Point) -> Array:
    """Linear; cubic with velocities at both ends; quintic with accelerations too."""
    h = (end.nanoseconds - start.nanoseconds) / 1e9
    p0, rise = np.array(start.positions), np.subtract(end.positions, start.positions)
    zero = np.zeros_like(p0)
    if not (len(start.velocities) and len(end.velocities)):
        return np.array([p0, rise / h, zero, zero, zero, zero])
    v0, v1 = np.array(start.velocities), np.array(end.velocities)
    if not (len(start.accelerations) and len(end.accelerations)):
        square, cube = 3 * rise - (2 * v0 + v1) * h, (v0 + v1) * h - 2 * rise
        return np.array([p0, v0, square / h**2, cube / h**3, zero, zero])
    a0, a1 = np.array(start.accelerations), np.array(end.accelerations)
    # What the parabola through the start leaves to be made up, in position, speed and push.
    left = np.array([rise - v0 * h - a0 * h * h / 2, (v1 - v0 - a0 * h) * h, (a1 - a0) * h * h])
    upper = np.array([[10, -4, 0.5], [-15, 7, -1], [6, -3, 0.5]]) @ left
    return np.array([p0, v0, a0 / 2, upper[0] / h**3, upper[1] / h**4, upper[2] / h**5])
