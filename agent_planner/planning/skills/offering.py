"""Rules that hold an object out to a person. The hand keeps its grip until it is told to open."""

from dataclasses import replace

import numpy as np

from agent_planner.chains.holding import released
from agent_planner.errors import NoPath
from agent_planner.motion.extents import bounds
from agent_planner.planning.engine import Rule, let
from agent_planner.planning.skills.grasps import ToolGoal
from agent_planner.planning.skills.handling import ROOMS, opening
from agent_planner.planning.skills.kinds import is_person
from agent_planner.planning.skills.limbs import limbs_of, loads_of
from agent_planner.planning.skills.motions import Motion, motion_rule
from agent_planner.planning.skills.solids import frame, nearest_point
from agent_planner.planning.skills.targets import called, direction, located, middle
from agent_planner.planning.skills.travel import is_mobile
from agent_planner.planning.skills.world import Where, World

_DISTANCE = 0.15
"""Between the object and the person."""
_HANDY_HEIGHT = 1.0
_PERSONS_REACH = 0.8
_HANDOVER = 0.35
"""An object this near a person can be let go to them."""


def held_out(world: World, thing: str, person: Where) -> Motion:
    limb, them = limbs_of(world, world.holder(thing))[0], located(world, person)
    shoulder, tool = limb.shoulder(world), world.pose(limb.arm.tool)
    nearest = nearest_point(them, shoulder)
    away = float(np.linalg.norm((nearest - shoulder)[:2]))
    room = away - _DISTANCE - np.ptp(bounds(world.thing(thing)), axis=0)[:2].max() / 2
    handy = _HANDY_HEIGHT if world.robot.mobile else shoulder[2] + 0.1 * limb.length
    height = np.clip(handy, shoulder[2] - 0.35 * limb.length, shoulder[2] + 0.35 * limb.length)
    errors = []
    for extension in dict.fromkeys(
        min(room, share * limb.length) for share in (0.7, 0.6, 0.5, 0.4)
    ):
        if away - extension > _PERSONS_REACH:
            break
        for z in (height, tool[2, 3]):
            point = shoulder + extension * direction(limb.bearing(world, nearest))
            point[2] = z
            try:
                return limb.transit(
                    world, limb.solve(world, ToolGoal(frame(point, tool[:3, :3]), point))
                )
            except NoPath as error:
                errors.append(error)
    english, french = (
        "I cannot hold {thing} out to {person}",
        "je ne peux pas tendre {thing} à {person}",
    )
    if errors:
        raise world.hindrance(english, french, errors[0], thing=thing, person=called(them))
    raise world.refusal(
        english + ", who is {distance} away",
        french + ", qui est à {distance}",
        thing=thing,
        person=called(them),
        distance=away,
    )


def _meeting(world: World, person: Where) -> list[tuple[object, ...]]:
    """A speaker who is only a point is met from in front of it, not on it."""
    return [("go to", Where(person.name, relation="next_to", point=person.point))] * is_mobile(
        world
    )


def _handed_over(world: World, thing: str) -> Motion | None:
    it, arm = world.thing(thing), world.holder(thing)
    people = [person for person in world.scene if is_person(person)]
    if not any(
        np.linalg.norm(nearest_point(p, middle(it)) - middle(it)) < _HANDOVER for p in people
    ):
        return None
    after = replace(world, scene=released(world.robot, world.scene, world.q, thing))
    release = Motion(world).ending_with(("release", thing), after)
    return release + opening(after, arm, after.thing(thing), ROOMS[0])


RULES = [
    Rule("let go", problems=lambda world: [("let go of", load.name) for load in loads_of(world)]),
    motion_rule("let go of", "thing", label="hand it over", when=[let("motion", _handed_over)]),
    Rule("let go of", "thing", label="put it down", problems=[("put_down", "?thing")]),
    Rule(
        "offer to",
        "thing person",
        problems=lambda world, thing, person: [
            *_meeting(world, person),
            ("glance at", person),
            ("hold out", thing, person),
        ],
    ),
    motion_rule("hold out", "thing person", when=[let("motion", held_out)]),
]
