"""Rules that bring a hand just clear of a thing, or above it."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from agent_planner.errors import NoPath, NoPlan
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array
from agent_planner.motion.extents import bounds, extent
from agent_planner.planning.engine import Rule, let
from agent_planner.planning.skills.approach import Work
from agent_planner.planning.skills.grasps import ToolGoal, tool_rotation
from agent_planner.planning.skills.kinds import is_person, spills
from agent_planner.planning.skills.limbs import Limb, arms_for, limbs_for
from agent_planner.planning.skills.motions import Motion, motion_rule
from agent_planner.planning.skills.solids import UP, frame, nearest_point, shape_of
from agent_planner.planning.skills.targets import (
    called,
    direction,
    grain,
    located,
    middle,
    side_yaw,
)
from agent_planner.planning.skills.travel import is_mobile
from agent_planner.planning.skills.world import Where, World

CLEARANCE = 0.025
"""Between the finger tips and the thing."""
_FROM_PEOPLE = 0.15
_DOWN = np.pi / 2


def _aims(world: World, limb: Limb, target: Where) -> Iterator[tuple[Array, float]]:
    """Points for the finger tips, each with how far below level the hand points."""
    thing, shoulder = located(world, target), limb.shoulder(world)
    centre, side = middle(thing), side_yaw(world, thing, target.relation)
    if side is not None:
        outward = direction(side)
        edge = extent(shape_of(thing), thing.pose, outward[None])[1][0] - outward @ centre
        for gap, rise in ((0.07, 0.0), (0.12, 0.03), (0.12, 0.1)):
            yield from ((centre + (edge + gap) * outward + rise * UP, p) for p in (_DOWN, 0.8, 0.0))
        return
    if target.relation == "above" and target.offset:
        top = centre[2] if thing.shape is None else bounds(thing)[1, 2]
        yield from ((np.array([*centre[:2], top + target.offset[2]]), p) for p in (_DOWN, 0.8, 0.0))
        return
    if thing.shape is None:
        rises = (0.1,) if target.relation == "above" else (0.0, 0.04, 0.1) if thing.name else (0.0,)
        yield from ((centre + rise * UP, pitch) for rise in rises for pitch in (_DOWN, 0.8, 0.0))
        return
    top = bounds(thing)[1, 2]
    easy = shoulder + direction(limb.bearing(world, centre)) * 0.55 * limb.length
    closest = nearest_point(thing, shoulder)
    over = [np.array([*centre[:2], top]), nearest_point(thing, np.array([*easy[:2], top]))]
    # A table has things on it, so its middle may be taken: look round for a free patch.
    over += [nearest_point(thing, over[1] + 0.12 * direction(yaw)) for yaw in np.arange(4) * _DOWN]
    over = [p for i, p in enumerate(over) if all(np.linalg.norm(p - q) > 0.06 for q in over[:i])]
    sideways = target.relation not in ("above", "on", "in")
    for gap in (_FROM_PEOPLE,) if is_person(thing) else (CLEARANCE, 0.07, 0.14):
        if not is_person(thing):
            yield from ((np.array([*point[:2], top + gap]), _DOWN) for point in over)
        back = direction(limb.bearing(world, closest)) * -gap
        if sideways:
            yield closest + back * 0.7 + 0.7 * gap * UP, 0.8
            yield closest + back, 0.0
            yield np.array([*closest[:2], min(centre[2], closest[2])]) + back, 0.0
        if not is_person(thing):
            for point in (over[0], closest):
                yield from ((np.array([*point[:2], top + gap]), pitch) for pitch in (0.8, 0.3))


def _poses(world: World, limb: Limb, target: Where, errors: list[NoPath]) -> Iterator[World]:
    """Worlds with the hand there: first as a hand is best held, then at any angle."""
    gripper, load = limb.arm.gripper, world.load_of(limb.arm)
    exact = target.point is not None and target.relation == "to"
    tip = gripper.tip if gripper and not exact else 0.0
    tool = world.pose(limb.arm.tool)
    below = tool[2, 3] - bounds(world.thing(load.name))[0, 2] if load and not exact else 0.0
    aims = [aim for aim in _aims(world, limb, target) if limb.may_reach(world, aim[0], tip)]
    goals = []
    for point, pitch in aims:
        rotation = tool_rotation(limb.bearing(world, point), pitch)
        if load is not None:  # what it holds stays level, and is what must be clear
            goals.append((ToolGoal(frame(point + below * UP, tool[:3, :3]), point), ""))
        elif pitch == _DOWN or not limb.swinging:
            goals.append((ToolGoal(frame(point - tip * rotation[:, 2], rotation)), "z"))
        else:
            goals.append((ToolGoal(frame(point - tip * rotation[:, 2], rotation), point), ""))
    if not (target.offset or (load and spills(load))):  # these do not place the tips exactly
        loose = {tuple(point.round(4)): point for point, _ in aims}
        goals += [(ToolGoal(frame(point)), "xyz") for point in loose.values()]
    for goal, free in goals:
        try:
            yield limb.solve(world, goal, free=free)
        except NoPath as error:
            errors.append(error)


def reachable_pose(world: World, target: Where) -> Motion:
    thing = located(world, target)
    if thing.grip is not None:
        return Motion(world)
    errors: list[NoPath] = []
    for limb in limbs_for(world, arms_for(world, middle(thing))):
        for there in islice(_poses(world, limb, target, errors), 4):
            try:
                return limb.transit(world, there)
            except NoPath as error:
                errors.insert(0, error)
    raise out_of_reach(
        world, thing, errors, "I cannot reach {thing}", "je ne peux pas atteindre {thing}"
    )


def out_of_reach(
    world: World, thing: SceneObject, errors: list[NoPath], english: str, french: str, **slots: str
) -> NoPlan:
    """The refusal that names what is in the way or, if nothing is, how far the thing lies."""
    hits = [error for error in errors if error.contact and error.contact.second in world.scene]
    if hits and (errors[0].contact or len(hits) > len(errors) / 3):
        return world.hindrance(english, french, hits[0], thing=called(thing), **slots)
    limb = limbs_for(world, arms_for(world, middle(thing)))[0]
    shoulder = limb.shoulder(world)
    distance = float(np.linalg.norm(nearest_point(thing, shoulder) - shoulder))
    if distance < 0.6 * limb.length and errors and (errors[0].contact or not hits):
        return world.hindrance(english, french, errors[0], thing=called(thing), **slots)
    return world.refusal(
        english + ": it is out of reach, {distance} from my shoulder",
        french + " : c'est hors de portée, à {distance} de mon épaule",
        thing=called(thing),
        distance=distance,
        **slots,
    )


def _reaching(world: World, target: Where) -> Work:
    thing = located(world, target)
    arms = arms_for(world, middle(thing))
    shoulder = limbs_for(world, arms)[0].shoulder(world)
    points = [nearest_point(thing, shoulder)]
    points += [middle(thing)] if np.linalg.norm(middle(thing) - points[0]) > 0.2 else []

    def possible(there: World, limb: Limb, _: int) -> bool:
        return next(_poses(there, limb, target, []), None) is not None

    return Work(thing, points, grain(world, thing), arms[:1], possible)


def within_reach(world: World, target: Where) -> bool:
    """A fixed robot always tries, so that its refusal says what is wrong."""
    thing = located(world, target)
    return not is_mobile(world) or any(
        limb.may_reach(world, nearest_point(thing, limb.shoulder(world)), -0.1 * limb.length)
        for limb in limbs_for(world, arms_for(world))
    )


RULES = [
    Rule(
        "reach for",
        "target",
        label="reach from here",
        when=[within_reach],
        problems=[("glance at", "?target"), ("extend arm", "?target")],
    ),
    Rule(
        "reach for",
        "target",
        label="go there and reach",
        when=[is_mobile, let("work", _reaching)],
        problems=[("draw in", None), ("come within reach", "?work"), ("extend arm", "?target")],
    ),
    motion_rule("extend arm", "target", when=[let("motion", reachable_pose)]),
]
