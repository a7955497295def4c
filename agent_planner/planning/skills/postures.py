"""Rules that take a named pose, work the fingers, and ease out of a bad start."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import numpy as np

from agent_planner.errors import NoPath, NoPlan
from agent_planner.model.robot import BASE_JOINTS, Arm
from agent_planner.motion.checker import Checker
from agent_planner.motion.recovery import RECOVERY_SPEED
from agent_planner.planning.engine import Rule, let
from agent_planner.planning.skills.limbs import arms_for, carrying_links
from agent_planner.planning.skills.motions import (
    Motion,
    contact_in,
    line,
    motion_rule,
    planner_of,
    transit,
)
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
    """Its values for the part that the order names. Fingers keep their grip, and the base its place."""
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
    return {joint: value for joint, value in poses[known].items() if joint in allowed}


def _plain(name: str) -> str:
    return name.casefold().replace("_", " ").replace("-", " ")


def posture_motion(world: World, values: Values) -> Motion:
    """The fingers move apart from the rest, as a real gripper has a controller of its own."""
    robot = world.robot
    fingers = {joint for arm in robot.arms if arm.gripper for joint in arm.gripper.joints}
    moving = {j for j, value in values.items() if abs(world.q[robot.index(j)] - value) > 1e-6}
    for part in robot.parts.values():  # whole parts, so that there is freedom to go round things
        moving |= set(part.joints) if moving & set(part.joints) - fingers else set()
    goal = world.with_joints(list(values), list(values.values()))
    groups = [
        tuple(joint for joint in robot.joint_names if joint in group)
        for group in (moving - fingers, moving & fingers)
        if group
    ]
    errors = []
    for sequence in (groups, groups[::-1])[: len(groups)] or [[]]:
        motion = Motion(world)
        try:
            for joints in sequence:
                motion += transit(motion.world, joints, goal.q[robot.indices(joints)])
            return motion
        except NoPath as error:
            errors.append(error)
    raise world.hindrance("I cannot take that pose", "je ne peux pas prendre cette pose", errors[0])


def finger_motion(world: World, opening: bool) -> Motion:
    motion = Motion(world)
    for arm in hands_for(world):
        if arm.gripper and not world.load_of(arm):
            try:
                motion += line(
                    motion.world, arm.gripper.joints, arm.gripper.values[-1 if opening else 0]
                )
            except NoPath as error:
                raise world.hindrance(
                    "I cannot open my gripper" if opening else "I cannot close my gripper",
                    "je ne peux pas ouvrir ma pince"
                    if opening
                    else "je ne peux pas fermer ma pince",
                    error,
                ) from None
    return motion


def starts_well(world: World) -> bool:
    limits = world.robot.limits
    inside = ((limits.lower <= world.q) & (world.q <= limits.upper)).all()
    return bool(inside and Checker.of(world.robot).free(world.scene, world.q[None])[0])


def _recovering_groups(world: World) -> Iterator[tuple[str, ...]]:
    """Joints that might mend the start, the fewest first."""
    robot = world.robot
    outside = (world.q < robot.limits.lower) | (world.q > robot.limits.upper)
    needed = set(np.flatnonzero(outside).tolist())
    base = set(range(3 * robot.mobile))
    carrying: set[int] = set()
    if contact := contact_in(world):
        for name in (contact.first, contact.second):
            grip = world.scene[name].grip if name in world.scene else None
            if grip or name not in world.scene:
                links = carrying_links(robot, grip.link if grip else name)
                carrying |= {robot.links[i].source for i in links} - {-1}
    arms = {robot.index(joint) for arm in robot.arms for joint in arm.joints}
    fingers = {robot.index(j) for arm in robot.arms if arm.gripper for j in arm.gripper.joints}
    groups = (carrying & arms, carrying - base - fingers, arms, base, carrying)
    sets = dict.fromkeys(tuple(sorted(needed | group)) for group in groups)
    return (tuple(robot.joint_names[i] for i in indices) for indices in sets if indices)


def eased_away(world: World) -> Motion:
    """A slow move back within the limits and out of contact, which never deepens a contact."""
    errors = []
    for joints in _recovering_groups(world):
        try:
            recovery = planner_of(world, joints).recovery(
                world.scene, world.q[world.robot.indices(joints)]
            )
        except NoPath as error:
            errors.append(error)
            continue
        with suppress(NoPath):
            end = (
                recovery.end
                if recovery
                else world.q.clip(world.robot.limits.lower, world.robot.limits.upper)[
                    world.robot.indices(joints)
                ]
            )
            motion = line(world, joints, end, recovery.contacts if recovery else (), RECOVERY_SPEED)
            if starts_well(motion.world):
                return motion
    contact = next((error.contact for error in errors if error.contact), None) or contact_in(world)
    if contact:
        raise world.refusal(
            "I cannot move safely: {first} is in contact with {second}",
            "je ne peux pas bouger sans risque : {first} est en contact avec {second}",
            first=contact.first,
            second=contact.second,
        )
    cause = (
        errors[0] if errors else NoPath("something is too near", french="un objet est trop près")
    )
    raise world.hindrance("I cannot move safely", "je ne peux pas bouger sans risque", cause)


RULES = [
    Rule("take_pose", "name", when=[let("values", named_pose)], problems=[("posture", "?values")]),
    motion_rule("posture", "values", when=[let("motion", posture_motion)]),
    motion_rule("set_fingers", "opening", when=[let("motion", finger_motion)]),
    motion_rule("recover", "", label="ease away", when=[let("motion", eased_away)], once=True),
]
