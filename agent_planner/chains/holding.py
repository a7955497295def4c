"""How grasps and releases change the scene, for the planner's simulation and the controller."""

from dataclasses import replace

import numpy as np

from agent_planner.messages import Vec3
from agent_planner.model.robot import Arm, Gripper, Robot
from agent_planner.model.scene import Grip, Quaternion, Scene, SceneObject
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import inverse, quaternion_of

REACH_MARGIN = 0.015
"""How far outside an object's bounding box the middle of the fingers' gap may be, in metres."""


def hand(robot: Robot, gripper_part: str) -> tuple[Arm, Gripper]:
    """The gripper of that name, which the robot must have, and its arm."""
    return next((a, a.gripper) for a in robot.arms if a.gripper and a.gripper.part == gripper_part)


def finger_gap(robot: Robot, gripper: Gripper, q: Array) -> tuple[float, Array]:
    """The width between the fingers at `q`, and its middle in the tool frame."""
    travel = gripper.values[-1] - gripper.values[0]
    opened = (gripper.values - gripper.values[0]) @ travel
    now = (q[robot.indices(gripper.joints)] - gripper.values[0]) @ travel
    centre = np.array([np.interp(now, opened, column) for column in gripper.centres.T])
    return float(np.interp(now, opened, gripper.gaps)), centre


def in_hand(robot: Robot, scene: Scene, q: Array, name: str, gripper_part: str) -> bool:
    """Whether the object is between that gripper's fingers."""
    if name not in scene or (shape := scene[name].shape) is None:
        return False
    arm, gripper = hand(robot, gripper_part)
    object_from_tool = inverse(scene[name].pose) @ robot.link_pose(q, arm.tool)
    middle = object_from_tool[:3] @ (*finger_gap(robot, gripper, q)[1], 1.0)
    return bool((np.abs(middle) <= np.add(shape.half_extents, REACH_MARGIN)).all())


def grasped(robot: Robot, scene: Scene, q: Array, name: str, gripper_part: str) -> Scene:
    """The scene with the object riding on the hand, from where both are at `q`."""
    arm, gripper = hand(robot, gripper_part)
    thing = _placed(robot, scene[name], q)
    tool_from_object = inverse(robot.link_pose(q, arm.tool)) @ thing.pose
    grip = Grip(arm.tool, *_split(tool_from_object), gripper.links)
    return scene.with_object(replace(thing, grip=grip))


def released(robot: Robot, scene: Scene, q: Array, name: str) -> Scene:
    """The scene with the object left where the hand has it. There is no physics."""
    return scene.with_object(replace(_placed(robot, scene[name], q), grip=None))


def carried(robot: Robot, scene: Scene, q: Array) -> Scene:
    """The scene with each held object where the hand has it at `q`."""
    for thing in scene.held:
        scene = scene.with_object(_placed(robot, thing, q))
    return scene


def _placed(robot: Robot, thing: SceneObject, q: Array) -> SceneObject:
    if thing.grip is None:
        return thing
    position, quaternion = _split(robot.link_pose(q, thing.grip.link) @ thing.grip.pose)
    return replace(thing, position=position, quaternion_xyzw=quaternion)


def _split(pose: Array) -> tuple[Vec3, Quaternion]:
    x, y, z = pose[:3, 3].tolist()
    return (x, y, z), quaternion_of(pose)
