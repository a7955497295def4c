"""What the kernels need of a shape: its kind, its extent, a capsule and, for a mesh, its tree."""

import logging
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.cache import Arrays, cached, digest
from agent_planner.model.scene import BOX, CYLINDER, MESH, SPHERE
from agent_planner.model.shapes import Array, Box, Cylinder, Mesh, Shape, Sphere
from agent_planner.model.transforms import transformed
from agent_planner.motion.geometry.spheres import fit_tree
from agent_planner.motion.kernels.memory import address_of, allocate
from agent_planner.motion.kernels.tables import NODE, TREE

_FIT_VERSION = b"2"
_CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], float)
_SIDES = 16


@dataclass(frozen=True, eq=False)
class Capsule:
    ends: Array
    radius: float


@dataclass(frozen=True, eq=False)
class Solid:
    """A shape, in the frame at the centre of its bounding box."""

    kind: int
    offset: Array
    """That centre, in the shape's own frame."""
    half: Array
    hull: Array
    """(n, 4): balls, as centre and radius, whose convex hull holds it."""
    capsule: Capsule
    key: str
    tree: int = 0
    memory: tuple[NDArray[Any], ...] = ()

    def write(self, row: Any, pose: Array) -> Array:
        """Fill a `SOLID` for the shape at this pose in its body. Returns the solid's pose."""
        pose = pose.copy()
        pose[:3, 3] += pose[:3, :3] @ self.offset
        row["kind"], row["half"], row["tree"] = self.kind, self.half, self.tree
        row["pose"] = pose[:3].T
        row["capsule"] = transformed(pose, self.capsule.ends), self.capsule.radius
        return pose

    def reach(self, pose: Array) -> float:
        """How far from the body's origin it, its spheres' centres and its capsule's ends can be."""
        points = transformed(pose, np.concatenate([_CORNERS * self.half, self.capsule.ends]))
        return float(np.sqrt((points**2).sum(axis=1).max()))

    def hull_at(self, pose: Array) -> Array:
        return np.column_stack([transformed(pose, self.hull[:, :3]), self.hull[:, 3]])


def fit_capsule(balls: Array) -> Capsule:
    """A small capsule round (n, 4) balls."""
    points, radii = balls[:, :3], balls[:, 3]
    axes = np.linalg.eigh(np.cov(points.T, bias=True))[1]
    local = points @ axes
    middle = (local.min(axis=0) + local.max(axis=0)) / 2
    along, aside = local[:, 2], np.linalg.norm((local - middle)[:, :2], axis=1)
    tries = (aside + radii).max() * np.linspace(1, 1.3, 7) + 1e-9
    caps = np.sqrt(np.maximum((tries[:, None] - radii) ** 2 - aside**2, 0))
    low, high = (along + caps).min(axis=1), (along - caps).max(axis=1)
    low, high = np.minimum(low, (low + high) / 2), np.maximum(high, (low + high) / 2)
    best = (tries**2 * (high - low + 4 / 3 * tries)).argmin()
    ends = np.array([[*middle[:2], low[best]], [*middle[:2], high[best]]]) @ axes.T
    return Capsule(ends, float(tries[best]))


@lru_cache(maxsize=1024)
def _primitive(shape: Box | Cylinder | Sphere) -> Solid:
    half = np.array(shape.half_extents)
    if isinstance(shape, Box):
        kind, hull = BOX, np.column_stack([_CORNERS * half, np.zeros(8)])
    elif isinstance(shape, Cylinder):
        angles = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False)
        rim = np.column_stack([np.cos(angles), np.sin(angles)]) * half[0] / np.cos(np.pi / _SIDES)
        kind, hull = CYLINDER, np.array([(*xy, z, 0) for xy in rim for z in (-half[2], half[2])])
    else:
        kind, hull = SPHERE, np.array([[0, 0, 0, shape.radius]], float)
    return Solid(kind, np.zeros(3), half, hull, fit_capsule(hull), repr(shape))


def _fit(mesh: Mesh, is_solid: bool) -> Arrays:
    if mesh.file:
        logging.getLogger(__name__).info("Fitting spheres to %s...", Path(mesh.file).name)
    return fit_tree(mesh, is_solid)


def _mesh(mesh: Mesh, is_solid: bool) -> Solid:
    key = digest(_FIT_VERSION, bytes([is_solid]), mesh.vertices.tobytes(), mesh.triangles.tobytes())
    fit = cached("spheres", key, lambda: _fit(mesh, is_solid))
    tree = allocate(TREE, 1)
    nodes = allocate(NODE, len(fit["nodes"]) // NODE.layout.itemsize)
    nodes.view(np.uint8)[:] = fit["nodes"]
    tables = {name: np.ascontiguousarray(fit[name]) for name in ("leaves", "triangles", "enclosed")}
    for name, table in {"nodes": nodes, **tables}.items():
        tree[name] = address_of(table)
    for name in ("voxel_size", "offset", "half"):
        tree[name] = fit[name]
    tree["triangle_count"], tree["voxel_counts"] = len(fit["triangles"]), fit["enclosed"].shape
    hull = np.column_stack([fit["hull"], np.zeros(len(fit["hull"]))])
    offset, half = fit["offset"].astype(float), fit["half"].astype(float)
    memory = (tree, nodes, *tables.values())
    return Solid(MESH, offset, half, hull, fit_capsule(hull), key, address_of(tree), memory)


_meshes: WeakKeyDictionary[Mesh, dict[bool, Solid]] = WeakKeyDictionary()


def solid_of(shape: Shape, *, is_link: bool) -> Solid:
    """A link's mesh is a solid. An object's is a surface, for it may be a room."""
    if not isinstance(shape, Mesh):
        return _primitive(shape)
    known = _meshes.setdefault(shape, {})
    if is_link not in known:
        known[is_link] = _mesh(shape, is_link)
    return known[is_link]
