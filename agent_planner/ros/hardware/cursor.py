"""The time in a trajectory that a controller is playing, found from what it says it commands.

The controller's own `speed_scaling_factor` is no guide: Humble has none, and earlier Jazzy
releases leave it at 0 while they run at full speed.
"""

from collections.abc import Callable

import numpy as np

from agent_planner.model.shapes import Array

_BEHIND, _AHEAD = 0.02, 0.1
"""Seconds of trajectory that are searched, around those that it can have played."""
_SPACING = 0.002
_RATE_SECONDS = 0.1
_FASTEST = 1.5
_ROUNDING = 0.02
_PROGRESS = 0.002
_PAUSE_SECONDS = 0.3
_BLIND_SECONDS = 0.25
"""After this long with no word, it is taken to play on at the same rate, by our ROS clock."""


class Cursor:
    """It was at `time` when the controller's clock read `stamp`, which we learnt at `known_at`.

    Motion slower than `faint` (in the units of the positions, per second) does not show progress.
    """

    def __init__(self, time: float, stamp: int, now: float, faint: float) -> None:
        self.time, self.stamp, self.known_at = time, stamp, now
        self._rate = 1.0
        self.sure = False
        """Whether the joints were moving enough to tell the time."""
        self._faint = faint
        self._furthest, self._progressed_at, self._heard_at = time, now, -np.inf
        self._our_stamp = stamp

    @property
    def rate(self) -> float:
        """Seconds of trajectory for each second of the controller's clock."""
        return 1.0 if abs(self._rate - 1.0) < _ROUNDING else self._rate

    @property
    def observed(self) -> bool:
        """Until then, `stamp` is on our clock."""
        return self._heard_at > -np.inf

    def at(self, now: float) -> float:
        return self.time + self.rate * (now - self.known_at)

    def paused(self, now: float) -> bool:
        return now - self._progressed_at > _PAUSE_SECONDS

    def reckon(self, our_stamp: int, now: float) -> None:
        """Call it on each tick."""
        passed = max(our_stamp - self._our_stamp, 0)
        if now - self._heard_at > _BLIND_SECONDS:
            self._our_stamp = our_stamp
            self._move(self.time + self.rate * passed / 1e9, self.stamp + passed, now)

    def observe(
        self,
        commanded: Array,
        stamps: tuple[int, int],
        now: float,
        path: Callable[[Array], Array],
        hint: float | None,
    ) -> None:
        """`stamps` are the controller's for `commanded`, and ours now. `path` gives the positions
        at some times. Where they stand still the time is taken from `hint`, or from the rate."""
        stamp, self._our_stamp = stamps
        passed = (stamp - self.stamp) / 1e9 if self.observed else now - self.known_at
        expected = self.time + self.rate * max(passed, 0.0)
        first = self._furthest - _BEHIND
        last = max(self.time + _FASTEST * max(passed, 0.0), self._furthest) + _AHEAD
        times = np.linspace(first, last, min(int((last - first) / _SPACING) + 2, 500))
        wanted = expected if self.sure or hint is None else hint
        # With time as one more coordinate, the nearest point is the likeliest one too.
        points = np.column_stack([path(times) - commanded, self._faint * (times - wanted)])
        steps = np.diff(points, axis=0)
        lengths = (steps * steps).sum(axis=1)
        shares = (-(points[:-1] * steps).sum(axis=1) / lengths).clip(0.0, 1.0)
        best = int(np.argmin(((points[:-1] + shares[:, None] * steps) ** 2).sum(axis=1)))
        time = float(times[best] + shares[best] * (times[1] - times[0]))
        sure = bool(lengths[best] > (5 * steps[best, -1]) ** 2)
        if sure and self.sure and passed > 0:
            surplus = time - self.time - self._rate * passed
            blended = self._rate + surplus / max(passed, _RATE_SECONDS)
            self._rate = min(max(blended, 0.0), _FASTEST)
        self.sure, self._heard_at = sure, now
        self._move(time, stamp, now)

    def _move(self, time: float, stamp: int, now: float) -> None:
        self.time, self.stamp, self.known_at = time, stamp, now
        if time > self._furthest + _PROGRESS:
            self._furthest, self._progressed_at = time, now
