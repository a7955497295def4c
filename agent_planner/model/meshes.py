"""Triangle meshes: read from files, or built from simple shapes."""

import logging
from functools import lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from agent_planner.errors import BadInput
from agent_planner.files import read_bytes
from agent_planner.messages import Vec3
from agent_planner.model.cache import Arrays, cached, digest
from agent_planner.model.shapes import Array, Bin, Box, Cylinder, Mesh, Shape

MAX_MESH_BYTES = 256 * 2**20
_SLOW_MESH_BYTES = 2**20
_SQUARE = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])
_SIDES = 32
_in_use: WeakValueDictionary[str, Mesh] = WeakValueDictionary()


def shared_mesh(vertices: Array, triangles: NDArray[np.int32], file: str, scale: Vec3) -> Mesh:
    """Equal meshes are one object, so that what is derived from a mesh is derived once."""
    key = digest(vertices.tobytes(), triangles.tobytes(), repr((file, scale)).encode())
    return _in_use.setdefault(key, Mesh(vertices, triangles, file, scale))


def read_mesh(path: Path, scale: Vec3 = (1.0, 1.0, 1.0)) -> Mesh:
    """Any format that Assimp reads. A negative scale mirrors the mesh."""
    if 0 in scale:
        raise BadInput(f"{path}: a scale of 0 flattens the mesh")
    content = read_bytes(path, MAX_MESH_BYTES)
    arrays = cached("meshes", digest(content), lambda: _parse(path, content))
    triangles = arrays["triangles"]
    if np.prod(scale) < 0:
        triangles = triangles[:, ::-1].copy()  # keeps the faces pointing outward
    return shared_mesh(arrays["vertices"] * scale, triangles, str(path), scale)


def _parse(path: Path, content: bytes) -> Arrays:
    import coal

    if len(content) > _SLOW_MESH_BYTES:
        logging.getLogger(__name__).info("Reading %s (once)", path.name)
    try:
        model = coal.MeshLoader().load(str(path))
    except (ValueError, RuntimeError):
        raise BadInput(
            f"{path}: not a mesh that can be read; use STL, OBJ, Collada, PLY or glTF"
        ) from None
    vertices = np.array(model.vertices(), np.float64).reshape(-1, 3)
    if model.num_tris == 0 or not np.isfinite(vertices).all():
        raise BadInput(f"{path}: the mesh has no triangles, or a vertex that is not a number")
    faces = map(model.tri_indices, range(model.num_tris))
    triangles = np.array([(face[0], face[1], face[2]) for face in faces], np.int32)
    return {"vertices": vertices, "triangles": triangles}


@lru_cache(maxsize=256)
def open_bin(size: Vec3, wall: float) -> Bin:
    outer, top = _SQUARE * size[:2] / 2, size[2] / 2
    inner = outer - _SQUARE * wall
    mesh = _loft([(outer, -top), (outer, top), (inner, top), (inner, wall - top)])
    return Bin(mesh.vertices, mesh.triangles, size=size, wall=wall)


def triangulate(shape: Shape) -> Mesh:
    """The shape as triangles. Those of a round shape lie just inside it."""
    if isinstance(shape, Mesh):
        return shape
    x, y, z = shape.half_extents
    if isinstance(shape, Box):
        return _loft([(_SQUARE * (x, y), -z), (_SQUARE * (x, y), z)])
    angles = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False)
    circle = x * np.column_stack([np.cos(angles), np.sin(angles)])
    if isinstance(shape, Cylinder):
        return _loft([(circle, -z), (circle, z)])
    latitudes = np.linspace(-np.pi / 2, np.pi / 2, _SIDES // 2 + 1)[1:-1]
    return _loft([(circle * np.cos(angle), z * np.sin(angle)) for angle in latitudes])


def _loft(rings: list[tuple[Array, float]]) -> Mesh:
    """The closed surface through convex anticlockwise outlines, each at a height."""
    sides = len(rings[0][0])
    vertices = np.array([(*point, height) for outline, height in rings for point in outline])
    last = len(vertices) - sides
    triangles = [(0, i + 1, i) for i in range(1, sides - 1)]
    triangles += [(last, last + i, last + i + 1) for i in range(1, sides - 1)]
    for here in range(last):
        beside = here - here % sides + (here + 1) % sides
        triangles += [(here, beside, beside + sides), (here, beside + sides, here + sides)]
    return Mesh(vertices, np.array(triangles, np.int32))
