"""Rules that bring an object somewhere."""

import numpy as np

from agent_planner.motion.extents import bounds
from agent_planner.planning.engine import Rule, each, let
from agent_planner.planning.skills.destinations import is_anywhere, is_there
from agent_planner.planning.skills.kinds import is_person
from agent_planner.planning.skills.lowering import (
    carrying_height,
    free_way_down,
    has_a_spot,
    is_at_hand,
    placings,
)
from agent_planner.planning.skills.motions import motion_rule
from agent_planner.planning.skills.orders import Problem
from agent_planner.planning.skills.picking import can_be_picked
from agent_planner.planning.skills.solids import loads_on
from agent_planner.planning.skills.spots import half_sizes
from agent_planner.planning.skills.targets import located, middle
from agent_planner.planning.skills.travel import is_mobile
from agent_planner.planning.skills.world import Where, World


def _is_offer(world: World, target: Where) -> bool:
    if is_anywhere(target) or target.relation != "to" or world.waiting is not None:
        return False
    return target.speaker or is_person(located(world, target))


def _bringing(world: World, thing: str, target: Where) -> list[Problem]:
    it = world.thing(thing)
    if target.offset is not None and is_anywhere(target):
        target = Where.at(
            np.append(middle(it)[:2], bounds(it)[0, 2]) + world.from_heading(target.offset)
        )
    if target.name == thing:
        raise world.refusal(
            "I cannot place {thing} by itself",
            "je ne peux pas placer {thing} par rapport à soi-même",
            thing=thing,
        )
    if is_there(world, it, target):
        return []
    if _is_offer(world, target):
        return [("get hold of", thing), ("offer to", thing, target)]
    return [
        ("make space", thing, target),
        ("check space", thing, target),
        ("get hold of", thing),
        ("carry to", thing, target),
    ]


def _making_space(world: World, thing: str, target: Where) -> list[Problem]:
    """The target must be out of the hand and off the object, and clear on top if it is small."""
    it, problems = world.thing(thing), list[Problem]()
    place = located(world, target) if target.name else None
    if place and place.grip:
        problems.append(("put_down", place.name))
    if not it.grip and loads_on(world.scene, it):
        problems.append(("clear the top of", thing))
    is_small = (
        place
        and place.movable
        and place.shape
        and half_sizes(place).max() < 2 * half_sizes(it).max()
    )
    if place and is_small and target.relation in ("on", "to", "above") and world.waiting is None:
        problems.append(("clear the top of", place.name))
    return problems


def can_be_moved(world: World, thing: str, target: Where) -> bool:
    is_change = target.offset is not None
    return (
        not is_change and target.name != thing and is_there(world, world.thing(thing), target)
    ) or can_be_picked(world, thing)


RULES = [
    Rule("bring to", "thing target", when=[can_be_moved], problems=_bringing),
    Rule("make space", "thing target", problems=_making_space),
    Rule("check space", "thing target", when=[has_a_spot]),
    Rule(
        "carry to",
        "thing target",
        label="from here",
        when=[is_at_hand],
        problems=lambda thing, target: [
            *[("glance at", target)] * bool(target.name),
            ("set down", thing, target),
        ],
    ),
    Rule(
        "carry to",
        "thing target",
        label="carry it there",
        when=[is_mobile, each("work", placings), let("height", carrying_height)],
        problems=[
            ("draw in", "?height"),
            ("come within reach", "?work"),
            ("set down", "?thing", "?target"),
        ],
    ),
    motion_rule("set down", "thing target", when=[let("motion", free_way_down)]),
]
