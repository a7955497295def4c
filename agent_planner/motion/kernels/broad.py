"""Cheap tests on all eight lanes. Each gives the mask of the lanes that it cannot prove free."""

from typing import Any

from agent_planner.motion.kernels.formula import (
    Real,
    Vec,
    Vector,
    across,
    bits,
    each,
    formula,
    larger,
    rounded,
    smaller,
    where,
)
from agent_planner.motion.kernels.memory import Row
from agent_planner.motion.kernels.spatial import (
    TINY,
    clamp,
    norm,
    place,
    rotate,
    unit,
    unplace,
    unrotate,
    velocity_at,
)


def _swept_range(ends: Any, velocities: Any) -> tuple[Vector, Vector]:
    (a, b), (sweep_a, sweep_b) = ends, each(abs, velocities)
    return each(smaller, a - sweep_a, b - sweep_b), each(larger, a + sweep_a, b + sweep_b)


@formula
def plus(a: Real, b: Real) -> Real:
    return a + b


@formula
def swept_box(body: Row, gap: Real) -> tuple[Vector, Vector]:
    """One box round the body's capsule, over all the lanes."""
    lower, upper = _swept_range(body.ends, body.end_velocities)
    radius = gap + body.capsule.radius
    return (
        Vec(across(smaller, x - radius) for x in lower),
        Vec(across(larger, x + radius) for x in upper),
    )


@formula
def overlapping(block: Row, box: Any) -> int:
    """Here the mask is over the block's eight obstacles."""
    x, y, z = ((block.lower[k] > box[1][k]) | (block.upper[k] < box[0][k]) for k in range(3))
    return bits(~(x | y | z))


def _near_box(ends: Any, velocities: Any, radius: Real, obstacle: Row) -> int:
    pose = obstacle.pose
    lower, upper = _swept_range(
        tuple(unplace(pose, end) for end in ends), tuple(unrotate(pose, v) for v in velocities)
    )
    gap = each(lambda x: larger(x, 0), each(larger, lower, -upper) - obstacle.half)
    radius = radius + obstacle.rounding
    return bits(~(gap @ gap > radius * radius))


@formula
def body_near_obstacle(body: Row, gap: Real, obstacle: Row) -> int:
    return _near_box(body.ends, body.end_velocities, gap + body.capsule.radius, obstacle)


@formula
def capsule_ends(body: Row, solid: Row) -> Any:
    return tuple(place(body.pose, end) for end in solid.capsule.ends)


@formula
def solid_near_obstacle(body: Row, solid: Row, gap: Real, obstacle: Row) -> int:
    ends = capsule_ends(body, solid)
    velocities = tuple(velocity_at(body.twist, end) for end in ends)
    return _near_box(ends, velocities, gap + solid.capsule.radius, obstacle)


@formula
def balls_near(a: Row, b: Row, gap: Real) -> int:
    apart, radius = a.ball_centre - b.ball_centre, a.ball_radius + b.ball_radius + gap
    return bits(~(apart @ apart > radius * radius))


@formula
def relative_twist(mover: Row, other: Row) -> Any:
    return each(lambda a, b: a - b, mover.twist, other.twist)


@formula
def capsules_near(ends: Any, other_ends: Any, twist: Any, gap: Real, radii: Real) -> int:
    """The nearest points only choose a plane to separate by, so their rounding cannot harm."""
    (a, b), (c, d) = ends, other_ends
    u, v, w = b - a, d - c, a - c
    uu, uv, vv, uw, vw = u @ u + TINY, u @ v, v @ v + TINY, u @ w, v @ w
    s = clamp((uv * vw - vv * uw) / larger(uu * vv - uv * uv, TINY), 0, 1)
    t = clamp((uv * s + vw) / vv, 0, 1)
    s = clamp((uv * t - uw) / uu, 0, 1)
    away = unit(w + u * s - v * t)
    low_a, low_b = (away @ (end - c) - abs(away @ velocity_at(twist, end)) for end in ends)
    return bits(~(smaller(low_a, low_b) - larger(away @ v, 0) > gap + radii))


@formula
def chart_cells(chart: Row, a: Row, b: Row, c: Row) -> tuple[Real, Real]:
    """Each lane's cell, and how many cells away from it the interval may go."""
    index, spread = 0.0, 0.0
    for k, joint in enumerate((a, b, c)):
        x = (joint.value - chart.lower[k]) * chart.cells_per_unit[k] - 0.5
        cell = clamp(rounded(x), 0, chart.last_cell[k])
        reach = abs(x - cell) + (abs(joint.rate) + joint.slack) * chart.cells_per_unit[k]
        reach = where(chart.last_cell[k] > 0, reach, 0)  # an unused axis
        index = index + cell * chart.strides[k]
        spread = larger(reach, spread)
    return index, spread + 0.501


@formula
def tilting(world: Row, body: Row) -> tuple[int, int]:
    """Masks of the lanes that may, and that do, tilt the upright axis too far."""
    axis = rotate(body.pose, world.upright.frame[2])
    lean = axis - Vec((0, 0, 1))
    travel = velocity_at((body.twist[0], Vec((0, 0, 0))), axis)
    most = larger(norm(lean + travel), norm(lean - travel))
    may = ~(most + 0.5 * body.turn * body.turn + body.turn_slack < world.most_lean)
    return bits(may), bits(may & (norm(lean) > world.most_lean * 0.999))
