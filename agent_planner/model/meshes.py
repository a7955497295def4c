"""Triangle meshes: read from files or built from simple shapes, and where a ray meets one."""

from functools import lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from agent_planner.errors import BadInput
from agent_planner.files import read_bytes
from agent_planner.messages import Vec3
from agent_planner.model.cache import cached, digest
from agent_planner.model.mesh_files import parse_mesh
from agent_planner.model.shapes import Array, Bin, Box, Cylinder, Mesh, Shape

MAX_MESH_BYTES = 256 * 2**20
_READER_VERSION = b"1"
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
    if path.suffix.lower() == ".gltf":  # its vertices may be in other files
        arrays = parse_mesh(path, content)
    else:
        key = digest(_READER_VERSION, path.suffix.lower().encode(), content)
        arrays = cached("meshes", key, lambda: parse_mesh(path, content))
    triangles = arrays["triangles"]
    if np.prod(scale) < 0:
        triangles = triangles[:, ::-1].copy()  # keeps the faces pointing outward
    return shared_mesh(arrays["vertices"] * scale, triangles, str(path), scale)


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
    if isinstance(shape, Cylinder):
        return lathe([(x, -z), (x, z)])
    latitudes = np.linspace(-np.pi / 2, np.pi / 2, _SIDES // 2 + 1)[1:-1]
    return lathe([(x * np.cos(angle), z * np.sin(angle)) for angle in latitudes])


def lathe(outline: list[tuple[float, float]]) -> Mesh:
    """The solid that (radius, height) points sweep about z, from the bottom up."""
    angles = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return _loft([(radius * circle, height) for radius, height in outline])


def ray_distance(corners: Array, origin: Array, direction: Array) -> float:
    """To the nearest of (n, 3, 3) triangles, in lengths of `direction` (Möller and Trumbore)."""
    first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    across, offset = np.cross(direction, second), origin - corners[:, 0]
    along = np.cross(offset, first)
    with np.errstate(divide="ignore", invalid="ignore"):  # faces edge-on to the ray give NaN
        scale = 1 / (first * across).sum(axis=1)
        u, v = (offset * across).sum(axis=1) * scale, along @ direction * scale
        distances = (second * along).sum(axis=1) * scale
        inside = (u >= 0) & (v >= 0) & (u + v <= 1) & (distances > 0)
    return float(distances[inside].min(initial=np.inf))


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
