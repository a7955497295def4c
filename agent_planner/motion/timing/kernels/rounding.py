"""Builds the cubic pieces of a polyline with rounded corners."""

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.shapes import Array
from agent_planner.motion.jit import kernel, step

SAME_POINT = 1e-12
"""Waypoints closer than this are one."""
LEAST_RADIUS = 1e-5
"""A tighter corner is no faster than a rest."""
_SLIVER = 1e-9
"""The share of a segment below which a piece is merged with its neighbour."""


@step
def _distance(points: Array, a: int, b: int) -> float:
    total = 0.0
    for j in range(points.shape[1]):
        total += (points[b, j] - points[a, j]) ** 2
    return np.sqrt(total)


@step
def _add_blend(
    cubic: Array, points: Array, corner: tuple[int, int, int], radius: float, inside: float,
    sign: float,
) -> float:  # fmt: skip
    """Add a corner's term to a piece that starts `inside` its radius; return the turn's size.

    `sign` is 1 if the piece nears the corner, and -1 if it leaves it.
    """
    before, here, after = corner
    first, second = _distance(points, before, here), _distance(points, here, after)
    size = 0.0
    for j in range(points.shape[1]):
        turn = (points[after, j] - points[here, j]) / second
        turn -= (points[here, j] - points[before, j]) / first
        size += turn * turn
        scale = turn / (6 * radius * radius)
        cubic[0, j] += scale * inside * inside * inside
        cubic[1, j] += scale * 3 * inside * inside * sign
        cubic[2, j] += scale * 3 * inside
        cubic[3, j] += scale * sign
    return np.sqrt(size)


@kernel
def round_corners(
    points: Array, radii: Array, stations: Array, knots: Array, cubics: Array,
    rounds: NDArray[np.int64], resting: NDArray[np.bool_],
) -> int:  # fmt: skip
    """Cut `radii`, fill the other arrays as `Curve` describes them, and count the pieces."""
    kept = np.empty(len(points), np.int64)
    kept[0], count = 0, 1
    stations[0] = radii[0] = 0.0
    for i in range(1, len(points)):
        last = kept[count - 1]
        length = _distance(points, last, i)
        if length > SAME_POINT:
            stations[i] = stations[last] + length
            radii[last], radii[i] = min(radii[last], length), min(radii[i], length)
            kept[count] = i
            count += 1
        else:
            stations[i] = stations[last]
            radii[last] = min(radii[last], radii[i])
    radii[kept[count - 1]] = 0.0
    for i in range(len(points)):
        if i and stations[i] == stations[i - 1]:
            radii[i] = radii[i - 1]
        elif radii[i] < LEAST_RADIUS:
            radii[i] = 0.0

    m = 0
    for k in range(count - 1):
        a, b = kept[k], kept[k + 1]
        length = _distance(points, a, b)
        leaves, nears = radii[a], length - radii[b]
        resting[m] = radii[a] == 0
        start = 0.0
        for end in (min(leaves, nears), max(leaves, nears), length):
            if min(end - start, length - start) <= _SLIVER * length:
                continue
            for j in range(points.shape[1]):
                cubics[m, 1, j] = (points[b, j] - points[a, j]) / length
                cubics[m, 0, j] = points[a, j] + cubics[m, 1, j] * start
            middle, most = (start + end) / 2, 0.0
            rounds[m] = -1
            for c, sign in ((k, -1.0), (k + 1, 1.0)):
                radius, edge = radii[kept[c]], nears if sign > 0 else leaves
                depth = sign * (middle - edge)
                if radius > 0 and depth > 0:
                    corner = (kept[c - 1], kept[c], kept[c + 1])
                    turn = _add_blend(
                        cubics[m], points, corner, radius, sign * (start - edge), sign
                    )
                    shift = turn * depth * depth * depth / (radius * radius)
                    if shift >= most:
                        rounds[m], most = kept[c], shift
            knots[m] = stations[a] + start
            start = end
            m += 1
    if m == 0:
        for j in range(points.shape[1]):
            cubics[0, 0, j] = points[0, j]
        knots[0], rounds[0], resting[0], m = 0.0, -1, True, 1
    knots[m], resting[m] = stations[-1], True
    return m
