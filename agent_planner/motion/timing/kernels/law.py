"""A timing law, and the joint motion that it gives along a spline.

A law is an (n, 5) array. Each row holds a time, then `s` and its first three derivatives; the
third is constant until the next row. The last row is at rest. `bounds` is (3, joints): the limits
of velocity, acceleration and jerk.
"""

import numpy as np

from agent_planner.model.shapes import Array
from agent_planner.motion.jit import kernel, step

TIME, PLACE, RATE, PUSH, JOLT = range(5)
"""The columns of a law: t, s, ds/dt, d2s/dt2 and d3s/dt3."""
VELOCITY, ACCELERATION, JERK = range(3)

Progress = tuple[float, float, float]
"""`s` and its first two derivatives."""


@step
def advance(now: Progress, jolt: float, dt: float) -> Progress:
    s, rate, push = now
    return (
        s + dt * (rate + dt * (push / 2 + dt * jolt / 6)),
        rate + dt * (push + dt * jolt / 2),
        push + dt * jolt,
    )


@step
def write_row(law: Array, row: int, t: float, now: Progress, jolt: float) -> None:
    law[row, TIME], law[row, JOLT] = t, jolt
    law[row, PLACE], law[row, RATE], law[row, PUSH] = now


@step
def progress_at(law: Array, row: int, t: float) -> Progress:
    start = (law[row, PLACE], law[row, RATE], law[row, PUSH])
    return advance(start, law[row, JOLT], t - law[row, TIME])


@step
def row_at(law: Array, t: float) -> int:
    low, high = 0, len(law)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if law[middle, TIME] <= t else (low, middle)
    return low


@step
def piece_at(knots: Array, s: float) -> int:
    low, high = 0, len(knots) - 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if knots[middle] <= s else (low, middle)
    return low


@step
def slopes(cubics: Array, piece: int, joint: int, x: float) -> tuple[float, float, float]:
    """A joint's first three derivatives by `s`, at `x` into a piece."""
    b, c, d = cubics[piece, 1, joint], cubics[piece, 2, joint], cubics[piece, 3, joint]
    return b + x * (2 * c + 3 * d * x), 2 * c + 6 * d * x, 6 * d


@step
def joint_motion(
    slope: tuple[float, float, float], now: Progress, jolt: float
) -> tuple[float, float, float]:
    """A joint's velocity, acceleration and jerk, by the chain rule."""
    first, second, third = slope
    _, rate, push = now
    return (
        first * rate,
        first * push + second * rate * rate,
        first * jolt + rate * (3 * second * push + third * rate * rate),
    )


@step
def _peak(start: float, middle: float, end: float) -> float:
    """The largest size of the parabola through three evenly spaced values."""
    peak = max(abs(start), abs(middle), abs(end))
    bend, rise = start + end - 2 * middle, end - start
    if abs(rise) < 2 * abs(bend):
        peak = max(peak, abs(middle - rise * rise / (8 * bend)))
    return peak


@step
def loads(
    knots: Array, cubics: Array, bounds: Array, now: Progress, jolt: float, dt: float
) -> tuple[float, float, float]:
    """The largest shares of the three limits that any joint uses over a short time."""
    velocity = acceleration = jerk = 0.0
    piece = piece_at(knots, now[0])
    while True:
        span, end = dt, advance(now, jolt, dt)
        crosses = piece + 2 < len(knots) and end[0] > knots[piece + 1]
        if crosses:
            early = 0.0
            for _ in range(16):
                half = (early + span) / 2
                before = advance(now, jolt, half)[0] < knots[piece + 1]
                early, span = (half, span) if before else (early, half)
            span = early
            end = advance(now, jolt, span)
        middle, origin = advance(now, jolt, span / 2), knots[piece]
        for j in range(cubics.shape[2]):
            a = joint_motion(slopes(cubics, piece, j, now[0] - origin), now, jolt)
            b = joint_motion(slopes(cubics, piece, j, middle[0] - origin), middle, jolt)
            c = joint_motion(slopes(cubics, piece, j, end[0] - origin), end, jolt)
            velocity = max(velocity, _peak(a[0], b[0], c[0]) / bounds[VELOCITY, j])
            acceleration = max(acceleration, _peak(a[1], b[1], c[1]) / bounds[ACCELERATION, j])
            jerk = max(jerk, _peak(a[2], b[2], c[2]) / bounds[JERK, j])
        if not crosses:
            return velocity, acceleration, jerk
        now, dt, piece = (knots[piece + 1], end[1], end[2]), dt - span, piece + 1


@step
def path_limit(cubics: Array, piece: int, x: float, bounds: Array, order: int) -> float:
    """The limit on one derivative of `s`, were the curve straight at `x` into a piece."""
    load = 0.0
    for j in range(cubics.shape[2]):
        load = max(load, abs(slopes(cubics, piece, j, x)[0]) / bounds[order, j])
    return 1 / load if load > 0 else np.inf


@kernel
def sample(knots: Array, cubics: Array, law: Array, times: Array, out: Array, s: Array) -> None:
    """Fill (3, n, joints) `out` with positions, velocities and accelerations, and (n,) `s`."""
    for i in range(len(times)):
        t = min(max(times[i], 0.0), law[-1, TIME])
        now = progress_at(law, row_at(law, t), t)
        s[i] = now[0]
        piece = piece_at(knots, now[0])
        x = now[0] - knots[piece]
        for j in range(cubics.shape[2]):
            b, c, d = cubics[piece, 1, j], cubics[piece, 2, j], cubics[piece, 3, j]
            out[0, i, j] = cubics[piece, 0, j] + x * (b + x * (c + x * d))
            out[1, i, j], out[2, i, j], _ = joint_motion(slopes(cubics, piece, j, x), now, 0.0)
