"""The colours inside a Collada file, which makers use in place of a URDF's materials."""

import logging
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from agent_planner.model.cache import Arrays, cached, digest
from agent_planner.model.robot import Geometry
from agent_planner.model.shapes import Mesh

GAMMA = 2.2
"""Modellers export linear light; ours are screen colours."""
Rgba = tuple[float, float, float, float]


def painted(part: Geometry) -> list[Geometry]:
    """One piece for each colour of the part's file; or the part as it is."""
    shape = part.shape
    pieces = _pieces(shape) if isinstance(shape, Mesh) and shape.file[-4:].lower() == ".dae" else []
    return [replace(part, shape=mesh, rgba=rgba) for mesh, rgba in pieces] or [part]


@lru_cache(maxsize=256)
def _pieces(mesh: Mesh) -> list[tuple[Mesh, Rgba]]:
    try:
        key = digest(Path(mesh.file).read_bytes())
        arrays = cached("paint", key, lambda: _read(mesh.file))
    except Exception as error:  # pycollada raises many kinds, and grey will do
        logging.getLogger(__name__).debug("%s is drawn plain: %s", mesh.file, error)
        return []
    corners = arrays["corners"] * mesh.scale
    if np.prod(mesh.scale) < 0:
        corners = corners[:, ::-1]
    pieces = []
    for i, (red, green, blue) in enumerate((arrays["colors"] ** (1 / GAMMA)).tolist()):
        points = corners[arrays["color_indices"] == i].reshape(-1, 3)
        triangles = np.arange(len(points), dtype=np.int32).reshape(-1, 3)
        pieces.append((Mesh(points, triangles), (red, green, blue, 1.0)))
    return pieces


def _read(file: str) -> Arrays:
    """Raises if a surface has a texture or no material."""
    from collada import Collada
    from collada.common import DaeUnsupportedError

    document = Collada(file, ignore=[DaeUnsupportedError])
    corners, tones = [], []
    for geometry in document.scene.objects("geometry"):
        for faces in geometry.primitives():
            faces = faces.triangleset() if hasattr(faces, "triangleset") else faces
            if len(faces) and faces.vertex_index.shape[1:] == (3,):
                corners.append(faces.vertex[faces.vertex_index])
                tones.append([*faces.material.effect.diffuse[:3]])
    colors, indices = np.unique(np.clip(tones, 0, 1), axis=0, return_inverse=True)
    return {
        "corners": np.concatenate(corners) * (document.assetInfo.unitmeter or 1.0),
        "colors": colors,
        "color_indices": np.repeat(indices.ravel(), [len(each) for each in corners]),
    }
