"""Rules that move a part by a distance or an angle from where it is."""

from collections.abc import Iterator

import numpy as np

from agent_planner.errors import NoPath, NoPlan
from agent_planner.model.robot import Arm
from agent_planner.model.shapes import Array
from agent_planner.planning.engine import Rule, let
from agent_planner.planning.skills.grasps import ToolGoal
from agent_planner.planning.skills.kinds import spills
from agent_planner.planning.skills.limbs import Limb, arms_for, limbs_of
from agent_planner.planning.skills.motions import (
    Motion,
    along,
    check_upright,
    line,
    motion_rule,
    transit,
)
from agent_planner.planning.skills.postures import joints_of
from agent_planner.planning.skills.solids import UP, frame
from agent_planner.planning.skills.targets import located, middle
from agent_planner.planning.skills.world import Where, World

_MOST_SWING, _MOST_BEND = 0.05, 1.3
"""In radians: of a hand that should keep its rotation, and of a joint off a straight line."""
_DEFAULT_TURN = 0.4
_HANDS = ("hand", "arm", "gripper")


def _arms(world: World) -> list[Arm]:
    """Both if the order says so; else the one that holds something, or the usual one."""
    arms = arms_for(world)
    return (
        arms
        if world.order.side == "both"
        else [max(arms, key=lambda arm: bool(world.load_of(arm)))]
    )


def _ways(world: World, arm: Arm, may_bend: bool) -> Iterator[tuple[Limb, str, bool]]:
    """A limb, the hand's free axes and whether it goes straight: the most faithful way first."""
    load, limbs = world.load_of(arm), limbs_of(world, arm)[: None if may_bend else 1]
    freedoms = ("", "z") if load and spills(load) else ("", "z", "xyz")
    for is_straight in (True, False):
        yield from ((limb, free, is_straight) for limb in limbs for free in freedoms)


def _is_faithful(world: World, after: World, limb: Limb, is_straight: bool) -> bool:
    """Whether it is the small move that was asked for, with no swing of the hand or the elbow."""
    before, now = (one.pose(limb.arm.tool)[:3, :3] for one in (world, after))
    keeps_rotation = (np.sum(before * now) - 1) / 2 > np.cos(_MOST_SWING)
    is_near = np.abs(limb.values(after) - limb.values(world)).max() < _MOST_BEND
    return bool((limb.swinging or keeps_rotation) and (is_straight or is_near))


def _shifted(world: World, arm: Arm, displacement: Array, may_bend: bool) -> Motion:
    tool, errors = world.pose(arm.tool), list[NoPath]()
    end, would_swing = tool[:3, 3] + displacement, False
    for limb, free, is_straight in _ways(world, arm, may_bend):
        is_blocked = any(error.contact for error in errors)
        if not limb.may_reach(world, end, 1e-3) or (is_blocked and not is_straight):
            continue
        try:
            if is_straight:
                motion = along(world, limb.joints, limb.straight(world, displacement, free=free))
            else:  # an arm that is stretched cannot start along the line
                goal = ToolGoal(frame(end, tool[:3, :3]), end if free == "z" else None)
                motion = line(world, limb.joints, limb.values(limb.solve(world, goal, free=free)))
        except NoPath as error:
            errors.append(error)
            continue
        if _is_faithful(world, motion.world, limb, is_straight):
            return motion
        would_swing = True
    if would_swing and not any(error.contact for error in errors):
        raise NoPlan(
            "I cannot move my hand that way without swinging it round",
            french="je ne peux pas déplacer ma main ainsi sans la faire pivoter",
        )
    if hit := next((error for error in errors if error.contact), None):
        raise world.hindrance(
            "I cannot move my hand that way", "je ne peux pas déplacer ma main ainsi", hit
        )
    raise world.refusal(
        "I cannot move my hand {distance} that way: my arm does not reach there",
        "je ne peux pas déplacer ma main de {distance} dans ce sens : mon bras ne va pas jusque-là",
        distance=float(np.linalg.norm(displacement)),
    )


def shifts_a_hand(part: str, change: Where) -> bool:
    return part in _HANDS and change.angle is None and change.offset is not None


def reachable_end(world: World, change: Where) -> Motion:
    assert change.offset is not None
    arms, motion = _arms(world), Motion(world)
    for arm in arms:
        for share in change.shares:
            try:
                motion += _shifted(
                    motion.world, arm, share * world.from_heading(change.offset), len(arms) == 1
                )
                break
            except NoPlan:
                if share == change.shares[-1]:
                    raise
    return motion


def _turning_axis(world: World, change: Where) -> tuple[Array, float]:
    """The axis, in the scene's frame, and the angle. A direction says which way the part tips."""
    if change.offset is None or not any(change.offset):
        return UP, change.angle or 0.0
    forward, left, up = change.offset
    axis = world.from_heading((0.0, forward - up, left))
    return axis / max(float(np.linalg.norm(axis)), 1e-9), abs(change.angle or _DEFAULT_TURN)


