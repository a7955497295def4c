"""Proves curves free, by cutting them into intervals until each one is proven or one hits."""

from typing import Any

from agent_planner.motion.jit import step
from agent_planner.motion.kernels.formula import (
    Real,
    count_bits,
    formula,
    lanes,
    lowest,
    smaller,
    sqrt,
    with_lane,
)
from agent_planner.motion.kernels.kinematics import hold_joint
from agent_planner.motion.kernels.memory import WIDTH, Row, Rows, call_with

PROVEN = 2.0
"""In place of the parameter at which a piece is blocked."""
MOST_INTERVALS = 2048

# Margins, in units of the rounding bound. Each stage accepts whatever the one before it passed:
# inverse kinematics, the ends of a search, its edges, blends, the controller's proof, contact.
CHARTING, REACH, ENDS, SEARCH, BLEND, VERIFY, CONTACT = 5.0, 3.4, 3.0, 2.4, 1.9, 1.4, 1.0
_TOLERANCE = 0.25

_RADIANS_PER_CHECK = 4.0
_MOST_FIRST_CHECKS = 128
_SHORTEST_HALF = 2e-7
_SEARCH_CHECKS, _VERIFY_CHECKS = 200, 100_000
_COMFORT_RADIANS = 0.25
"""How far from a start or a goal, which may be tight, the whole clearance is asked for."""


@step
def cover(world: Row, configurations: Rows, count: int) -> None:
    """Make the rounding bound hold for these values of the active joints too."""
    for k in range(world.dof):
        joint = world.joints[world.active[k]]
        for i in range(count):
            joint.extent = max(joint.extent, abs(configurations[i * world.dof + k]))


@step
def set_stage(world: Row, stage: float) -> None:
    world.rounding = world.least_rounding
    for j in range(world.joint_count):
        world.rounding += world.joints[j].lever * world.joints[j].extent
    world.margin = stage * world.rounding
    world.tolerance = _TOLERANCE * world.rounding
    world.comfort = world.roughness = lanes(0.0)
    world.clearance = world.most_roughness = 0.0
    world.stops_at_hit = stage == SEARCH
    world.looks_inside = stage in (REACH, ENDS, CONTACT)


@step
def check(world: Row, live: int) -> None:
    world.live = live
    call_with(world.check, world)


@step
def is_free(world: Row, q: Rows) -> bool:
    """One configuration of the active joints. If it is not free, `world.culprit` says why."""
    for k in range(world.dof):
        hold_joint(world.joints[world.active[k]], q[k])
    check(world, 1)
    world.culprit = world.culprits[0]
    return (world.hit | world.unsure) == 0


@formula
def _raise_degree(weight: Real, below: Real, t: Real) -> Real:
    return weight + (below - weight) * t


@formula
def weighted_sum(total: Real, weight: Real, value: Real) -> Real:
    return total + weight * value


@formula
def _set_joint(joint: Row, start: Real, offset: Real, slope: Real, t: Real, half: Real) -> None:
    """`offset` is the point of the curve of one degree less, and `slope` the step to the next."""
    joint.value = start + (offset + slope * t)
    joint.rate = slope * half


@formula
def _set_slack(joint: Row, half: Real) -> None:
    joint.slack = half * half * (0.5 * joint.bend)


@formula
def _times(a: Real, b: Real) -> Real:
    return a * b


@formula
def add_square(total: Real, a: Real, b: Real) -> Real:
    return total + (a - b) * (a - b)


@formula
def _least(a: Real, b: Real) -> Real:
    return smaller(a, b)


@formula
def _set_comfort(world: Row, square: Real) -> None:
    """`square` is of the distance to the nearest start or goal."""
    share = smaller(sqrt(square) * (1 / _COMFORT_RADIANS), 1)
    world.comfort, world.roughness = share * world.clearance, share * world.most_roughness


