"""Chooses the spot, the stance and the turn with which a held object is set down."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from agent_planner.errors import NoPath, NoPlan
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array
from agent_planner.motion.extents import bounds
from agent_planner.motion.routes import wrapped
from agent_planner.planning.skills.approach import Work
from agent_planner.planning.skills.destinations import is_anywhere, regions_for
from agent_planner.planning.skills.hand_shape import HandShape
from agent_planner.planning.skills.handling import at_rest_on, setting_down
from agent_planner.planning.skills.limbs import Limb, limbs_for, limbs_of
from agent_planner.planning.skills.motions import Motion
from agent_planner.planning.skills.picking import able_hands
from agent_planner.planning.skills.solids import (
    UP,
    levelled,
    nearest_point,
)
from agent_planner.planning.skills.spots import Region, Spot, free_spots, settled
from agent_planner.planning.skills.targets import called, located, middle
from agent_planner.planning.skills.wording import Slot, destination
from agent_planner.planning.skills.world import Where, World

_MOST_SPOTS = 8
"""In one region, for one grasp."""


def _spots(
    world: World, thing: SceneObject, region: Region, limbs: list[Limb], here: bool = True
) -> Iterator[Spot]:
    """Those that one of the limbs may reach: from here, or from wherever the robot may stand."""
    height = float(np.ptp(bounds(thing)[:, 2]))

    def effort(points: Array) -> Array:
        if not limbs:
            return np.zeros(len(points))
        if here:
            return np.min(
                [limb.strain(world, points + height / 2 * UP, height / 2) for limb in limbs], axis=0
            )
        steps = 0.1 * np.linalg.norm(points[:, :2] - world.base[:2], axis=1)
        low, high = limbs[-1].heights(world.robot)
        return np.where((points[:, 2] + height < low) | (points[:, 2] > high), np.inf, steps)

    world.search.cancel.check()
    hand = None
    if here and limbs and region.surfaces and world.scene[thing.name].grip:
        natural = _natural_turn(world, limbs[0], thing, region.anchor)
        hand = HandShape(world, limbs[0].arm, thing, natural, _turns_freely(world, limbs[0]))
    spots = free_spots(world.scene, thing, region, effort, hand, apart=0.0 if here else 0.1)
    return islice(spots, _MOST_SPOTS)


def _all_spots(
    world: World, thing: SceneObject, target: Where, limbs: list[Limb], here: bool = True
) -> Iterator[Spot]:
    for region in regions_for(world, thing, target):
        yield from _spots(world, thing, region, limbs, here)


def _natural_turn(world: World, limb: Limb, thing: SceneObject, point: Array) -> float:
    """How a load turns as the arm swings it to a point."""
    return wrapped(limb.bearing(world, point) - limb.bearing(world, middle(thing)))


def _turns_freely(world: World, limb: Limb) -> bool:
    """Five joints can spin a hand that points down, and only then."""
    return not limb.swinging or (
        len(limb.arm.joints) == 5 and world.pose(limb.arm.tool)[2, 2] < -0.999
    )


def _placements(
    world: World, limb: Limb, thing: SceneObject, spot: Spot
) -> Iterator[tuple[SceneObject, Array | None]]:
    """The object at rest on the spot, and the point that it may swing about: the easiest first."""
    natural = _natural_turn(world, limb, thing, spot.position)
    turns = [(natural if spot.turn is None else spot.turn, True)]
    if spot.turn is not None and _turns_freely(world, limb):
        turns = [
            (spot.turn, False),
            (spot.turn + np.pi, False),
            *turns,
            (spot.turn + np.pi / 2, False),
        ]
    for turn, swings in turns:
        if placed := settled(thing, spot, turn):
            yield placed, spot.position if swings else None


def _where(world: World, target: Where) -> Slot:
    if is_anywhere(target):
        return "anywhere", "quelque part"
    place = located(world, target)
    return world.phrase(*destination(target.relation, place), place=called(place))


def _no_room(world: World, thing: str, target: Where, limbs: list[Limb]) -> NoPlan:
    level = levelled(world.thing(thing))
    if spot := next(_all_spots(world, level, target, []), None):
        if world.robot.mobile:
            return world.refusal(
                "I cannot put {thing} {where}: a height of {height} is out of my reach",
                "je ne peux pas poser {thing} {where} : une hauteur de {height} est hors de portée",
                thing=thing,
                where=_where(world, target),
                height=float(spot.position[2]),
            )
        return world.refusal(
            "I cannot put {thing} {where}: that is out of reach, {distance} from my shoulder",
            "je ne peux pas poser {thing} {where} : hors de portée, à {distance} de mon épaule",
            thing=thing,
            where=_where(world, target),
            distance=float(np.linalg.norm(spot.position - limbs[0].shoulder(world))),
        )
    return world.refusal(
        "there is no free, level spot to put {thing} {where}",
        "il n'y a pas de place libre et plane pour poser {thing} {where}",
        thing=thing,
        where=_where(world, target),
    )


def has_a_spot(world: World, thing: str, target: Where) -> bool:
    """Asked before picking, so that a hopeless order fails at once."""
    it = world.thing(thing)
    arms = [world.holder(thing)] if it.grip else able_hands(world, it)
    limbs = limbs_for(world, arms)
    if next(_all_spots(world, levelled(it), target, limbs, not world.robot.mobile), None) is None:
        raise _no_room(world, thing, target, limbs)
    return True


def free_way_down(world: World, thing: str, target: Where) -> Motion:
    it, errors = levelled(world.thing(thing)), list[NoPath]()
    limbs = limbs_of(world, world.holder(thing))
    for limb in limbs:
        for spot in _all_spots(world, it, target, [limb]):
            for placed, pivot in _placements(world, limb, it, spot):
                try:
                    return setting_down(world, limb, placed, pivot)
                except NoPath as error:
                    errors.append(error)
    if not errors and not world.robot.mobile:
        raise _no_room(world, thing, target, limbs)
    english, french = "I cannot put {thing} {where}", "je ne peux pas poser {thing} {where}"
    if hit := next((error for error in errors if error.contact), None):
        raise world.hindrance(english, french, hit, thing=thing, where=_where(world, target))
    raise world.refusal(
        english + ": my arm cannot bring it there level",
        french + " : mon bras ne peut pas l'y amener à plat",
        thing=thing,
        where=_where(world, target),
    )


def placings(world: World, thing: str, target: Where) -> Iterator[Work]:
    it, limbs = levelled(world.thing(thing)), limbs_of(world, world.holder(thing))
    for region in regions_for(world, it, target):
        if spots := list(islice(_spots(world, it, region, limbs, here=False), 4)):
            yield _placing(world, it, target, spots)


def _placing(world: World, it: SceneObject, target: Where, spots: list[Spot]) -> Work:
    thing = it.name

    def possible(there: World, limb: Limb, index: int) -> bool:
        for placed, pivot in _placements(there, limb, levelled(there.thing(thing)), spots[index]):
            with suppress(NoPath):
                return bool(at_rest_on(there, limb, placed, pivot))
        return False

    above = world.pose(world.holder(thing).tool)[2, 3] - bounds(it)[0, 2]
    points = [spot.position + above * UP for spot in spots]
    support = spots[0].surface.support
    sight = located(world, target) if target.name and target.relation != "off" else support
    x, y, z = spots[0].position.tolist()
    sight = sight if sight and sight.shape else SceneObject("", (x, y, z))
    return Work(sight, points, spots[0].surface.yaw, [world.holder(thing)], possible)


def carrying_height(work: Work) -> float:
    """The top of what the load must clear as the robot arrives."""
    spot = work.points[0]
    return float(min(max(bounds(work.thing)[1, 2], spot[2] - 0.1), spot[2] + 0.2))


def is_at_hand(world: World, thing: str, target: Where) -> bool:
    place = None if is_anywhere(target) or target.relation == "off" else located(world, target)
    if not world.robot.mobile or place is None:
        return True
    limb = limbs_of(world, world.holder(thing))[-1]
    return limb.may_reach(
        world, nearest_point(place, limb.shoulder(world)), 0.2 if place.shape else 1.5
    )
