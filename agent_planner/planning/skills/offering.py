"""Rules that hold an object out to a person. The hand keeps its grip until it is told to open."""

import numpy as np

from agent_planner.errors import NoPath
from agent_planner.motion.extents import bounds
from agent_planner.planning.engine import Rule, let
from agent_planner.planning.skills.grasps import ToolGoal
from agent_planner.planning.skills.limbs import limbs_of
from agent_planner.planning.skills.motions import Motion, motion_rule
from agent_planner.planning.skills.solids import frame, nearest_point
from agent_planner.planning.skills.targets import called, direction, located
from agent_planner.planning.skills.travel import is_mobile
from agent_planner.planning.skills.world import Where, World

_DISTANCE = 0.15
"""Between the object and the person."""
_HANDY_HEIGHT = 1.0
_PERSONS_REACH = 0.8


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
    return [("go_to", Where(person.name, relation="next_to", point=person.point))] * is_mobile(
        world
    )


RULES = [
    Rule(
        "offer",
        "thing person",
        problems=lambda world, thing, person: [
            *_meeting(world, person),
            ("glance", person),
            ("hold_out", thing, person),
        ],
    ),
    motion_rule("hold_out", "thing person", when=[let("motion", held_out)]),
]
