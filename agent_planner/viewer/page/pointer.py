"""What a click or a drag in the 3D view means."""

from dataclasses import dataclass

import numpy as np

from agent_planner.messages import Action3D, Target, Vec3
from agent_planner.model.meshes import ray_distance
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import transformed
from agent_planner.viewer.bodies import body_of, outline_of
from agent_planner.viewer.surfaces import surface

FARTHEST = 50.0
"""Metres. Near the horizon, a pixel is a long way."""
HOVER = 0.1
"""How far above a clicked surface the hand goes."""
WIDEST_DRAGGED = 1.0
"""Dragging on anything wider, such as a table or a floor, turns the view instead."""
FLOOR_THICKNESS = 0.02


@dataclass(frozen=True)
class Hit:
    point: Vec3
    thing: SceneObject | None
    """None is the floor."""


def first_hit(scene: Scene, floor: float, origin: Array, direction: Array) -> Hit | None:
    """What a ray meets first; `direction` is a unit vector."""
    hits: list[tuple[float, SceneObject | None]] = []
    for solid in scene:
        corners = transformed(solid.pose, surface(body_of(solid).shape).corners)
        hits.append((ray_distance(corners, origin, direction), solid))
    if direction[2] < 0 < origin[2] - floor:
        hits.append(((floor - origin[2]) / direction[2], None))
    distance, thing = min(hits, key=lambda hit: hit[0], default=(np.inf, None))
    if distance > FARTHEST:
        return None
    x, y, z = (origin + distance * direction).tolist()
    return Hit((x, y, z), thing)


def order_for(robot: Robot, hit: Hit) -> Action3D:
    """Reach for what is movable. Go to anything else or, from a fixed base, reach above it."""
    thing, (x, y, z) = hit.thing, hit.point
    if thing is not None and thing.movable and robot.arms:
        target = Target(thing.name)
        return Action3D("reach", target=target, look=target, text=f"reach for {thing.name}")
    if not robot.mobile:
        target = Target(point=(x, y, z + HOVER))
        return Action3D("reach", target=target, text=f"reach for {x:.2f} {y:.2f} {z + HOVER:.2f}")
    if thing is None or (abs(z) < FLOOR_THICKNESS and thing.shape is not None):
        target = Target(point=(x, y, 0.0))
        return Action3D("go", target=target, go=target, text=f"go to {x:.2f} {y:.2f}")
    target = Target(thing.name)
    return Action3D("go", target=target, go=target, face=target, text=f"go to {thing.name}")


def draggable(thing: SceneObject) -> bool:
    return bool(np.ptp(outline_of(thing), axis=0)[:2].max() <= WIDEST_DRAGGED)


def slide(camera: Array, grabbed: Array, pointer: Array) -> Array | None:
    """The level move that puts the grabbed point back under the pointer, if there is one."""
    ray = pointer - camera
    drop = grabbed[2] - camera[2]
    if drop * ray[2] <= 0 or abs(drop) * np.linalg.norm(ray) > FARTHEST * abs(ray[2]):
        return None
    return (camera + ray * drop / ray[2] - grabbed) * (1, 1, 0)
