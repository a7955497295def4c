"""A robot as the kernels see it: rigid bodies, their solids, and the pairs that may collide."""

import math
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.cache import digest
from agent_planner.model.robot import BASE_JOINTS, Robot
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import transformed
from agent_planner.motion.geometry.solids import Capsule, fit_capsule, solid_of
from agent_planner.motion.kernels.memory import allocate
from agent_planner.motion.kernels.tables import BODY, JOINT, PRISMATIC, REVOLUTE, SOLID

UNIT_ROUNDING = 2.0**-24
_UNITS_PER_JOINT, _UNITS_PER_TEST, _UNITS_PER_RADIAN = 16, 32, 4
_GROUND_BAND, _FLOOR_THICKNESS = 0.05, 0.012


@dataclass(eq=False)
class Pair:
    """Two bodies, and the pairs of their solids that are checked."""

    mover: int
    other: int
    ancestor: int
    between: list[int]
    """The bodies whose joints move one with respect to the other."""
    solids: NDArray[np.int64]
    chart: NDArray[Any] | None = None
    is_tight: bool = False
    memory: list[NDArray[Any]] = field(default_factory=list)


def turning_z_onto(axis: Array) -> Array:
    z = axis / np.linalg.norm(axis)
    y = np.cross(z, np.eye(3)[np.abs(z).argmin()])
    y /= np.linalg.norm(y)
    pose = np.eye(4)
    pose[:3, :3] = np.column_stack([np.cross(y, z), y, z])
    return pose


def write_capsule(body: Any, capsule: Capsule, reach: float) -> None:
    body["capsule"] = capsule.ends, capsule.radius
    body["half_length"] = math.dist(*capsule.ends) / 2
    body["reach"] = max(reach, *(math.hypot(*end) for end in capsule.ends))


