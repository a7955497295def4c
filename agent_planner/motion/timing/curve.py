"""The smooth curve that waypoints and blend radii stand for: what is proven, then executed.

Its parameter `s` is the distance along the polyline, in joint space. A corner at `s = c`, where
the unit direction changes by `turn`, adds `turn * (r - |s - c|)**3 / (6 * r**2)` within its radius
`r`. That spreads the turn over a triangle of curvature, so the curve is C2, stays in the convex
hull of the waypoints and misses the corner by `r * |turn| / 6`. Blends may overlap: evenly spaced
waypoints with full radii give their cubic B-spline, which is why dense paths run smoothly.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from agent_planner.errors import BadInput
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.kernels import rounding

_TO_BEZIER = np.array([[1, 0, 0, 0], [1, 1 / 3, 0, 0], [1, 2 / 3, 1 / 3, 0], [1, 1, 1, 1]])
_FROM_B_SPLINE = np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]) / 6
_POWERS = np.arange(4)


@dataclass(frozen=True, eq=False)
class Spline:
    """Cubic pieces over a parameter `s`, joined with C2 continuity except at rests."""

    knots: Array
    """(m + 1,): the `s` at which each piece starts, and the last one ends."""
    cubics: Array
    """(m, 4, joints): piece `i` is the sum of `cubics[i, k] * (s - knots[i]) ** k`."""
    rests: NDArray[np.int64]
    """The indices of the knots where the motion rests, the first and the last included."""
    end: Array
    """The last point, free of rounding."""

    @staticmethod
    def smoothing(samples: Array, step: float) -> "Spline":
        """The cubic B-spline of (n, joints) samples, from the first to the last.

        Sample `i` is at `s = (i + 1) * step`. The curve stays in the samples' convex hull.
        """
        padded = np.concatenate([samples[[0, 0]], samples, samples[[-1, -1]]])
        windows = np.lib.stride_tricks.sliding_window_view(padded, 4, axis=0).swapaxes(1, 2)
        # Offsets from one sample keep the joints that do not move exactly still.
        cubics = _FROM_B_SPLINE @ (windows - windows[:, 1:2]) / (step**_POWERS)[:, None]
        cubics[:, 0] += windows[:, 1]
        count = len(cubics)
        knots = np.arange(count + 1, dtype=np.float64) * step
        return Spline(knots, cubics, np.array([0, count]), samples[-1].copy())

    @property
    def length(self) -> float:
        return float(self.knots[-1])

    @property
    def moving(self) -> NDArray[np.bool_]:
        """(joints,): which joints it moves."""
        return np.asarray(self.cubics[:, 1:].any(axis=(0, 1)))

    @property
    def pieces(self) -> Array:
        """(m, 4, joints): the Bezier control points of each piece."""
        return _bezier(self.cubics, np.diff(self.knots))

    def between(self, start: float, end: float) -> tuple[Array, Array]:
        """The Bezier pieces of the part from `start` to `end`, and their knots."""
        inner = self.knots[(self.knots > start) & (self.knots < end)]
        knots = np.concatenate([[start], inner, [end]])
        first = self._piece_at(start)
        cubics = self.cubics[first : first + len(knots) - 1].copy()
        x = start - self.knots[first]
        shift = [[1, x, x**2, x**3], [0, 1, 2 * x, 3 * x**2], [0, 0, 1, 3 * x], [0, 0, 0, 1]]
        cubics[0] = np.array(shift) @ cubics[0]
        return _bezier(cubics, np.diff(knots)), knots

    def at(self, s: ArrayLike) -> Array:
        """The point, or (n, joints) points, at `s`."""
        piece = self._piece_at(s)
        x = np.asarray(np.subtract(s, self.knots[piece]))[..., None]
        return np.einsum("...k,...kj->...j", x**_POWERS, self.cubics[piece])

    def _piece_at(self, s: ArrayLike) -> NDArray[np.intp]:
        return np.searchsorted(self.knots[1:-1], np.asarray(s), side="right")


@dataclass(frozen=True, eq=False, init=False)
class Curve(Spline):
    """The curve of (n, joints) waypoints and (n,) blend radii. A radius of 0 rests there.

    A radius is cut to the shorter segment beside its waypoint, whatever the other radii are, so
    `inf` asks for the most. The ends always rest. A null move has one piece, of no length.
    """

    radii: Array
    """(n,): the radii after cutting. Given again, they make the same curve."""
    stations: Array
    """(n,): the `s` of each waypoint."""
    rounds: NDArray[np.int64]
    """(m,): the waypoint whose blend moves each piece most; -1 for a piece of the polyline."""

    def __init__(self, waypoints: ArrayLike, radii: ArrayLike = 0.0) -> None:
        points = np.array(waypoints, np.float64, order="C")
        if points.ndim != 2 or not points.size or not np.isfinite(points).all():
            raise BadInput("a path is an (n, joints) array of finite numbers, with n at least 1")
        cut = np.array(radii, np.float64)
        if cut.ndim == 0:
            cut = np.full(len(points), cut)
        if cut.shape != (len(points),) or not (cut >= 0).all():
            raise BadInput("a path takes one blend radius, 0 or more, for each waypoint")
        most = 3 * len(points)
        stations, knots = np.empty(len(points)), np.empty(most + 1)
        cubics, rounds = np.zeros((most, 4, points.shape[1])), np.empty(most, np.int64)
        resting = np.zeros(most + 1, np.bool_)
        m = rounding.round_corners(points, cut, stations, knots, cubics, rounds, resting)
        vars(self).update(
            knots=knots[: m + 1],
            cubics=cubics[:m],
            rests=np.flatnonzero(resting),
            end=points[-1],
            radii=cut,
            stations=stations,
            rounds=rounds[:m],
        )


def _bezier(cubics: Array, widths: Array) -> Array:
    return _TO_BEZIER @ (cubics * (widths[:, None] ** _POWERS)[:, :, None])
