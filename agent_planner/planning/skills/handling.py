"""The motions that take an object and set it down. Those that pass near it are straight."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from agent_planner.chains.holding import finger_gap, grasped, in_hand, released
from agent_planner.errors import NoPath
from agent_planner.model.robot import Arm, Gripper, Robot
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import inverse
from agent_planner.motion.checker import Checker
from agent_planner.motion.extents import extent
from agent_planner.planning.skills.grasps import ToolGoal, finger_values
from agent_planner.planning.skills.limbs import Limb
from agent_planner.planning.skills.motions import Motion, Pairs, along, line, touching
from agent_planner.planning.skills.solids import (
    RESTING,
    UP,
    nearest_point,
    overlap,
    shape_of,
    supports_of,
)
from agent_planner.planning.skills.spots import has_room
from agent_planner.planning.skills.world import World

ROOMS = (0.012, 0.003)
"""How far each open finger is from the object: at ease, and among others."""
_CLEAR = 0.025
"""Between the finger tips and the object, where the hand starts its way in."""
_EASE = 0.001
_LOOSE = 0.008
_SLOW = 0.5


def gripper_of(arm: Arm) -> Gripper:
    assert arm.gripper is not None
    return arm.gripper


def at_grasp(world: World, limb: Limb, thing: SceneObject, goal: ToolGoal) -> World:
    """The world with the open hand round the object and touching nothing, or `NoPath`."""
    gripper = gripper_of(limb.arm)
    for room in ROOMS:
        values = finger_values(gripper, thing, goal.pose, room)
        if values is None:
            raise _no_grip()
        try:
            return limb.solve(world.with_joints(gripper.joints, values), goal)
        except NoPath as error:
            fingers = _fingers(world.robot, gripper)
            if room == ROOMS[-1] or not (error.contact and error.contact.first in fingers):
                raise
    raise AssertionError


def taking(world: World, limb: Limb, thing: SceneObject, goal: ToolGoal) -> Motion:
    """Open the hand, come to the object, go straight in, close, and lift; or `NoPath`."""
    gripper = gripper_of(limb.arm)
    there = at_grasp(world, limb, thing, goal)
    way_in = _way_out(there, limb, thing)[::-1]
    closing = _closing(there, limb.arm, thing)
    scene = grasped(world.robot, world.scene, closing.world.q, thing.name, gripper.part)
    holding = replace(closing.world, scene=scene)
    lift = lifting(holding, limb, thing)
    outside = there.with_joints(limb.joints, way_in[0])
    fingers = there.q[world.robot.indices(gripper.joints)]
    try:
        arrival = line(world, gripper.joints, fingers)
    except NoPath:  # there is no room to open the hand where it is
        arrival = limb.transit(world, outside)
        arrival += line(arrival.world, gripper.joints, fingers)
    else:
        arrival += limb.transit(arrival.world, outside)
    arrival += along(arrival.world, limb.joints, limb.continued(arrival.world, way_in), speed=_SLOW)
    if np.abs(arrival.world.q - there.q).max() > 1e-6:  # a continuous joint is whole turns away
        holding = holding.with_joints(limb.joints, limb.values(arrival.world))
        lift = lifting(holding, limb, thing)
    raised = lift.world.pose(limb.arm.tool)[2, 3] - goal.pose[2, 3]
    lift = replace(lift, world=replace(lift.world, lifted=float(raised)))
    return arrival + closing.ending_with(("grasp", thing.name, f"#{gripper.part}"), holding) + lift


def lifting(world: World, limb: Limb, thing: SceneObject) -> Motion:
    """Raise the held object off its supports. `thing` is where it is now."""
    path, contacts = _way_up(world, limb, thing)
    return along(world, limb.joints, path, contacts)


def at_rest_on(world: World, limb: Limb, placed: SceneObject, pivot: Array | None) -> World:
    """The world with the held object where `placed` is, but for a swing about the pivot."""
    grip = world.scene[placed.name].grip
    assert grip is not None
    pose = placed.pose @ inverse(grip.pose)
    eased = _eased(world, placed.name, pose[:3, :3].T @ (_EASE * UP))
    return replace(limb.solve(eased, ToolGoal(pose, pivot)), scene=world.scene)


def setting_down(world: World, limb: Limb, placed: SceneObject, pivot: Array | None) -> Motion:
    """Carry the object above its spot, lower it, open the hand, and draw it straight back."""
    there = at_rest_on(world, limb, placed, pivot)
    thing = replace(there.thing(placed.name), grip=None)
    if not has_room(world.scene, thing):
        raise NoPath("there is no room", french="il n'y a pas la place")
    leaving = _leaving(there, limb, thing)
    path, contacts = _way_up(there, limb, thing)
    motion = limb.transit(world, world.with_joints(limb.joints, path[-1]))
    motion += along(
        motion.world, limb.joints, limb.continued(motion.world, path[::-1]), contacts, _SLOW
    )
    if np.abs(motion.world.q - there.q).max() > 1e-6:
        leaving = _leaving(motion.world, limb, thing)
    return motion.ending_with(("release", thing.name), motion.world) + leaving


def opening(world: World, arm: Arm, thing: SceneObject, room: float) -> Motion:
    """The fingers leave an object that they touch and do not hold."""
    gripper, robot = gripper_of(arm), world.robot
    values = finger_values(gripper, thing, world.pose(arm.tool), room)
    least = finger_gap(robot, gripper, world.q)[0] + room
    if (
        values is None
        or finger_gap(robot, gripper, world.with_joints(gripper.joints, values).q)[0] < least
    ):
        values = np.array(
            [np.interp(least + room, gripper.gaps, column) for column in gripper.values.T]
        )
    return line(world, gripper.joints, values, touching(_fingers(robot, gripper), thing.name))


def _leaving(world: World, limb: Limb, thing: SceneObject) -> Motion:
    world = replace(world, scene=released(world.robot, world.scene, world.q, thing.name))
    errors = []
    for room in (*ROOMS, ROOMS[-1] / 3):
        try:
            motion = opening(world, limb.arm, thing, room)
            return motion + along(motion.world, limb.joints, _way_out(motion.world, limb, thing))
        except NoPath as error:
            errors.append(error)
            if not error.contact:
                break
    raise errors[-1]


def _closing(world: World, arm: Arm, thing: SceneObject) -> Motion:
    """Until the fingers meet the object, which a hinged jaw may do behind its pad."""
    gripper, robot = gripper_of(arm), world.robot
    tool, fingers = world.pose(arm.tool), _fingers(robot, gripper)
    values, nearly = (finger_values(gripper, thing, tool, room) for room in (0.0, _EASE / 2))
    if values is None or nearly is None:
        raise _no_grip()
    end = world.with_joints(gripper.joints, nearly).q
    blocked = Checker.of(robot).prove(world.scene, np.array([[world.q, end]]))
    if blocked and blocked.contact.second == thing.name:
        met = world.q + blocked.where * (end - world.q)
        short = finger_gap(robot, gripper, met)[0] - finger_gap(robot, gripper, end)[0]
        if short > _LOOSE and not world.search.is_thorough:  # look for a grasp by the pads first
            raise _no_grip()
        values = met[robot.indices(gripper.joints)]
    motion = line(world, gripper.joints, values, touching(fingers, thing.name))
    if not in_hand(robot, world.scene, motion.world.q, thing.name, gripper.part):
        raise _no_grip()
    return motion


def _way_out(world: World, limb: Limb, thing: SceneObject) -> Array:
    """The open hand's path straight away from the object: backward, or else upward."""
    tool, gripper = world.pose(limb.arm.tool), gripper_of(limb.arm)
    back = -tool[:3, 2]
    edge, top = extent(shape_of(thing), thing.pose, np.array([back, UP]))[1]
    inside = min(edge - back @ tool[:3, 3], gripper.depth) + gripper.tip
    ways: list[tuple[Array, str | None]] = [
        (back * (inside + clear), None) for clear in (_CLEAR, _CLEAR / 6)
    ]
    ways += [(UP * (top - tool[2, 3] + _CLEAR), None)] if back[2] < 0.999 else []
    # A short arm cannot keep its hand upright for long: its finger tips still go straight.
    ways += [(back * (inside + _CLEAR / 3), "xyz")] if limb.swinging else []
    errors = []
    for way, free in ways:
        try:
            return limb.straight(world, way, free=free)
        except NoPath as error:
            errors.append(error)
    raise errors[0]


