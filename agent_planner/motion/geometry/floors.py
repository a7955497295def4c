"""Cuts the floor out of a room's mesh, as feet and wheels may touch it but not the walls."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.meshes import shared_mesh
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Mesh
from agent_planner.model.transforms import pose_matrix, transformed

_SMALLEST_FLOOR = 0.25
"""In square metres. The underside of a chair's leg is no floor."""


def pieces_of(thing: SceneObject, floor_height: float) -> tuple[Mesh, ...]:
    """The object's mesh; or what rises above `floor_height`, then the rest.

    Each triangle is in one piece, and the kernel judges for itself which piece is a floor.
    """
    assert isinstance(thing.shape, Mesh)
    if thing.movable or floor_height == -np.inf:
        return (thing.shape,)
    return _cut(thing.shape, tuple(thing.quaternion_xyzw), floor_height - thing.position[2])


@lru_cache(maxsize=1024)
def _cut(mesh: Mesh, quaternion: tuple[float, ...], height: float) -> tuple[Mesh, ...]:
    """`height` is from the mesh's origin, so that sliding it costs nothing."""
    points = transformed(pose_matrix((0, 0, 0), quaternion), mesh.vertices)
    is_low = points[mesh.triangles, 2].max(axis=1) < height
    a, b, c = points[mesh.triangles[is_low]].swapaxes(0, 1)
    if is_low.all() or np.abs(np.cross(b - a, c - a)[:, 2]).sum() / 2 < _SMALLEST_FLOOR:
        return (mesh,)
    return _piece(mesh, ~is_low), _piece(mesh, is_low)


def _piece(mesh: Mesh, kept: NDArray[np.bool_]) -> Mesh:
    used, corners = np.unique(mesh.triangles[kept], return_inverse=True)
    triangles = corners.reshape(-1, 3).astype(np.int32)
    return shared_mesh(mesh.vertices[used], triangles, mesh.file, mesh.scale)
