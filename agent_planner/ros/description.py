"""`robot_description`: read from a driver, or written for RViz."""

import logging
import time
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import Any
from xml.etree import ElementTree

from rclpy.node import Node
from std_msgs.msg import String

from agent_planner.errors import BadInput
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Mesh
from agent_planner.ros import topics
from agent_planner.ros.settings import Settings, paths

logger = logging.getLogger(__name__)

SpinUntil = Callable[[Callable[[], Any]], None]
_DESCRIPTION_SECONDS = 30.0


def load_robot(node: Node, settings: Settings, spin_until: SpinUntil) -> Robot:
    asked = partial(received_description, node, spin_until) if settings.hardware else None
    source = settings.robot or (asked() if asked else "humanoid")
    package_paths = paths(settings.package_path)
    return Robot.load(source, settings.srdf or None, package_paths, settings.xacro_values, asked)


def received_description(
    node: Node, spin_until: SpinUntil, seconds: float = _DESCRIPTION_SECONDS
) -> str:
    received: list[String] = []
    subscription = node.create_subscription(
        String, topics.DESCRIPTION, received.append, topics.latched()
    )
    logger.info("%s waits for %s...", node.get_name(), subscription.topic_name)
    deadline = time.monotonic() + seconds
    spin_until(lambda: received or time.monotonic() > deadline)
    if not received:
        raise BadInput(
            f"nothing came on {subscription.topic_name} in {seconds:g} s; "
            "start the robot's driver, or name the robot's description"
        )
    node.destroy_subscription(subscription)
    return str(received[-1].data)


def for_rviz(robot: Robot) -> str:
    """Meshes are named by the files that we found: RViz knows only ament's packages."""
    tree = ElementTree.fromstring(robot.urdf)
    if tree.find(".//mesh") is None:
        return robot.urdf
    for kind, parts in (("visual", robot.visuals), ("collision", robot.collisions)):
        found = {
            (part.link, PurePosixPath(part.shape.file).name): part.shape.file
            for part in parts
            if isinstance(part.shape, Mesh) and part.shape.file
        }
        for link in tree.iterfind("link"):
            for mesh in link.iterfind(f"{kind}/geometry/mesh"):
                key = (link.get("name", ""), PurePosixPath(mesh.get("filename", "")).name)
                if key in found:
                    mesh.set("filename", f"file://{found[key]}")
    return ElementTree.tostring(tree, encoding="unicode")
