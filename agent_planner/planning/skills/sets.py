"""Rules that place several objects, or pile them up."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from agent_planner.errors import NoPlan
from agent_planner.motion.extents import bounds
from agent_planner.planning.engine import Rule, each, let
from agent_planner.planning.skills.limbs import loads_of
from agent_planner.planning.skills.orders import Problem
from agent_planner.planning.skills.placing import can_be_moved
from agent_planner.planning.skills.spots import half_sizes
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


def _pile(world: World, names: tuple[str, ...], target: Where) -> list[Problem]:
    """The widest at the bottom. A pile that is begun keeps its order."""
    things = sorted(
        map(world.thing, names),
        key=lambda t: (
            -round(half_sizes(t).prod(), 5),
            bool(t.grip),
            round(t.position[2], 3),
            t.name,
        ),
    )
    piling = [
        ("place", above.name, Where(below.name, relation="on")) for below, above in pairwise(things)
    ]
    return [("place", things[0].name, target), *piling]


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
    Rule("stack all", "things target", when=[let("names", members)], problems=_pile),
]
