"""What can be seen from the robot's eye: a cone of view, less what other objects hide."""

import numpy as np

from agent_planner.model.meshes import ray_distance, triangulate
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array

HEADLESS_EYE_HEIGHT = 0.5
_HEIGHTS = (0.0, 0.8)  # where an object is looked for, in half heights above its centre


def sees(robot: Robot, q: Array, scene: Scene, thing: SceneObject, field_of_view: float) -> bool:
    """`field_of_view` is the cone's whole angle, in radians. With no head, it sees all round."""
    if thing.shape is None:
        return False
    gaze = None
    if robot.head:
        pose = robot.link_pose(q, robot.head.eye)
        eye, gaze = pose[:3, 3], pose[:3, 0]
    else:
        eye = np.array([*robot.base_pose(q)[:2], HEADLESS_EYE_HEIGHT])
    half_height = float(np.abs(thing.pose[2, :3]) @ thing.shape.half_extents)
    for height in _HEIGHTS:
        ray = np.add(thing.position, (0, 0, height * half_height)) - eye
        if gaze is not None and gaze @ ray < np.cos(field_of_view / 2) * np.linalg.norm(ray):
            continue
        if not any(_crosses(other, eye, ray) for other in _near(scene, eye, ray, thing)):
            return True
    return False


def _near(scene: Scene, start: Array, ray: Array, but: SceneObject) -> list[SceneObject]:
    """The solids whose bounding spheres the segment enters."""
    centres, radii = scene.table[:, 1:4] - start, np.linalg.norm(scene.table[:, 8:], axis=1)
    along = np.clip(centres @ ray / max(float(ray @ ray), 1e-12), 0, 1)
    entered = np.linalg.norm(centres - along[:, None] * ray, axis=1) < radii
    return [scene.objects[i] for i in np.flatnonzero(entered) if scene.objects[i] is not but]


def _crosses(thing: SceneObject, start: Array, ray: Array) -> bool:
    """Whether the segment goes through a face of the object."""
    assert thing.shape
    mesh, rotation = triangulate(thing.shape), thing.pose[:3, :3]
    start, ray = (start - thing.position) @ rotation, ray @ rotation
    return ray_distance(mesh.vertices[mesh.triangles], start, ray) < 1
