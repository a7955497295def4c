"""Rows of values for the active joints, and the seeded random numbers that make new ones."""

import math

import numpy as np

from agent_planner.motion.jit import step
from agent_planner.motion.kernels.memory import Row, Rows

_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407  # Knuth's 64-bit generator


@step
def uniform(world: Row) -> float:
    world.random = world.random * _MULTIPLIER + _INCREMENT
    return float(np.uint64(world.random) >> np.uint64(32)) * 2.0**-32


@step
def seed_with(world: Row, seed: int) -> None:
    world.random = (seed + 1) * _INCREMENT
    world.random ^= world.random >> 29


@step
def row(world: Row, rows: Rows, index: int) -> Rows:
    return rows + index * world.dof


@step
def copy_rows(world: Row, source: Rows, target: Rows, count: int) -> None:
    """Forwards, so the target may overlap the source from below."""
    for k in range(count * world.dof):
        target[k] = source[k]


@step
def distance(world: Row, a: Rows, b: Rows) -> float:
    square = 0.0
    for k in range(world.dof):
        square += (a[k] - b[k]) * (a[k] - b[k])
    return math.sqrt(square)


@step
def interpolate(world: Row, a: Rows, b: Rows, fraction: float, result: Rows) -> None:
    for k in range(world.dof):
        result[k] = a[k] + (b[k] - a[k]) * fraction


@step
def path_length(world: Row, path: Rows, count: int) -> float:
    length = 0.0
    for i in range(1, count):
        length += distance(world, row(world, path, i - 1), row(world, path, i))
    return length


@step
def unwrap(world: Row, q: Rows, near: Rows) -> None:
    """Continuous joints take the short way; a joint with limits never wraps."""
    for k in range(world.dof):
        period = world.joints[world.active[k]].period
        if period:
            q[k] -= period * np.rint((q[k] - near[k]) / period)


@step
def set_sampling(world: Row, anchors: Rows, count: int) -> None:
    """Joints are sampled within their limits, and within half a turn of the anchors."""
    for k in range(world.dof):
        joint = world.joints[world.active[k]]
        low = high = anchors[k]
        for i in range(1, count):
            low, high = min(low, row(world, anchors, i)[k]), max(high, row(world, anchors, i)[k])
        is_wide = joint.upper - joint.lower > math.tau + 0.1
        joint.sample_lower = max(joint.lower, low - math.pi) if is_wide else joint.lower
        joint.sample_upper = min(joint.upper, high + math.pi) if is_wide else joint.upper
        joint.extent = max(joint.extent, -joint.sample_lower, joint.sample_upper)
