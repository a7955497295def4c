"""Turns a mesh file into vertices and triangles, with the Assimp that comes in coal."""

import logging
import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import numpy as np

from agent_planner.errors import BadInput
from agent_planner.model import fields
from agent_planner.model.cache import Arrays

_SLOW_BYTES = 2**20
_STURDY_FORMATS = (".stl", ".obj", ".dae")
"""A damaged file of another format, such as PLY, can crash or hang Assimp."""
_COLLADA_UNIT = re.compile(rb"""<unit\s[^>]*?meter\s*=\s*["']([^"']*)""")


def parse_mesh(path: Path, content: bytes) -> Arrays:
    """The "vertices", in metres, and the "triangles"."""
    if len(content) > _SLOW_BYTES:
        logging.getLogger(__name__).info("Reading %s (once)", path.name)
    with fields.within(path):
        try:
            sturdy = path.suffix.lower() in _STURDY_FORMATS
            vertices, triangles = _load(path) if sturdy else _load_apart(path, len(content))
        except (ValueError, RuntimeError, MemoryError, subprocess.SubprocessError):
            raise BadInput("not a mesh that can be read; use STL, OBJ, Collada or PLY") from None
        if not len(triangles) or not np.isfinite(vertices).all():
            raise BadInput("the mesh has no triangles, or a vertex that is not a number")
        if triangles.max() >= len(vertices) or _is_cut_short(content):
            raise BadInput("the file is damaged or cut short")
        return {"vertices": vertices * _unit(content), "triangles": triangles.astype(np.int32)}


def _load(path: Path) -> tuple[np.ndarray, np.ndarray]:
    import coal

    model = coal.MeshLoader().load(str(path))
    faces = map(model.tri_indices, range(model.num_tris))
    triangles = np.array([(face[0], face[1], face[2]) for face in faces], np.int64)
    return np.array(model.vertices(), np.float64).reshape(-1, 3), triangles


def _load_apart(path: Path, size: int) -> tuple[np.ndarray, np.ndarray]:
    command = [sys.executable, "-m", __name__, str(path)]
    done = subprocess.run(command, capture_output=True, check=True, timeout=20 + size / 2**20)
    arrays = np.load(BytesIO(done.stdout))
    return arrays["arr_0"], arrays["arr_1"]


def _is_cut_short(content: bytes) -> bool:
    """Assimp keeps what it has read of a text STL."""
    return b"endfacet" in content[:2000] and b"endsolid" not in content[-2000:]


def _unit(content: bytes) -> float:
    """RViz and Gazebo obey a Collada file's unit, which coal drops."""
    match = _COLLADA_UNIT.search(content) if b"<COLLADA" in content[:2000] else None
    return fields.positive(match[1].decode("latin-1"), "its unit") if match else 1.0


if __name__ == "__main__":
    archive = BytesIO()
    np.savez(archive, *_load(Path(sys.argv[1])))
    sys.stdout.buffer.write(archive.getvalue())
