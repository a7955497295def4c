"""The rule that brings a mobile robot to a stance from which a hand can do some work."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from agent_planner.errors import NoPath
from agent_planner.model.robot import BASE_JOINTS, Arm
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array
from agent_planner.planning.engine import Rule, each
from agent_planner.planning.skills.journeys import Journeys
from agent_planner.planning.skills.limbs import Limb, limbs_of
from agent_planner.planning.skills.motions import Motion
from agent_planner.planning.skills.stances import stances_for
from agent_planner.planning.skills.targets import called
from agent_planner.planning.skills.travel import legs_of
from agent_planner.planning.skills.world import World

_MOST_ROUTES, _MOST_STANCES, _MOST_ARRIVALS = 12, 14, 4


@dataclass(frozen=True, eq=False)
class Work:
    """Something to do with a hand, at any of some points."""

    thing: SceneObject
    """What to look at on the way, and to name in a refusal."""
    points: list[Array]
    square: float
    """The yaw of the furniture there."""
    arms: list[Arm]
    possible: Callable[[World, Limb, int], bool]
    """A quick test of whether a limb could do it at the point of that index."""

    def __str__(self) -> str:
        return self.thing.name or "point"


def _workplaces(world: World, work: Work) -> Iterator[Array]:
    """Stances from which the work seems possible, taking its points in turn."""
    sources = [
        (index, limbs, islice(stances_for(world, limbs, point, work.square), _MOST_STANCES))
        for index, point in enumerate(work.points)
        for limbs in (limbs_of(world, arm) for arm in work.arms)
    ]
    while sources:
        index, limbs, stances = source = sources.pop(0)
        for stance in islice(stances, 1):
            sources.append(source)
            there = world.with_joints(BASE_JOINTS, stance)
            if any(work.possible(there, limb, index) for limb in limbs):
                yield stance


def route_within_reach(world: World, work: Work) -> Iterator[list[Motion]]:
    around = [point[:2] + corner for point in work.points for corner in (-1.0, 1.0)]
    journeys = Journeys(world, np.array(around), work.thing)
    errors, arrivals = [], 0
    for stance in islice(_workplaces(world, work), _MOST_ROUTES):
        try:
            legs = journeys.to(*stance.tolist())
        except NoPath as error:
            errors.append(error)
            continue
        yield legs
        arrivals += 1
        if arrivals == _MOST_ARRIVALS:
            return
    english, french = (
        "I cannot get within reach of {thing}",
        "je ne peux pas me mettre à portée de {thing}",
    )
    if errors:
        raise world.hindrance(english, french, errors[0], thing=called(work.thing))
    raise world.refusal(english, french, thing=called(work.thing))


RULES = [
    Rule("come within reach", "work", when=[each("legs", route_within_reach)], problems=legs_of),
]
