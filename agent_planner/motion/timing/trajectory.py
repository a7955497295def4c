"""A curve with its timing, which keeps the limits of velocity, acceleration and jerk."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from agent_planner.errors import BadInput
from agent_planner.model.robot import Limits
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.curve import Spline
from agent_planner.motion.timing.kernels import braking, pacing
from agent_planner.motion.timing.kernels.law import JOLT, PLACE, PUSH, RATE, TIME, Progress, sample

_STRAIGHT_SHARE = np.array([[0.998], [0.998], [0.998]])
_CURVED_SHARE = np.array([[0.995], [0.97], [0.92]])
"""How much of each limit is planned with. The rest covers rounding, and lets braking steer."""
_WINDOWS = (1.1, 2.0)
"""The smoothing windows to try, as multiples of the time to reach full acceleration."""
_RETRY = 0.004
_BRAKING_ROWS = 2000
_ROWS_TO_RETRY = 6


@dataclass(frozen=True, eq=False)
class Trajectory:
    """It starts and ends at rest, and never leaves `curve`. Times outside it give its ends."""

    curve: Spline
    law: Array
    """(n, 5): see `kernels.law`."""
    bounds: Array
    """(3, joints): the limits of velocity, acceleration and jerk."""

    @staticmethod
    def along(
        curve: Spline, limits: Limits, speed: float | Array = 1.0, rates: Array | None = None
    ) -> "Trajectory":
        """Nearly the fastest timing at `speed`, one share or one a joint, of the velocity limits.

        `rates` caps ds/dt on each of the curve's pieces.
        """
        bounds = np.array([limits.velocity, limits.acceleration, limits.jerk], np.float64)
        planned = bounds.copy()
        planned[0] *= np.minimum(speed, 1.0)
        if bounds.shape != (3, curve.cubics.shape[2]) or not (planned > 0).all():
            raise BadInput("timing needs a speed, and limits for each joint, that are above zero")
        rates = np.full(len(curve.cubics), np.inf) if rates is None else rates
        laws, elapsed = [], 0.0
        for first, last in pairwise(curve.rests.tolist()):
            cubics = curve.cubics[first:last]
            moving = cubics[:, 1:].any(axis=(0, 1))
            if moving.any():
                stretch = curve.knots[first : last + 1], cubics.compress(moving, axis=2)
                law = _time_stretch(*stretch, planned.compress(moving, axis=1), rates[first:last])
                law[:, TIME] += elapsed
                elapsed = law[-1, TIME]
                laws.append(law[:-1])
        return Trajectory(curve, np.vstack([*laws, (elapsed, curve.length, 0, 0, 0)]), bounds)

    @cached_property
    def duration(self) -> float:
        return float(self.law[-1, TIME])

    @cached_property
    def reach(self) -> float:
        """The `s` at which it ends: short of the curve's length if it brakes."""
        return float(self.law[-1, PLACE])

    def sample(self, t: ArrayLike) -> Array:
        """The positions at a time, or (n, joints) at n times."""
        return self.state(t)[0]

    def state(self, t: ArrayLike) -> Array:
        """Positions, velocities and accelerations: (3, joints), or (3, n, joints) at n times."""
        return self.locate(t)[0]

    def locate(self, t: ArrayLike) -> tuple[Array, Array]:
        """As `state`, with the `s` at those times."""
        times = np.array(t, np.float64, ndmin=1)
        states, s = np.empty((3, len(times), len(self.curve.end))), np.empty(len(times))
        sample(self.curve.knots, self.curve.cubics, self.law, times, states, s)
        if isinstance(t, float) or np.ndim(t) == 0:
            if s[0] == self.curve.knots[-1]:
                states[0] = self.curve.end
            return states[:, 0], s[0]
        states[0, s == self.curve.length] = self.curve.end
        return states, s

    def braking(self, t: float) -> "Trajectory":
        """The same motion until `t`, which then comes to rest along the curve as soon as it can.

        Where no way to brake at once keeps the limits, it goes on as planned until one does.
        """
        law = self.law
        t = min(max(t, 0.0), self.duration)
        row = int(np.searchsorted(law[:, TIME], t, side="right")) - 1
        rests = np.flatnonzero((law[row + 1 :, RATE] == 0) & (law[row + 1 :, PUSH] == 0))
        if not rests.size:
            return self
        planned = law[: row + 2 + rests[0]].copy()
        planned[-1, JOLT] = 0.0
        sharpest = 4 * np.abs(planned[:, JOLT]).max()
        wait = _RETRY
        while t < planned[-1, TIME]:
            row = int(np.searchsorted(planned[:, TIME], t, side="right")) - 1
            start, s, rate, push, jolt = planned[row].tolist()
            dt = t - start
            s += dt * (rate + dt * (push / 2 + dt * jolt / 6))
            rate, push = rate + dt * (push + dt * jolt / 2), push + dt * jolt
            if rate <= 0:
                return replace(self, law=np.vstack([planned[: row + 1], (t, s, 0, 0, 0)]))
            ending = self._ending((s, rate, push), sharpest, planned[-1, PLACE])
            if len(ending) and t + ending[-1, TIME] < planned[-1, TIME]:
                ending[:, TIME] += t
                return replace(self, law=np.vstack([planned[: row + 1], ending]))
            if len(ending) or (push < 0 and (planned[row + 1 : -1, PUSH] < 0).all()):
                break  # it is already coming to rest
            t, wait = t + wait, wait * 1.3
        return replace(self, law=planned)

    def _ending(self, now: Progress, sharpest: float, end: float) -> Array:
        """A law from time 0 to rest; it has no rows if none keeps the limits.

        A bend may allow only gentle braking, so harder braking is tried again further on.
        """
        ending, trial, row, gentle = np.empty((0, 5)), np.empty((_BRAKING_ROWS, 5)), 0, True
        while gentle:
            rows, was_gentle = braking.brake(
                self.curve.knots, *self._moving, now, sharpest, end, trial
            )
            trial[:rows, TIME] += ending[row, TIME] if row else 0.0
            if rows and (not row or trial[rows - 1, TIME] < ending[-1, TIME]):
                ending, gentle = np.vstack([ending[:row], trial[:rows]]), was_gentle
            row += _ROWS_TO_RETRY
            if row + _ROWS_TO_RETRY >= len(ending):
                break
            s, rate, push = ending[row, PLACE:JOLT].tolist()
            now = (s, rate, push)
        return ending

    @cached_property
    def _moving(self) -> tuple[Array, Array]:
        """The cubics and bounds of the joints that move."""
        moving = self.curve.moving
        return self.curve.cubics.compress(moving, axis=2), self.bounds.compress(moving, axis=1)