@step
def _set_intervals(world: Row, control: Rows, degree: int) -> None:
    """Put the piece's values at `world.middles` in the joints, by the last step of de Casteljau."""
    t, weights, dof = world.middles, world.weights, world.dof
    weights[0] = lanes(1.0)
    for n in range(1, degree):
        weights[n] = lanes(0.0)
        for i in range(n, -1, -1):
            weights[i] = _raise_degree(weights[i], weights[i - 1] if i else lanes(0.0), t)
    stretch = _times(world.halves, degree)
    for k in range(dof):
        offset, slope = lanes(0.0), lanes(control[dof + k] - control[k])
        if degree > 1:
            slope = lanes(0.0)
            for i in range(degree):
                point = control[i * dof + k]
                offset = weighted_sum(offset, weights[i], point - control[k])
                slope = weighted_sum(slope, weights[i], control[(i + 1) * dof + k] - point)
        joint = world.joints[world.active[k]]
        _set_joint(joint, control[k], offset, slope, t, stretch)
        _set_slack(joint, world.halves)
    if world.stops_at_hit:
        nearest = lanes(1.0)
        for a in range(world.anchor_count):
            square = lanes(0.0)
            for k in range(dof):
                value = world.joints[world.active[k]].value
                square = add_square(square, value, world.anchors[a * dof + k])
            nearest = _least(nearest, square)
        _set_comfort(world, nearest)


@step
def _first_intervals(world: Row, control: Rows, degree: int) -> int:
    """Cut the piece evenly, so that the eight intervals of each check span all of it."""
    dof, radians = world.dof, 0.0
    for k in range(dof):
        joint, bend = world.joints[world.active[k]], 0.0
        for i in range(degree):
            change = control[(i + 1) * dof + k] - control[i * dof + k]
            radians += abs(change) * joint.radians
            if i:
                bend = max(bend, abs(change - control[i * dof + k] + control[(i - 1) * dof + k]))
        joint.bend = bend * degree * (degree - 1)
    checks = min(int(radians / _RADIANS_PER_CHECK) + 1, _MOST_FIRST_CHECKS)
    half = 0.5 / (checks * WIDTH)
    for c in range(checks):
        for i in range(WIDTH):
            world.intervals[c * WIDTH + i] = ((2 * (i * checks + c) + 1) * half, half)
    return checks * WIDTH


@step
def blocked_at(world: Row, control: Rows, degree: int) -> float:
    """PROVEN, or a parameter at which the Bezier piece is blocked; `world.culprit` says by what.

    Outside a search, the piece is also proven free before that parameter.
    """
    intervals: Any = world.intervals
    count = _first_intervals(world, control, degree)
    blocked = PROVEN
    last_check = world.checks + count // WIDTH
    last_check += _SEARCH_CHECKS if world.stops_at_hit else _VERIFY_CHECKS
    while count:
        taken = min(count, WIDTH)
        batch = intervals + (count - taken)
        middles, halves, live = lanes(batch[0][0]), lanes(batch[0][1]), 0
        for i in range(taken):
            middles, halves = with_lane(middles, i, batch[i][0]), with_lane(halves, i, batch[i][1])
            live |= (batch[i][0] - batch[i][1] < blocked) << i
        world.middles, world.halves = middles, halves
        count -= taken
        if not live:
            continue
        _set_intervals(world, control, degree)
        check(world, live)
        if world.hit and world.stops_at_hit:
            world.culprit = world.culprits[lowest(world.hit)]
            return batch[lowest(world.hit)][0]
        failed = world.hit | world.unsure
        if not failed:
            continue
        is_spent = world.checks > last_check or world.cancel[0] or count > MOST_INTERVALS - 64
        parts = max(2, WIDTH // count_bits(failed))
        parents = intervals + MOST_INTERVALS
        for i in range(taken):
            parents[i] = batch[i]
        for i in range(taken - 1, -1, -1):
            if not failed >> i & 1:
                continue
            middle, half = parents[i]
            is_final = is_spent or half < _SHORTEST_HALF
            end = middle - half if is_final else middle
            if (is_final or world.hit >> i & 1) and end < blocked:
                blocked, world.culprit = end, world.culprits[i]
                if world.stops_at_hit:
                    return blocked
            if not is_final:
                for part in range(parts - 1, -1, -1):
                    intervals[count] = (middle - half + (2 * part + 1) * half / parts, half / parts)
                    count += 1
    return blocked


@step
def edge_blocked_at(world: Row, a: Rows, b: Rows) -> float:
    for k in range(world.dof):
        world.control[k], world.control[world.dof + k] = a[k], b[k]
    return blocked_at(world, world.control, 1)


@step
def is_edge_free(world: Row, a: Rows, b: Rows) -> bool:
    return edge_blocked_at(world, a, b) == PROVEN
