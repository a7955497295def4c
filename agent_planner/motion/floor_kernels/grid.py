"""Loops over a grid of the floor. Positions and lengths are in cells."""

import heapq
import math

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.scene import BOX, CYLINDER
from agent_planner.model.shapes import Array
from agent_planner.motion.jit import kernel

_COMPASS_POINTS = 8


@kernel
def shade(
    taken: NDArray[np.bool_], kinds: Array, centres: Array, half_axes: Array, spans: Array
) -> None:
    """Take the cells under solids, each given by its (3, 3) half axes and (2, 2) corner cells."""
    normals = np.empty((_COMPASS_POINTS + 3, 3))  # a direction, and how far the solid goes along it
    for n in range(len(kinds)):
        axes = half_axes[n]
        for k in range(len(normals)):
            # The shadow of a box is bounded by lines square to its edges.
            edge = k - _COMPASS_POINTS
            angle = k * math.pi / _COMPASS_POINTS
            if edge >= 0:
                angle = math.atan2(axes[0, edge], -axes[1, edge])
            x, y = math.cos(angle), math.sin(angle)
            a = abs(x * axes[0, 0] + y * axes[1, 0])
            b = abs(x * axes[0, 1] + y * axes[1, 1])
            c = abs(x * axes[0, 2] + y * axes[1, 2])
            if kinds[n] == BOX:
                half = a + b + c
            elif kinds[n] == CYLINDER:
                half = math.hypot(a, b) + c
            else:
                half = math.sqrt(a * a + b * b + c * c)
            normals[k, 0], normals[k, 1] = x, y
            normals[k, 2] = half + max(abs(x), abs(y)) / 2 + 1e-9
        for i in range(int(spans[n, 0, 0]), int(spans[n, 1, 0]) + 1):
            for j in range(int(spans[n, 0, 1]), int(spans[n, 1, 1]) + 1):
                x, y, k = i - centres[n, 0], j - centres[n, 1], 0
                while (
                    k < len(normals) and abs(x * normals[k, 0] + y * normals[k, 1]) < normals[k, 2]
                ):
                    k += 1
                taken[i, j] |= k == len(normals)


@kernel
def clearances(taken: NDArray[np.bool_], most: int) -> Array:
    """The distance from each cell to the nearest that is taken, up to `most`."""
    rows, columns = taken.shape
    along, squares = np.empty(columns), np.full((rows, columns), float(most * most))
    for i in range(rows):
        gap, is_clear = most, True
        for j in range(columns):
            gap = 0 if taken[i, j] else min(gap + 1, most)
            along[j], is_clear = gap, is_clear and gap == most
        if is_clear:
            continue
        for j in range(columns - 2, -1, -1):
            along[j] = min(along[j], along[j + 1] + 1)
        for other in range(max(i - most, 0), min(i + most + 1, rows)):
            for j in range(columns):
                squares[other, j] = min(squares[other, j], along[j] ** 2 + (other - i) ** 2)
    return np.sqrt(squares)


@kernel
def cheapest_way(tolls: Array, start: int, goal: int) -> NDArray[np.int64]:
    """By A*, for each cell the one before it; -1 if it was not reached, and at the start.

    Cells are numbered row by row. Those on the border are never entered.
    """
    rows, columns = tolls.shape
    spent, before = np.full(tolls.size, np.inf), np.full(tolls.size, -1)
    is_done = np.zeros(tolls.size, np.bool_)
    spent[start], queue = 0.0, [(0.0, start)]
    while queue and not is_done[goal]:
        cell = heapq.heappop(queue)[1]
        if is_done[cell]:
            continue
        is_done[cell] = True
        row, column = cell // columns, cell % columns
        for i in range(max(row - 1, 1), min(row + 2, rows - 1)):
            for j in range(max(column - 1, 1), min(column + 2, columns - 1)):
                cost = spent[cell] + tolls[i, j] * (
                    1.0 if i == row or j == column else math.sqrt(2)
                )
                if cost < spent[i * columns + j]:
                    spent[i * columns + j], before[i * columns + j] = cost, cell
                    down, across = abs(i - goal // columns), abs(j - goal % columns)
                    left = max(down, across) + (math.sqrt(2) - 1) * min(down, across)  # by cells
                    heapq.heappush(queue, (cost + 1.05 * left, i * columns + j))
    return before


@kernel
def line_costs(tolls: Array, points: Array, dock: float, dock_toll: float) -> Array:
    """(n, n): the cost of the line from each of (n, 2) points to each later one.

    Within `dock` of the first point or the last, no cell costs more than `dock_toll`.
    """
    costs = np.full((len(points), len(points)), np.inf)
    for a in range(len(points)):
        for b in range(a + 1, len(points)):
            dx, dy = points[b, 0] - points[a, 0], points[b, 1] - points[a, 1]
            length, total = math.hypot(dx, dy), 0.0
            count = int(length) + 2
            for k in range(count):
                x, y = points[a, 0] + dx * (k + 0.5) / count, points[a, 1] + dy * (k + 0.5) / count
                i = min(max(int(x + 0.5), 0), tolls.shape[0] - 1)
                toll = tolls[i, min(max(int(y + 0.5), 0), tolls.shape[1] - 1)]
                if toll == np.inf:
                    first = math.hypot(x - points[0, 0], y - points[0, 1])
                    if min(first, math.hypot(x - points[-1, 0], y - points[-1, 1])) < dock:
                        toll = dock_toll
                total += toll
                if total == np.inf:
                    break
            costs[a, b] = total if total == np.inf else length * total / count
    return costs
