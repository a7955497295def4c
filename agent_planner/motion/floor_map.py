"""A grid of how much room there is over the floor. It suggests ways, and proves nothing."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.robot import Robot
from agent_planner.model.scene import MESH, Grip, Scene
from agent_planner.model.shapes import Array, Mesh, Shape
from agent_planner.model.transforms import transformed
from agent_planner.motion.extents import extent, outlines, surface_points
from agent_planner.motion.floor_kernels import grid

FLOOR_THICKNESS = 0.02
"""What rises no higher than this is the floor."""
_FINEST_CELL = 0.05
_MOST_CELLS = 250_000
_DOCK = 0.6
"""This near its start or its goal, the robot may overhang a table: only a proof can tell."""
_HIGHEST_TOLL = 5.0
_ANGLES = np.arange(8) * np.pi / 8
_DIRECTIONS = np.vstack(
    [np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES), 0 * _ANGLES]), [0, 0, 1]]
)


@dataclass(frozen=True)
class Footprint:
    """The room that a robot takes, with what it holds."""

    front: float
    half_width: float
    radius: float
    """Of the circle that it sweeps when it turns in place."""
    height: float

    @staticmethod
    def of(robot: Robot, scene: Scene, q: Array) -> "Footprint":
        loads = tuple(
            (thing.shape, thing.grip) for thing in scene.held if thing.shape and thing.grip
        )
        return _footprint(robot, tuple(q[3:].round(2).tolist()), loads)


@lru_cache(maxsize=64)
def _footprint(
    robot: Robot, posture: tuple[float, ...], loads: tuple[tuple[Shape, Grip], ...]
) -> Footprint:
    poses = robot.link_poses(np.array([0.0, 0.0, 0.0, *posture]))
    solids = [(g.shape, poses[robot.link_index(g.link)] @ g.pose) for g in robot.collisions]
    solids += [(shape, poses[robot.link_index(grip.link)] @ grip.pose) for shape, grip in loads]
    spans = [extent(shape, pose, _DIRECTIONS) for shape, pose in solids] or [(np.zeros(9),) * 2]
    low, high = np.min(spans, axis=(0, 1)), np.max(spans, axis=(0, 1))
    return Footprint(high[0], (high[4] - low[4]) / 2, max(*high[:8], *-low[:8]), high[8])


class FloorMap:
    """The room round (n, 2) `points`."""

    def __init__(self, scene: Scene, footprint: Footprint, points: Array) -> None:
        self._footprint = footprint
        indices, half_axes, boxes = outlines(scene)
        in_the_way = (boxes[:, 1, 2] > FLOOR_THICKNESS) & (boxes[:, 0, 2] < footprint.height)
        self._corner, size = _window(points, boxes[in_the_way, :, :2], 2 * footprint.radius + 0.4)
        self.cell = max(_FINEST_CELL, float(np.sqrt(size.prod() / _MOST_CELLS)))
        taken = np.zeros(np.ceil(size / self.cell).astype(int) + 1, bool)
        self._last = np.array(taken.shape) - 1
        table = scene.table[indices]
        plain = in_the_way & (table[:, 0] != MESH)
        spans = self._place(boxes[plain, :, :2]).round().clip(0, self._last)
        grid.shade(
            taken,
            table[plain, 0],
            self._place(table[plain, 1:3].copy()),
            half_axes[plain] / self.cell,
            np.ascontiguousarray(spans),
        )
        for thing in (scene.objects[i] for i in indices[in_the_way & ~plain]):
            assert isinstance(thing.shape, Mesh)
            samples = transformed(thing.pose, surface_points(thing.shape, self.cell / 2))
            within = (samples[:, 2] > FLOOR_THICKNESS) & (samples[:, 2] < footprint.height)
            taken[self._cells(samples[within, :2])] = True
        width = footprint.half_width
        comfort = min(max(footprint.radius, width + 0.15) + self.cell, width + 0.4)
        self._room = (
            grid.clearances(taken, int(max(comfort, footprint.radius) / self.cell) + 3) * self.cell
        )
        crowding = ((comfort - self._room) / (comfort - width)).clip(0, 1)
        self._tolls = 1 + (_HIGHEST_TOLL - 1) * crowding**2
        self._tolls[self._room <= max(width - self.cell, 0)] = np.inf

    def can_turn(self, points: Array) -> NDArray[np.bool_]:
        """At which of (n, 2) points there seems to be room for a full turn."""
        return self._room[self._cells(points)] > self._footprint.radius + self.cell

    def costs(self, points: Array) -> Array:
        """(n, n): the length of the line from each point to each later one, raised where it shaves
        an obstacle, and infinite through a gap that is too narrow. The last point is the goal."""
        places = np.ascontiguousarray(self._place(points))
        return self.cell * grid.line_costs(self._tolls, places, _DOCK / self.cell, _HIGHEST_TOLL)

    def way(self, start: Array, goal: Array) -> Array | None:
        """(n, 2): the cells along a cheap way, or None if there is none."""
        first, last = self._nearest_passable(start), self._nearest_passable(goal)
        if first is None or last is None:
            return None
        before, cells = grid.cheapest_way(self._tolls, first, last), [last]
        while cells[-1] not in (first, -1):
            cells.append(before[cells[-1]])
        if cells[-1] != first:
            return None
        return (
            self._corner
            + np.column_stack(np.unravel_index(cells[::-1], self._room.shape)) * self.cell
        )

    def _nearest_passable(self, point: Array) -> int | None:
        centre, reach = np.array(self._cells(point)), int(_DOCK / self.cell) + 1
        low = np.maximum(centre - reach, 0)
        around = self._tolls[low[0] : centre[0] + reach + 1, low[1] : centre[1] + reach + 1]
        cells = low + np.argwhere(around < np.inf)
        if not len(cells):
            return None
        row, column = cells[((cells - centre) ** 2).sum(axis=1).argmin()]
        return int(row * self._room.shape[1] + column)

    def _place(self, points: Array) -> Array:
        return (points - self._corner) / self.cell

    def _cells(self, points: Array) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        index = np.rint(self._place(points)).clip(0, self._last).astype(np.intp)
        return index[..., 0], index[..., 1]


def _window(points: Array, boxes: Array, margin: float) -> tuple[Array, Array]:
    """The corner and size of a rectangle with room to pass round all that is near the points."""
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    limit = low - 15, high + 15
    met = 0
    while (inside := ((boxes[:, 0] < high) & (boxes[:, 1] > low)).all(axis=1)).sum() > met:
        met = inside.sum()
        low = np.maximum(np.minimum(low, boxes[inside, 0].min(axis=0) - margin), limit[0])
        high = np.minimum(np.maximum(high, boxes[inside, 1].max(axis=0) + margin), limit[1])
    return low, high - low
