"""Shortens `world.path`. A change is tried if it would gain enough, and kept if proven."""

from agent_planner.motion.jit import step
from agent_planner.motion.kernels.configurations import (
    copy_rows,
    distance,
    interpolate,
    path_length,
    row,
)
from agent_planner.motion.kernels.memory import Row, Rows
from agent_planner.motion.kernels.proof import is_edge_free
from agent_planner.motion.kernels.search import MOST_WAYPOINTS
from agent_planner.motion.kernels.tables import WORK_PER_CHECK

_LOOK_AHEAD = 24
_MOST_WORK = 20_000 * WORK_PER_CHECK  # reached only where dense meshes nearly touch


@step
def _may_take(world: Row, a: Rows, b: Rows) -> bool:
    return world.work < world.last_work and not world.cancel[0] and is_edge_free(world, a, b)


@step
def _skip_waypoints(world: Row) -> None:
    path, i = world.path, 0
    while i < world.path_count - 2:
        for j in range(min(world.path_count - 1, i + _LOOK_AHEAD), i + 1, -1):
            if _may_take(world, row(world, path, i), row(world, path, j)):
                copy_rows(world, row(world, path, j), row(world, path, i + 1), world.path_count - j)
                world.path_count -= j - i - 1
                break
        i += 1


@step
def _try_corner(world: Row, before: Rows, corner: Rows, after: Rows, q: Rows, gain: float) -> bool:
    """Move the corner to `q`, if that is shorter and free."""
    first, second = distance(world, before, q), distance(world, q, after)
    if distance(world, before, corner) + distance(world, corner, after) - first - second < gain:
        return False
    if first < second:  # the short side is the tight one, and the cheap one to refute
        before, after = after, before
    if not (_may_take(world, q, after) and _may_take(world, before, q)):
        return False
    copy_rows(world, q, corner, 1)
    return True


@step
def _pull_corner(world: Row, i: int, gain: float) -> None:
    """Towards the straight line between its neighbours, one joint at a time."""
    before, corner = row(world, world.path, i - 1), row(world, world.path, i)
    after = row(world, world.path, i + 1)
    straight, q = row(world, world.scratch, 0), row(world, world.scratch, 1)
    first, second = distance(world, before, corner), distance(world, corner, after)
    interpolate(world, before, after, first / (first + second + 1e-12), straight)
    for k in range(world.dof - 1, -1, -1):
        copy_rows(world, corner, q, 1)
        for share in (1.0, 0.5):
            q[k] = corner[k] + (straight[k] - corner[k]) * share
            if _try_corner(world, before, corner, after, q, gain):
                break


@step
def _cut_corner(world: Row, i: int, gain: float) -> bool:
    """Replace the corner by two on its sides. What is left of the sides is already proven."""
    before, corner = row(world, world.path, i - 1), row(world, world.path, i)
    after = row(world, world.path, i + 1)
    a, b = row(world, world.scratch, 0), row(world, world.scratch, 1)
    fraction = 0.5
    while world.path_count < MOST_WAYPOINTS:
        interpolate(world, corner, before, fraction, a)
        interpolate(world, corner, after, fraction, b)
        if distance(world, a, corner) + distance(world, corner, b) - distance(world, a, b) < gain:
            break
        if _may_take(world, a, b):
            for j in range(world.path_count, i + 1, -1):
                copy_rows(world, row(world, world.path, j - 1), row(world, world.path, j), 1)
            copy_rows(world, a, corner, 2)
            world.path_count += 1
            return True
        fraction /= 2
    return False


@step
def shorten(world: Row, least_gain: float, passes: int) -> float:
    """`least_gain` is a share of the length. Returns the new length."""
    world.last_work = world.work + _MOST_WORK
    _skip_waypoints(world)
    length = path_length(world, world.path, world.path_count)
    for _ in range(passes):
        gain = least_gain * length
        for i in range(1, world.path_count - 1):
            _pull_corner(world, i, gain)
        i = 1
        while i < world.path_count - 1:
            i += 2 if _cut_corner(world, i, gain) else 1
        _skip_waypoints(world)
        before, length = length, path_length(world, world.path, world.path_count)
        if before - length < gain:
            break
    return length
