"""Balanced RRT-Connect, whose every edge is proven as it is added."""

import math

from agent_planner.motion.jit import step
from agent_planner.motion.kernels.configurations import (
    copy_rows,
    distance,
    interpolate,
    row,
    uniform,
)
from agent_planner.motion.kernels.formula import (
    Real,
    across,
    bits,
    formula,
    lane,
    lanes,
    lowest,
    smaller,
    where,
    with_lane,
)
from agent_planner.motion.kernels.ik import MOST_STEPS, descend, read_lane
from agent_planner.motion.kernels.kinematics import hold_joint
from agent_planner.motion.kernels.memory import WIDTH, Row, Rows
from agent_planner.motion.kernels.proof import PROVEN, add_square, edge_blocked_at, is_edge_free
from agent_planner.motion.kernels.retreat import retreat

MOST_NODES = 4096
MOST_WAYPOINTS = 512

_FAR = 1e15

# Tuned on the MotionBenchMaker problems. Halving or doubling any one changes the time little.
_STRIDE = 1.2  # radians
_GOAL_NODES_PER_START_NODE = 2  # the goal is the end that is usually tight
_RETREAT_SHARE, _FIRST_RETREATS = 0.3, 10
_LOCAL_SHARE, _LEAST_SPREAD, _MOST_SPREAD = 0.75, 0.1, 0.4  # spreads are shares of a joint's range
_LATE, _PART_KEPT = 0.4, 0.7


@formula
def _keep_nearer(best: Real, blocks: Real, square: Real, block: Real) -> tuple[Real, Real]:
    return smaller(square, best), where(square < best, block, blocks)


@formula
def _nearest_lane(best: Real) -> int:
    return lowest(bits(~(best > across(smaller, best))))


@step
def _nearest(world: Row, growth: Row, q: Rows) -> int:
    best, blocks = lanes(math.inf), lanes(0.0)
    for block in range((growth.count + WIDTH - 1) // WIDTH):
        square, coordinates = lanes(0.0), growth.coordinates + block * world.dof
        for k in range(world.dof):
            square = add_square(square, coordinates[k], q[k])
        best, blocks = _keep_nearer(best, blocks, square, block)
    i = _nearest_lane(best)
    return int(lane(blocks, i)) * WIDTH + i


@step
def _add(world: Row, growth: Row, q: Rows, parent: int) -> int:
    node = growth.count
    growth.count += 1
    growth.parents[node] = parent
    copy_rows(world, q, row(world, growth.nodes, node), 1)
    coordinates, place = growth.coordinates + node // WIDTH * world.dof, node % WIDTH
    for k in range(world.dof):
        coordinates[k] = with_lane(coordinates[k] if place else lanes(_FAR), place, q[k])
    return node


@step
def plant(world: Row) -> None:
    """Start both trees afresh."""
    world.starts.count = world.goals.count = world.iteration = 0
    for a in range(world.anchor_count):
        _add(world, world.goals if a else world.starts, row(world, world.anchors, a), -1)


@step
def _made_upright(world: Row, q: Rows) -> bool:
    if world.upright.body == 0:
        return True
    for k in range(world.dof):
        hold_joint(world.joints[world.active[k]], q[k])
    if not descend(world, world.upright, 1, MOST_STEPS):
        return False
    read_lane(world, 0, q)
    return True


@step
def _sample(world: Row, centre: Rows, q: Rows) -> None:
    """Anywhere or, to get a tree out of a tight place, near one of its nodes."""
    is_local = uniform(world) < _LOCAL_SHARE
    spread = _LEAST_SPREAD + (_MOST_SPREAD - _LEAST_SPREAD) * uniform(world)
    for k in range(world.dof):
        joint = world.joints[world.active[k]]
        low, high = joint.sample_lower, joint.sample_upper
        if is_local:
            width = spread * min(high - low, math.tau)
            q[k] = min(max(centre[k] + (uniform(world) - 0.5) * width, low), high)
        else:
            q[k] = low + (high - low) * uniform(world)


@step
def _extend(world: Row, growth: Row) -> int:
    """Grow one edge, by a retreat or towards a sample. Returns the new node, or -1."""
    q = row(world, world.scratch, 0)
    node = int(math.sqrt(uniform(world)) * growth.count)  # newer nodes are likelier
    origin = row(world, growth.nodes, node)
    if uniform(world) < _RETREAT_SHARE + _FIRST_RETREATS / (_FIRST_RETREATS + world.iteration):
        retreat(world, origin, q)
    else:
        _sample(world, origin, q)
        node = _nearest(world, growth, q)
        origin = row(world, growth.nodes, node)
        interpolate(world, origin, q, min(_STRIDE / distance(world, origin, q), 1.0), q)
    for _ in range(2):  # if it is blocked late, try the first part of it
        if not _made_upright(world, q):
            break
        blocked = edge_blocked_at(world, origin, q)
        if blocked == PROVEN:
            return _add(world, growth, q, node)
        if blocked < _LATE:
            break
        interpolate(world, origin, q, blocked * _PART_KEPT, q)
    return -1


@step
def _connect(world: Row, growth: Row, node: int, target: Rows) -> int:
    """Grow from the node straight to the target. Returns the last node before it, or -1."""
    q = row(world, world.scratch, 0)
    away = math.inf
    while growth.count < MOST_NODES:
        origin = row(world, growth.nodes, node)
        before, away = away, distance(world, origin, target)
        if away > before - 0.1:  # staying upright can undo a step
            break
        steps = math.ceil(away / _STRIDE)
        if steps <= 1:
            return node if is_edge_free(world, origin, target) else -1
        interpolate(world, origin, target, 1 / steps, q)
        if not (_made_upright(world, q) and is_edge_free(world, origin, q)):
            break
        node = _add(world, growth, q, node)
    return -1


@step
def _depth(growth: Row, node: int) -> int:
    count = 0
    while node >= 0:
        count, node = count + 1, growth.parents[node]
    return count


@step
def _trace(world: Row, growth: Row, node: int, place: int, direction: int) -> None:
    while node >= 0:
        copy_rows(world, row(world, growth.nodes, node), row(world, world.path, place), 1)
        place, node = place + direction, growth.parents[node]


@step
def grow(world: Row) -> bool:
    """One iteration. When the trees meet, it writes `world.path` and returns True."""
    world.iteration += 1
    from_start = world.starts.count * _GOAL_NODES_PER_START_NODE < world.goals.count
    if world.iteration % 8 == 0:  # a tree that cannot grow must not starve the other
        from_start = not from_start
    growth, other = (world.starts, world.goals) if from_start else (world.goals, world.starts)
    if growth.count == MOST_NODES:
        plant(world)
        return False
    node = _extend(world, growth)
    if node < 0:
        return False
    met = _nearest(world, other, row(world, growth.nodes, node))
    node = _connect(world, growth, node, row(world, other.nodes, met))
    if node < 0:
        return False
    first, second = (node, met) if from_start else (met, node)
    before, after = _depth(world.starts, first), _depth(world.goals, second)
    if before + after > MOST_WAYPOINTS:
        plant(world)
        return False
    _trace(world, world.starts, first, before - 1, -1)
    _trace(world, world.goals, second, before, 1)
    world.path_count = before + after
    return True
