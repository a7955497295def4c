"""A whole query: check the ends, try the straight line, search, shorten, keep the best.

It runs in slices, so that Python can watch the clock; how it is sliced never changes the path.
"""

import math

from agent_planner.model.shapes import Array
from agent_planner.motion.jit import kernel, step
from agent_planner.motion.kernels.configurations import (
    copy_rows,
    distance,
    path_length,
    row,
    seed_with,
    set_sampling,
    unwrap,
)
from agent_planner.motion.kernels.kinematics import set_posture
from agent_planner.motion.kernels.memory import Row, Rows, table_of
from agent_planner.motion.kernels.proof import ENDS, SEARCH, is_edge_free, is_free, set_stage
from agent_planner.motion.kernels.search import grow, plant
from agent_planner.motion.kernels.shorten import shorten
from agent_planner.motion.kernels.tables import WORK_PER_CHECK, open_world

MOST_GOALS = 256
# Any other status is the number of waypoints in `world.best`.
RUNNING, BAD_START, BAD_GOAL, START_BLOCKED, GOAL_BLOCKED = range(0, -5, -1)

LIMIT_NOISE = 1e-5
"""A value no farther than this outside its limits is taken to be on them."""

_WORK_PER_SLICE = 2000 * WORK_PER_CHECK
ROUGHNESS, _LEAST_ROUGHNESS = 0.005, 0.001  # metres
_PATIENCE = 600
"""Iterations before a search asks for less room, or a further search is given up."""
_LEAST_GAIN, _PASSES = 0.01, 3
_LEAST_FINAL_GAIN, _FINAL_PASSES = 0.0005, 16


@step
def _clamped(world: Row, given: Rows, q: Rows) -> bool:
    for k in range(world.dof):
        joint = world.joints[world.active[k]]
        q[k] = min(max(given[k], joint.lower), joint.upper)
        if not abs(q[k] - given[k]) <= LIMIT_NOISE:
            return False
    return True


@step
def _set_ends(world: Row, posture: Rows, start: Rows, goals: Rows, goal_count: int) -> int:
    """Keeps the goals that are free, as `world.anchors` after the start."""
    first = world.anchors
    if not _clamped(world, start, first):
        return BAD_START
    count = 1
    for g in range(goal_count):
        if _clamped(world, row(world, goals, g), row(world, first, count)):
            unwrap(world, row(world, first, count), first)
            count += 1
    if count == 1:
        return BAD_GOAL
    set_posture(world, posture, first)
    set_sampling(world, first, count)
    set_stage(world, ENDS)
    if not is_free(world, first):
        return START_BLOCKED
    world.anchor_count = 1
    for a in range(1, count):
        if is_free(world, row(world, first, a)):
            copy_rows(world, row(world, first, a), row(world, first, world.anchor_count), 1)
            world.anchor_count += 1
    return RUNNING if world.anchor_count > 1 else GOAL_BLOCKED


@step
def _go_straight(world: Row) -> bool:
    start, nearest = world.anchors, math.inf
    for a in range(1, world.anchor_count):
        goal = row(world, world.anchors, a)
        away = distance(world, start, goal)
        if away < nearest and is_edge_free(world, start, goal):
            nearest, world.best_count = away, 2
            copy_rows(world, start, world.best, 1)
            copy_rows(world, goal, row(world, world.best, 1), 1)
    return world.best_count > 0


@step
def _keep_if_best(world: Row, length: float) -> None:
    if world.best_count == 0 or length < path_length(world, world.best, world.best_count):
        copy_rows(world, world.path, world.best, world.path_count)
        world.best_count = world.path_count


@step
def _settle_for_less_room(world: Row) -> None:
    share = 0.5 if world.most_roughness > _LEAST_ROUGHNESS else 0.0
    world.clearance *= share
    world.most_roughness *= share


@step
def _search(world: Row, effort: int) -> int:
    end = world.work + _WORK_PER_SLICE
    while world.work < end and not world.cancel[0]:
        world.work += WORK_PER_CHECK // 2  # an iteration takes time even when it checks nothing
        if world.best_count == 0 and world.iteration % _PATIENCE == 0:
            if world.iteration:
                _settle_for_less_room(world)
            if _go_straight(world):
                return world.best_count
        if grow(world):
            _keep_if_best(world, shorten(world, _LEAST_GAIN, _PASSES))
        elif world.best_count == 0 or world.iteration < _PATIENCE:
            continue
        world.rounds += 1
        if world.rounds > effort:
            if effort:
                copy_rows(world, world.best, world.path, world.best_count)
                world.path_count = world.best_count
                _keep_if_best(world, shorten(world, _LEAST_FINAL_GAIN, _FINAL_PASSES))
            return world.best_count
        plant(world)
    return RUNNING


@kernel
def plan(
    address: int, posture: Array, start: Array, goals: Array, seed: int, effort: int, is_new: bool
) -> int:
    """One slice. `goals` is flat."""
    world = open_world(address)
    if is_new:
        world.work = 0
        count = len(goals) // world.dof
        status = _set_ends(world, table_of(posture), table_of(start), table_of(goals), count)
        if status != RUNNING:
            return status
        set_stage(world, SEARCH)
        world.clearance, world.best_count, world.rounds = world.wanted_clearance, 0, 0
        world.most_roughness = ROUGHNESS
        seed_with(world, seed)
        plant(world)
    return _search(world, effort)
