"""The orders that RViz's tools give. Each goal is put in the scene's frame once, on receipt."""

from geometry_msgs.msg import PointStamped, PoseStamped

from agent_planner.messages import Action3D, Target, Vec3, Verb
from agent_planner.model import fields
from agent_planner.model.robot import Robot
from agent_planner.model.transforms import rpy_of
from agent_planner.ros.frames import Frames, read_pose
from agent_planner.viewer.page.pointer import HOVER


def goal_order(robot: Robot, goal: PoseStamped, frames: Frames) -> Action3D:
    """A mobile robot goes to the pose; a fixed one reaches for its position."""
    pose = frames.pose(goal.header.frame_id) @ read_pose(goal.pose.position, goal.pose.orientation)
    x, y, z = pose[:3, 3].tolist()
    if not robot.mobile:
        return _aimed("reach", (x, y, z))
    target = Target(point=(x, y, 0.0), heading=rpy_of(pose)[2])
    return Action3D("go", target=target, go=target, text=f"go to {x:.2f} {y:.2f}")


def read_point(click: PointStamped, frames: Frames) -> Vec3:
    point = fields.vector([click.point.x, click.point.y, click.point.z], "the point")
    return frames.point(click.header.frame_id, point)


def click_order(robot: Robot, point: Vec3, on_click: str) -> Action3D:
    """A clicked point lies on a surface, so the hand goes above it."""
    if on_click == "look" or (on_click == "auto" and robot.head):
        return _aimed("look", point)
    return _aimed("reach", (point[0], point[1], point[2] + HOVER))


def _aimed(verb: Verb, point: Vec3) -> Action3D:
    target = Target(point=point)
    text = f"{verb} {point[0]:.2f} {point[1]:.2f} {point[2]:.2f}"
    return Action3D(verb, target=target, look=target if verb == "look" else None, text=text)
