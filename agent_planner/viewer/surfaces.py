"""Solids as triangles with smooth normals, for drawing."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from agent_planner.model.meshes import triangulate
from agent_planner.model.shapes import Array, Bin, Cylinder, Mesh, Shape, Sphere

CREASE = np.cos(np.radians(30))
"""A face that is further than this from the smooth surface is drawn flat."""


@dataclass(frozen=True, eq=False)
class Surface:
    corners: Array
    """(triangles, 3, 3), anticlockwise from outside."""
    normals: Array
    """The unit normal at each corner."""


@lru_cache(maxsize=1024)
def surface(shape: Shape) -> Surface:
    mesh = triangulate(shape)
    corners = mesh.vertices[mesh.triangles]
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    flat = _unit(areas)[:, None]
    if isinstance(shape, Sphere):
        smooth = _unit(corners)
    elif isinstance(shape, Cylinder):
        smooth = _unit(corners * (1, 1, 0))
    elif isinstance(shape, Mesh) and not isinstance(shape, Bin):
        smooth = _averaged(corners, areas)
    else:
        smooth = np.repeat(flat, 3, axis=1)
    gentle = (smooth * flat).sum(axis=2, keepdims=True) > CREASE
    return Surface(corners, np.where(gentle, smooth, flat))


def _unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)


def _averaged(corners: Array, areas: Array) -> Array:
    """The mean normal of the faces at each corner. STL repeats its points, so match by value."""
    points = np.ascontiguousarray(corners.reshape(-1, 3), np.float32)
    shared = np.unique(points.view("V12").ravel(), return_inverse=True)[1]
    sides = _unit(np.roll(corners, 1, axis=1) - corners)
    angles = np.arccos(np.clip(-(sides * np.roll(sides, -1, axis=1)).sum(axis=2), -1, 1))
    weights = angles * np.linalg.norm(areas, axis=1, keepdims=True)
    weighted = (weights[..., None] * _unit(areas)[:, None]).reshape(-1, 3)
    sums = np.column_stack([np.bincount(shared, axis) for axis in weighted.T]).astype(float)
    return _unit(sums)[shared].reshape(-1, 3, 3)
