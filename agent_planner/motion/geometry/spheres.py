"""Fits a tree of spheres to a mesh.

The surface is cut into small fragments, which are grouped by halving. Each group gets a sphere
that encloses it. In a solid, its centre is pushed inside, so that it stands out less.

A scene's meshes may be fitted while the robot moves, so a small one must not import SciPy.
"""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.cache import Arrays
from agent_planner.model.shapes import Array, Mesh
from agent_planner.motion.kernels.memory import WIDTH, allocate
from agent_planner.motion.kernels.tables import LEAF_TRIANGLES, NODE

if TYPE_CHECKING:
    from agent_planner.motion.geometry.volume import Volume

_LEAST_LEAVES, _LEAST_LEAVES_IF_LARGE, _LARGE = 512, 4096, 0.08  # metres from centre to corner
_MOST_SUNK_SPHERES = 4096  # the spheres of finer levels are small enough as they are
_FEW_POINTS = 2000  # as quick to use as their convex hull is to find
_ABSENT = -1e9  # the radius of an unused place in a node


def fit_tree(mesh: Mesh, is_solid: bool) -> Arrays:
    """The arrays of a `TREE`, in the frame at the centre of the mesh's bounding box."""
    corners = np.asarray(mesh.vertices, np.float64)[mesh.triangles]
    lower, upper = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    offset = ((lower + upper) / 2).astype(np.float32)
    triangles = (corners - offset).astype(np.float32)
    half = np.abs(triangles).max(axis=(0, 1))
    least = _LEAST_LEAVES_IF_LARGE if np.linalg.norm(half) > _LARGE else _LEAST_LEAVES
    leaves = max(least, 1 << int(1.5 * len(corners) / LEAF_TRIANGLES).bit_length())
    fragments, sources = _cut(triangles.astype(np.float64), leaves * LEAF_TRIANGLES)
    order = _group(fragments.mean(axis=1), leaves)
    fragments, sources = fragments[order], sources[order]
    volume = None
    if is_solid:
        from agent_planner.motion.geometry.volume import Volume

        volume = Volume(fragments, _edge_lengths(fragments).max(axis=1), half)

    counts = [1]
    while counts[-1] < leaves:
        counts.append(min(counts[-1] * WIDTH, leaves))
    levels = [_nodes(fragments, counts, level, volume) for level in range(len(counts))]
    return {
        "nodes": np.concatenate([level.view(np.uint8) for level in levels]),
        "leaves": np.sort(sources.reshape(leaves, -1), axis=1).astype(np.int32),
        "triangles": triangles,
        "enclosed": volume.enclosed() if volume else np.zeros((0, 0, 0), np.uint8),
        "voxel_size": volume.size if volume else 1.0,
        "offset": offset,
        "half": half,
        "hull": _hull(triangles.reshape(-1, 3), 8 if is_solid else _FEW_POINTS),
    }


def _hull(points: Array, few: int) -> Array:
    """Points with the same convex hull."""
    points = np.unique(points, axis=0)
    if len(points) <= few:
        return points
    from scipy.spatial import ConvexHull

    return points[ConvexHull(points, qhull_options="QJ").vertices]


def _edge_lengths(fragments: Array) -> Array:
    edges = fragments[:, [1, 2, 0]] - fragments
    return np.sqrt(edges[..., 0] ** 2 + edges[..., 1] ** 2 + edges[..., 2] ** 2)


def _cut(fragments: Array, count: int) -> tuple[Array, NDArray[np.intp]]:
    """Halve the longest edges until there are `count` fragments; also their source triangles."""
    sources, lengths = np.arange(len(fragments)), _edge_lengths(fragments)
    while len(fragments) < count:
        longest = np.maximum(np.maximum(lengths[:, 0], lengths[:, 1]), lengths[:, 2])
        chosen = np.flatnonzero(longest >= 0.7 * longest.max())
        chosen = chosen[np.argsort(-longest[chosen], kind="stable")[: count - len(fragments)]]
        first = lengths[chosen].argmax(axis=1)
        a, b, c = (fragments[chosen, (first + k) % 3] for k in range(3))
        fragments[chosen] = np.stack([a, (a + b) / 2, c], axis=1)
        lengths[chosen] = _edge_lengths(fragments[chosen])
        others = np.stack([(a + b) / 2, b, c], axis=1)
        fragments = np.concatenate([fragments, others])
        lengths = np.concatenate([lengths, _edge_lengths(others)])
        sources = np.concatenate([sources, sources[chosen]])
    return fragments, sources


def _group(centres: Array, leaves: int) -> NDArray[np.intp]:
    """An order in which every aligned run of 2**k items is compact."""
    order, coordinates = np.arange(len(centres))[None], np.ascontiguousarray(centres.T)
    while len(order) < leaves:
        points = coordinates.take(order, axis=1)
        along = points[np.ptp(points, axis=2).argmax(axis=0), np.arange(len(order))]
        halves = np.argpartition(along, order.shape[1] // 2, axis=1)
        order = np.take_along_axis(order, halves, axis=1).reshape(2 * len(order), -1)
    return order.ravel()


def _nodes(fragments: Array, counts: list[int], level: int, volume: "Volume | None") -> Array:
    count = counts[level]
    points = fragments.reshape(count, -1, 3)
    rows = np.ascontiguousarray(points.transpose(2, 0, 1))  # NumPy is slow to reduce across rows
    centres = (rows.min(axis=2) + rows.max(axis=2)).T / 2
    sunk_in = volume if count <= _MOST_SUNK_SPHERES else None
    if sunk_in:
        centres = sunk_in.sunk(points, centres)
    centres = centres.astype(np.float32).astype(np.float64)
    distances = np.sqrt(((rows - centres.T[:, :, None]) ** 2).sum(axis=0))
    inner = sunk_in.inner_radius(centres) if sunk_in else -distances.min(axis=1)

    nodes = allocate(NODE, counts[level - 1] if level else 1)
    used = count // len(nodes)
    core = np.maximum(inner, sunk_in.rough_depth(centres)) if sunk_in else inner
    nodes["radius"] = nodes["inner"] = nodes["core"] = _ABSENT
    nodes["core"][:, :used] = core.reshape(-1, used)
    nodes["centre"][:, :, :used] = centres.reshape(-1, used, 3).swapaxes(1, 2)
    nodes["radius"][:, :used] = distances.max(axis=1).reshape(-1, used)
    nodes["inner"][:, :used] = inner.reshape(-1, used)
    nodes["is_last"] = is_last = level == len(counts) - 1
    nodes["first"] = np.arange(len(nodes)) * used + (0 if is_last else 1 + sum(counts[:level]))
    return nodes
