"""Rules that take a named pose, and that work the fingers."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from agent_planner.errors import NoPath, NoPlan
from agent_planner.model.robot import BASE_JOINTS, Arm
from agent_planner.planning.engine import Rule, let
from agent_planner.planning.skills.grasps import ToolGoal
from agent_planner.planning.skills.kinds import spills
from agent_planner.planning.skills.limbs import arms_for, limbs_of
from agent_planner.planning.skills.motions import (
    Motion,
    check_upright,
    line,
    motion_rule,
    tipped,
    transit,
)
from agent_planner.planning.skills.solids import frame
from agent_planner.planning.skills.world import World, listed

Values = Mapping[str, float]


def hands_for(world: World) -> list[Arm]:
    """The arms with a gripper that the order allows."""
    arms = [arm for arm in arms_for(world) if arm.gripper]
    if not arms:
        raise NoPlan("I have no gripper", french="je n'ai pas de pince")
    return arms


def joints_of(world: World, part: str) -> tuple[str, ...]:
    """The joints of a part as an order names it, or of any part or joint of the robot."""
    robot = world.robot
    if part in ("hand", "arm"):
        return tuple(joint for arm in arms_for(world) for joint in arm.joints)
    if part == "gripper":
        return tuple(j for arm in hands_for(world) if arm.gripper for j in arm.gripper.joints)
    if part == "head" and robot.head:
        return robot.head.joints
    if part not in robot.parts and part not in robot.joint_names:
        french = {"head": "tête", "torso": "torse"}.get(part, f"« {part} »")
        raise world.refusal(
            "I have no {part}; I have: {parts}",
            "je n'ai pas de {part} ; j'ai : {parts}",
            part=(part, french),
            parts=listed(robot.parts),
        )
    return robot.part(part).joints


def named_pose(world: World, name: str) -> Values:
    """Its values for the part that the order names, but for the base and fingers that grip."""
    poses = world.search.poses
    known = next(
        (key for key in (name, *poses) if key in poses and _plain(key) == _plain(name)), None
    )
    if known is None:
        raise world.refusal(
            "I know no pose called {name}; I know: {known}",
            "je ne connais pas la pose « {name} » ; je connais : {known}",
            name=(name, name),
            known=listed(poses),
        )
    order, robot = world.order, world.robot
    part = (order.part or ("arm" if order.side else None)) if order.verb == "move" else None
    allowed = set(joints_of(world, part) if part else robot.joint_names) - set(
        BASE_JOINTS * robot.mobile
    )
    for arm in robot.arms:
        if arm.gripper and world.load_of(arm):
            allowed -= set(arm.gripper.joints)
    return _level(world, name, {j: value for j, value in poses[known].items() if j in allowed})


def _plain(name: str) -> str:
    return name.casefold().replace("_", " ").replace("-", " ")


def _level(world: World, name: str, values: Values) -> Values:
    """At home, a hand that holds a cup is where it always is, but keeps the cup level."""
    goal = world.with_joints(list(values), list(values.values()))
    for arm in world.robot.arms:
        load = world.load_of(arm)
        if _plain(name) == "home" and load and spills(load) and tipped(world, goal):
            point = goal.pose(arm.tool)[:3, 3]
            level = ToolGoal(frame(point, world.pose(arm.tool)[:3, :3]), point)
            limb = limbs_of(world, arm)[0]
            with suppress(NoPath):
                goal = limb.solve(goal, level)
                values = {
                    **values,
                    **dict(zip(limb.joints, limb.values(goal).tolist(), strict=True)),
                }
    check_upright(world, goal)
    return values


def _groups(world: World, goal: World) -> list[tuple[str, ...]]:
    """The joints that move, in groups that take turns.

    Fingers go apart from the rest, as a real gripper has a controller of its own. So does each arm
    but the first that holds a cup, as one search keeps one thing upright.
    """
    robot = world.robot
    moving = {robot.joint_names[i] for i in np.flatnonzero(np.abs(goal.q - world.q) > 1e-6)}
    fingers = set(robot.finger_joints)
    for part in robot.parts.values():  # whole parts, so that there is freedom to go round things
        if moving & set(part.joints) - fingers:
            moving |= set(part.joints)
    careful = [
        set(arm.joints) for arm in robot.arms if (load := world.load_of(arm)) and spills(load)
    ]
    apart = [moving & group for group in (*careful[1:], fingers)]
    groups = [moving.difference(*apart), *apart]
    return [
        tuple(joint for joint in robot.joint_names if joint in group) for group in groups if group
    ]


def free_path(world: World, values: Values) -> Motion:
    goal = world.with_joints(list(values), list(values.values()))
    groups, errors = _groups(world, goal), []
    for sequence in dict.fromkeys((tuple(groups), tuple(groups[::-1]))):
        motion = Motion(world)
        try:
            for joints in sequence:
                motion += transit(motion.world, joints, goal.q[world.robot.indices(joints)])
            return motion
        except NoPath as error:
            errors.append(error)
    raise world.hindrance("I cannot take that pose", "je ne peux pas prendre cette pose", errors[0])


def room_for_fingers(world: World, opening: bool) -> Motion:
    english, french = ("open", "ouvrir") if opening else ("close", "fermer")
    motion = Motion(world)
    for arm in hands_for(world):
        if arm.gripper and not world.load_of(arm):
            values = arm.gripper.values[-1 if opening else 0]
            try:
                motion += line(motion.world, arm.gripper.joints, values)
            except NoPath as error:
                raise world.hindrance(
                    f"I cannot {english} my gripper", f"je ne peux pas {french} ma pince", error
                ) from None
    return motion


RULES = [
    Rule(
        "take pose",
        "name",
        when=[let("values", named_pose)],
        problems=[("move the joints", "?values")],
    ),
    motion_rule("move the joints", "values", when=[let("motion", free_path)]),
    motion_rule("set fingers", "opening", when=[let("motion", room_for_fingers)]),
]