def _time_stretch(knots: Array, cubics: Array, bounds: Array, rates: Array) -> Array:
    """The law from one rest to the next."""
    steepest = np.abs(cubics[:, 1]).max(axis=0)
    rate, push, jolt = (1 / (steepest / bounds).max(axis=1)).tolist()
    rate = min(rate, rates.max())
    start, end = float(knots[0]), float(knots[-1])
    if len(cubics) == 1 and not cubics[0, 2:].any():
        return _straight_law(start, end, *(_STRAIGHT_SHARE[:, 0] * (rate, push, jolt)).tolist())
    ramp = _ramp(end - start, rate, push, jolt) / _CURVED_SHARE[2, 0]
    bounds = bounds * _CURVED_SHARE
    laws = (pacing.pace(knots, cubics, bounds, rates, share * ramp) for share in _WINDOWS)
    return min(laws, key=lambda law: law[-1, TIME])


def _ramp(length: float, rate: float, push: float, jolt: float) -> float:
    """How long the push takes to build up, in the fastest straight move."""
    return float(min(push / jolt, math.sqrt(rate / jolt), (length / (2 * jolt)) ** (1 / 3)))


def _straight_law(start: float, end: float, rate: float, push: float, jolt: float) -> Array:
    """The seven phases of the fastest move along a line."""
    length = end - start
    ramp = _ramp(length, rate, push, jolt)
    push = jolt * ramp
    rate = min(rate, push * (math.sqrt(ramp * ramp / 4 + length / push) - ramp / 2))
    hold = max(rate / push - ramp, 0.0)
    cruise = max(length / rate - hold - 2 * ramp, 0.0)
    rows, t, s, v, a = [], 0.0, start, 0.0, 0.0
    phases = zip((ramp, hold, ramp, cruise, ramp, hold, ramp), (1, 0, -1, 0, -1, 0, 1), strict=True)
    for dt, sign in phases:
        w = sign * jolt
        rows.append((t, s, v, a, w))
        s += dt * (v + dt * (a / 2 + dt * w / 6))
        t, v, a = t + dt, v + dt * (a + dt * w / 2), a + dt * w
    return np.array([*rows, (t, end, 0.0, 0.0, 0.0)])
