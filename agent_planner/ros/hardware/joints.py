"""Merges joint states and odometry, from any number of publishers, into one configuration."""

import math
from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np

from agent_planner.control.tolerances import tolerances
from agent_planner.model.robot import BASE_JOINTS, Robot
from agent_planner.model.shapes import Array
from agent_planner.ros.hardware.config import Config

_LEAP_SPEED = 2.0
"""Times a joint's velocity limit: a reading that implies more has leapt."""
_DOUBT_SECONDS = 0.1
_CONFLICT_LEAPS, _CONFLICT_SECONDS = 3, 3.0
_SMOOTHING = 0.03
_STILL_SECONDS = 0.06
_SLOW_FINGERS = 1.0
"""Grippers report slowly: their joints may be this many seconds old."""


class _Track:
    """What is known of one joint."""

    def __init__(self, rest: float, turns: bool, slack: float, speed: float) -> None:
        self.value = self.raw = self._last = rest
        self.velocity = math.nan
        self.heard = self._last_at = -math.inf
        self.period = 0.0
        self.leaps: deque[tuple[float, float, float]] = deque(maxlen=_CONFLICT_LEAPS)
        self._turns, self._slack, self._speed = turns, slack, speed
        self._stamp = 0.0

    def hear(self, raw: float, velocity: float, stamp: float, now: float) -> None:
        """A reading that leaps is believed only once nothing has contradicted it for a while."""
        if self.heard == -math.inf:
            self.value = raw
        else:
            waited = now - self._last_at
            if stamp and self._stamp:  # readings that were queued arrive together
                waited = max(waited, min(stamp - self._stamp, 0.1))
            if abs(self._step(self._last, raw)) > self._slack + self._speed * waited:
                self.leaps.append((now, self._last, raw))
        self._last, self._last_at, self._stamp = raw, now, stamp
        step = self._step(self.value, raw)
        if abs(step) > self._slack and self.leaps and now - self.leaps[-1][0] < _DOUBT_SECONDS:
            return
        self.value = self.value + step if self._turns else raw
        self.period = max(min(now - self.heard, 0.2), 0.8 * self.period)
        self.raw, self.velocity, self.heard = raw, velocity, now

    def _step(self, before: float, after: float) -> float:
        return math.remainder(after - before, math.tau) if self._turns else after - before


class Joints:
    """`hear` each message, then `update`. Ages are on our steady clock, never on stamps."""

    def __init__(self, robot: Robot, config: Config) -> None:
        self._allowed = allowed = tolerances(robot)
        self.turning = np.array([_turns(robot, name) for name in robot.joint_names], bool)
        """Which joints are continuous. `q` has them unwrapped from their first reading."""
        in_parts = {joint for part in robot.parts.values() for joint in part.joints}
        fingers = robot.finger_joints
        self._all: list[_Track] = []
        self._tracks: dict[str, _Track] = {}
        self._max_ages: dict[str, float] = {}
        for i, name in enumerate(robot.joint_names):
            speed = _LEAP_SPEED * float(robot.limits.velocity[i])
            slack = 2 * float(allowed.arrival[i])
            self._all.append(_Track(float(robot.rest[i]), bool(self.turning[i]), slack, speed))
            wheel = robot.mobile and self.turning[i] and name not in in_parts
            if not wheel and name not in config.ignore:
                self._tracks[name] = self._all[-1]
                self._max_ages[name] = max(config.max_age, _SLOW_FINGERS * (name in fingers))
        self._base = BASE_JOINTS if robot.mobile else ()
        self.q = robot.rest
        self.velocity = np.zeros_like(self.q)
        self.drift = np.zeros_like(self.q)
        """Velocities from the smoothed positions: drivers report noisy ones, zeros or none."""
        self._smooth: tuple[Array, Array] | None = None
        self._moved_at = np.full(len(self.q), -np.inf)
        self._now = 0.0

    def hear(
        self,
        names: Sequence[str],
        positions: Sequence[float],
        velocities: Sequence[float],
        stamp: float,
        now: float,
    ) -> None:
        """Unknown joints and positions that are not finite are left out."""
        if len(positions) != len(names):
            return
        if len(velocities) != len(names):
            velocities = [math.nan] * len(names)
        for name, position, velocity in zip(names, positions, velocities, strict=True):
            track = self._tracks.get(name)
            if track and math.isfinite(position) and name not in self._base:
                track.hear(position, velocity, stamp, now)

    def hear_base(self, pose: Sequence[float], stamp: float, now: float) -> None:
        """`pose` is x, y and yaw."""
        if math.isfinite(sum(pose)):
            for track, value in zip(self._all, pose, strict=False):
                track.hear(value, math.nan, stamp, now)

    def update(self, now: float) -> None:
        elapsed, self._now = now - self._now, now
        self.q = q = np.array([track.value for track in self._all])
        if self._smooth is None:
            self._smooth = None if self.missing else (q, q)
            return
        share = -math.expm1(-elapsed / _SMOOTHING)
        once, twice = self._smooth
        once = once + share * (q - once)
        self.drift = (once - twice) * (share / elapsed if elapsed else 1 / _SMOOTHING)
        self._smooth = once, twice + share * (once - twice)
        reported = np.array([track.velocity for track in self._all])
        self.velocity = np.where(np.isfinite(reported), reported, self.drift)
        self._moved_at[np.abs(self.drift) > self._allowed.still] = now

    @property
    def turns(self) -> Array:
        """What to add to `q` to have each joint as its driver last read it: whole turns."""
        return math.tau * np.round([(track.raw - track.value) / math.tau for track in self._all])

    @property
    def missing(self) -> list[str]:
        return [name for name, track in self._tracks.items() if track.heard == -math.inf]

    @property
    def stale(self) -> list[str]:
        now, ages = self._now, self._max_ages
        return [name for name, track in self._tracks.items() if now - track.heard > ages[name]]

    def still(self, joints: Iterable[int] | None = None, since: float = -math.inf) -> bool:
        """Whether they have been seen at rest, by readings later than `since`."""
        for i in range(len(self._all)) if joints is None else joints:
            needed = max(_STILL_SECONDS, 1.5 * self._all[i].period)
            if self._now - max(self._moved_at[i], since) < needed:
                return False
        return True

    def conflict(self) -> tuple[str, float, float] | None:
        """A joint whose readings keep leaping, as they do when two publishers disagree."""
        for name, track in self._tracks.items():
            leaps = track.leaps
            if len(leaps) == _CONFLICT_LEAPS and self._now - leaps[0][0] < _CONFLICT_SECONDS:
                return name, leaps[-1][1], leaps[-1][2]
        return None


def _turns(robot: Robot, joint: str) -> bool:
    unbounded = np.isinf(robot.limits.lower[robot.index(joint)])
    return bool(unbounded and robot.carried_by(joint).kind == "revolute")
