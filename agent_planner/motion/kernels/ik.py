"""Inverse kinematics: damped least squares from eight starting points at once."""

from typing import Any

from agent_planner.motion.jit import step
from agent_planner.motion.kernels.configurations import distance, row, uniform, unwrap
from agent_planner.motion.kernels.formula import (
    Real,
    Vec,
    Vector,
    bits,
    each,
    formula,
    lane,
    lanes,
    larger,
    lowest,
    sqrt,
    where,
    with_lane,
)
from agent_planner.motion.kernels.kinematics import hold_joint, pose_body
from agent_planner.motion.kernels.memory import WIDTH, Row, Rows
from agent_planner.motion.kernels.proof import check
from agent_planner.motion.kernels.spatial import Pose, Twist, clamp, compose, cross, unit
from agent_planner.motion.kernels.tables import AIM, AXIS, POSITION, REVOLUTE, WHOLE_POSE

SOLVED, COLLIDES, OUT_OF_REACH = range(3)

_EXACT, _CLOSE = 5e-6, 5e-5  # metres; close is accepted once the steps run out
_PATIENCE, MOST_STEPS = 10, 32
_DAMPING, _LEAST_DAMPING = 0.25, 2e-6
_SIZE = 6


def _turn_error(sine_axis: Vector, cosine: Real) -> Vector:
    """Of length 2 sin(angle / 2), which keeps growing up to half a turn."""
    return sine_axis * (1 / sqrt(larger(0.5 + 0.5 * cosine, 1e-6)))


@formula
def _pose_error(frame: Pose, target: Pose) -> Vector:
    x, y, z = (cross(frame[k], target[k]) for k in range(3))
    trace = sum(frame[k] @ target[k] for k in range(3))
    return _turn_error((x + y + z) * 0.5, (trace - 1) * 0.5)


@formula
def _axis_error(frame: Pose, direction: Vector) -> Vector:
    cosine = frame[2] @ direction
    opposed = where(cosine < -0.9999, frame[0] * 0.01, Vec((0, 0, 0)))  # any way round will do
    return _turn_error(cross(frame[2], direction) + opposed, larger(cosine, -0.9999))


@formula
def _towards(frame: Pose, point: Vector) -> Vector:
    return unit(point - frame[3])


@formula
def _weighted_error(task: Row, frame: Pose, turn: Vector, weights: Vector) -> tuple[Twist, Real]:
    error = (turn * weights[0], (task.target[3] - frame[3]) * weights[1])
    return error, error[0] @ error[0] + error[1] @ error[1]


@formula
def _column(column: Twist, body: Row, frame: Pose, turns: Real, weights: Vector) -> Twist:
    axis = body.pose[2] * body.multiplier
    spin = axis * turns
    slide = cross(spin, frame[3] - body.pose[3]) + axis * (1 - turns)
    spin = spin - frame[2] * ((spin @ frame[2]) * weights[2])
    return column[0] + spin * weights[0], column[1] + slide * weights[1]


def _dot(a: Twist, b: Twist) -> Real:
    return a[0] @ b[0] + a[1] @ b[1]


@formula
def _unless_at_limit(column: Twist, joint: Row, error: Twist) -> Twist:
    pull = _dot(column, error)
    is_held = (~(joint.value > joint.lower) & (pull < 0)) | (
        ~(joint.value < joint.upper) & (pull > 0)
    )
    return each(lambda x: where(is_held, 0, x), column)


@formula
def _damping(cost: Real) -> Any:
    """The lower triangle of a 6x6 matrix, row after row."""
    diagonal = cost * _DAMPING + _LEAST_DAMPING
    return tuple(diagonal if i == j else cost * 0 for i in range(_SIZE) for j in range(i + 1))


@formula
def _add_outer(matrix: Any, column: Twist) -> Any:
    c = (*column[0], *column[1])
    products = (c[i] * c[j] for i in range(_SIZE) for j in range(i + 1))
    return tuple(total + product for total, product in zip(matrix, products, strict=True))


@formula
def _solve(matrix: Any, error: Twist) -> Twist:
    """By Gaussian elimination, which a positive definite matrix needs no pivoting for."""
    entries = iter(matrix)
    a = [[next(entries) for _ in range(i + 1)] for i in range(_SIZE)]
    x = [*error[0], *error[1]]
    for k in range(_SIZE):
        a[k][k] = 1 / larger(a[k][k], _LEAST_DAMPING)
        for i in range(k + 1, _SIZE):
            factor = a[i][k] * a[k][k]
            x[i] = x[i] - factor * x[k]
            for j in range(k + 1, i + 1):
                a[i][j] = a[i][j] - factor * a[j][k]
    for k in reversed(range(_SIZE)):
        x[k] = (x[k] - sum(a[i][k] * x[i] for i in range(k + 1, _SIZE))) * a[k][k]
    return Vec(x[:3]), Vec(x[3:])


