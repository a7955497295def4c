"""The controller's state and scene, as another process sees them."""

import numpy as np
from agent_planner_interfaces import msg
from rclpy.node import Node
from rclpy.serialization import deserialize_message

from agent_planner.chains.holding import carried
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.ros import topics
from agent_planner.ros.wire.scenes import SceneReader


class Mirror:
    def __init__(self, node: Node, robot: Robot) -> None:
        self.robot = robot
        self.state: msg.State | None = None
        self.has_scene = False
        self._scene, self._read = Scene(), SceneReader()
        self._unread: bytes | None = None  # perception may send far more scenes than are looked at
        node.create_subscription(msg.Scene, topics.SCENE, self._note, topics.latched(), raw=True)

    @property
    def q(self) -> Array:
        return np.array(self.state.q) if self.state else self.robot.rest

    @property
    def scene(self) -> Scene:
        """With held objects where the hands now are."""
        data, self._unread = self._unread, None
        if data is not None:
            self._scene = self._read(deserialize_message(data, msg.Scene))
        return carried(self.robot, self._scene, self.q) if self._scene.held else self._scene

    def _note(self, data: bytes) -> None:
        self._unread, self.has_scene = data, True
