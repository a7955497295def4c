"""The keys that give a scene object its shape: reading them, and writing them back."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from agent_planner.errors import BadInput
from agent_planner.model import fields
from agent_planner.model.locate import Locator
from agent_planner.model.meshes import open_bin, read_mesh, shared_mesh
from agent_planner.model.shapes import Bin, Box, Cylinder, Mesh, Shape, Sphere

_KEYS = {
    "box": {"size"},
    "cylinder": {"radius", "length"},
    "sphere": {"radius"},
    "bin": {"size", "wall"},
    "mesh": {"file", "scale", "vertices", "triangles"},
}
SHAPE_KEYS = frozenset().union(*_KEYS.values())
_FOREIGN_KEYS = {kind: SHAPE_KEYS - keys for kind, keys in _KEYS.items()}
DEFAULT_WALL = 0.005


def read_shape(data: Mapping[str, Any], locator: Locator | None) -> Shape | None:
    """None is a place. Mesh files are found by `locator`, or from the working folder."""
    kind = data.get("shape")
    if kind is None:
        if not SHAPE_KEYS.isdisjoint(data):
            given = min(SHAPE_KEYS.intersection(data))
            raise BadInput(f"it has a {given} but no shape; the choices are: {', '.join(_KEYS)}")
        return None
    if type(kind) is not str or kind not in _KEYS:
        kind = fields.choice(kind, "shape", _KEYS)
    if not _FOREIGN_KEYS[kind].isdisjoint(data):
        extra = min(_FOREIGN_KEYS[kind].intersection(data))
        raise BadInput(f"a {kind} has no {extra}; it takes: {', '.join(sorted(_KEYS[kind]))}")
    if kind == "mesh":
        return _mesh(data, locator or Locator(Path.cwd()))
    if kind == "sphere":
        return Sphere(fields.positive(data.get("radius"), "radius"))
    if kind == "cylinder":
        radius = fields.positive(data.get("radius"), "radius")
        return Cylinder(radius, fields.positive(data.get("length"), "length"))
    size = fields.vector(data.get("size"), "size")
    fields.positive(min(size), "size")
    if kind == "box":
        return Box(size)
    wall = fields.positive(data.get("wall", DEFAULT_WALL), "wall")
    if wall >= min(size[0] / 2, size[1] / 2, size[2]):
        raise BadInput(f"a wall of {wall:g} m leaves no room inside the bin")
    return open_bin(size, wall)


def _mesh(data: Mapping[str, Any], locator: Locator) -> Mesh:
    given = data.get("scale", 1.0)
    scale = fields.vector([given] * 3 if np.isscalar(given) else given, "scale")
    if "vertices" not in data and "triangles" not in data:
        return read_mesh(locator.file(fields.text(data.get("file"), "file")), scale)
    vertices, corners = _triples(data, "vertices"), _triples(data, "triangles")
    if corners.min() < 0 or corners.max() >= len(vertices) or (corners % 1).any():
        raise BadInput(f"triangles must hold indices of vertices, from 0 to {len(vertices) - 1}")
    if "file" not in data:
        return shared_mesh(vertices * scale, corners.astype(np.int32), "", (1.0, 1.0, 1.0))
    # As `shape_entries` writes it: the file and scale only tell where the vertices came from.
    return shared_mesh(vertices, corners.astype(np.int32), fields.text(data["file"], "file"), scale)


def _triples(data: Mapping[str, Any], key: str) -> Any:
    try:
        array = np.array(data.get(key), np.float64)
    except (TypeError, ValueError, OverflowError):
        array = np.empty(0)
    if array.shape[1:] != (3,) or not array.size or not np.isfinite(array).all():
        raise BadInput(f"{key} must be a list of lists of three finite numbers")
    return array


def shape_entries(shape: Shape) -> dict[str, Any]:
    """A mesh is written whole, since its reader may be on a host that lacks the file."""
    if isinstance(shape, Box):
        return {"shape": "box", "size": list(shape.size)}
    if isinstance(shape, Cylinder):
        return {"shape": "cylinder", "radius": shape.radius, "length": shape.length}
    if isinstance(shape, Sphere):
        return {"shape": "sphere", "radius": shape.radius}
    if isinstance(shape, Bin):
        return {"shape": "bin", "size": list(shape.size), "wall": shape.wall}
    origin = {"file": shape.file, "scale": list(shape.scale)} if shape.file else {}
    arrays = {"vertices": shape.vertices.tolist(), "triangles": shape.triangles.tolist()}
    return {"shape": "mesh", **origin, **arrays}
