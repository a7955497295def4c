"""The level faces of an object, on which others can rest."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from agent_planner.model.meshes import triangulate
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array, Bin, Cylinder, Mesh, Sphere
from agent_planner.model.transforms import transformed
from agent_planner.motion.extents import bounds
from agent_planner.planning.skills.solids import yaw_of

_LEVEL = np.cos(np.radians(5))
_SMALLEST_AREA = 1e-4
_MOST_EDGES = 400


@dataclass(frozen=True, eq=False)
class Surface:
    support: SceneObject | None
    """None is the floor of a scene that does not list one."""
    height: float
    """Of its highest point."""
    edges: Array
    """(n, 2, 2): its outline, seen from above, counter-clockwise."""
    relief: float = 0.0
    """How far below `height` an object may come to rest; 0 if the surface is exactly level."""
    least_fall: float = 0.0
    """What sinks less than this into the mouth of a bowl lies across its rim, not in it."""

    @property
    def yaw(self) -> float:
        return yaw_of(self.support) if self.support else 0.0

    @property
    def centre(self) -> Array:
        return (self.edges.min(axis=(0, 1)) + self.edges.max(axis=(0, 1))) / 2

    def margins(self, points: Array) -> Array:
        """How far inside the outline each of (n, 2) points is; negative outside."""
        x0, y0 = (self.edges[:, 0, k] - points[:, k, None] for k in (0, 1))
        dx, dy = (self.edges[:, 1] - self.edges[:, 0]).T
        along = np.clip(-(x0 * dx + y0 * dy) / (dx * dx + dy * dy + 1e-18), 0, 1)
        distance = np.sqrt(((x0 + along * dx) ** 2 + (y0 + along * dy) ** 2).min(axis=1))
        crossing = (y0 <= 0).astype(int) - (y0 + dy <= 0)
        winding = (crossing * (crossing * (x0 * dy - y0 * dx) > 0)).sum(axis=1)
        return np.where(winding != 0, distance, -distance)


def floor_around(point: Array) -> Surface:
    return Surface(None, 0.0, _square(point[:2], 3.0))


@lru_cache(maxsize=1024)
def surfaces_of(thing: SceneObject) -> tuple[Surface, ...]:
    """Its level faces, the highest first."""
    if thing.shape is None or isinstance(thing.shape, Sphere):
        return ()
    if isinstance(thing.shape, Cylinder) and abs(thing.pose[2, 2]) < _LEVEL:
        return ()
    mesh = triangulate(thing.shape)
    corners = transformed(thing.pose, mesh.vertices)[mesh.triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    if np.sum(normals * (corners[:, 0] - thing.position)) < -1e-12:  # its faces are inside out
        corners, normals = corners[:, ::-1], -normals
    level = normals[:, 2] > _LEVEL * np.linalg.norm(normals, axis=1)
    corners, areas = corners[level], normals[level, 2] / 2
    order = np.argsort(-corners[:, :, 2].max(axis=1), kind="stable")
    corners, areas = corners[order], areas[order]
    lowest = np.minimum.accumulate(corners[:, :, 2].min(axis=1))
    breaks = np.flatnonzero(corners[1:, :, 2].max(axis=1) < lowest[:-1] - 0.001) + 1
    found = [
        _surface(thing, faces)
        for faces, area in zip(np.split(corners, breaks), np.split(areas, breaks), strict=True)
        if area.sum() > _SMALLEST_AREA
    ]
    return tuple(found)


def hollow_of(thing: SceneObject) -> tuple[Surface, ...]:
    """Where things go that are put in it. A plain solid stands for a full bin: they go on top."""
    surfaces = surfaces_of(thing)
    if not isinstance(thing.shape, Mesh):
        return surfaces
    low, high = bounds(thing)
    inner = tuple(surface for surface in surfaces if surface.height < high[2] - 0.001)
    if isinstance(thing.shape, Bin):
        return inner
    # A round bowl has no level face: things sink into it from the middle of its rim.
    mouth = _square((low + high)[:2] / 2, (high - low)[:2].min() / 3)
    return (*inner, Surface(thing, high[2], mouth, high[2] - low[2], (high[2] - low[2]) / 4))


def _surface(thing: SceneObject, faces: Array) -> Surface:
    flat = faces[:, :, :2].round(7)
    edges = np.stack([flat, np.roll(flat, -1, axis=1)], axis=2).reshape(-1, 4).tolist()
    known = set(map(tuple, edges))
    outline = np.array([e for e in edges if (e[2], e[3], e[0], e[1]) not in known]).reshape(
        -1, 2, 2
    )
    if not 0 < len(outline) <= _MOST_EDGES:  # a scan: what rests on it is found by sinking anyway
        low, high = flat.min(axis=(0, 1)), flat.max(axis=(0, 1))
        outline = _square((low + high) / 2, (high - low) / 2)
    top, relief = faces[:, :, 2].max(), np.ptp(faces[:, :, 2])
    return Surface(thing, top, outline, relief + 0.001 if relief > 2e-5 else 0.0)


def _square(centre: Array, half: float | Array) -> Array:
    corners = centre + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half
    return np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)
