"""The inside of a solid mesh, into which its spheres are sunk."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial import cKDTree

from agent_planner.model.shapes import Array

_VOXELS = 250_000


class Volume:
    """What is inside the mesh, on a grid centred on the origin."""

    def __init__(self, fragments: Array, lengths: Array, half: Array) -> None:
        """`lengths` has the longest edge of each of (n, 3, 3) fragments."""
        self.half = half
        self.size = max(float(np.prod(2.0 * half) / _VOXELS) ** (1 / 3), half.max() / 100, 1e-4)
        self.shape = np.ceil(2 * half / self.size).astype(int) + 4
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

    def sunk(self, points: Array, centres: Array) -> Array:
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
            tries = (centres[:, None] + moves * stride[:, None, None]).clip(-self.half, self.half)
            farthest = (squares - 2 * tries @ points.swapaxes(1, 2)).max(axis=2) + (tries**2).sum(
                axis=2
            )
            best = (1.05 * np.sqrt(farthest.clip(0)) - self.rough_depth(tries)).argmin(axis=1)
            centres = tries[groups, best]
            stride *= np.where(best == 0, 0.6, 1.0)
        return centres