class Rig:
    """Body 0 is the scene's frame. It keeps no reference to the robot."""

    def __init__(self, robot: Robot) -> None:
        self.link_names = [link.name for link in robot.links]
        self.link_indices = {name: i for i, name in enumerate(self.link_names)}
        self._add_bodies(robot)
        self._add_solids(robot)
        self._add_joints(robot)
        self._add_floor(robot)
        self._exempt = {
            (self.link_indices[a], self.link_indices[b])
            for pair in robot.exempt
            for a in pair
            for b in pair
        }
        filled = [b for b in range(len(self.bodies)) if self.solids_of[b]]
        candidates = (self._pair(mover, other) for other, mover in combinations(filled, 2))
        self.pairs = [pair for pair in candidates if len(pair.solids)]

    def _add_bodies(self, robot: Robot) -> None:
        self.bodies = allocate(BODY, 1 + sum(link.kind != "fixed" for link in robot.links))
        self.bodies["pose"][0] = np.eye(4, 3)[:, :, None]
        self.lineage: list[list[int]] = [[0]]
        """For each body, the bodies from the root to it."""
        self.mounts: list[tuple[int, Array]] = []
        """For each link, its body and its pose there."""
        for link in robot.links:
            parent, pose = self.mounts[link.parent] if link.parent >= 0 else (0, np.eye(4))
            pose = pose @ link.origin
            if link.kind == "fixed":
                self.mounts.append((parent, pose))
                continue
            index, turn = len(self.lineage), turning_z_onto(link.axis)
            body = self.bodies[index]
            body["kind"] = REVOLUTE if link.kind == "revolute" else PRISMATIC
            body["parent"], body["joint"] = parent, link.source
            body["multiplier"], body["offset"] = link.multiplier, link.offset
            body["origin"] = (pose @ turn)[:3].T
            body["offset_length"] = np.linalg.norm(pose[:3, 3])
            self.lineage.append([*self.lineage[parent], index])
            self.mounts.append((index, turn.T))

    def _add_solids(self, robot: Robot) -> None:
        owned = [(self.link_indices[geometry.link], geometry) for geometry in robot.collisions]
        owned.sort(key=lambda item: self.mounts[item[0]][0])
        self.solids = allocate(SOLID, len(owned))
        self.owners = [link for link, _ in owned]
        self.solids_of: list[list[int]] = [[] for _ in self.bodies]
        self._shapes = [solid_of(geometry.shape, is_link=True) for _, geometry in owned]
        self._hulls, reaches = [], []
        for index, ((link, geometry), shape) in enumerate(zip(owned, self._shapes, strict=True)):
            body, link_pose = self.mounts[link]
            pose = shape.write(self.solids[index], link_pose @ geometry.pose)
            self.solids[index]["owner"], self.solids[index]["body"] = link, body
            self.solids_of[body].append(index)
            self._hulls.append(shape.hull_at(pose))
            reaches.append(shape.reach(pose))
        for row, own in zip(self.bodies, self.solids_of, strict=True):
            if own:
                row["first_solid"], row["solid_count"] = own[0], len(own)
                capsule = fit_capsule(np.concatenate([self._hulls[i] for i in own]))
                write_capsule(row, capsule, max(reaches[i] for i in own))

    def _add_joints(self, robot: Robot) -> None:
        """Also bounds float32's error, in metres: see docs/motion.md."""
        self.joints = joints = allocate(JOINT, max(len(robot.joint_names), 1))
        lower, upper = robot.limits.lower, robot.limits.upper
        extents = np.nan_to_num(np.maximum(-lower, upper), posinf=0.0)
        joints["lower"][: len(lower)], joints["upper"][: len(lower)] = lower, upper
        joints["least_extent"][: len(lower)] = extents
        self.leeway = np.minimum(0.05 * (joints["upper"] - joints["lower"]), 0.1)
        """For each joint, how far past its limits it may be found and still be moved."""
        self.spans = self.bodies["reach"].astype(float) + 0.1  # with room for a payload
        """For each body, how far from its origin anything that it carries can be."""
        units = np.zeros(len(self.bodies))
        is_periodic = np.isinf(joints["upper"] - joints["lower"])
        for index in range(len(self.bodies) - 1, 0, -1):
            body, span = self.bodies[index], self.spans[index]
            joint, parent, ratio = joints[body["joint"]], body["parent"], abs(body["multiplier"])
            turns = body["kind"] == REVOLUTE
            if not turns:
                span += ratio * joint["least_extent"] + abs(body["offset"])
            self.spans[parent] = max(self.spans[parent], span + body["offset_length"])
            units[parent] = max(units[parent], units[index] + _UNITS_PER_JOINT * span)
            depth = max(len(line) for line in self.lineage if index in line)
            lever = _UNITS_PER_RADIAN * span if turns else 2 * depth + _UNITS_PER_RADIAN
            joint["lever"] += lever * ratio * UNIT_ROUNDING
            joint["radians"] = max(joint["radians"], ratio)
            is_periodic[body["joint"]] &= turns and ratio == round(ratio)
        self.is_periodic = is_periodic
        joints["period"] = np.where(is_periodic, math.tau, 0.0)
        if robot.mobile:  # the base's heading is given unwrapped
            joints["period"][: len(BASE_JOINTS)] = 0.0
        self.least_rounding = (units[0] + _UNITS_PER_TEST * self.spans[0]) * UNIT_ROUNDING

    def _add_floor(self, robot: Robot) -> None:
        """What a mobile robot stands on may touch obstacles that end at ground level."""
        self.floor_height = -math.inf
        if not robot.mobile or not self.owners:
            return
        poses = robot.link_poses(robot.rest)
        heights = np.empty(len(self.owners))
        for i, (link, hull) in enumerate(zip(self.owners, self._hulls, strict=True)):
            body_pose = poses[link] @ np.linalg.inv(self.mounts[link][1])
            heights[i] = (transformed(body_pose, hull[:, :3])[:, 2] - hull[:, 3]).min()
        ground = max(heights.min(), 0.0)
        arm_joints = {robot.index(joint) for arm in robot.arms for joint in arm.joints}
        for solid, height in zip(self.solids, heights, strict=True):
            is_arm = not arm_joints.isdisjoint(self.joints_of(self.lineage[solid["body"]][1:]))
            solid["grounded"] = height < ground + _GROUND_BAND and not is_arm
        self.floor_height = ground + _FLOOR_THICKNESS

    def joints_of(self, bodies: list[int]) -> list[int]:
        return self.bodies["joint"][bodies].tolist()

    def route(self, mover: int, other: int) -> tuple[int, list[int]]:
        """The last body that carries both, and the bodies from there to each."""
        a, b = self.lineage[mover], self.lineage[other]
        shared = sum(x == y for x, y in zip(a, b, strict=False))
        return a[shared - 1], a[shared:] + b[shared:]

    def _pair(self, mover: int, other: int) -> Pair:
        solids = [
            (a, b)
            for a in self.solids_of[mover]
            for b in self.solids_of[other]
            if (self.owners[a], self.owners[b]) not in self._exempt
        ]
        return Pair(mover, other, *self.route(mover, other), np.array(solids, np.int64))

    @property
    def key(self) -> str:
        """A digest of all that decides whether two of its bodies touch."""
        tables = [self.bodies[name] for name in ("origin", "kind", "parent", "joint")]
        tables += [self.bodies["multiplier"], self.bodies["offset"], self.solids["pose"]]
        tables += [self.solids["body"], self.joints["lower"], self.joints["upper"]]
        tables += [pair.solids for pair in self.pairs]
        shapes = (shape.key.encode() for shape in self._shapes)
        return digest(*(table.tobytes() for table in tables), *shapes)
