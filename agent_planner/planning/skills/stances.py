"""Where a mobile robot stands to be by a thing, or to work on it."""

from collections.abc import Iterator

import numpy as np

from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import inverse, transformed
from agent_planner.motion.checker import Checker
from agent_planner.motion.extents import extent
from agent_planner.motion.floor_map import Footprint
from agent_planner.planning.skills.kinds import is_person
from agent_planner.planning.skills.limbs import Limb
from agent_planner.planning.skills.solids import (
    frame,
    hidden,
    nearest_point,
    shape_of,
    turn_about_vertical,
)
from agent_planner.planning.skills.targets import bearing_of, grain, middle, side_yaw
from agent_planner.planning.skills.world import World

_AROUND = np.arange(16) * np.pi / 8
_ASKEW = 0.5 * np.abs(np.sin(2 * _AROUND))
"""Standing square to the furniture is worth a few more steps."""
_YAWS = 120
"""How many ways of facing are tried at a point."""
_STEPS_BACK = np.arange(13) * 0.1
_EXTENSIONS = np.array([0.55, 0.66, 0.77, 0.88, 0.44, 1.0, 1.15, 1.3])
"""How far ahead of the shoulder the work is, in arm's lengths, the easiest first."""


def standoff(world: World, thing: SceneObject) -> float:
    """From the middle of the base to the near side of a thing that the robot stands by."""
    front = Footprint.of(world.robot, world.scene, world.q).front
    return front + (0.45 if is_person(thing) else 0.18)


def stands_by(world: World, thing: SceneObject, slack: float) -> bool:
    here = np.array([*world.base[:2], thing.position[2]])
    gap = np.linalg.norm((nearest_point(thing, here) - here)[:2])
    if thing.shape is None:
        return bool(gap < slack)
    near = gap < standoff(world, thing) + slack and not hidden(world.scene, _eye(world), thing)
    return bool(near and abs(bearing_of(world, middle(thing))) < slack)


def stances_by(world: World, thing: SceneObject, relation: str) -> Iterator[Array]:
    """Free base poses that face the thing, the handiest first."""
    centre, side = middle(thing), side_yaw(world, thing, relation)
    if side is None:
        toward = np.arctan2(*(np.array(world.base[:2]) - centre[:2])[::-1])
        yaws = np.append(grain(world, thing) + _AROUND, toward)
        costs = np.append(_ASKEW, 0.5 if thing.movable or not _looks_round(thing) else -0.5)
    else:
        yaws, costs = side + np.array([0, -0.3, 0.3]), np.array([0.0, 3.0, 3.0])
    outward = np.column_stack([np.cos(yaws), np.sin(yaws), np.zeros(len(yaws))])
    edges = extent(shape_of(thing), thing.pose, outward)[1] - outward @ centre
    distances = (edges + standoff(world, thing))[:, None] + _STEPS_BACK
    places = centre[:2] + distances[..., None] * outward[:, None, :2]
    stances = _free(world, places, yaws + np.pi, costs[:, None] + 4 * _STEPS_BACK, 1.0, 0.1, 1)
    height = _eye(world)[2]
    return (s for s in stances if not hidden(world.scene, np.array([*s[:2], height]), thing))


def yaws_at(world: World, x: float, y: float) -> list[float]:
    """Yaws at which the body fits at a point: the eighths of a turn from the way there, and the
    middle of each range that fits, which may be too narrow to hold any of those."""
    way = np.arctan2(y - world.base[1], x - world.base[0])
    qs = np.tile(world.q, (_YAWS, 1))
    qs[:, :2], qs[:, 2] = (x, y), way + np.arange(_YAWS) * 2 * np.pi / _YAWS
    fits = Checker.of(world.robot).free(world.scene, qs)
    steps = [eighth * _YAWS // 8 for eighth in (1, -1, 2, -2, 3, -3, 4, 0)]
    misfits = np.flatnonzero(~fits)
    steps += ((misfits + np.append(misfits[1:], misfits[:1] + _YAWS)) // 2).tolist()
    return [float(qs[i, 2]) for i in dict.fromkeys(step % _YAWS for step in steps) if fits[i]]


def stances_for(world: World, limbs: list[Limb], point: Array, square: float) -> Iterator[Array]:
    """Free base poses with the point ahead of the shoulder, the handiest first.

    `limbs` are one arm, alone and with the torso; `square` is the yaw of the furniture.
    """
    x, y, yaw = world.base
    base = inverse(frame(np.array([x, y, 0]), turn_about_vertical(yaw)))
    shoulder, waist = (transformed(base, limb.shoulder(world)) for limb in (limbs[0], limbs[-1]))
    ahead = shoulder[0] + limbs[0].length * _EXTENSIONS
    local = np.column_stack(
        [ahead, np.full(len(ahead), shoulder[1]), np.full(len(ahead), point[2])]
    )
    possible = np.linalg.norm(local - waist, axis=1) < limbs[-1].length
    strain = np.maximum(np.linalg.norm(local - shoulder, axis=1) / limbs[0].length - 0.75, 0)
    effort = np.where(possible, 0.1 * np.arange(len(ahead)) + 4 * strain, np.inf)
    each = 2
    if limbs[0].swinging:  # its distance decides how it can hold its hand, so try several first
        effort, each = effort / 100, 5
    yaws = square + _AROUND
    cos, sin = np.cos(yaws)[:, None], np.sin(yaws)[:, None]
    offsets = np.stack([cos * ahead - sin * shoulder[1], sin * ahead + cos * shoulder[1]], axis=-1)
    return _free(world, point[:2] - offsets, yaws, _ASKEW[:, None] / 2 + effort, 0.25, 0.03, each)


def _free(
    world: World, places: Array, yaws: Array, costs: Array, toil: float, room: float, each: int
) -> Iterator[Array]:
    """Of (yaws, n, 2) places, the free ones with `room` ahead, at most `each` for one yaw."""
    costs = costs + toil * np.linalg.norm(places - world.base[:2], axis=2)
    checker, given = Checker.of(world.robot), np.zeros(len(yaws), int)
    for row, column in zip(
        *np.unravel_index(costs.argsort(axis=None, kind="stable"), costs.shape), strict=True
    ):
        if given[row] < each and np.isfinite(costs[row, column]):
            world.search.cancel.check()
            qs = np.tile(world.q, (2, 1))
            qs[:, :3] = (*places[row, column], yaws[row])
            qs[0, :2] += room * np.array([np.cos(yaws[row]), np.sin(yaws[row])])
            if not any(checker.contact(world.scene, q) for q in qs):
                given[row] += 1
                yield qs[1, :3]


def _looks_round(thing: SceneObject) -> bool:
    return thing.shape is None or hasattr(thing.shape, "radius")


def _eye(world: World) -> Array:
    head = world.robot.head
    return np.array([*world.base[:2], max(world.pose(head.eye)[2, 3] if head else 0, 1.2)])
