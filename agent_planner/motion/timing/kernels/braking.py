"""Brings a motion to rest along its own curve, within the joints' limits."""

import numpy as np

from agent_planner.model.shapes import Array
from agent_planner.motion.jit import kernel, step
from agent_planner.motion.timing.kernels.law import (
    ACCELERATION,
    JERK,
    Progress,
    advance,
    joint_motion,
    loads,
    path_limit,
    piece_at,
    slopes,
    write_row,
)

_STEP = 0.008
_TACTICS = ((0.999, 1.0), (0.96, 0.95), (0.9, 0.7), (0.9, 0.45), (0.9, 0.25))
"""Tried in turn: the share of the limits to steer by, and of the hardest braking to aim for."""
_GENTLE = 0.9


@step
def _jolt_range(
    knots: Array, cubics: Array, bounds: Array, now: Progress, dt: float, share: float
) -> tuple[float, float]:
    """The jolts that keep each joint's jerk, and its acceleration after `dt`, within `share`."""
    low, high = -np.inf, np.inf
    for ahead in (0.0, dt):
        then = advance(now, 0.0, ahead)
        piece = piece_at(knots, then[0])
        for j in range(cubics.shape[2]):
            slope = slopes(cubics, piece, j, then[0] - knots[piece])
            if slope[0] == 0:
                continue
            _, acceleration, jerk = joint_motion(slope, then, 0.0)
            least, most = -share * bounds[JERK, j] - jerk, share * bounds[JERK, j] - jerk
            if ahead:
                room = share * bounds[ACCELERATION, j]
                least, most = (
                    min(max(least, (-room - acceleration) / dt), most),
                    max(min(most, (room - acceleration) / dt), least),
                )
            low = max(low, min(least / slope[0], most / slope[0]))
            high = min(high, max(least / slope[0], most / slope[0]))
    return low, high


@step
def _can_level_off(now: Progress, jolt: float) -> bool:
    """Whether this jolt brings the push back to zero before the rate is."""
    return now[1] > 0 and (now[2] >= 0 or now[2] * now[2] < 2 * jolt * now[1])


@step
def _attempt(
    knots: Array, cubics: Array, bounds: Array, now: Progress, sharpest: float,
    tactic: tuple[float, float], end: float, law: Array,
) -> int:  # fmt: skip
    """Write a braking law from time 0 and count its rows; 0 if it breaks a limit or overruns."""
    share, effort = tactic
    t, levelling = 0.0, False
    for row in range(len(law) - 1):
        s, rate, push = now
        piece = piece_at(knots, s)
        x = s - knots[piece]
        most = share * effort * min(sharpest, path_limit(cubics, piece, x, bounds, JERK))
        dt = min(_STEP, 0.5 * np.sqrt(rate / most) + 0.5 * abs(push) / most)
        levelling = levelling or not _can_level_off(now, 0.97 * most)
        if levelling:
            jolt, dt = push * push / (2 * rate), min(_STEP, -2 * rate / push)
        else:
            low, high = _jolt_range(knots, cubics, bounds, now, dt, share)
            hardest = effort * path_limit(cubics, piece, x, bounds, ACCELERATION)
            jolt = min(max(low, -most, min((-hardest - push) / dt, most)), high)
            if not _can_level_off(advance(now, jolt, dt), most):
                harder, jolt = jolt, most
                for _ in range(12):
                    half = (harder + jolt) / 2
                    fits = _can_level_off(advance(now, half, dt), most)
                    harder, jolt = (harder, half) if fits else (half, jolt)
        velocity, acceleration, jerk = loads(knots, cubics, bounds, now, jolt, dt)
        write_row(law, row, t, now, jolt)
        t, now = t + dt, advance(now, jolt, dt)
        if not (dt > 0 and max(velocity, acceleration, jerk) <= 0.9995 and now[0] <= end):
            return 0
        if levelling and dt < _STEP:
            write_row(law, row + 1, t, (now[0], 0.0, 0.0), 0.0)
            return row + 2
    return 0


@kernel
def brake(
    knots: Array, cubics: Array, bounds: Array, now: Progress, sharpest: float, end: float,
    law: Array,
) -> tuple[int, bool]:  # fmt: skip
    """As `_attempt`, with the first tactic that works; and whether that one is gentle.

    `sharpest` caps the jolt.
    """
    for tactic in _TACTICS:
        rows = _attempt(knots, cubics, bounds, now, sharpest, tactic, end, law)
        if rows:
            return rows, tactic[1] < _GENTLE
    return 0, False
