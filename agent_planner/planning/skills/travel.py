"""Rules that move the base: go, face, find and follow."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from agent_planner.errors import NoPath, NoPlan
from agent_planner.motion.floor_map import FLOOR_THICKNESS
from agent_planner.motion.routes import wrapped
from agent_planner.planning.engine import Rule, each, let
from agent_planner.planning.skills.carrying import drawn_in
from agent_planner.planning.skills.journeys import Journeys
from agent_planner.planning.skills.limbs import arms_for, limbs_for
from agent_planner.planning.skills.motions import Motion, motion_rule
from agent_planner.planning.skills.stances import stances_by, stands_by, yaws_at
from agent_planner.planning.skills.targets import bearing_of, called, located, middle
from agent_planner.planning.skills.world import Where, World

LONGEST_STEP = 200.0
"""In metres."""
LONGEST_TURN = 40 * np.pi + 1e-6
_MOST_ROUTES = 8


def is_mobile(world: World) -> bool:
    return world.robot.mobile


def can_travel(world: World) -> bool:
    if not world.robot.mobile:
        raise NoPlan(
            'my base is fixed, so I cannot go anywhere; I can "reach for" or "look at" things',
            french="ma base est fixe, je ne peux aller nulle part ; je peux "
            "« tendre la main vers » ou « regarder » un objet",
        )
    return True


def is_offset(target: Where) -> bool:
    return target.offset is not None and not target.name


def legs_of(legs: list[Motion]) -> list[tuple[str, Motion]]:
    return [("travel a leg", leg) for leg in legs]


def _in_the_air(world: World, target: Where) -> bool:
    """To an arm that cannot travel, "go to 0.3 0.2 0.1" or to a place near by is about its hand."""
    if world.robot.mobile or not world.robot.arms or target.heading is not None:
        return False
    if target.name is None:
        return target.point is not None and target.point[2] != 0
    place = world.thing(target.name)
    limbs = limbs_for(world, arms_for(world))
    return place.shape is None and any(limb.may_reach(world, middle(place)) for limb in limbs)


def _end_of_step(world: World, target: Where) -> Iterator[Where]:
    assert target.offset is not None
    if target.offset[2] or not np.hypot(*target.offset[:2]) <= LONGEST_STEP:
        raise world.refusal(
            "I travel on the level, and at most {most} at a time",
            "je me déplace à plat, et d'au plus {most} à la fois",
            most=LONGEST_STEP,
        )
    x, y, yaw = world.base
    for share in target.shares:
        yield Where.at(share * world.from_heading(target.offset) + np.array([x, y, 0]), yaw)


def _already_there(world: World, target: Where, slack: float = 0.03) -> bool:
    if target.heading is not None or target.offset or target.relation not in ("to", "next_to"):
        return False
    thing = located(world, target)
    return thing.grip is not None or stands_by(world, thing, slack if thing.shape is None else 0.15)


def _keeping_up(world: World, target: Where) -> bool:
    return not world.robot.mobile or stands_by(world, located(world, target), 0.35)


def free_route(world: World, target: Where) -> list[Motion]:
    thing = located(world, target)
    x, y, z = thing.position
    if not np.hypot(x - world.base[0], y - world.base[1]) <= LONGEST_STEP + 1:
        raise world.refusal(
            "{thing} is more than {most} away",
            "{thing} est à plus de {most}",
            thing=called(thing),
            most=LONGEST_STEP,
        )
    onto = thing.shape is None and target.relation in ("to", "in", "on")
    onto = onto and (bool(thing.name) or z <= FLOOR_THICKNESS or target.heading is not None)
    goals: list[tuple[float, float, float | None]] = [(x, y, target.heading)] if onto else []
    if onto and target.heading is None:  # there may be no room to arrive head on
        goals += [(x, y, yaw) for yaw in yaws_at(world, x, y)]
    if thing.name or not onto:  # a point that was spelled out is meant exactly
        goals += map(tuple, islice(stances_by(world, thing, target.relation), _MOST_ROUTES))
    if not goals:
        raise world.refusal(
            "there is no room to stand by {thing}",
            "il n'y a pas la place de se tenir près de {thing}",
            thing=called(thing),
        )
    journeys = Journeys(world, np.array([goal[:2] for goal in goals]), None if onto else thing)
    errors = []
    for goal in goals:
        try:
            return journeys.to(*goal)
        except NoPath as error:
            errors.append(error)
    raise world.hindrance(
        "I found no way to {thing}",
        "je n'ai trouvé aucun chemin vers {thing}",
        errors[0],
        thing=called(thing),
    )


def _facing(world: World, target: Where) -> float:
    """The yaw at which the base faces the target."""
    yaw = world.base[2]
    if target.angle is not None:
        if not abs(target.angle) <= LONGEST_TURN:
            raise NoPlan(
                "I make at most 20 turns at a time", french="je fais au plus 20 tours à la fois"
            )
        return yaw + target.angle
    if target.offset is not None:
        return yaw + float(np.arctan2(target.offset[1], target.offset[0]))
    if target.heading is not None and target.point is None:
        return yaw + wrapped(target.heading - yaw)
    return yaw + bearing_of(world, middle(located(world, target)))


def _is_relative(target: Where) -> bool:
    return target.angle is not None or target.offset is not None


def turn_in_place(world: World, yaw: float, target: Where | None = None) -> list[Motion]:
    sight = located(world, target) if target and (target.name or target.point) else None
    journeys = Journeys(world, np.empty((0, 2)), sight)
    try:
        return journeys.turn(yaw)
    except NoPath as error:
        if target is not None:  # only the end matters, so the long way round will do
            with suppress(NoPath):
                return journeys.turn(yaw - np.copysign(2 * np.pi, yaw - world.base[2]))
        raise world.hindrance("I cannot turn", "je ne peux pas tourner", error) from None


def _backing_out(world: World) -> Iterator[list[Motion]]:
    x, y, yaw = world.base
    for distance in (0.2, 0.45):
        end = world.from_heading((-distance, 0, 0))[:2] + np.array([x, y])
        with suppress(NoPath):
            yield Journeys(world, end[None]).to(end[0], end[1], yaw)


RULES = [
    Rule(
        "go to",
        "target",
        label="move the hand there",
        when=[_in_the_air],
        problems=[("reach for", "?target")],
    ),
    Rule(
        "go to",
        "target",
        label="go by a distance",
        when=[can_travel, is_offset, each("end", _end_of_step)],
        problems=[("make way", "?end")],
    ),
    Rule("go to", "target", label="be there already", when=[is_mobile, _already_there]),
    Rule(
        "go to",
        "target",
        when=[is_mobile, lambda target: not is_offset(target)],
        problems=[("draw in", None), ("travel to", "?target")],
    ),
    Rule("make way", "end", label="as the body is", problems=[("travel to", "?end")]),
    Rule(
        "make way",
        "end",
        label="with the arms in",
        problems=[("draw in", None), ("travel to", "?end")],
    ),
    Rule("travel to", "target", when=[let("legs", free_route)], problems=legs_of),
    motion_rule("travel a leg", "motion"),
    motion_rule("draw in", "height", when=[let("motion", drawn_in)]),
    Rule(
        "face toward",
        "target",
        label="turn by an angle",
        when=[is_mobile, _is_relative, let("yaw", _facing)],
        problems=[("turn to", "?yaw")],
    ),
    Rule(
        "face toward",
        "target",
        when=[is_mobile, lambda target: not _is_relative(target)],
        problems=[("make room",), ("turn toward", "?target")],
    ),
    Rule("turn to", "yaw", problems=[("make room",), ("turn in place", "?yaw")]),
    Rule("turn in place", "yaw", when=[let("legs", turn_in_place)], problems=legs_of),
    Rule(
        "turn toward",
        "target",
        when=[let("yaw", _facing), let("legs", turn_in_place)],
        problems=legs_of,
    ),
    Rule("make room", label="there is room"),
    Rule("make room", label="draw the arms in", when=[is_mobile], problems=[("draw in", None)]),
    Rule(
        "make room",
        label="back out",
        when=[is_mobile, each("legs", _backing_out)],
        problems=lambda legs: [*legs_of(legs), ("draw in", None)],
    ),
    Rule(
        "go and see",
        "target",
        when=[is_mobile],
        problems=[("go to", "?target"), ("look at", "?target")],
    ),
    Rule(
        "go and see",
        "target",
        label="look from here",
        when=[lambda world: not is_mobile(world)],
        problems=[("look at", "?target")],
    ),
    Rule(
        "keep up with",
        "target",
        label="keep it in sight",
        when=[_keeping_up],
        problems=[("look at", "?target")],
    ),
    Rule(
        "keep up with",
        "target",
        label="catch up",
        when=[is_mobile],
        problems=[("go to", "?target"), ("glance at", "?target")],
    ),
]
