"""What the three nodes share: parameters, the robot, heartbeats and diagnostics."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from agent_planner_interfaces.msg import State
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.clock import Clock, ClockType
from rclpy.exceptions import InvalidParameterTypeException
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node

from agent_planner.errors import BadInput
from agent_planner.model.scene import Scene
from agent_planner.ros import peers, topics
from agent_planner.ros.clocks import clock_problem
from agent_planner.ros.description import load_robot
from agent_planner.ros.frames import Frames, frame_prefix, root_link
from agent_planner.ros.settings import ROLES, Settings, described, paths
from agent_planner.ros.worker import Worker

_DISCOVERY_SECONDS = 0.5
_USERS_TOPICS = (topics.STOP, topics.HALT, topics.ORDER, topics.EDIT_SCENE, topics.JOINT_STATES)


class AgentNode:
    """Callbacks run in one thread, on a steady clock, so a paused `/clock` stops none of them."""

    def __init__(self, role: str) -> None:
        self.role = role
        self.ending = False
        """From the request to end: no new order is taken."""
        self.node = Node(topics.node_name(role))
        self.log = self.node.get_logger()
        self._started = time.monotonic()
        self._clock = Clock(clock_type=ClockType.STEADY_TIME)
        self._periodic: dict[float, list[Callable[[], None]]] = {}
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(self.node)
        self.settings = self._declare_settings()
        self.peers = peers.Peers(self.node, role, self.settings.silence)
        self.every(peers.PERIOD, self.peers.check)
        self.robot = load_robot(self.node, self.settings, self.spin_until)
        self.frames = Frames(self.node, self._scene_frame())
        self.worker = Worker(self.node)
        self._diagnostics = self.node.create_publisher(DiagnosticArray, "/diagnostics", 10)

    @property
    def now(self) -> float:
        return time.monotonic() - self._started

    @property
    def ready(self) -> bool:
        """Whether an order would be served at once."""
        return all(role in self.peers for role in ROLES if role != self.role)

    @property
    def busy(self) -> bool:
        raise NotImplementedError

    @property
    def activity(self) -> str:
        """A word on what the node is doing."""
        return "busy" if self.busy else "idle"

    def wind_down(self) -> None:
        """Begin to bring all motion to an end. The node is spun until it is no longer `busy`."""
        raise NotImplementedError

    def faults(self) -> list[str]:
        """What keeps the agent from moving."""
        missing = [role for role in ROLES if role != self.role and role not in self.peers]
        return [f"the {role} node is not running" for role in missing]

    def warnings(self) -> list[str]:
        problem = clock_problem(self.node, "", None)
        return [problem] if problem else []

    def load_scene(self) -> Scene:
        source = self.settings.scene or self.robot.default_scene
        return Scene.load(source, paths(self.settings.package_path)) if source else Scene()

    def every(self, seconds: float, callback: Callable[[], None]) -> None:
        """Callbacks of one period share a timer, as waking costs more than most of them do."""
        if seconds not in self._periodic:
            self._periodic[seconds] = []
            self.node.create_timer(seconds, partial(self._call_due, seconds), clock=self._clock)
        self._periodic[seconds].append(callback)

    def spin_until(self, done: Callable[[], Any]) -> None:
        while not done():
            self._executor.spin_once()

    def listen(self) -> None:
        """Before serving anything: hear who is there, and give way to a node of the same role."""
        # By then the others have also noticed the loss of the node that this one replaces.
        end = max(self.settings.silence + _DISCOVERY_SECONDS, self.now + 3 * peers.PERIOD)
        self.spin_until(lambda: self.now > end)
        if self.role in self.peers:
            raise BadInput(
                f"another {self.role} node is running in the namespace "
                f"{self.node.get_namespace()}; end it, or give each agent its own namespace"
            )

    def announce(self) -> None:
        beat = self.peers.beater(lambda: self.activity if self.ready else peers.WAITING)
        self.every(peers.PERIOD, beat)
        self.every(1.0, self._diagnose)
        # rclpy polls each endpoint for QoS mismatches on every wake, which doubles its cost.
        readers = [s for s in self.node.subscriptions if not s.topic_name.endswith(_USERS_TOPICS)]
        endpoints: list[Any] = [*self.node.publishers, *readers]
        for endpoint in endpoints:
            while endpoint.event_handlers:
                self.node.remove_waitable(endpoint.event_handlers.pop())

    def check_robot(self, state: State) -> None:
        if tuple(state.joint_names) != self.robot.joint_names:
            raise BadInput(
                f"its robot ({self.robot.name}) lacks the controller's joints "
                f"({', '.join(state.joint_names)}); give all three nodes the same robot"
            )
        if state.hardware != self.settings.hardware:
            kind = "a physical" if state.hardware else "a simulated"
            raise BadInput(
                f"the controller drives {kind} robot; give all three nodes the same `hardware`"
            )

    def come_to_rest(self, seconds: float) -> None:
        self.ending, deadline = True, self.now + seconds
        self.wind_down()
        self.spin_until(lambda: not self.busy or self.now > deadline)
        sent = self.now + peers.PERIOD  # the last results are still on their way out
        self.spin_until(lambda: self.now > sent)

    def close(self) -> None:
        self.worker.close()
        self._executor.shutdown()
        self.node.destroy_node()

    def _call_due(self, period: float) -> None:
        for callback in self._periodic[period]:
            callback()

    def _declare_settings(self) -> Settings:
        values = {}
        for name, default, description in described():
            descriptor = ParameterDescriptor(description=description, read_only=True)
            try:
                values[name] = self.node.declare_parameter(name, default, descriptor).value
            except InvalidParameterTypeException:
                kind = type(default).__name__
                message = f"the parameter {name} must be of type {kind}, such as {default!r}"
                raise BadInput(message) from None
        return Settings(**values)

    def _scene_frame(self) -> str:
        if self.settings.frame:
            return self.settings.frame.lstrip("/")
        if self.settings.hardware:
            return "odom" if self.robot.mobile else root_link(self.robot)
        return frame_prefix(self.node) + "world"

    def _diagnose(self) -> None:
        faults, warnings = self.faults(), self.warnings()
        if self.role in self.peers:
            faults.append(f"two {self.role} nodes share this namespace")
        level = DiagnosticStatus.WARN if warnings else DiagnosticStatus.OK
        status = DiagnosticStatus(
            level=DiagnosticStatus.ERROR if faults else level,
            name=self.node.get_fully_qualified_name(),
            message="; ".join(faults + warnings) or "ok",
            hardware_id=self.robot.name,
            values=[KeyValue(key="activity", value=self.activity)],
        )
        for warning in warnings:
            self.log.warning(warning, throttle_duration_sec=30.0)
        report = DiagnosticArray(status=[status])
        report.header.stamp = self.node.get_clock().now().to_msg()
        self._diagnostics.publish(report)
