"""The mock robot on ROS: a node for each controller, and a control loop in a thread."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from rcl_interfaces.msg import ParameterDescriptor, SetParametersResult
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.parameter import Parameter
from sensor_msgs.msg import JointState
from std_msgs.msg import String

from agent_planner.errors import BadInput
from agent_planner.ros import topics
from agent_planner.ros.description import for_rviz
from agent_planner.ros.frames import root_link
from agent_planner.ros.mock.options import Build
from agent_planner.ros.mock.plant import Plant
from agent_planner.ros.mock.servers import GripperServer, TrajectoryServer, floats, nanoseconds

_STATE_PERIOD, _FEEDBACK_PERIOD, _ODOMETRY_PERIOD = 0.01, 0.05, 0.02
_CATCH_UP = 0.1
"""Seconds of late cycles that are made up for, so that a busy host keeps the rate."""


class MockNode:
    """Each fault is a parameter of the node `mock_arm`, which can be set while it runs."""

    def __init__(self, plant: Plant, build: Build, namespace: str) -> None:
        self._plant, self._build, self._namespace = plant, build, namespace
        self._lock = threading.Lock()
        self._executor = SingleThreadedExecutor()
        self._node = node = self._add_node("mock_arm")
        for each in fields(plant.faults):
            about = ParameterDescriptor(
                description=each.metadata["description"], dynamic_typing=True
            )
            node.declare_parameter(each.name, getattr(plant.faults, each.name), about)
        node.add_on_set_parameters_callback(self._on_parameters)
        node.create_subscription(JointState, "~/push", self._on_push, 10)
        self._description = node.create_publisher(String, topics.DESCRIPTION, topics.latched())
        self._description.publish(String(data=for_rviz(plant.robot)))
        self._states = node.create_publisher(JointState, topics.JOINT_STATES, 10)
        self._state = JointState(name=plant.names)
        self._arms = [
            TrajectoryServer(self._add_node(name), controller, plant, self._lock)
            for name, controller in plant.controllers.items()
        ]
        for server in self._arms if build.splice else ():
            server.node.declare_parameter("allow_trajectory_replacement", True)
        self._grippers = [
            GripperServer(self._add_node(name), controller, build.gripper == "parallel", self._lock)
            for name, controller in plant.grippers.items()
        ]
        self._odometry = None
        if plant.robot.base == "wheels":
            kind = TwistStamped if build.cmd_vel == "stamped" else Twist
            node.create_subscription(kind, "cmd_vel", self._on_twist, 10)
            self._odometry = node.create_publisher(Odometry, "odom", 10)
        self._pose = Odometry(child_frame_id=root_link(plant.robot))
        self._pose.header.frame_id = "odom"
        self._due: dict[float, float] = {}

    def follow_the_agents_scene(self) -> None:
        """Take its objects as real, wherever the agent believes them to be."""
        from agent_planner_interfaces.msg import Scene

        from agent_planner.ros.wire.scenes import SceneReader

        read = SceneReader()

        def on_scene(message: Scene) -> None:
            things = list(read(message))
            with self._lock:
                self._plant.world.furnish(things)

        self._node.create_subscription(Scene, topics.SCENE, on_scene, topics.latched())

    def run(self, ending: threading.Event, on_ready: Callable[[], None]) -> None:
        loop = threading.Thread(target=self._control, args=[ending])
        loop.start()
        on_ready()
        try:
            while loop.is_alive():
                self._executor.spin_once(timeout_sec=0.1)
                self._report_trip()
        finally:
            ending.set()
            loop.join()
            for node in self._executor.get_nodes():
                node.destroy_node()
            self._executor.shutdown()

    def _add_node(self, name: str) -> Node:
        node = Node(name, namespace=self._namespace)
        self._executor.add_node(node)
        return node

    def _control(self, ending: threading.Event) -> None:
        period, clock, due = 1 / self._build.rate, self._node.get_clock(), time.monotonic()
        while not ending.is_set():
            with self._lock:
                now = clock.now()
                self._plant.step(now.nanoseconds)
                self._publish(now.to_msg())
            due = max(due + period, time.monotonic() - _CATCH_UP)
            time.sleep(max(due - time.monotonic(), 0.0))

    def _is_due(self, period: float) -> bool:
        now = time.monotonic()
        if now < self._due.get(period, 0.0):
            return False
        self._due[period] = now + period - 0.5 / self._build.rate
        return True

    def _publish(self, stamp: Any) -> None:
        plant, state = self._plant, self._state
        if not plant.faults.silent:
            state.header.stamp = stamp
            state.position, state.velocity = floats(plant.positions), floats(plant.velocities)
            self._states.publish(state)
        if self._is_due(_STATE_PERIOD):
            feedback = self._is_due(_FEEDBACK_PERIOD)
            for server in self._arms:
                server.publish(stamp, feedback)
        if self._odometry and self._is_due(_ODOMETRY_PERIOD):
            self._pose.header.stamp = stamp
            pose, twist = self._pose.pose.pose, self._pose.twist.twist
            pose.position.x, pose.position.y, yaw = plant.q[:3].tolist()
            pose.orientation.z, pose.orientation.w = math.sin(yaw / 2), math.cos(yaw / 2)
            twist.linear.x, twist.angular.z = plant.twist.tolist()
            self._odometry.publish(self._pose)

    def _report_trip(self) -> None:
        if trip := self._plant.trip:
            self._plant.trip = ""
            self._node.get_logger().error(f"Protective stop: {trip}")
            self._node.set_parameters([Parameter("inactive", value=True)])

    def _on_parameters(self, parameters: list[Parameter]) -> SetParametersResult:
        with self._lock:
            faults = self._plant.faults
            known = {p.name: p.value for p in parameters if hasattr(faults, p.name)}
            for name, value in known.items():
                kinds = (bool,) if isinstance(getattr(faults, name), bool) else (float, int)
                if type(value) not in kinds:
                    reason = f"{name} must be a {kinds[0].__name__}"
                    return SetParametersResult(successful=False, reason=reason)
                known[name] = kinds[0](value)
            try:
                self._plant.faults = replace(faults, **known)
            except BadInput as error:
                return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    def _on_push(self, message: JointState) -> None:
        with self._lock:
            self._plant.push(dict(zip(message.name, message.position, strict=False)))

    def _on_twist(self, message: Any) -> None:
        stamp = nanoseconds(message.header.stamp) if hasattr(message, "header") else 0
        twist = getattr(message, "twist", message)
        with self._lock:
            now = self._node.get_clock().now().nanoseconds
            self._plant.drive(twist.linear.x, twist.angular.z, stamp or now)
