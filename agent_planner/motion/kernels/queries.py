"""The other entry points: configurations, curves and inverse kinematics."""

from typing import Any

from numpy.typing import NDArray

from agent_planner.model.shapes import Array
from agent_planner.motion.jit import kernel, step
from agent_planner.motion.kernels import ik
from agent_planner.motion.kernels.configurations import row, seed_with, set_sampling
from agent_planner.motion.kernels.formula import (
    Real,
    across,
    formula,
    lane,
    lanes,
    larger,
    with_lane,
)
from agent_planner.motion.kernels.kinematics import hold_joint, pose_body, set_posture
from agent_planner.motion.kernels.memory import WIDTH, Row, table_of
from agent_planner.motion.kernels.narrow import FREE, HIT, UNSURE
from agent_planner.motion.kernels.proof import (
    CONTACT,
    PROVEN,
    REACH,
    blocked_at,
    check,
    cover,
    is_free,
    set_stage,
    weighted_sum,
)
from agent_planner.motion.kernels.spatial import Pose, cross, norm, place, unit
from agent_planner.motion.kernels.tables import open_world

_METRES_PER_RADIAN = 0.2  # of the distance from the root to the frame


@kernel
def judge_boxes(
    address: int,
    posture: Array,
    centres: Array,
    half: Array,
    stage: float,
    roughness: float,
    verdicts: NDArray[Any],
) -> None:
    """A verdict on all the configurations within `half` of each of the (n, dof) centres."""
    world, rows = open_world(address), table_of(centres)
    set_posture(world, table_of(posture), rows)
    cover(world, rows, len(centres))
    set_stage(world, stage)
    world.roughness = lanes(roughness)
    for first in range(0, len(centres), WIDTH):
        taken = min(len(centres) - first, WIDTH)
        for k in range(world.dof):
            value = lanes(row(world, rows, first)[k])
            for i in range(1, taken):
                value = with_lane(value, i, row(world, rows, first + i)[k])
            joint = world.joints[world.active[k]]
            joint.value, joint.slack = value, lanes(half[k])
        check(world, (1 << taken) - 1)
        for i in range(taken):
            is_hit, is_unsure = world.hit >> i & 1, world.unsure >> i & 1
            verdicts[first + i] = HIT if is_hit else UNSURE if is_unsure else FREE
    world.culprit = world.culprits[0]


@kernel
def prove_pieces(address: int, posture: Array, pieces: Array, stage: float) -> float:
    """Where the (m, degree + 1, dof) pieces are first blocked, as piece + parameter; else -1."""
    world = open_world(address)
    count, order = pieces.shape[:2]
    world.anchor_count = 0
    set_posture(world, table_of(posture), table_of(pieces))
    set_stage(world, CONTACT)
    if not is_free(world, table_of(pieces)):  # only this finds what is wholly inside a link
        return 0.0
    for piece in range(count):
        control = row(world, table_of(pieces), piece * order)
        cover(world, control, order)
        set_stage(world, stage)
        blocked = blocked_at(world, control, order - 1)
        if blocked != PROVEN:
            return piece + max(blocked, 0.0)
    return -1.0


@step
def _pose_of(matrix: Array) -> Pose:
    m = table_of(matrix)
    return (m[0], m[4], m[8]), (m[1], m[5], m[9]), (m[2], m[6], m[10]), (m[3], m[7], m[11])


@formula
def _departure_from_rigid(pose: Pose) -> Real:
    x, y, z, origin = pose
    return abs(x @ x - 1) + abs(y @ y - 1) + abs(x @ y) + norm(cross(x, y) - z) + 0 * norm(origin)


@kernel
def is_rigid(matrix: Array) -> bool:
    return bool(_departure_from_rigid(_pose_of(matrix)) < 0.01)


@formula
def _set_task(task: Row, frame: Pose, target: Pose, size: Real) -> None:
    x, y, _, origin = target  # it may have been typed with few digits
    z = unit(cross(x, y))
    x = unit(x)
    task.frame, task.target = frame, (x, cross(z, x), z, origin)
    task.metres_per_radian = size


@kernel
def solve_ik(
    address: int,
    posture: Array,
    body: int,
    frame: Array,
    kind: int,
    target: Array,
    start: Array,
    seed: int,
    attempts: int,
    result: Array,
) -> int:
    world, origin = open_world(address), table_of(start)
    world.task.body, world.task.kind = body, kind
    size = 0.0
    while body:
        size, body = size + world.bodies[body].offset_length, world.bodies[body].parent
    _set_task(world.task, _pose_of(frame), _pose_of(target), max(size * _METRES_PER_RADIAN, 0.1))
    set_posture(world, table_of(posture), origin)
    set_sampling(world, origin, 1)
    set_stage(world, REACH)
    seed_with(world, seed)
    return ik.solve(world, origin, attempts, table_of(result))


@formula
def _farthest_from_line(task: Row, body: Row, first: int, last: int, fractions: Real) -> Real:
    points = place(body.pose, task.frame[3])
    a, b = lane(points, first), lane(points, last)
    return lane(across(larger, norm(points - (a + (b - a) * fractions))), first)


@kernel
def stray_between(address: int, a: Array, b: Array) -> float:
    """How far the last task's frame is from a straight line, at eight points of a joint move."""
    world, fractions = open_world(address), lanes(0.0)
    for i in range(WIDTH):
        fractions = with_lane(fractions, i, i / (WIDTH - 1))
    for k in range(world.dof):
        hold_joint(world.joints[world.active[k]], weighted_sum(lanes(a[k]), fractions, b[k] - a[k]))
    for m in range(world.moving_count):
        pose_body(world, world.bodies[world.moving[m]])
    body = world.bodies[world.task.body]
    return float(_farthest_from_line(world.task, body, 0, WIDTH - 1, fractions))
