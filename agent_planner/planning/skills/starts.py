"""Rules for a robot that starts past a limit, or touching something."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from agent_planner.chains.holding import in_hand
from agent_planner.errors import NoPath
from agent_planner.model.robot import Arm
from agent_planner.motion.checker import Checker
from agent_planner.motion.recovery import RECOVERY_SPEED
from agent_planner.planning.engine import let
from agent_planner.planning.skills.handling import ROOMS, lifting, opening
from agent_planner.planning.skills.limbs import limbs_of
from agent_planner.planning.skills.motions import (
    Motion,
    contact_in,
    line,
    motion_rule,
    planner_of,
)
from agent_planner.planning.skills.solids import supports_of
from agent_planner.planning.skills.world import World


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
                links = robot.lineage(grip.link if grip else name)
                carrying |= {link.source for link in links} - {-1}
    arms = {robot.index(joint) for arm in robot.arms for joint in arm.joints}
    fingers = {robot.index(joint) for joint in robot.finger_joints}
    groups = (carrying & arms, carrying - base - fingers, arms, base, carrying)
    sets = dict.fromkeys(tuple(sorted(needed | group)) for group in groups)
    return (tuple(robot.joint_names[i] for i in indices) for indices in sets if indices)


def _recovered(world: World, joints: tuple[str, ...]) -> Motion:
    planner, start = planner_of(world, joints), world.q[world.robot.indices(joints)]
    if recovery := planner.recovery(world.scene, start):
        return line(world, joints, recovery.end, recovery.contacts, RECOVERY_SPEED)
    return line(world, joints, start.clip(*planner.bounds), speed=RECOVERY_SPEED)


def eased_away(world: World) -> Motion:
    """A slow move back within the limits and out of contact, which never deepens a contact."""
    errors = []
    for joints in _recovering_groups(world):
        try:
            if starts_well((motion := _recovered(world, joints)).world):
                return motion
        except NoPath as error:
            errors.append(error)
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


def _unstuck(world: World, arm: Arm) -> Motion | None:
    if load := world.load_of(arm):
        thing = replace(world.thing(load.name), grip=None)
        return (
            lifting(world, limbs_of(world, arm)[0], thing)
            if supports_of(world.scene, thing)
            else None
        )
    loose = [thing for thing in world.scene if thing.movable and not thing.grip]
    for thing in loose:
        if arm.gripper and in_hand(world.robot, world.scene, world.q, thing.name, arm.gripper.part):
            return opening(world, arm, thing, ROOMS[-1])
    return None


def _loosened(world: World) -> Motion | None:
    """A stop may have come while the fingers, or their load, touched what they were meant to."""
    for arm in world.robot.arms:
        with suppress(NoPath):
            if (motion := _unstuck(world, arm)) and starts_well(motion.world):
                return motion
    return None


RULES = [
    motion_rule(
        "make a safe start",
        "",
        label="end a contact that was planned",
        when=[let("motion", _loosened)],
        once=True,
    ),
    motion_rule(
        "make a safe start", "", label="ease away", when=[let("motion", eased_away)], once=True
    ),
]
