"""Fits a tree of spheres to a mesh.

The surface is cut into small fragments, which are grouped by halving. Each group gets a sphere
that encloses it. In a solid, its centre is pushed inside, so that it stands out less.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial import ConvexHull, cKDTree

from agent_planner.model.cache import Arrays
from agent_planner.model.shapes import Array, Mesh
from agent_planner.motion.kernels.memory import WIDTH, allocate
from agent_planner.motion.kernels.tables import LEAF_TRIANGLES, NODE

_LEAST_LEAVES, _LEAST_LEAVES_IF_LARGE, _LARGE = 512, 4096, 0.08  # metres from centre to corner
_MOST_SUNK_SPHERES = 4096  # the spheres of finer levels are small enough as they are
_VOXELS = 250_000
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
    volume = _Volume(fragments, half) if is_solid else None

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
        "hull": _hull(triangles.reshape(-1, 3)),
    }


def _hull(points: Array) -> Array:
    points = np.unique(points, axis=0)
    return points[ConvexHull(points, qhull_options="QJ").vertices] if len(points) > 8 else points


def _edge_lengths(fragments: Array) -> Array:
    return np.linalg.norm(np.roll(fragments, -1, axis=1) - fragments, axis=2)


def _cut(fragments: Array, count: int) -> tuple[Array, NDArray[np.intp]]:
    """Halve the longest edges until there are `count` fragments; also their source triangles."""
    sources, lengths = np.arange(len(fragments)), _edge_lengths(fragments)
    while len(fragments) < count:
        longest = lengths.max(axis=1)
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
    order = np.arange(len(centres))[None]
    while len(order) < leaves:
        points = centres.T[:, order]
        along = points[np.ptp(points, axis=2).argmax(axis=0), np.arange(len(order))]
        halves = np.argpartition(along, order.shape[1] // 2, axis=1)
        order = np.take_along_axis(order, halves, axis=1).reshape(2 * len(order), -1)
    return order.ravel()


class _Volume:
    """What is inside the mesh, on a grid centred on the origin."""

    def __init__(self, fragments: Array, half: Array) -> None:
        self.half = half
        self.size = max(float(np.prod(2.0 * half) / _VOXELS) ** (1 / 3), half.max() / 100, 1e-4)
        self.shape = np.ceil(2 * half / self.size).astype(int) + 4
        lengths = _edge_lengths(fragments).max(axis=1)
        self.longest_edge = lengths.max()
        self.vertices = cKDTree(fragments.reshape(-1, 3), leafsize=64, balanced_tree=False)
        # Samples this close leave no path between voxel centres that crosses the surface unseen.
        divisions = np.ceil(lengths / (0.8 * self.size)).astype(int)
        self.surface = np.zeros(self.shape, bool)
        for n in np.unique(divisions).clip(1):
            weights = np.array([(i, j, n - i - j) for i in range(n + 1) for j in range(n + 1 - i)])
            self.surface[self._cells(weights / n @ fragments[divisions == n])] = True
        regions, _ = ndimage.label(~self.surface)
        self.filled = regions != regions[0, 0, 0]
        self.walled = self._walled()
        likely = self.filled | self.walled if self._leaks() else self.filled
        inward, outward = (ndimage.distance_transform_edt(m) for m in (likely, ~likely))
        self.depths = np.where(likely, inward - 1, -outward) * self.size

    def _leaks(self) -> bool:
        return bool((self.walled & ~self.filled).sum() > 0.2 * self.filled.sum())

    def _cells(self, points: Array) -> tuple[NDArray[np.intp], ...]:
        return tuple(np.moveaxis((points / self.size + self.shape / 2).astype(np.intp), -1, 0))

    def rough_depth(self, points: Array) -> Array:
        grid = np.moveaxis(points / self.size + self.shape / 2 - 0.5, -1, 0)
        return ndimage.map_coordinates(self.depths, grid, order=1, mode="nearest")

    def inner_radius(self, centres: Array) -> Array:
        """Of a ball that is surely inside; or minus the distance to a point of the surface."""
        to_vertex = self.vertices.query(centres)[0]
        to_surface = np.sqrt(np.maximum(to_vertex**2 - self.longest_edge**2 / 3, 0))
        cells = self._cells(centres)
        voxels = (np.stack(cells, 1) + 0.5 - self.shape / 2) * self.size
        to_voxel = np.linalg.norm(voxels - centres, axis=1)
        is_inside = (self.filled & ~self.surface)[cells] & (to_voxel < to_surface)
        return np.where(is_inside, to_surface, -to_vertex)

    def _walled(self) -> NDArray[np.bool_]:
        """Voxels walled in along two axes or more, so that an open tube has an inside too."""
        walls = np.zeros(self.shape, np.uint8)
        for axis in range(3):
            before = np.maximum.accumulate(self.surface, axis)
            walls += before & np.flip(
                np.maximum.accumulate(np.flip(self.surface, axis), axis), axis
            )
        return walls >= 2

    def enclosed(self) -> NDArray[np.uint8]:
        return ndimage.binary_dilation(self.walled).astype(np.uint8)


def _sink(points: Array, centres: Array, volume: _Volume) -> Array:
    """Move each group's centre to where its sphere stands out of the solid the least."""
    random = np.random.default_rng(0)
    groups = np.arange(len(points))
    if points.shape[1] > 48:
        thinned = points[:, :: max(1, points.shape[1] // 2000)]
        outermost = (thinned @ random.normal(size=(3, 48))).argmax(axis=1)
        points = thinned[groups[:, None], outermost]
    squares = (points**2).sum(axis=2)[:, None]
    stride = np.linalg.norm(points - centres[:, None], axis=2).max(axis=1)
    for _ in range(24):
        moves = random.normal(size=(12, 3)) * 0.6
        moves[0] = 0
        tries = (centres[:, None] + moves * stride[:, None, None]).clip(-volume.half, volume.half)
        farthest = (squares - 2 * tries @ points.swapaxes(1, 2)).max(axis=2) + (tries**2).sum(
            axis=2
        )
        best = (1.05 * np.sqrt(farthest.clip(0)) - volume.rough_depth(tries)).argmin(axis=1)
        centres = tries[groups, best]
        stride *= np.where(best == 0, 0.6, 1.0)
    return centres


def _nodes(fragments: Array, counts: list[int], level: int, volume: _Volume | None) -> Array:
    count = counts[level]
    points = fragments.reshape(count, -1, 3)
    centres = (points.min(axis=1) + points.max(axis=1)) / 2
    sunk_in = volume if count <= _MOST_SUNK_SPHERES else None
    if sunk_in:
        centres = _sink(points, centres, sunk_in)
    centres = centres.astype(np.float32).astype(np.float64)
    distances = np.linalg.norm(points - centres[:, None], axis=2)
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
