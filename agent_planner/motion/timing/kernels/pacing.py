"""Times a curved stretch from rest to rest.

Forward and backward passes over a grid find the fastest profile within the velocity and
acceleration limits. Averaging it over a short window of time bounds its jerk. The joints' real
loads are then measured, and the profile is eased where they are too high, a few times over.
Whatever excess remains is removed by slowing the whole law, which scales every load exactly.
"""

import numpy as np

from agent_planner.model.shapes import Array
from agent_planner.motion.jit import kernel, step
from agent_planner.motion.timing.kernels.law import (
    ACCELERATION,
    JERK,
    JOLT,
    PLACE,
    PUSH,
    RATE,
    TIME,
    VELOCITY,
    advance,
    loads,
    path_limit,
    piece_at,
    slopes,
    write_row,
)

# The columns of the grid. A squared rate is linear in `s` while the push is constant.
NODE, CEILING, GAIN, SQUARED, REACHED, FASTEST_PUSH = range(6)

_CELL_SECONDS = 0.03
_LEAST_CELLS, _MOST_CELLS = 3, 2000
_GROWTH = 0.6
"""How fast cells may widen, away from a rest or a short piece."""
_TURN_ACCELERATION, _TURN_JERK = 0.85, 0.6
"""The shares of the limits that turning may take. The rest is there to brake with."""
_ROUNDS = 6
_GOOD_ENOUGH = 1.004


@step
def _cell_width(knots: Array, piece: int, s: float, fastest: float) -> float:
    start, end = knots[piece], knots[piece + 1]
    width = min(max(fastest * _CELL_SECONDS, (end - start) / _MOST_CELLS), end - start)
    before = start - knots[piece - 1] if piece else width / 2
    after = knots[piece + 2] - end if piece + 2 < len(knots) else width / 2
    return min(
        width,
        (end - start) / _LEAST_CELLS,
        before / _LEAST_CELLS + _GROWTH * (s - start),
        after / _LEAST_CELLS + _GROWTH * (end - s) / (1 + _GROWTH),
    )


@step
def _lay_nodes(knots: Array, cubics: Array, bounds: Array, rates: Array, grid: Array) -> int:
    """Count the grid's nodes, and write as many as fit."""
    count = 0
    for piece in range(len(cubics)):
        s, end = knots[piece], knots[piece + 1]
        fastest = min(rates[piece], path_limit(cubics, piece, 0.0, bounds, VELOCITY))
        while s < end:
            if count < len(grid):
                grid[count, NODE] = s
            count += 1
            width = max(_cell_width(knots, piece, s, fastest), 1e-14 * end)
            s = s + width if s + 1.4 * width < end else end
    if count < len(grid):
        grid[count, NODE] = knots[-1]
    return count + 1


@step
def _set_ceilings(
    knots: Array, cubics: Array, bounds: Array, rates: Array, grid: Array, window: float
) -> None:
    """The highest rate at each node, held for as long as the window would smear it."""
    for i in range(len(grid)):
        grid[i, CEILING], grid[i, GAIN] = np.inf, 1.0
    for i in range(len(grid)):
        s = grid[i, NODE]
        piece = piece_at(knots, s)
        x, steepest = s - knots[piece], 0.0
        rate = min(rates[piece], path_limit(cubics, piece, x, bounds, VELOCITY))
        for j in range(cubics.shape[2]):
            _, second, third = slopes(cubics, piece, j, x)
            rate = min(rate, np.sqrt(_TURN_ACCELERATION * bounds[ACCELERATION, j] / abs(second)))
            steepest = max(steepest, abs(third) / bounds[JERK, j])
        rate = min(rate, (_TURN_JERK / steepest) ** (1 / 3))
        grid[i, FASTEST_PUSH] = window * path_limit(cubics, piece, x, bounds, JERK)
        for direction in (-1, 1):
            k = i
            while 0 <= k < len(grid):
                grid[k, CEILING] = min(grid[k, CEILING], rate * rate)
                if abs(grid[k, NODE] - s) >= 0.4 * rate * window:
                    break
                k += direction


@step
def _sweep(knots: Array, cubics: Array, bounds: Array, grid: Array, direction: int) -> None:
    """Lower the squared rates to what can be reached from rest, going one way."""
    i = 0 if direction > 0 else len(grid) - 1
    grid[i, SQUARED] = 0.0
    for _ in range(len(grid) - 1):
        s, squared, k = grid[i, NODE], grid[i, SQUARED], i + direction
        width = abs(grid[k, NODE] - s)
        if grid[k, SQUARED] > squared:
            piece = piece_at(knots, min(s, grid[k, NODE]))
            push = min(grid[i, FASTEST_PUSH], grid[k, FASTEST_PUSH])
            for j in range(cubics.shape[2]):
                limit = bounds[ACCELERATION, j]
                for node in (i, k):
                    first, second, _ = slopes(cubics, piece, j, grid[node, NODE] - knots[piece])
                    # At the far node the squared rate has grown with the push itself.
                    lever = direction * first + (2 * width * second if node == k else 0.0)
                    spent = second * squared if lever > 0 else -second * squared
                    push = min(push, max(limit - spent, 0.05 * limit) / abs(lever))
            push *= min(grid[i, GAIN], grid[k, GAIN])
            grid[k, SQUARED] = min(grid[k, SQUARED], squared + 2 * width * push)
        i = k


