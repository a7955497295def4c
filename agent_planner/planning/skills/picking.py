"""Rules that get hold of an object: free a hand, uncover it, come within reach, and take it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from agent_planner.errors import NoPath, NoPlan
from agent_planner.model.robot import Arm
from agent_planner.model.scene import SceneObject
from agent_planner.motion.extents import bounds
from agent_planner.planning.engine import Rule, each, let
from agent_planner.planning.skills.approach import Work
from agent_planner.planning.skills.grasps import ToolGoal, fits, grasps_of, widths_of
from agent_planner.planning.skills.handling import (
    at_grasp,
    gripper_of,
    taking,
)
from agent_planner.planning.skills.kinds import is_person
from agent_planner.planning.skills.limbs import Limb, arms_for, limbs_for
from agent_planner.planning.skills.motions import Motion, motion_rule
from agent_planner.planning.skills.orders import Problem
from agent_planner.planning.skills.postures import hands_for
from agent_planner.planning.skills.reach import out_of_reach, within_reach
from agent_planner.planning.skills.solids import loads_on
from agent_planner.planning.skills.targets import grain, middle
from agent_planner.planning.skills.travel import is_mobile
from agent_planner.planning.skills.world import Where, World

_QUICK_GRASPS = 8
"""How many grasps tell whether a stance is worth going to."""
_MOST_HOLDS = 3
"""Of one pitch, height and limb. What defeats them is likely to defeat the others like them."""


def is_held(world: World, thing: str) -> bool:
    return world.thing(thing).grip is not None


def able_hands(world: World, thing: SceneObject) -> list[Arm]:
    """Those that it fits: free ones first, then the nearest."""
    hands = hands_for(world)
    return [
        arm
        for arm in arms_for(world, middle(thing))
        if arm in hands
        and any(fits(width, gripper_of(arm)) for width in widths_of(thing, gripper_of(arm)))
    ]


def can_be_picked(world: World, thing: str) -> bool:
    it = world.thing(thing)
    if it.shape is None or is_person(it):
        raise world.refusal(
            "{thing} is not something to pick up", "je ne peux pas ramasser {thing}", thing=thing
        )
    if not it.movable:
        raise world.refusal(
            "{thing} is fixed in place: the scene does not say “movable: true”",
            "je ne peux pas déplacer {thing} : la scène n'indique pas « movable: true »",
            thing=thing,
        )
    if it.grip or able_hands(world, it):
        return True
    gripper = max(map(gripper_of, hands_for(world)), key=lambda gripper: gripper.gaps[-1])
    width = min(widths_of(it, gripper))
    if width < gripper.gaps[0]:
        raise world.refusal(
            "{thing} is {width} wide and the gripper closes only to {gap}",
            "{thing} fait {width} de large et la pince ne se ferme qu'à {gap}",
            thing=thing,
            width=width,
            gap=float(gripper.gaps[0]),
        )
    raise world.refusal(
        "{thing} is {width} wide and the gripper opens to {gap}",
        "{thing} fait {width} de large et la pince s'ouvre à {gap}",
        thing=thing,
        width=width,
        gap=float(gripper.gaps[-1]),
    )


def _free_hands(world: World, thing: SceneObject) -> list[Arm]:
    return [arm for arm in able_hands(world, thing) if not world.load_of(arm)]


def _freeing(world: World, thing: str) -> list[Problem]:
    load = world.load_of(able_hands(world, world.thing(thing))[0])
    return [("put_down", load.name)] if load else []


def _uncovering(world: World, thing: str) -> list[Problem]:
    loads = [load for load in loads_on(world.scene, world.thing(thing)) if load.shape]
    return [("put_down", load.name) for load in sorted(loads, key=lambda load: -bounds(load)[1, 2])]


def _grasps(world: World, limb: Limb, thing: SceneObject) -> Iterator[ToolGoal]:
    gripper, point = gripper_of(limb.arm), middle(thing)
    if not limb.may_reach(
        world, point, float(np.linalg.norm(np.ptp(bounds(thing), axis=0))) / 2 + gripper.tip
    ):
        return iter(())
    natural = world.pose(limb.arm.tool)[:3, :3]
    return grasps_of(thing, gripper, limb.bearing(world, point), natural, limb.swinging)


def grasp(world: World, thing: str) -> Iterator[Motion]:
    """Each way of taking it from where the robot stands, the most natural first."""
    it, errors, given = world.thing(thing), [], 0
    for limb in limbs_for(world, _free_hands(world, it)):
        kinds: Counter[tuple[float, ...]] = Counter()
        for goal in _grasps(world, limb, it):
            kind = tuple(goal.pose[2, 2:].round(3))
            if kinds[kind] == _MOST_HOLDS:
                continue
            try:
                motion = taking(world, limb, it, goal)
            except NoPath as error:
                errors.append(error)
                continue
            kinds[kind] += 1
            given += 1
            yield motion
    if not given:
        raise out_of_reach(
            world, it, errors, "I cannot grasp {thing}", "je ne peux pas saisir {thing}"
        )


def _picking(world: World, thing: str) -> Work:
    it = world.thing(thing)

    def possible(there: World, limb: Limb, _: int) -> bool:
        for goal in islice(_grasps(there, limb, it), _QUICK_GRASPS):
            with suppress(NoPath):
                return bool(at_grasp(there, limb, it, goal))
        return False

    return Work(it, [middle(it)], grain(world, it), _free_hands(world, it), possible)


def _is_near(world: World, thing: str) -> bool:
    return within_reach(world, Where(thing))


def enough_hands(world: World, things: tuple[str, ...]) -> list[Problem]:
    if not things:
        raise NoPlan(
            "the order does not say what to pick up", french="l'ordre ne dit pas quoi prendre"
        )
    if len(things) > len(hands := hands_for(world)):
        raise NoPlan(
            f"I can hold {len(hands)} at a time, not {len(things)}: say where to put them",
            french=f"j'en tiens {len(hands)} à la fois, pas {len(things)} : dites où les poser",
        )
    return [("pick", thing) for thing in things]


RULES = [
    Rule("pick all", "things", problems=enough_hands),
    Rule("get hold of", "thing", label="have it already", when=[is_held]),
    Rule(
        "get hold of",
        "thing",
        when=[lambda world, thing: not is_held(world, thing), can_be_picked],
        problems=[
            ("clear the top of", "?thing"),
            ("free a hand", "?thing"),
            ("come to take", "?thing"),
        ],
    ),
    Rule("clear the top of", "thing", problems=_uncovering),
    Rule("free a hand", "thing", problems=_freeing),
    Rule(
        "come to take",
        "thing",
        label="from here",
        when=[_is_near],
        problems=lambda thing: [("glance at", Where(thing)), ("take hold of", thing)],
    ),
    Rule(
        "come to take",
        "thing",
        label="go there first",
        when=[is_mobile, let("work", _picking)],
        problems=[("draw in", None), ("come within reach", "?work"), ("take hold of", "?thing")],
    ),
    motion_rule("take hold of", "thing", when=[each("motion", grasp)]),
]
