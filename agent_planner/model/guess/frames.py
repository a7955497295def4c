"""The frames that parts aim: a bare flange's, and the eye's."""

from dataclasses import replace

import numpy as np

from agent_planner.model.guess.structure import (
    link_of,
    mentions,
    middle,
    moving_chain,
    poses_in,
    rigid_with,
    solids_of,
    subtree,
    vertices,
)
from agent_planner.model.profile import PartSpec
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import pose_matrix, quaternion_from_rpy, rpy_of

_TOOL_POINT = "tcp|grasp|grasping"
_FLANGES = (_TOOL_POINT, "tool", "ee|eef|effector|endeffector|tip", "flange", "hand|palm|gripper")
_SNAP = np.cos(np.radians(25))
_APART = 0.01
_ADRIFT = 0.75
"""A solid this far from the flange is a slip in the description, not a tool."""


def part_frame(robot: Robot, part: PartSpec) -> tuple[int, Array]:
    """The link that the part's frame is fixed to, and the frame's pose in it."""
    pose = pose_matrix(part.position, quaternion_from_rpy(part.rpy))
    return robot.link_index(str(part.link)), pose


def with_frame(robot: Robot, part: PartSpec, link: int, pose: Array) -> PartSpec:
    """Rounded as a profile writes it."""
    x, y, z = (round(float(value), 5) + 0.0 for value in pose[:3, 3])
    roll, pitch, yaw = (round(angle, 7) + 0.0 for angle in rpy_of(pose))
    return replace(part, link=robot.links[link].name, position=(x, y, z), rpy=(roll, pitch, yaw))


def snapped(direction: Array) -> Array:
    """The unit vector, or the frame's axis that it is close to."""
    unit = direction / np.linalg.norm(direction)
    return np.sign(unit) * (np.abs(unit) > _SNAP) if np.abs(unit).max() > _SNAP else unit


def frame_along(z: Array, y: Array) -> Array:
    """The 4x4 rotation with this z axis, and its y axis as near `y` as can be."""
    x = np.cross(y, z)
    x /= np.linalg.norm(x)
    pose = np.eye(4)
    pose[:3, :3] = np.column_stack([x, np.cross(z, x), z])
    return pose


def last_link(robot: Robot, part: PartSpec) -> int:
    """The last link that the part's joints move, mimics included."""
    sources, first = set(robot.indices(part.joints)), link_of(robot, part.joints[-1])
    driven = [i for i in subtree(robot, first) if robot.links[i].source in sources]
    return max(driven, key=lambda i: len(moving_chain(robot, i)))


def with_flange(robot: Robot, arm: PartSpec) -> PartSpec:
    """The tool frame of an arm with no gripper: at its very end, with z pointing away from it."""
    wrist = last_link(robot, arm)
    links = rigid_with(robot, wrist)
    named = [i for word in _FLANGES for i in links if mentions(word, robot.links[i].name)]
    named = [i for i in named if not mentions("camera|optical|sensor", robot.links[i].name)]
    unbranched = all(robot.links[i].parent == i - 1 for i in links[1:])
    flange = named[0] if named else links[-1] if unbranched else wrist
    poses = poses_in(robot, robot.rest, flange)
    clouds = [vertices(robot, [s], poses) for s in solids_of(robot, subtree(robot, wrist))]
    near = [cloud for cloud in clouds if np.linalg.norm(cloud, axis=1).min() < _ADRIFT]
    points = np.concatenate([np.empty((0, 3)), *near])
    outward = _outward(robot, wrist, poses, points)
    z = np.sign(outward) * (np.arange(3) == np.abs(outward).argmax())
    pose = frame_along(z, np.eye(3)[2 if z[1] else 1])
    if len(points) and not mentions(_TOOL_POINT, robot.links[flange].name):
        beyond = float((points @ z).max())
        pose[:3, 3] = z * beyond * (beyond > 0.002)
    return with_frame(robot, arm, flange, pose)


def _outward(robot: Robot, wrist: int, poses: Array, points: Array) -> Array:
    """Where the arm's end points, in the flange's frame, which `poses` and `points` are in."""
    joint = poses[wrist, :3, 3]
    if np.linalg.norm(joint) > _APART:
        return -joint
    steps = [joint - poses[i, :3, 3] for i in reversed(robot.kinematics.chains[wrist])]
    coming = next((step for step in steps if np.linalg.norm(step) > _APART), np.eye(3)[2])
    axis = poses[wrist, :3, :3] @ robot.links[wrist].axis
    along = axis @ coming / np.linalg.norm(coming)
    bulk = middle(points) - joint if len(points) else np.zeros(3)
    if np.linalg.norm(bulk) > 3 * _APART:
        return bulk
    return axis * along if abs(along) > 0.3 else coming


def with_eye(robot: Robot, head: PartSpec) -> PartSpec:
    """At the head's camera, or else its middle. At zero, a head looks along the robot's x axis."""
    skull = last_link(robot, head)
    links, poses = rigid_with(robot, skull), poses_in(robot, robot.rest, skull)
    pose = np.eye(4)
    pose[:3, :3] = robot.link_poses(robot.rest)[skull, :3, :3].T
    cameras = [i for i in links if mentions("optical", robot.links[i].name)]
    eyes = [i for i in subtree(robot, skull) if mentions("camera|eye|gaze", robot.links[i].name)]
    points = vertices(robot, solids_of(robot, links), poses)
    if cameras or eyes:
        pose[:3, 3] = middle(poses[cameras or eyes, :3, 3])
    elif len(points):
        pose[:3, 3] = middle(points)
    if cameras:  # an optical frame has z along the view, x to the right and y down
        right, down, view = poses[cameras[0], :3, :3].T
        if view @ pose[:3, 0] > 0.5 and down @ pose[:3, 2] < -0.5:
            pose[:3, :3] = np.column_stack([view, -right, -down])
    return with_frame(robot, head, skull, pose)
