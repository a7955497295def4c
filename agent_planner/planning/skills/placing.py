"""Rules that bring an object somewhere: one, a set, or a pile."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from agent_planner.chains.holding import released
from agent_planner.errors import NoPath, NoPlan
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array
from agent_planner.motion.extents import bounds
from agent_planner.motion.routes import wrapped
from agent_planner.planning.engine import Rule, each, let
from agent_planner.planning.skills.destinations import is_anywhere, is_there, regions_for
from agent_planner.planning.skills.hand_shape import HandShape
from agent_planner.planning.skills.handling import ROOMS, at_rest_on, opening, setting_down
from agent_planner.planning.skills.limbs import Limb, limbs_for, limbs_of
from agent_planner.planning.skills.motions import Motion, motion_rule
from agent_planner.planning.skills.orders import Problem
from agent_planner.planning.skills.picking import able_hands, can_be_picked
from agent_planner.planning.skills.solids import (
    UP,
    is_person,
    levelled,
    loads_on,
    nearest_point,
)
from agent_planner.planning.skills.spots import Region, Spot, free_spots, half_sizes, settled
from agent_planner.planning.skills.targets import called, located, middle
from agent_planner.planning.skills.travel import Work, is_mobile
from agent_planner.planning.skills.wording import Slot, destination
from agent_planner.planning.skills.world import Where, World

_MOST_SPOTS = 8
"""In one region, for one grasp."""
_HANDOVER = 0.35
"""An object this near a person can be let go to them."""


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
        if placed := settled(world.scene, thing, spot, turn):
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
                "je ne peux pas poser {thing} {where} : une hauteur de {height} est hors de ma portée",
                thing=thing,
                where=_where(world, target),
                height=float(spot.position[2]),
            )
        return world.refusal(
            "I cannot put {thing} {where}: that is out of reach, {distance} from my shoulder",
            "je ne peux pas poser {thing} {where} : c'est hors de portée, à {distance} de mon épaule",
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


def set_down(world: World, thing: str, target: Where) -> Motion:
    it, errors = levelled(world.thing(thing)), []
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


def _placings(world: World, thing: str, target: Where) -> Iterator[Work]:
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
    points = [spot.position + (0, 0, above) for spot in spots]
    support = spots[0].surface.support
    sight = located(world, target) if target.name and target.relation != "off" else support
    x, y, z = spots[0].position.tolist()
    sight = sight if sight and sight.shape else SceneObject("", (x, y, z))
    return Work(sight, points, spots[0].surface.yaw, [world.holder(thing)], possible)


def _carrying_height(world: World, work: Work) -> float:
    """The top of what the load must clear as the robot arrives."""
    spot = work.points[0]
    return float(min(max(bounds(work.thing)[1, 2], spot[2] - 0.1), spot[2] + 0.2))


def _is_at_hand(world: World, thing: str, target: Where) -> bool:
    place = None if is_anywhere(target) or target.relation == "off" else located(world, target)
    if not world.robot.mobile or place is None:
        return True
    limb = limbs_of(world, world.holder(thing))[-1]
    return limb.may_reach(
        world, nearest_point(place, limb.shoulder(world)), 0.2 if place.shape else 1.5
    )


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
        return [("get_hold_of", thing), ("offer", thing, target)]
    return [
        ("make_space", thing, target),
        ("check_space", thing, target),
        ("get_hold_of", thing),
        ("deliver", thing, target),
    ]


def _making_space(world: World, thing: str, target: Where) -> list[Problem]:
    """The target must be out of the hand and off the object, with its top clear if that is small."""
    it, problems = world.thing(thing), list[Problem]()
    place = located(world, target) if target.name else None
    if place and place.grip:
        problems.append(("put_down", place.name))
    if not it.grip and loads_on(world.scene, it):
        problems.append(("uncover", thing))
    is_small = (
        place
        and place.movable
        and place.shape
        and half_sizes(place).max() < 2 * half_sizes(it).max()
    )
    if place and is_small and target.relation in ("on", "to", "above") and world.waiting is None:
        problems.append(("uncover", place.name))
    return problems


def _is_possible(world: World, thing: str, target: Where) -> bool:
    is_change = target.offset is not None
    return (
        not is_change and target.name != thing and is_there(world, world.thing(thing), target)
    ) or can_be_picked(world, thing)


def _loads(world: World) -> list[SceneObject]:
    side = world.order.side
    arms = [arm for arm in world.robot.arms if side not in ("left", "right") or arm.side == side]
    return [world.thing(load.name) for arm in arms if (load := world.load_of(arm))]


def members(world: World, things: tuple[str, ...], target: Where) -> tuple[str, ...]:
    """What the order names or, if it names nothing, what is held. All must be fit to move."""
    names = things or tuple(load.name for load in _loads(world))
    if not names:
        raise NoPlan("I am holding nothing", french="je ne tiens rien")
    if len(names) > 1:
        names = tuple(dict.fromkeys(name for name in names if name != target.name))
        for name in names:
            _is_possible(world, name, target)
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
    return [*[("place_next", target)] * len(names), ("end_set",)]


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
        ("place", above.name, Where(below.name, relation="on"))
        for below, above in zip(things, things[1:], strict=False)
    ]
    return [("place", things[0].name, target), *piling]


def _handed_over(world: World, thing: str) -> Motion | None:
    it, arm = world.thing(thing), world.holder(thing)
    people = [person for person in world.scene if is_person(person)]
    if not any(
        np.linalg.norm(nearest_point(p, middle(it)) - middle(it)) < _HANDOVER for p in people
    ):
        return None
    after = replace(world, scene=released(world.robot, world.scene, world.q, thing))
    return Motion(world).ending_with(("release", thing), after) + opening(
        after, arm, after.thing(thing), ROOMS[0]
    )


RULES = [
    Rule(
        "place_all",
        "things target",
        when=[let("names", members)],
        change=lambda world, names: replace(world, waiting=names if len(names) > 1 else None),
        problems=_set,
    ),
    Rule(
        "place_next",
        "target",
        when=[each("thing", _next_members)],
        change=lambda world, thing: replace(
            world, waiting=tuple(n for n in world.waiting if n != thing)
        ),
        problems=[("place", "?thing", "?target")],
        once=True,
    ),
    Rule("end_set", change=lambda world: replace(world, waiting=None)),
    Rule("stack_all", "things target", when=[let("names", members)], problems=_pile),
    Rule("bring", "thing target", when=[_is_possible], problems=_bringing),
    Rule("make_space", "thing target", problems=_making_space),
    Rule("check_space", "thing target", when=[has_a_spot]),
    Rule(
        "deliver",
        "thing target",
        label="from here",
        when=[_is_at_hand],
        problems=lambda thing, target: [
            *[("glance", target)] * bool(target.name),
            ("set_down", thing, target),
        ],
    ),
    Rule(
        "deliver",
        "thing target",
        label="carry it there",
        when=[is_mobile, each("work", _placings), let("height", _carrying_height)],
        problems=[
            ("draw_in", "?height"),
            ("come_within_reach", "?work"),
            ("set_down", "?thing", "?target"),
        ],
    ),
    motion_rule("set_down", "thing target", when=[let("motion", set_down)]),
    Rule("let_go", problems=lambda world: [("let_go_of", load.name) for load in _loads(world)]),
    motion_rule("let_go_of", "thing", label="hand it over", when=[let("motion", _handed_over)]),
    Rule("let_go_of", "thing", label="put it down", problems=[("put_down", "?thing")]),
]
