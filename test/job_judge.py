"""Runs orders on an Agent, and judges what it does with Pinocchio and coal."""

from dataclasses import replace

import coal
import numpy as np
from oracle import Oracle, coal_solid

from agent_planner.model.shapes import Box, Cylinder, Mesh, Sphere

SKIN = 0.001
"""How deep fingers and supports may touch an object, in metres."""
MOST_TILT = 0.21
_SPACING = 0.01
"""Radians or metres between the configurations that are judged."""


def meets(thing, other, rise=0.0):
    first, second = thing.pose, other.pose
    return bool(
        coal.collide(
            coal_solid(thing.shape),
            coal.Transform3s(first[:3, :3], first[:3, 3] + (0, 0, rise)),
            coal_solid(other.shape),
            coal.Transform3s(second[:3, :3], second[:3, 3]),
            coal.CollisionRequest(),
            coal.CollisionResult(),
        )
    )


def supports(scene, name):
    """What it stands on, to within `SKIN`."""
    others = [t for t in scene if t.shape and t.name != name and not t.grip]
    return [
        t.name for t in others if meets(scene[name], t, -SKIN) and not meets(scene[name], t, SKIN)
    ]


def _peeled(shape):
    if isinstance(shape, Box):
        return Box(tuple(np.subtract(shape.size, 2 * SKIN)))
    if isinstance(shape, Cylinder):
        return Cylinder(shape.radius - SKIN, shape.length - 2 * SKIN)
    if isinstance(shape, Sphere):
        return Sphere(shape.radius - SKIN)
    a, b, c = shape.vertices[shape.triangles].swapaxes(0, 1)
    faces, normals = np.cross(b - a, c - a), np.zeros_like(shape.vertices)
    np.add.at(normals, shape.triangles, (faces / np.linalg.norm(faces, axis=1)[:, None])[:, None])
    normals /= np.linalg.norm(normals, axis=1)[:, None] + 1e-12
    return Mesh(shape.vertices - 1.4 * SKIN * normals, shape.triangles)


class Judge:
    """Collects `faults` and `outcomes`. It takes no notice of the contacts that a plan allows."""

    def __init__(self, agent, oracle=None):
        self.agent, self.oracle = agent, oracle or Oracle(agent.robot)
        self.faults, self.moved, self.tools = [], False, []
        self._hands = {
            link for arm in agent.robot.arms if arm.gripper for link in arm.gripper.links
        }
        self._q, self._scene = agent.q, agent.scene
        self._peeled = {}

    def do(self, order, seconds=600.0):
        """The outcome, or None if the order is still under way after `seconds`."""
        agent, count = self.agent, len(self.agent.outcomes)
        agent.submit(order)
        end = agent.time + seconds
        while agent.busy and agent.time < end:
            agent.step(0.004 if len(self._scene.held) != len(agent.scene.held) else 0.008)
            self.look()
        return agent.outcomes[-1] if len(agent.outcomes) > count and not agent.busy else None

    def look(self):
        q, scene = self.agent.q, self.agent.scene
        handles = [t.name for t in scene.held] != [t.name for t in self._scene.held]
        if not handles and self.agent.busy and np.abs(q - self._q).max() < _SPACING:
            return
        self.moved |= bool((q != self._q).any())
        for thing, before in zip(scene, self._scene, strict=False):
            if not (thing.grip or before.grip) and thing != before:
                self.faults.append(f"{thing.name} moved by itself")
            if before.grip and not thing.grip:
                self._released(scene, thing)
            if thing.grip:
                self._carried(q, thing, before)
        self._touching(q, scene)
        self._q, self._scene = q, scene

    def _released(self, scene, thing):
        if not supports(scene, thing.name):
            self.faults.append(f"{thing.name} was left floating")
        others = [t for t in scene if t.shape and t is not thing and not t.grip]
        self.faults += [
            f"{thing.name} was left in {t.name}" for t in others if meets(thing, t, 1e-5)
        ]

    def _carried(self, q, thing, before):
        pose = self.oracle.link_pose(q, thing.grip.link) @ thing.grip.pose
        if not before.grip:
            if np.abs(pose - before.pose).max() > 5e-3:
                self.faults.append(f"{thing.name} jumped into the hand")
            fat = replace(thing, grip=replace(thing.grip, touching=()))
            nudged = (
                self.agent.scene.with_object(
                    replace(
                        fat,
                        grip=replace(
                            fat.grip, position=tuple(np.add(fat.grip.position, (0, y, 0)))
                        ),
                    )
                )
                for y in (-0.006, 0.006)
            )
            if not all({*sum(self.oracle.collisions(q, s), ())} & self._hands for s in nudged):
                self.faults.append(f"{thing.name} is not between closed fingers")
        elif before.grip != thing.grip:
            self.faults.append(f"{thing.name} slid in the hand")
        if thing.name == "cup" and pose[2, 2] < np.cos(MOST_TILT):
            self.faults.append("the cup was tipped")

    def _touching(self, q, scene):
        for thing in scene.held:
            scene = scene.with_object(replace(thing, grip=replace(thing.grip, touching=())))
        pairs = self.oracle.collisions(q, scene)
        for first, second in pairs:
            is_grip = first in self._hands and second in scene and scene[second].movable
            is_rest = first in scene and second in supports(scene, first)
            if not (is_grip or is_rest):
                self.faults.append(f"{first} hit {second}")
        for name in {
            name for pair in pairs for name in pair if name in scene and scene[name].movable
        }:
            shape = scene[name].shape
            peeled = self._peeled.get(shape) or self._peeled.setdefault(shape, _peeled(shape))
            scene = scene.with_object(replace(scene[name], shape=peeled))
        if pairs:
            self.faults += [f"{a} sank into {b}" for a, b in self.oracle.collisions(q, scene)]


def is_done(job, scene):
    """Left and right are as a fixed arm sees them."""
    thing, target = scene[job.thing], scene[job.target]
    if thing.grip or not (under := supports(scene, job.thing)):
        return False
    offset = np.subtract(thing.position, target.position)
    if job.relation in ("on", "in"):
        inside = np.abs(offset @ target.pose[:3, :2]) < target.shape.half_extents[:2]
        below_rim = job.relation == "on" or meets(
            thing, replace(target, shape=Box(target.shape.size)), SKIN
        )
        return job.target in under and bool(inside.all()) and below_rim
    side = {"left_of": 1, "right_of": -1}.get(job.relation, 0)
    is_near = job.target not in under and np.hypot(*offset[:2]) < 0.4
    return bool(is_near and (not side or side * offset[1] > abs(offset[0])))
