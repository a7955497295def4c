"""How far solids extend. Lengths are in metres."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.scene import NO_SOLID, Scene, SceneObject
from agent_planner.model.shapes import Array, Box, Cylinder, Mesh, Shape, Sphere
from agent_planner.model.transforms import pose_matrix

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


@lru_cache(maxsize=16)
def outlines(scene: Scene) -> tuple[NDArray[np.intp], Array, Array]:
    """The solids that stand in the scene: their indices, the (n, 3, 3) half axes of a box round
    each, as columns, and the (n, 2, 3) corners of a box in the scene's axes that holds that one."""
    indices = np.flatnonzero(scene.table[:, 0] != NO_SOLID)
    table = scene.table[indices]
    products = (table[:, 4:8, None] * table[:, None, 4:8]).reshape(-1, 16)
    half_axes = (products @ _ROTATION).reshape(-1, 3, 3) * table[:, None, 8:]
    half = np.abs(half_axes).sum(axis=2)
    return indices, half_axes, np.stack([table[:, 1:4] - half, table[:, 1:4] + half], axis=1)


def _rotation_form() -> Array:
    """(16, 9): a rotation matrix is linear in the products of its unit quaternion's components."""
    units = np.eye(4)

    def form(q: Array) -> Array:
        return (pose_matrix((0, 0, 0), tuple(q))[:3, :3] + (q @ q - 1) * AXES).ravel()

    return np.array([(form(a + b) - form(a - b)) / 4 for a in units for b in units])


_ROTATION = _rotation_form()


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
