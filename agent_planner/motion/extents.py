"""How far solids extend. Lengths are in metres."""

from functools import lru_cache

import numpy as np

from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array, Box, Cylinder, Mesh, Shape, Sphere

AXES = np.eye(3)
_MOST_SAMPLES = 200_000


def extent(shape: Shape, pose: Array, directions: Array) -> tuple[Array, Array]:
    """The least and the greatest coordinate of a posed solid along (k, 3) unit directions."""
    local = directions @ pose[:3, :3]
    centre = directions @ pose[:3, 3]
    if isinstance(shape, Box):
        half = np.abs(local) @ shape.half_extents
    elif isinstance(shape, Cylinder):
        half = shape.radius * np.hypot(local[:, 0], local[:, 1])
        half += shape.length / 2 * np.abs(local[:, 2])
    elif isinstance(shape, Sphere):
        half = np.full(len(local), shape.radius)
    else:
        along = local @ shape.vertices.T
        return centre + along.min(axis=1), centre + along.max(axis=1)
    return centre - half, centre + half


@lru_cache(maxsize=4096)
def bounds(thing: SceneObject) -> Array:
    """(2, 3): the corners of the box round an object, in the scene's axes. A place is a point."""
    if thing.shape is None:
        return np.array([thing.position, thing.position], np.float64)
    return np.array(extent(thing.shape, thing.pose, AXES))


@lru_cache(maxsize=32)
def surface_points(mesh: Mesh, spacing: float) -> Array:
    """(n, 3): a mesh's vertices, and points spread over its faces about `spacing` apart."""
    a, b, c = mesh.vertices[mesh.triangles].swapaxes(0, 1)
    areas = np.cumsum(np.linalg.norm(np.cross(b - a, c - a), axis=1)) / 2
    count = int(min(areas[-1] / spacing**2, _MOST_SAMPLES))
    faces = np.searchsorted(areas, (np.arange(count) + 0.5) * areas[-1] / max(count, 1))
    # A low-discrepancy sequence leaves no holes, and needs no seed.
    u, v = np.outer([0.7548776662, 0.5698402910], np.arange(count))[..., None] % 1
    u, v = np.where(u + v > 1, (1 - u, 1 - v), (u, v))
    return np.concatenate([mesh.vertices, a[faces] + u * (b - a)[faces] + v * (c - a)[faces]])