@formula
def _advance(joint: Row, column: Twist, force: Twist, cost: Real, enough: Real) -> None:
    moved = clamp(joint.value + _dot(column, force), joint.lower, joint.upper)
    joint.value = where(cost < enough * enough, joint.value, moved)


@formula
def _within(cost: Real, tolerance: Real) -> int:
    return bits(cost < tolerance * tolerance)


@step
def descend(world: Row, task: Row, live: int, steps: int) -> int:
    """Move the joints' lanes towards the task. Returns the mask of the lanes that meet it."""
    depth, b = 0, task.body
    while b:
        world.chain[depth] = b
        depth, b = depth + 1, world.bodies[b].parent
    weights = (  # of turning, of position, and how much of the spin about z is ignored
        0.0 if task.kind == POSITION else task.metres_per_radian,
        0.0 if task.kind == AIM or task.kind == AXIS else 1.0,
        0.0 if task.kind == WHOLE_POSE else 1.0,
    )
    exact = max(_EXACT, world.rounding / 4)
    zero = lanes((0.0, 0.0, 0.0))
    for count in range(steps + 1):
        for i in range(depth - 1, -1, -1):
            pose_body(world, world.bodies[world.chain[i]])
        frame = compose(world.bodies[task.body].pose, task.frame)
        if task.kind == WHOLE_POSE:
            turn = _pose_error(frame, task.target)
        else:
            wanted = _towards(frame, task.target[3]) if task.kind == AIM else lanes(task.target[2])
            turn = _axis_error(frame, wanted)
        error, cost = _weighted_error(task, frame, turn, weights)
        met = _within(cost, exact) & live
        if met & 1 or (met and count >= _PATIENCE):  # lane 0 is the nearest start: wait for it
            return met
        if count == steps:
            break
        for k in range(world.dof):
            world.columns[k] = (zero, zero)
        for i in range(depth):
            body = world.bodies[world.chain[i]]
            k = world.joints[body.joint].column
            if k >= 0:
                turns = 1.0 if body.kind == REVOLUTE else 0.0
                world.columns[k] = _column(world.columns[k], body, frame, turns, weights)
        matrix = _damping(cost)
        for k in range(world.dof):
            joint = world.joints[world.active[k]]
            world.columns[k] = _unless_at_limit(world.columns[k], joint, error)
            matrix = _add_outer(matrix, world.columns[k])
        force = _solve(matrix, error)
        for k in range(world.dof):
            _advance(world.joints[world.active[k]], world.columns[k], force, cost, exact)
    return _within(cost, _CLOSE) & live


@step
def read_lane(world: Row, index: int, q: Rows) -> None:
    for k in range(world.dof):
        joint = world.joints[world.active[k]]
        q[k] = min(max(lane(joint.value, index), joint.lower), joint.upper)


@step
def _scatter(world: Row, task: Row, start: Rows, first_attempt: int) -> None:
    """Attempt 0 is the start, and later ones stray ever farther from it."""
    for k in range(world.dof):
        hold_joint(world.joints[world.active[k]], start[k])
    b = task.body
    while b:  # joints that do not move the frame stay where they are
        joint = world.joints[world.bodies[b].joint]
        b = world.bodies[b].parent
        if joint.column < 0:
            continue
        origin, value = start[joint.column], joint.value
        for i in range(WIDTH):
            anywhere = joint.sample_lower + (joint.sample_upper - joint.sample_lower) * uniform(
                world
            )
            share = min((first_attempt + i) / 10, 1.0)
            value = with_lane(value, i, origin + (anywhere - origin) * share)
        joint.value = value


@step
def solve(world: Row, start: Rows, attempts: int, result: Rows) -> int:
    """The free solution nearest the start, of the first eight attempts that give one.

    Without one, `result` is where the attempt from the start ended.
    """
    status, candidate = OUT_OF_REACH, row(world, world.scratch, 0)
    for first in range(0, attempts, WIDTH):
        if world.cancel[0]:
            break
        _scatter(world, world.task, start, first)
        met = descend(world, world.task, (1 << min(attempts - first, WIDTH)) - 1, MOST_STEPS)
        if first == 0:
            read_lane(world, 0, result)
        if not met:
            continue
        check(world, met)
        free = met & ~(world.hit | world.unsure)
        if status == OUT_OF_REACH:
            status, world.culprit = COLLIDES, world.culprits[lowest(met)]
        nearest = 1e300
        while free:
            read_lane(world, lowest(free), candidate)
            free &= free - 1
            unwrap(world, candidate, start)
            away = distance(world, candidate, start)
            if away < nearest:
                status, nearest = SOLVED, away
                for k in range(world.dof):
                    result[k] = candidate[k]
        if status == SOLVED:
            break
    return status
