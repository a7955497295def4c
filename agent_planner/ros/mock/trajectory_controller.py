"""joint_trajectory_controller with position commands and its default parameters."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from agent_planner.model.shapes import Array
from agent_planner.ros.mock.goals import Ending, Goal
from agent_planner.ros.mock.options import Build
from agent_planner.ros.mock.spline import JointTrajectory, Point, Spline

INVALID_GOAL, PATH_TOLERANCE_VIOLATED, GOAL_TOLERANCE_VIOLATED = -1, -4, -5
_FLOAT_EPSILON = 1.1920929e-07


@dataclass(frozen=True)
class Tolerances:
    """A goal's own, by joint: above 0 overrides, 0 keeps the default and -1 removes it."""

    path: Mapping[str, float] = field(default_factory=dict)
    goal: Mapping[str, float] = field(default_factory=dict)
    goal_time: float = 0.0


class TrajectoryController:
    """Times are in nanoseconds of its clock. `reference` is (3, joints), as `Spline.sample`."""

    def __init__(
        self, joints: Sequence[str], continuous: Sequence[bool], positions: Array, build: Build
    ) -> None:
        self.joints, self._continuous, self._build = tuple(joints), np.array(continuous), build
        self.active = True
        self.goal: Goal | None = None
        self.reference = np.zeros((3, len(joints)))
        self.reference[0] = positions
        self.measured = self.reference[:2].copy()
        self.played = 0.0
        """The time from the trajectory's start."""
        self._arrived: JointTrajectory | None = None
        self._spline: Spline | None = None
        self._set_tolerances(Tolerances())

    def objection(self, trajectory: JointTrajectory, now: int) -> str:
        """Why it is rejected, which the real one only logs. Limits, NaN and distance are not."""
        names, points = trajectory.joint_names, trajectory.points
        if not self.active:
            return "the controller is not running"
        if len(names) != len(self.joints) or not set(names) <= set(self.joints):
            return "its joints do not match the controller's"
        if not points:
            return "it is empty"
        if any(abs(velocity) > _FLOAT_EPSILON for velocity in points[-1].velocities):
            return "the velocity of its last point is not zero"
        if trajectory.stamp and trajectory.stamp + points[-1].nanoseconds < now:
            return "it ends in the past"
        if any(after.nanoseconds <= before.nanoseconds for before, after in pairwise(points)):
            return "its times do not strictly increase"
        for point in points:
            lengths = {len(point.positions), *filter(None, map(len, point[2:4]))}
            if lengths != {len(names)}:
                return "a point has the wrong number of values"
            if len(point.effort):
                return "it has efforts"
        return ""

    def accept(self, trajectory: JointTrajectory, goal: Goal, tolerances: Tolerances) -> None:
        self._end("aborted", INVALID_GOAL, "Current goal preempted by new incoming action.")
        self.goal, self._arrived = goal, trajectory
        self._set_tolerances(tolerances)

    def hear(self, trajectory: JointTrajectory, now: int) -> None:
        """A message on the topic replaces the motion, but does not end the goal."""
        if not self.objection(trajectory, now):
            self._arrived = trajectory

    def cancel(self, goal: Goal) -> None:
        if goal is self.goal:
            self._end("canceled")
            self._hold()

    def set_active(self, active: bool) -> None:
        if active != self.active:
            self._end("aborted", INVALID_GOAL, "Current goal cancelled during deactivate.")
            self._hold()
        self.active = active

    def update(self, now: int, period: float, scale: float, measured: Array) -> Array:
        """The positions to command. `measured` is (2, joints): positions and velocities."""
        self.measured, first = measured, self._arrived is not None
        if self._arrived:
            self._begin(self._arrived, now, scale)
            self._arrived = None
        elif self._spline is None:
            if not self.active:
                self._hold()
            return self.reference[0]
        else:
            self.played += period * scale
        assert self._spline is not None
        self.reference = self._spline.sample(self.played)
        overtime = (self.played - self._spline.end) / 1e9
        error = np.abs(self.error)
        if (overtime < 0 or first) and (error > self._path_tolerance).any():
            self._end("aborted", PATH_TOLERANCE_VIOLATED, "Aborted due to path tolerance violation")
            self._hold()
        elif overtime >= 0 and (error <= self._goal_tolerance).all():
            self._end("succeeded", 0, "Goal successfully reached!")
            self._spline = None
        elif 0 < self._goal_time < overtime:
            self._end("aborted", GOAL_TOLERANCE_VIOLATED, "Aborted due to goal_time_tolerance")
            self._hold()
        return self.reference[0]

    @property
    def error(self) -> Array:
        return self._wrapped(self.reference[0] - self.measured[0])

    def _wrapped(self, angles: Array) -> Array:
        return angles - self._continuous * math.tau * np.round(angles / math.tau)

    def _begin(self, trajectory: JointTrajectory, now: int, scale: float) -> None:
        order = [trajectory.joint_names.index(joint) for joint in self.joints]
        points = list(trajectory.points)
        if order != sorted(order):
            points = [
                Point(
                    point[0], *([row[i] for i in order] if len(row) else () for row in point[1:4])
                )
                for point in points
            ]
        wait = trajectory.stamp - now if trajectory.stamp else 0
        if self._build.splice and self._spline and len(self._spline.points) > 1:
            points, wait = self._spliced(self._spline, points, round(max(wait, 0) * scale)), 0
        self.played = -wait
        # It comes from the measured state, by the short way round to the first point only.
        target = np.array(points[0].positions)
        start = target - self._wrapped(target - self.measured[0])
        self._spline = Spline(Point(-wait, start, self.measured[1], np.zeros(len(order))), points)

    def _spliced(self, old: Spline, points: list[Point], wait: int) -> list[Point]:
        """The old points until the new ones start, which is now if their stamp is past."""
        cursor = round(self.played)
        kept = [p for p in old.points if cursor < p.nanoseconds < cursor + wait]
        kept = [p._replace(nanoseconds=p.nanoseconds - cursor) for p in kept]
        if points[0].nanoseconds > 0:
            kept.append(Point(wait, *old.sample(cursor + wait)))
        return kept + [p._replace(nanoseconds=p.nanoseconds + wait) for p in points]

    def _hold(self) -> None:
        """At the measured position, with no deceleration."""
        self._arrived = self._spline = None
        self.reference = np.zeros_like(self.reference)
        self.reference[0] = self.measured[0]

    def _end(self, ending: Ending, code: int = 0, text: str = "") -> None:
        goal, self.goal = self.goal, None
        if goal:
            goal.end(ending, error_code=code, error_string=text)

    def _set_tolerances(self, asked: Tolerances) -> None:
        if not {*asked.path, *asked.goal} <= {*self.joints}:
            asked = Tolerances()

        def limits(own: Mapping[str, float], default: float) -> Array:
            values = np.array([own.get(joint) or default for joint in self.joints])
            return np.where(values > 0, values, np.inf)

        self._path_tolerance = limits(asked.path, self._build.path_tolerance)
        self._goal_tolerance = limits(asked.goal, self._build.goal_tolerance)
        self._goal_time = asked.goal_time