def joint_change(
    world: World, joints: tuple[str, ...], link: str, part: str, change: Where
) -> tuple[str, float]:
    """The joint that best makes the change, and by how much."""
    robot = world.robot
    jacobian = robot.jacobian(world.q, link)[:, robot.indices(joints)]
    slides = np.abs(jacobian[3:]).max(axis=0) < 1e-9
    if (
        change.angle is None
        and change.offset is not None
        and (length := np.linalg.norm(change.offset))
    ):
        gains = world.from_heading(change.offset) / length @ jacobian[:3] * slides
        if np.abs(gains).max() > 0.7:
            best = int(np.abs(gains).argmax())
            return joints[best], float(length / gains[best])
    axis, angle = _turning_axis(world, change)
    gains = axis @ jacobian[3:]
    if part in ("hand", "gripper") and change.offset is None:  # it spins, however it is held
        gains = (np.arange(len(joints)) == len(joints) - 1) * ~slides
        gains = gains * (np.sign(jacobian[5, -1]) if abs(jacobian[5, -1]) > 0.3 else -1.0)
    able = np.flatnonzero(np.abs(gains) > max(0.5, 0.9 * np.abs(gains).max()))
    if not len(able):
        raise NoPlan(
            "no joint of mine moves that way", french="aucune de mes articulations ne bouge ainsi"
        )
    best = able[-1 if part in ("hand", "gripper") else 0]
    return joints[best], float(np.sign(gains[best]) * angle)


def _turned(
    world: World, joints: tuple[str, ...], joint: str, amount: float, vague: bool
) -> Motion:
    robot, index = world.robot, world.robot.index(joint)
    wanted = world.q[index] + amount
    value = float(
        np.clip(wanted, max(robot.limits.lower[index], -100), min(robot.limits.upper[index], 100))
    )
    if abs(value - wanted) > 1e-6 and (not vague or abs(value - world.q[index]) < 1e-3):
        room = abs(value - world.q[index])
        degrees = f"{np.degrees(room):.0f}°"
        raise world.refusal(
            "my joint {joint} can go only {room} farther that way",
            "mon articulation {joint} ne peut aller que {room} plus loin dans ce sens",
            joint=(joint, joint),
            room=room if robot.carried_by(joint).kind == "prismatic" else (degrees, degrees),
        )
    try:
        return line(world, joints, world.with_joints([joint], [value]).q[robot.indices(joints)])
    except NoPath as error:
        raise world.hindrance(
            "I cannot move that way", "je ne peux pas bouger ainsi", error
        ) from None


def room_to_move(world: World, part: str, change: Where) -> Motion:
    if part in _HANDS:
        groups = [(arm.joints, arm.tool) for arm in _arms(world)]
    else:
        joints = joints_of(world, part)
        groups = [(joints, world.robot.carried_by(joints[-1]).name)]
    motion = Motion(world)
    vague = change.vague
    for joints, link in groups:
        joint, amount = joint_change(motion.world, joints, link, part, change)
        motion += _turned(motion.world, joints, joint, amount, vague)
    if part not in ("hand", "gripper"):  # turning the wrist is how one pours
        check_upright(world, motion.world)
    return motion


def swing(world: World, target: Where) -> Motion:
    """A robot that cannot travel faces a thing with its torso, its arm or its head."""
    robot = world.robot
    part = "torso" if "torso" in robot.parts else "arm" if robot.arms else "head"
    if target.angle is not None:
        return room_to_move(
            world, part, Where(angle=target.angle, vague=target.vague and abs(target.angle) < 3)
        )
    joints = _arms(world)[0].joints if part == "arm" else joints_of(world, part)
    joint, sign = joint_change(
        world, joints, robot.carried_by(joints[-1]).name, part, Where(angle=1.0)
    )
    index, pivot = robot.index(joint), world.pose(robot.carried_by(joint).name)[:3, 3]
    facing = world.pose(_arms(world)[0].tool)[:3, 3] - pivot
    now = (
        np.arctan2(facing[1], facing[0])
        if part == "arm"
        else sign * (world.q[index] - robot.rest[index])
    )
    if target.offset is not None:
        wanted = np.arctan2(target.offset[1], target.offset[0])
    elif target.heading is not None and target.point is None:
        wanted = target.heading
    else:
        x, y, _ = middle(located(world, target)) - pivot
        wanted = np.arctan2(y, x)
    values = world.q[index] + sign * (
        (wanted - now + np.pi) % (2 * np.pi) - np.pi + 2 * np.pi * np.array([0, 1, -1])
    )
    inside = values[(robot.limits.lower[index] <= values) & (values <= robot.limits.upper[index])]
    if not len(inside):
        return _turned(world, joints, joint, values[0] - world.q[index], False)
    try:
        return transit(
            world, joints, world.with_joints([joint], inside[:1]).q[robot.indices(joints)]
        )
    except NoPath as error:
        raise world.hindrance("I cannot turn", "je ne peux pas tourner", error) from None


RULES: list[Rule] = [
    motion_rule(
        "move by",
        "part change",
        label="move the hand",
        when=[shifts_a_hand, let("motion", reachable_end)],
    ),
    motion_rule(
        "move by",
        "part change",
        label="turn a joint",
        when=[lambda part, change: not shifts_a_hand(part, change), let("motion", room_to_move)],
    ),
    motion_rule(
        "face toward",
        "target",
        label="swing round",
        when=[lambda world: not world.robot.mobile, let("motion", swing)],
    ),
]
