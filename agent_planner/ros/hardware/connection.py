"""A node's connection to a physical robot: the `Backend`, and what is wrong with it."""

import math
import time
from typing import Any

from nav_msgs.msg import Odometry
from rclpy.node import Node
from sensor_msgs.msg import JointState

from agent_planner.control.backend import Reading
from agent_planner.errors import BadInput
from agent_planner.model.robot import Robot
from agent_planner.ros.clocks import clock_problem
from agent_planner.ros.description import SpinUntil
from agent_planner.ros.hardware.config import read_config
from agent_planner.ros.hardware.discovery import Discovery
from agent_planner.ros.hardware.driver import Driver
from agent_planner.ros.hardware.findings import Findings, examine
from agent_planner.ros.hardware.links import Clocks
from agent_planner.ros.hardware.ros_links import Polled, nanoseconds
from agent_planner.ros.hardware.roster import Roster

_BACKLOG = 50
_SEARCH_PERIOD = 0.05
_DRIVER_SECONDS = 30.0
_SKEWS = (-0.025, 0.003)
"""How far from our time the latest joint state's stamp is, if the clocks agree."""
_STRAGGLERS = 3.0
"""Seconds that a robot which can already move is given to show the rest of its controllers."""


class Connection(Driver):
    """`frame` is the scene's, if it is known: a mobile robot's odometry must be in it."""

    def __init__(self, node: Node, robot: Robot, frame: str | None) -> None:
        config, clock = read_config(robot), node.get_clock()
        clocks = Clocks(time.monotonic, lambda: clock.now().nanoseconds, lambda: self._agreed)
        self.roster = Roster(robot, config, clocks)
        super().__init__(self.roster)
        self._node, self._frame, self._strict = node, frame or "odom", frame is not None
        self._discovery = Discovery(node, self.roster)
        topics = map(self._discovery.absolute, config.joint_states)
        self._states = [Polled(node, JointState, topic, _BACKLOG) for topic in topics]
        self._odometry: Polled | None = None
        self._stamp: Any = None
        self._agreed = False
        self._odometry_frame = self._frame

    def read(self, now: float) -> Reading:
        self._hear()
        return super().read(now)

    def establish(self, spin_until: SpinUntil) -> None:
        """Wait for the robot's driver; `BadInput` says why the robot cannot be driven."""
        findings = self.search(spin_until, _DRIVER_SECONDS)
        if problems := [*filter(None, [self.roster.alarms.get("clock")]), *findings.problems]:
            raise BadInput("\n".join(problems))
        for line in findings.found:
            self._node.get_logger().info(line)

    def look_around(self) -> None:
        """Find what has come onto the graph. Call it every second or so, while at rest."""
        self._hear()
        stamp, self._stamp = self._stamp, None
        if stamp is not None:
            self.roster.alarms["clock"] = clock_problem(self._node, "joint_states", stamp)
            skew = (nanoseconds(stamp) - self.roster.clocks.stamp()) / 1e9
            self._agreed = _SKEWS[0] < skew < _SKEWS[1]
        self._discovery.survey()
        if self._odometry is None and self._discovery.odometry:
            self._odometry = Polled(self._node, Odometry, self._discovery.odometry, _BACKLOG)

    def search(self, spin_until: SpinUntil, seconds: float) -> Findings:
        """Spin until all of the robot is found, or no more is likely to be."""
        deadline, findings, due = time.monotonic() + seconds, Findings(), 0.0

        def done() -> bool:
            nonlocal deadline, findings, due
            if time.monotonic() < due:
                return False
            due = time.monotonic() + _SEARCH_PERIOD
            self.look_around()
            self.read(0.0)
            findings, now = self.findings(), time.monotonic()
            if not findings.problems or self.roster.alarms.get("clock"):
                deadline = min(deadline, now + _STRAGGLERS)
            whole = self._discovery.settled and not (findings.problems or findings.warnings)
            whole = whole and "clock" in self.roster.alarms
            return whole or now > deadline

        spin_until(done)
        return findings

    def findings(self) -> Findings:
        found = examine(
            self.roster, [each.topic for each in self._states], self._discovery.odometry
        )
        found.problems += [
            f"nothing serves {name}, which the profile names; start it, or mend the name"
            for name in self._discovery.absent
        ]
        if self._odometry_frame != self._frame:
            (found.problems if self._strict else found.warnings).append(
                f"the odometry is in the frame {self._odometry_frame!r} but the scene is in "
                f"{self._frame!r}; start the nodes with the frame {self._odometry_frame}"
            )
        found.warnings += self._discovery.doubts.values()
        return found

    def _hear(self) -> None:
        joints, now = self.roster.joints, time.monotonic()
        for reader in self._states:
            for state in reader.take():
                self._stamp = state.header.stamp
                stamp = nanoseconds(self._stamp) / 1e9
                joints.hear(state.name, state.position, state.velocity, stamp, now)
        for message in self._odometry.take() if self._odometry else ():
            self._odometry_frame = message.header.frame_id.lstrip("/") or self._frame
            place, q = message.pose.pose.position, message.pose.pose.orientation
            yaw = math.atan2(2 * (q.w * q.z + q.x * q.y), q.w**2 + q.x**2 - q.y**2 - q.z**2)
            if self._odometry_frame == self._frame or not self._strict:
                stamp = nanoseconds(message.header.stamp) / 1e9
                joints.hear_base((place.x, place.y, yaw), stamp, now)
