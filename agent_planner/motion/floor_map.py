"""A grid of how much room there is over the floor. It suggests ways, and proves nothing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array, Mesh
from agent_planner.motion.extents import bounds, extent, surface_points

FLOOR_THICKNESS = 0.02
"""What rises no higher than this is the floor."""
_FINEST_CELL = 0.05
_MOST_CELLS = 90_000
_ANGLES = np.arange(8) * np.pi / 8
_COMPASS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES), np.zeros(8)])
_NEIGHBOURS = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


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
        poses = robot.link_poses(np.concatenate([np.zeros(3), q[3:]]))
        solids = [(g.shape, poses[robot.link_index(g.link)] @ g.pose) for g in robot.collisions]
        solids += [
            (thing.shape, poses[robot.link_index(thing.grip.link)] @ thing.grip.pose)
            for thing in scene.held
            if thing.shape and thing.grip
        ]
        directions = np.vstack([_COMPASS, [0, 0, 1]])
        spans = [extent(shape, pose, directions) for shape, pose in solids]
        spans = spans or [(np.zeros(9), np.zeros(9))]
        low, high = np.min(spans, axis=(0, 1)), np.max(spans, axis=(0, 1))
        return Footprint(high[0], (high[4] - low[4]) / 2, max(*high[:8], *-low[:8]), high[8])


class FloorMap:
    """The room round (n, 2) `points`, the first of which is where the robot stands."""

    def __init__(self, scene: Scene, footprint: Footprint, points: Array) -> None:
        self._footprint = footprint
        self._start = points[0]
        obstacles = [
            thing
            for thing in scene
            if thing.shape is not None
            and thing.grip is None
            and bounds(thing)[1, 2] > FLOOR_THICKNESS
            and bounds(thing)[0, 2] < footprint.height
        ]
        self._corner, size = _window(points, obstacles, 2 * footprint.radius + 0.4)
        self.cell = max(_FINEST_CELL, float(np.sqrt(size.prod() / _MOST_CELLS)))
        taken = np.zeros(np.ceil(size / self.cell).astype(int) + 1, bool)
        self._last = np.array(taken.shape) - 1
        for thing in obstacles:
            self._mark(taken, thing)
        self._room = (
            distance_transform_edt(~taken) * self.cell
            if taken.any()
            else np.full(taken.shape, 99.0)
        )
        comfort = float(np.clip(footprint.radius, footprint.half_width + 0.15, None))
        comfort = min(comfort + self.cell, footprint.half_width + 0.4)
        self._toll = (
            1 + 4 * np.clip((comfort - self._room) / (comfort - footprint.half_width), 0, 1) ** 2
        )
        self._passable = self._room > max(footprint.half_width - self.cell, 0)

    def can_turn(self, point: Array) -> bool:
        """Whether there seems to be room for a full turn."""
        return bool(self._room[self._cells(point)] > self._footprint.radius + self.cell)

    def costs(self, start: Array, ends: Array, docks: Array) -> Array:
        """The lengths of straight lines to (n, 2) ends, raised where they shave obstacles.

        They are infinite through gaps that are too narrow, but beside `docks`: there the robot
        may well overhang a table, and only a proof can tell.
        """
        lengths = np.linalg.norm(ends - start, axis=1)
        count = int(np.clip(lengths.max() / self.cell, 2, 600))
        samples = start + (ends - start)[:, None] * ((np.arange(count) + 0.5) / count)[:, None]
        cells = self._cells(samples)
        docking = (np.linalg.norm(samples[:, :, None] - docks, axis=3) < 0.6).any(axis=2)
        possible = (self._passable[cells] | docking).all(axis=1)
        return np.where(possible, lengths * self._toll[cells].mean(axis=1), np.inf)

    def way(self, goal: Array) -> Array | None:
        """(n, 2): the cells along the cheapest way to the goal, or None if there is none."""
        node = self._nearest_passable(goal)
        if node is None or self._tree is None or not np.isfinite(self._tree[0][node]):
            return None
        nodes = []
        while node >= 0:
            nodes.append(node)
            node = self._tree[1][node]
        return self._centres(np.array(nodes[::-1]))

    @cached_property
    def _tree(self) -> tuple[Array, NDArray[np.int32]] | None:
        source = self._nearest_passable(self._start)
        if source is None:
            return None
        columns, count = self._room.shape[1], self._room.size
        toll = np.pad(
            np.where(self._passable, self._toll, np.inf)[1:-1, 1:-1], 1, constant_values=np.inf
        )
        steps = np.array([i * columns + j for i, j in _NEIGHBOURS], np.int32)
        targets = np.clip(np.arange(count, dtype=np.int32)[:, None] + steps, 0, count - 1)
        weights = toll.ravel()[targets] * np.hypot(*np.transpose(_NEIGHBOURS))
        rows = np.arange(count + 1, dtype=np.int32) * len(steps)
        graph = csr_matrix((weights.ravel(), targets.ravel(), rows), shape=(count, count))
        return dijkstra(graph, indices=source, return_predecessors=True, limit=1e9)

    def _nearest_passable(self, point: Array) -> int | None:
        span = np.arange(-int(0.6 / self.cell) - 1, int(0.6 / self.cell) + 2) * self.cell
        around = point + np.stack(np.meshgrid(span, span), axis=-1).reshape(-1, 2)
        around = around[self._passable[self._cells(around)]]
        if not len(around):
            return None
        nearest = around[np.linalg.norm(around - point, axis=1).argmin()]
        return int(np.ravel_multi_index(self._cells(nearest), self._room.shape))

    def _cells(self, points: Array) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        index = np.clip(np.rint((points - self._corner) / self.cell), 0, self._last).astype(np.intp)
        return index[..., 0], index[..., 1]

    def _centres(self, nodes: NDArray[np.intp]) -> Array:
        return self._corner + np.column_stack(np.unravel_index(nodes, self._room.shape)) * self.cell

    def _mark(self, taken: NDArray[np.bool_], thing: SceneObject) -> None:
        assert thing.shape is not None
        pose = thing.pose
        if isinstance(thing.shape, Mesh):
            points = surface_points(thing.shape, self.cell / 2) @ pose[:3, :3].T + pose[:3, 3]
            within = (points[:, 2] > FLOOR_THICKNESS) & (points[:, 2] < self._footprint.height)
            taken[self._cells(points[within, :2])] = True
            return
        (x0, x1), (y0, y1) = self._cells(bounds(thing)[:, :2])
        x, y = np.mgrid[x0 : x1 + 1, y0 : y1 + 1]
        # The shadow of a box is bounded by lines square to its edges.
        normals = np.cross(pose[:3, :3].T, [0, 0, 1])
        normals = normals[np.linalg.norm(normals, axis=1) > 1e-6]
        directions = np.vstack([_COMPASS, normals / np.linalg.norm(normals, axis=1)[:, None]])
        low, high = extent(thing.shape, pose, directions)
        along = (self._corner + np.stack([x, y], axis=-1) * self.cell) @ directions[:, :2].T
        slack = self.cell / 2 * np.abs(directions).max(axis=1) + 1e-9
        taken[x, y] |= ((along > low - slack) & (along < high + slack)).all(axis=2)


def _window(points: Array, obstacles: list[SceneObject], margin: float) -> tuple[Array, Array]:
    """The corner and size of a rectangle with room to pass round all that is near the points."""
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    limit = low - 15, high + 15
    boxes = np.array([bounds(thing)[:, :2] for thing in obstacles]).reshape(-1, 2, 2)
    met = 0
    while (inside := ((boxes[:, 0] < high) & (boxes[:, 1] > low)).all(axis=1)).sum() > met:
        met = inside.sum()
        low = np.maximum(np.minimum(low, boxes[inside, 0].min(axis=0) - margin), limit[0])
        high = np.minimum(np.maximum(high, boxes[inside, 1].max(axis=0) + margin), limit[1])
    return low, high - low
