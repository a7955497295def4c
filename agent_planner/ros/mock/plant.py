"""The mock robot: its controllers, servos, base and sensors. Times are in nanoseconds."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.robot import BASE_JOINTS, Robot
from agent_planner.model.shapes import Array
from agent_planner.ros.mock.fingers import Fingers, World
from agent_planner.ros.mock.gripper_controller import GripperController
from agent_planner.ros.mock.options import Build, Faults
from agent_planner.ros.mock.trajectory_controller import TrajectoryController

_CMD_VEL_TIMEOUT = 500_000_000
_WHEEL_RADIUS = 0.1
_ACCELERATION_WINDOW = 8_000_000


class Plant:
    """`q` is the truth. `positions` and `velocities` are what is measured of `names`."""

    def __init__(self, robot: Robot, build: Build, faults: Faults, seed: int = 0) -> None:
        self.robot, self.faults, self.world = robot, faults, World()
        self.q, self.command = robot.rest.copy(), robot.rest.copy()
        self.trip = ""
        """Why it last stopped itself."""
        base = BASE_JOINTS if robot.mobile else ()
        links = [link for link in robot.links if link.source >= 0 and link.joint not in base]
        self.names = [link.joint for link in links]
        self._sources = np.array([link.source for link in links], int)
        self._gains = np.array([link.multiplier for link in links])
        self._offsets = np.array([link.offset for link in links])
        self._noisiness = np.array([1.0 if link.kind == "revolute" else 0.1 for link in links])
        self._random = np.random.default_rng(seed)
        self._measured = np.array([self.q[self._sources] * self._gains + self._offsets] * 2)
        self._measured[1] = 0.0
        self.fingers = [Fingers(robot, a, a.gripper, self.world) for a in robot.arms if a.gripper]
        self.controllers: dict[str, TrajectoryController] = {}
        self.grippers: dict[str, GripperController] = {}
        self._wiring: list[tuple[TrajectoryController, list[int], NDArray[np.intp]]] = []
        self._wheels = self._assemble(build, set(robot.joint_names) - set(base))
        self._twist, self._twist_stamp = (0.0, 0.0), 0
        self.twist = np.zeros(2)
        """The base's forward and turning speeds."""
        self._now: int | None = None
        self._commands: deque[tuple[int, Array]] = deque(maxlen=3)

    @property
    def positions(self) -> Array:
        return self._measured[0]

    @property
    def velocities(self) -> Array:
        return self._measured[1]

    def drive(self, forward: float, turn: float, stamp: int) -> None:
        if math.isfinite(forward + turn):
            self._twist, self._twist_stamp = (forward, turn), stamp

    def push(self, amounts: Mapping[str, float]) -> None:
        """Move joints by hand. They spring back unless the robot is paused or inactive."""
        for joint, amount in amounts.items():
            if joint in self.robot.joint_names and math.isfinite(amount):
                self.q[self.robot.index(joint)] += amount

    def step(self, now: int) -> None:
        period, self._now = max(now - (now if self._now is None else self._now), 0), now
        faults, seconds, before = self.faults, period / 1e9, self.q
        for controller, columns, sources in self._wiring:
            controller.set_active(not faults.inactive)
            measured = self._measured[:, columns]
            self.command[sources] = controller.update(now, period, faults.speed_scale, measured)
        self._watch_acceleration(now)
        q = before + (self.command - before) * (
            -math.expm1(-seconds / faults.lag) if faults.lag else 1
        )
        if faults.inactive or not faults.speed_scale:  # the robot itself holds its joints
            q = before.copy()
        self._move_grippers(now, seconds, before, q)
        if self.robot.mobile:
            self._roll(now, seconds, before, q)
        self.q = q = before if faults.frozen else q
        for fingers in self.fingers:
            fingers.restrain(before, q, faults.slippery)
        positions = q[self._sources] * self._gains + self._offsets
        if faults.noise:
            positions += self._random.normal(0.0, faults.noise * self._noisiness)
        speeds = (q - before)[self._sources] * self._gains / (seconds or math.inf)
        self._measured = np.array([positions, speeds])

    def _assemble(self, build: Build, free: set[str]) -> list[int]:
        """A controller for each arm, gripper and head, and one for the rest. Returns the wheels."""
        robot = self.robot
        groups = {arm.part: arm.joints for arm in robot.arms}
        if robot.head:
            groups["head"] = robot.head.joints
        for gripper in robot.grippers:
            if build.gripper == "trajectory":
                groups[gripper.part] = gripper.joints
                continue
            free -= set(gripper.joints)
            if build.gripper != "none":
                joint = gripper.joints[0]
                position = float(self.q[robot.index(joint)])
                controller = GripperController(joint, position, build.allow_stalling)
                self.grippers[f"{gripper.part}_controller"] = controller
        in_parts = {joint for part in robot.parts.values() for joint in part.joints}
        groups["body"] = tuple(j for j in robot.joint_names if j in in_parts or not robot.mobile)
        for name, joints in groups.items():
            self._add_controller(name, [joint for joint in joints if joint in free], build)
            free -= set(joints)
        return [i for i in robot.indices(sorted(free)) if np.isinf(robot.limits.lower[i])]

    def _add_controller(self, name: str, joints: Sequence[str], build: Build) -> None:
        if joints:
            sources = self.robot.indices(joints)
            continuous = np.isinf(self.robot.limits.lower[sources]).tolist()
            controller = TrajectoryController(joints, continuous, self.q[sources], build)
            self.controllers[f"{name}_controller"] = controller
            self._wiring.append((controller, [self.names.index(j) for j in joints], sources))

    def _watch_acceleration(self, now: int) -> None:
        commands, most = self._commands, self.faults.max_acceleration
        if not most or self.faults.inactive:
            return commands.clear()
        if commands and now - commands[-1][0] < _ACCELERATION_WINDOW:
            return None
        commands.append((now, self.command.copy()))
        if len(commands) == 3:
            (t0, p0), (t1, p1), (t2, p2) = commands
            push = np.abs((p2 - p1) / (t2 - t1) - (p1 - p0) / (t1 - t0)) * 2e18 / (t2 - t0)
            if push.max() > most:
                joint = self.robot.joint_names[int(push.argmax())]
                self.trip = f"{joint} was commanded an acceleration of {push.max():.3g}"
                self.faults = replace(self.faults, inactive=True)
        return None

    def _move_grippers(self, now: int, seconds: float, before: Array, q: Array) -> None:
        """Fingers go at their velocity limit. A hand's other joints keep step with the first."""
        robot = self.robot
        for gripper in robot.grippers:
            controller = self.grippers.get(f"{gripper.part}_controller")
            if controller is None:
                continue
            i, column = robot.index(controller.joint), self.names.index(controller.joint)
            position, velocity = self._measured[:, column].tolist()
            controller.update(now, position, velocity, self.faults.mute_gripper)
            goal = min(max(controller.command, robot.limits.lower[i]), robot.limits.upper[i])
            most = robot.limits.velocity[i] * seconds
            step = min(max(goal - before[i], -most), most)
            travel, joints = gripper.values[-1] - gripper.values[0], robot.indices(gripper.joints)
            q[joints] = before[joints] + step * travel / travel[0]

    def _roll(self, now: int, seconds: float, before: Array, q: Array) -> None:
        """A differential drive, which stops when its commands do."""
        wanted = self._twist if now - self._twist_stamp < _CMD_VEL_TIMEOUT else (0.0, 0.0)
        lag = self.faults.lag
        self.twist += (wanted - self.twist) * (-math.expm1(-seconds / lag) if lag else 1)
        forward, turn = self.twist * seconds
        heading = before[2] + turn / 2
        q[:3] = np.add(before[:3], (forward * math.cos(heading), forward * math.sin(heading), turn))
        q[self._wheels] = before[self._wheels] + forward / _WHEEL_RADIUS
