"""The only physics there is: closing fingers stop on an object, and carry it until they open."""

import math

import numpy as np

from agent_planner.model.robot import Arm, Gripper, Robot
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array, Cylinder, Mesh, Shape, Sphere

_PAD = 0.015
"""How far the pads reach round the middle of the gap."""
_LETTING_GO = 0.001


class World:
    """The shape and 4x4 pose of each object that can be picked."""

    def __init__(self) -> None:
        self.shapes: dict[str, Shape] = {}
        self.poses: dict[str, Array] = {}

    def furnish(self, things: list[SceneObject]) -> None:
        movable = [thing for thing in things if thing.movable and thing.shape]
        self.shapes = {thing.name: thing.shape for thing in movable if thing.shape}
        self.poses = {thing.name: thing.pose for thing in movable}


class Fingers:
    def __init__(self, robot: Robot, arm: Arm, gripper: Gripper, world: World) -> None:
        self._robot, self._tool, self._gripper, self._world = robot, arm.tool, gripper, world
        self.indices = robot.indices(gripper.joints)
        self._travel = gripper.values[-1] - gripper.values[0]
        self._openings = gripper.values @ self._travel
        self.held = ""
        self._grip, self._width = np.eye(4), 0.0

    def restrain(self, before: Array, q: Array, slippery: bool) -> None:
        """Keep the fingers of `q` out of any object that they have closed on since `before`."""
        if not self.held and (q[self.indices] - before[self.indices]) @ self._travel >= 0:
            return
        gripper = self._gripper
        gap = self._gap(q)
        if self.held and (slippery or gap > self._width + _LETTING_GO):
            self._world.poses[self.held] = self._robot.link_pose(q, self._tool) @ self._grip
            self.held = ""
        elif not self.held and not slippery:
            self._feel(q, self._gap(before), gap)
        if self.held and gap < self._width:
            q[self.indices] = [np.interp(self._width, gripper.gaps, v) for v in gripper.values.T]

    def _gap(self, q: Array) -> float:
        return float(np.interp(q[self.indices] @ self._travel, self._openings, self._gripper.gaps))

    def _feel(self, q: Array, was: float, gap: float) -> None:
        gripper, tool = self._gripper, self._robot.link_pose(q, self._tool)
        middle = tool @ [*(np.interp(gap, gripper.gaps, c) for c in gripper.centres.T), 1.0]
        for name, shape in self._world.shapes.items():
            pose = self._world.poses[name]
            inside = (middle[:3] - pose[:3, 3]) @ pose[:3, :3]
            if (np.abs(inside) <= np.add(shape.half_extents, _PAD)).all():
                width = _width(shape, inside, tool[:3, 1] @ pose[:3, :3])
                if gap <= width <= was + _PAD:
                    self.held, self._width = name, min(width, was)
                    self._grip = np.linalg.inv(tool) @ pose
                    return


def _width(shape: Shape, at: Array, across: Array) -> float:
    """Between two pads that close along `across`, about the point `at`, in the shape's frame."""
    if isinstance(shape, Sphere):
        return 2 * shape.radius
    if isinstance(shape, Cylinder):
        slant = min(abs(float(across[2])), 1.0)
        length = shape.length if slant > 0.7 else min(shape.length, 2 * _PAD)
        return 2 * shape.radius * math.sqrt(1 - slant**2) + length * slant
    if isinstance(shape, Mesh):
        corners = shape.vertices[shape.triangles] - at
        along = corners @ across
        beside = corners - along[..., None] * across
        near = ((beside.min(axis=1) <= _PAD) & (beside.max(axis=1) >= -_PAD)).all(axis=1)
        return float(np.ptp(along[near])) if near.any() else 0.0
    return float(2 * np.abs(across) @ shape.half_extents)
