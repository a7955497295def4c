"""Rules that place several objects, or pile them up."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from agent_planner.errors import NoPlan
from agent_planner.motion.extents import bounds
from agent_planner.planning.engine import Rule, each, let
from agent_planner.planning.skills.limbs import loads_of
from agent_planner.planning.skills.orders import Problem
from agent_planner.planning.skills.placing import can_be_moved
from agent_planner.planning.skills.solids import pile_under
from agent_planner.planning.skills.targets import middle
from agent_planner.planning.skills.world import Where, World


def members(world: World, things: tuple[str, ...], target: Where) -> tuple[str, ...]:
    """What the order names or, if it names nothing, what is held. All must be fit to move."""
    names = things or tuple(load.name for load in loads_of(world))
    if not names:
        raise NoPlan("I am holding nothing", french="je ne tiens rien")
    if len(names) > 1:
        names = tuple(dict.fromkeys(name for name in names if name != target.name))
        for name in names:
            can_be_moved(world, name, target)
    return names


def _next_members(world: World) -> Iterator[str]:
    """What is in the hand, then what is highest, then what is nearest."""

    def turn(name: str) -> tuple[bool, float, float]:
        it = world.thing(name)
        return (
            it.grip is None,
            -round(bounds(it)[0, 2], 2),
            float(np.hypot(*(middle(it)[:2] - world.base[:2]))),
        )

    yield from sorted(world.waiting or (), key=turn)[:4]


def _set(names: tuple[str, ...], target: Where) -> list[Problem]:
    if len(names) == 1:
        return [("place", names[0], target)]
    return [*[("place next", target)] * len(names), ("end set",)]


def _freeing_base(world: World, base: str, things: tuple[str, ...]) -> list[Problem]:
    """A pile cannot be built on what lies on one of its later members."""
    under = pile_under(world.scene, world.thing(base))
    return [("put_down", base)] if any(thing.name in things for thing in under) else []


RULES = [
    Rule(
        "place all",
        "things target",
        when=[let("names", members)],
        change=lambda world, names: replace(world, waiting=names if len(names) > 1 else None),
        problems=_set,
    ),
    Rule(
        "place next",
        "target",
        when=[each("thing", _next_members)],
        change=lambda world, thing: replace(
            world, waiting=tuple(n for n in world.waiting if n != thing)
        ),
        problems=[("place", "?thing", "?target")],
        once=True,
    ),
    Rule("end set", change=lambda world: replace(world, waiting=None)),
    Rule("free the base", "base things", problems=_freeing_base),
]