@step
def _cell_push(grid: Array, cell: int) -> float:
    if not 0 <= cell < len(grid) - 1:
        return 0.0
    rise = grid[cell + 1, SQUARED] - grid[cell, SQUARED]
    return rise / (2 * (grid[cell + 1, NODE] - grid[cell, NODE]))


@step
def _average(grid: Array, window: float, law: Array) -> None:
    """Write the law whose `s` is the profile's mean over the last `window` seconds."""
    grid[0, REACHED] = 0.0
    for i in range(1, len(grid)):
        mean = (np.sqrt(grid[i - 1, SQUARED]) + np.sqrt(grid[i, SQUARED])) / 2
        grid[i, REACHED] = grid[i - 1, REACHED] + (grid[i, NODE] - grid[i - 1, NODE]) / mean
    head = tail = -1
    t, jolt, now = 0.0, 0.0, (grid[0, NODE], 0.0, 0.0)
    for row in range(len(law)):
        enters = grid[head + 1, REACHED] if head + 1 < len(grid) else np.inf
        leaves = grid[tail + 1, REACHED] + window
        head, tail = (head + 1, tail) if enters <= leaves else (head, tail + 1)
        now = advance(now, jolt, min(enters, leaves) - t)
        t = min(enters, leaves)
        jolt = (_cell_push(grid, head) - _cell_push(grid, tail)) / window
        # Taking the push afresh from the rates keeps rounding from building up.
        now = (now[0], now[1], (_rate(grid, head, t) - _rate(grid, tail, t - window)) / window)
        write_row(law, row, t, now, jolt)
    write_row(law, len(law) - 1, t, (grid[-1, NODE], 0.0, 0.0), 0.0)


@step
def _rate(grid: Array, cell: int, t: float) -> float:
    if cell < 0:
        return 0.0
    return np.sqrt(grid[cell, SQUARED]) + _cell_push(grid, cell) * (t - grid[cell, REACHED])


@step
def _ease(
    knots: Array, cubics: Array, bounds: Array, grid: Array, window: float, law: Array
) -> float:
    """Lower the profile where the law overloads a joint; return the slowing that the law needs."""
    worst, first = 0.0, 0
    gains = np.empty(len(grid))
    for i in range(len(grid)):
        gains[i] = grid[i, GAIN]
    for row in range(len(law) - 1):
        start, end = law[row, TIME], law[row + 1, TIME]
        if end - start < 1e-12 * end:
            continue
        now = (law[row, PLACE], law[row, RATE], law[row, PUSH])
        velocity, acceleration, jerk = loads(
            knots, cubics, bounds, now, law[row, JOLT], end - start
        )
        worst = max(worst, velocity)
        excess = max(velocity * velocity, acceleration, jerk)
        if excess <= 1:
            continue
        worst = max(worst, np.sqrt(acceleration), jerk ** (1 / 3))
        while first + 1 < len(grid) and grid[first + 1, REACHED] <= start - window:
            first += 1
        last, top = first, grid[first, SQUARED]
        while last + 1 < len(grid) and grid[last, REACHED] < end:
            last += 1
            top = max(top, grid[last, SQUARED])
        excess = min(excess * 1.01, 3.0)
        ceiling = top / max(velocity * velocity * 1.002, np.sqrt(excess))
        for i in range(first, last + 1):
            grid[i, CEILING] = min(grid[i, CEILING], ceiling)
            if max(acceleration, jerk) > 1:
                grid[i, GAIN] = min(grid[i, GAIN], gains[i] / excess)
    return max(worst, 1.0)


@kernel
def pace(knots: Array, cubics: Array, bounds: Array, rates: Array, window: float) -> Array:
    """The law of a stretch with no rest inside. `rates` caps ds/dt on each piece."""
    count = _lay_nodes(knots, cubics, bounds, rates, np.empty((0, 6)))
    grid, law, best = np.empty((count, 6)), np.empty((2 * count, 5)), np.empty((2 * count, 5))
    _lay_nodes(knots, cubics, bounds, rates, grid)
    _set_ceilings(knots, cubics, bounds, rates, grid, window)
    shortest = np.inf
    for _ in range(_ROUNDS):
        for i in range(count):
            grid[i, SQUARED] = grid[i, CEILING]
        for direction in (1, -1):
            _sweep(knots, cubics, bounds, grid, direction)
        _average(grid, window, law)
        slowing = _ease(knots, cubics, bounds, grid, window, law)
        if not slowing * law[-1, TIME] >= shortest:
            shortest = slowing * law[-1, TIME]
            for row in range(len(law)):
                now = (law[row, PLACE], law[row, RATE] / slowing, law[row, PUSH] / slowing**2)
                write_row(best, row, law[row, TIME] * slowing, now, law[row, JOLT] / slowing**3)
        if slowing < _GOOD_ENOUGH:
            break
    return best
