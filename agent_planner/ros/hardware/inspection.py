"""`check --hardware`: looks at the robot's side of the graph, and commands nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.parameter import Parameter

from agent_planner.control.admission import beyond_recovery
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene
from agent_planner.motion.checker import Checker
from agent_planner.ros.description import received_description
from agent_planner.ros.hardware.connection import Connection
from agent_planner.ros.hardware.findings import Findings
from agent_planner.ros.process import ros_context
from agent_planner.ros.signalling import client_node


class Inspector:
    def __init__(self, node: Node, seconds: float) -> None:
        self._node, self._seconds = node, seconds
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(node)

    def description(self) -> str:
        return received_description(self._node, self._spin_until, self._seconds)

    def examine(self, robot: Robot, scene: Scene) -> Findings:
        connection = Connection(self._node, robot, None)
        findings = connection.search(self._spin_until, self._seconds)
        joints, limits = connection.roster.joints, robot.limits
        if not joints.stale:
            inside = joints.q.clip(limits.lower, limits.upper)
            if reason := beyond_recovery(robot, joints.q):
                findings.problems.append(reason.message)
            elif contact := Checker.of(robot).contact(scene, inside):
                findings.warnings.append(
                    f"as the robot stands, {contact.first} touches {contact.second}; "
                    "if it does not really, mend the scene or the description"
                )
        return findings

    def _spin_until(self, done: Callable[[], Any]) -> None:
        while not done():
            self._executor.spin_once(timeout_sec=0.02)


@contextmanager
def inspector(namespace: str, sim_time: bool, seconds: float) -> Iterator[Inspector]:
    with ros_context([]):
        node = client_node(namespace)
        node.set_parameters([Parameter("use_sim_time", value=sim_time)])
        try:
            yield Inspector(node, seconds)
        finally:
            node.destroy_node()