def _way_up(world: World, limb: Limb, thing: SceneObject) -> tuple[Array, Pairs]:
    """The path that lifts the held object clear, and the contacts that its first instant needs.

    It is proven with no contact at all for the object a little farther along the line, so the
    object never goes deeper into its support, nor meets another part of it.
    """
    supports = supports_of(world.scene, thing)
    is_sunk = any(overlap(thing, support, _EASE / 2) for support in supports)
    ease = RESTING + _EASE if is_sunk else _EASE
    rotation, height = (
        world.pose(limb.arm.tool)[:3, :3],
        float(np.clip(0.08 * limb.length, 0.03, 0.08)),
    )
    pending: list[tuple[Array, float, tuple[str, ...]]] = [
        (UP, height, ()),
        (UP, height / 2, ()),
        (UP, 0.01, ()),
    ]
    errors: list[NoPath] = []
    for direction, distance, others in pending:
        eased = _eased(world, thing.name, rotation.T @ direction * ease / direction[2])
        try:
            path = limb.straight(eased, direction * distance)
            return path, [(thing.name, name) for name in (*(s.name for s in supports), *others)]
        except NoPath as error:
            errors.append(error)
            hit = error.contact
            if len(errors) == 3 and hit and hit.first == thing.name and hit.second in world.scene:
                # It stands against a neighbour, and leaves that as it leaves its support.
                away = (
                    thing.position
                    - nearest_point(world.scene[hit.second], np.array(thing.position))
                ) * (1, 1, 0)
                slant = UP + 0.3 * away / max(float(np.linalg.norm(away)), 1e-9)
                pending.append((slant / np.linalg.norm(slant), height / 2, (hit.second,)))
    raise errors[0]


def _eased(world: World, name: str, shift: Array) -> World:
    """With the held object moved within the hand, by `shift` in the tool frame."""
    thing = world.scene[name]
    assert thing.grip is not None
    x, y, z = (thing.grip.position + shift).tolist()
    moved = replace(thing, grip=replace(thing.grip, position=(x, y, z)))
    return replace(world, scene=world.scene.with_object(moved))


@lru_cache(maxsize=64)
def _fingers(robot: Robot, gripper: Gripper) -> tuple[str, ...]:
    """The gripper's links that its joints move."""
    own = set(robot.indices(gripper.joints).tolist())
    return tuple(
        link
        for link in gripper.links
        if any(carrier.source in own for carrier in robot.lineage(link))
    )


def _no_grip() -> NoPath:
    return NoPath(
        "my fingers would not close on it", french="mes doigts ne se refermeraient pas dessus"
    )
