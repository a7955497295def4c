"""Rules that aim the gaze, or a pointing arm, at a thing or in a direction."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

import numpy as np

from agent_planner.errors import NoPath, NoPlan
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.gaze import aim_head
from agent_planner.planning.engine import Rule, let
from agent_planner.planning.skills.grasps import ToolGoal, tool_rotation
from agent_planner.planning.skills.kinds import spills
from agent_planner.planning.skills.limbs import Limb, arms_for, limbs_for
from agent_planner.planning.skills.motions import Motion, motion_rule, planner_of, transit
from agent_planner.planning.skills.solids import UP, frame, nearest_point
from agent_planner.planning.skills.targets import (
    FAR,
    bearing_of,
    called,
    direction,
    located,
    sight_of,
)
from agent_planner.planning.skills.travel import is_mobile, is_offset
from agent_planner.planning.skills.world import Where, World

_ON_TARGET, _IN_VIEW = 0.02, 0.35
"""Angles between the gaze and its target, in radians."""
_FORWARD = np.array([1.0, 0.0, 0.0])


def has_head(world: World) -> bool:
    return world.robot.head is not None


def gazing(world: World, point: Array) -> tuple[World, float]:
    """The world with the head turned as far toward the point as it goes, and the angle left."""
    head = world.robot.head
    assert head is not None
    joints = head.joints
    aimed = aim_head(world.robot, world.q, point)[world.robot.indices(joints)]
    world = world.with_joints(joints, aimed)
    eye = world.pose(head.eye)
    return world, _angle(eye[:3, 0], point - eye[:3, 3])


def _angle(axis: Array, sight: Array) -> float:
    return float(np.arccos(np.clip(axis @ sight / max(float(np.linalg.norm(sight)), 1e-9), -1, 1)))


def head_turn(world: World, target: Where, within: float = _ON_TARGET) -> Motion:
    assert world.robot.head is not None
    thing, joints = located(world, target), world.robot.head.joints
    aimed, left = gazing(world, sight_of(thing))
    if left > within:
        raise world.refusal(
            "my head does not turn far enough to see {thing}",
            "ma tête ne tourne pas assez pour voir {thing}",
            thing=called(thing),
        )
    try:
        return transit(world, joints, aimed.q[world.robot.indices(joints)])
    except NoPath as error:
        raise world.hindrance(
            "I cannot turn my head", "je ne peux pas tourner la tête", error
        ) from None


def _head_turn_in_view(world: World, target: Where) -> Motion:
    only_pans = world.robot.head is not None and len(world.robot.head.joints) == 1
    return head_turn(world, target, np.pi / 2 if only_pans else _IN_VIEW)


def _best_head_turn(world: World, target: Where) -> Motion:
    """A glance is a courtesy: it never makes an order fail."""
    if has_head(world):
        with suppress(NoPlan):
            return head_turn(world, target, np.pi)
    return Motion(world)


def _torso_turn(world: World, target: Where) -> Motion | None:
    robot = world.robot
    if robot.head is None or "torso" not in robot.parts or any(map(spills, world.scene.held)):
        return None
    joints = tuple(dict.fromkeys(robot.parts["torso"].joints + robot.head.joints))
    point = sight_of(located(world, target))
    start = gazing(world, point)[0].q[robot.indices(joints)]
    with suppress(NoPath):
        aimed = planner_of(world, joints).aim(world.scene, robot.head.eye, _FORWARD, point, start)
        return transit(world, joints, aimed)
    return None


def _off_to_one_side(world: World, target: Where, beyond: float = 0.1) -> bool:
    return abs(bearing_of(world, sight_of(located(world, target)))) > beyond


def _behind(world: World, target: Where) -> bool:
    return _off_to_one_side(world, target, 1.7)


def _that_way(world: World, target: Where, steepest: float = 0.8) -> Where:
    """A direction as a far point. Straight up or down is taken as steeply ahead."""
    assert target.offset is not None
    forward, left, up = target.offset
    way = world.from_heading((forward or (0.0 if left else abs(up) / np.tan(steepest)), left, up))
    robot = world.robot
    origin = world.pose(robot.head.eye if robot.head else arms_for(world)[0].tool)[:3, 3]
    return Where.at(origin + FAR * way / max(float(np.linalg.norm(way)), 1e-9))


def _pointing_way(world: World, target: Where) -> Where:
    return _that_way(world, target, steepest=1.5)


def _hand_places(world: World, limb: Limb, target: Where, pointing: bool) -> Iterator[Array]:
    """Where the hand might be as it aims: where it is, out toward the target, or back from it."""
    thing, shoulder, here = (
        located(world, target),
        limb.shoulder(world),
        world.pose(limb.arm.tool)[:3, 3],
    )
    point = sight_of(thing)
    if not pointing:
        yield here
    room = np.linalg.norm(nearest_point(thing, shoulder) - shoulder) - 0.2 * limb.length
    ray = (point - shoulder) / max(float(np.linalg.norm(point - shoulder)), 1e-9)
    stretch = 0.85 if world.robot.head else 0.65  # an industrial arm is singular sooner
    for extension, lift in ((stretch, 0.0), (0.6, 0.0), (0.6, 0.2), (0.5, 0.35)):
        yield shoulder + ray * min(extension * limb.length, room) + lift * limb.length * UP
    for distance, pitch in product((0.3, 0.15), (1.0, np.pi / 2, 0.5)):
        back = direction(limb.bearing(world, point), -pitch) * -limb.length
        yield nearest_point(thing, point + back) + distance * back
    if pointing:
        yield here


def _aimed_tool(world: World, limb: Limb, target: Where, pointing: bool) -> Motion:
    point, tool = sight_of(located(world, target)), world.pose(limb.arm.tool)
    if not pointing and _angle(tool[:3, 2], point - tool[:3, 3]) < _ON_TARGET:
        return Motion(world)
    for hand in _hand_places(world, limb, target, pointing):
        x, y, z = point - hand
        rotation = tool_rotation(np.arctan2(y, x), np.arctan2(-z, np.hypot(x, y)))
        with suppress(NoPath):
            if limb.may_reach(world, hand):
                return limb.transit(
                    world, limb.solve(world, ToolGoal(frame(hand, rotation)), free="z")
                )
    planner, attempts = planner_of(world, limb.joints), 4 * world.search.attempts
    aimed = planner.aim(
        world.scene, limb.arm.tool, UP, point, limb.values(world), attempts=attempts
    )
    return transit(world, limb.joints, aimed)


def aimed_hand(world: World, target: Where, pointing: bool = False) -> Motion:
    thing = located(world, target)
    arms = [
        arm
        for arm in arms_for(world, sight_of(thing))
        if not (load := world.load_of(arm)) or not (spills(load) or load.name == thing.name)
    ]
    if not arms:
        raise NoPlan("my hands are full", french="j'ai les mains prises")
    errors = []
    for limb in limbs_for(world, arms):
        try:
            return _aimed_tool(world, limb, target, pointing)
        except NoPath as error:
            errors.append(error)
    raise world.hindrance(
        "I cannot aim my hand at {thing}",
        "je ne peux pas diriger ma main vers {thing}",
        errors[0],
        thing=called(thing),
    )


def pointing_arm(world: World, target: Where) -> Motion:
    return aimed_hand(world, target, pointing=True)


def _is_thing(target: Where) -> bool:
    return not is_offset(target)


def _has_only_a_hand(world: World) -> bool:
    if not (has_head(world) or world.robot.arms or world.robot.mobile):
        raise NoPlan("I have no head or hand to aim", french="je n'ai ni tête ni main à orienter")
    return not has_head(world) and bool(world.robot.arms)


RULES = [
    Rule(
        "look at",
        "target",
        label="look that way",
        when=[is_offset, let("far", _that_way)],
        problems=lambda world, far: [
            ("glance at" if has_head(world) and not _behind(world, far) else "look at", far)
        ],
    ),
    motion_rule(
        "look at",
        "target",
        label="turn the head",
        when=[_is_thing, has_head, let("motion", head_turn)],
    ),
    Rule(
        "look at",
        "target",
        label="turn the body, then the head",
        when=[_is_thing, is_mobile, _off_to_one_side],
        problems=[("face toward", "?target"), ("look from here", "?target")],
    ),
    Rule(
        "look at",
        "target",
        label="without the base",
        when=[_is_thing],
        problems=[("look from here", "?target")],
    ),
    motion_rule(
        "look from here", "target", label="turn the head", when=[has_head, let("motion", head_turn)]
    ),
    motion_rule(
        "look from here", "target", label="turn the torso too", when=[let("motion", _torso_turn)]
    ),
    motion_rule(
        "look from here",
        "target",
        label="bring it into view",
        when=[has_head, let("motion", _head_turn_in_view)],
    ),
    motion_rule(
        "look from here",
        "target",
        label="aim the hand",
        when=[_has_only_a_hand, let("motion", aimed_hand)],
    ),
    Rule(
        "look from here",
        "target",
        label="facing it is all that a bare base can do",
        when=[lambda world: is_mobile(world) and not has_head(world) and not world.robot.arms],
    ),
    motion_rule("glance at", "target", when=[let("motion", _best_head_turn)]),
    Rule(
        "point at",
        "target",
        label="point that way",
        when=[is_offset, let("far", _pointing_way)],
        problems=[("point at", "?far")],
    ),
    Rule(
        "point at",
        "target",
        label="turn round first",
        when=[_is_thing, is_mobile, _behind],
        problems=[("face toward", "?target"), ("glance at", "?target"), ("aim arm", "?target")],
    ),
    Rule(
        "point at",
        "target",
        when=[_is_thing],
        problems=[("glance at", "?target"), ("aim arm", "?target")],
    ),
    Rule(
        "point at",
        "target",
        label="face it first",
        when=[_is_thing, is_mobile],
        problems=[("face toward", "?target"), ("glance at", "?target"), ("aim arm", "?target")],
    ),
    motion_rule("aim arm", "target", when=[let("motion", pointing_arm)]),
]
