"""Exact separation of two convex solids, by GJK in float64.

A convex is (kind, corners): a triangle's corners, or a primitive's half extents first.
"""

from typing import Any

from agent_planner.model.scene import BOX, CYLINDER, SPHERE
from agent_planner.motion.jit import step
from agent_planner.motion.kernels.formula import (
    Real,
    Vec,
    Vector,
    each,
    formula,
    sqrt,
    where,
)
from agent_planner.motion.kernels.spatial import (
    Pose,
    Twist,
    clamp,
    cross,
    place,
    unrotate,
    velocity_at,
)

Convex = Any

_MOST_STEPS = 48
_TINY = 1e-60


@formula
def _box_corner(half: Vector, direction: Vector) -> Vector:
    return each(lambda extent, d: where(d < 0, -extent, extent), half, direction)


@formula
def _cylinder_rim(half: Vector, direction: Vector) -> Vector:
    x, y, z = direction
    scale = half[0] / sqrt(x * x + y * y + _TINY)
    return Vec((x * scale, y * scale, where(z < 0, -half[2], half[2])))


@formula
def _sphere_point(half: Vector, direction: Vector) -> Vector:
    return direction * (half[0] / sqrt(direction @ direction + _TINY))


@formula
def _farther(a: Vector, b: Vector, direction: Vector) -> Vector:
    return where(a @ direction > b @ direction, a, b)


@step
def _support(convex: Convex, direction: Vector) -> Vector:
    kind, (a, b, c) = convex
    if kind == BOX:
        return _box_corner(a, direction)
    if kind == CYLINDER:
        return _cylinder_rim(a, direction)
    if kind == SPHERE:
        return _sphere_point(a, direction)
    return _farther(_farther(a, b, direction), c, direction)


@formula
def _direction_at_end(pose: Pose, twist: Twist, end: Real, away: Vector) -> Vector:
    """In the mover's frame, the direction whose support is lowest along `away` at this end."""
    return -unrotate(pose, away + cross(away, twist[0]) * end)


@formula
def _point_at_end(pose: Pose, twist: Twist, end: Real, local: Vector) -> Vector:
    point = place(pose, local)
    return point + velocity_at(twist, point) * end


@formula
def _difference(before: Vector, after: Vector, other: Vector, away: Vector) -> tuple[Vector, Real]:
    """The support point of the difference, and the gap that it proves along `away`."""
    point = _farther(before, after, -away) - other
    return point, (point @ away) / sqrt(away @ away + _TINY)


def _nearer(a: Vector, b: Vector) -> Vector:
    return where(a @ a < b @ b, a, b)


def _on_segment(w: Vector, a: Vector) -> Vector:
    edge = a - w
    return w + edge * clamp(-(w @ edge) / (edge @ edge + _TINY), 0, 1)


def _on_face(w: Vector, a: Vector, b: Vector) -> Vector:
    """The point nearest the origin, if it is inside the triangle; else `w`."""
    first, second = a - w, b - w
    normal = cross(first, second)
    scale = 1 / (normal @ normal + _TINY)
    u, v = (cross(second, w) @ normal) * scale, (cross(w, first) @ normal) * scale
    return where((u > 0) & (v > 0) & (u + v < 1), w + first * u + second * v, w)


@formula
def _reduce(w: Vector, simplex: Any) -> tuple[Any, Vector, Real]:
    """Of the three faces at the new point, the nearest to the origin, and its nearest point."""
    edges = [_on_segment(w, corner) for corner in simplex]
    best = None
    for i, j in ((0, 1), (0, 2), (1, 2)):
        point = _nearer(_on_face(w, simplex[i], simplex[j]), _nearer(edges[i], edges[j]))
        found = ((w, simplex[i], simplex[j]), point, point @ point)
        best = found if best is None else where(found[2] < best[2], found, best)
    return best  # type: ignore[return-value]


@step
def are_apart(
    mover: Convex, pose: Pose, twist: Twist, other: Convex, gap: float, away: Vector
) -> bool:
    """Whether a plane proves the mover, all along its sweep, more than `gap` from the other.

    The pose and twist are in the other's frame. `away` guesses the direction to the mover. Only a
    separating plane gives True, so a search that does not converge is safe.
    """
    simplex = (away, away, away)
    nearest = 1e300
    for count in range(_MOST_STEPS):
        before = _support(mover, _direction_at_end(pose, twist, -1.0, away))
        after = _support(mover, _direction_at_end(pose, twist, 1.0, away))
        point, proven = _difference(
            _point_at_end(pose, twist, -1.0, before),
            _point_at_end(pose, twist, 1.0, after),
            _support(other, away),
            away,
        )
        if proven > gap:
            return True
        if count == 0:
            simplex = (point, point, point)
        simplex, away, square = _reduce(point, simplex)
        if square <= gap * gap or square >= nearest:
            return False
        nearest = square
    return False
