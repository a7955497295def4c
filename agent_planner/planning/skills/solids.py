"""How the objects of a scene stand with respect to one another. Lengths are in metres."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import coal
import numpy as np

from agent_planner.model.coal_shapes import coal_shape
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array, Box, Cylinder, Mesh, Shape, Sphere
from agent_planner.model.transforms import inverse, quaternion_of, transformed
from agent_planner.motion.extents import bounds, outlines, surface_points

UP = np.array([0.0, 0.0, 1.0])
RESTING = 0.006
"""An object rests on what is this near beneath it: scenes are rarely written more exactly."""
_solid = lru_cache(maxsize=1024)(coal_shape)


def shape_of(thing: SceneObject) -> Shape:
    """A place counts as a speck."""
    return thing.shape or Sphere(1e-6)


def posed(thing: SceneObject, pose: Array) -> SceneObject:
    x, y, z = pose[:3, 3].tolist()
    return replace(thing, position=(x, y, z), quaternion_xyzw=quaternion_of(pose), grip=None)


def turn_about_vertical(angle: float) -> Array:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]])


def frame(position: Array, rotation: Array | None = None) -> Array:
    pose = np.eye(4)
    pose[:3, 3] = position
    if rotation is not None:
        pose[:3, :3] = rotation
    return pose


def yaw_of(thing: SceneObject) -> float:
    """The direction of the most level of its axes."""
    axes = thing.pose[:3, :3]
    axis = axes[:, int(np.abs(axes[2]).round(3).argmin())]
    return float(np.arctan2(axis[1], axis[0]))


def is_round(thing: SceneObject) -> bool:
    """Whether turning it about the vertical changes nothing."""
    upright = abs(thing.pose[2, 2]) > 0.999
    return isinstance(thing.shape, Sphere) or (isinstance(thing.shape, Cylinder) and upright)


def levelled(thing: SceneObject) -> SceneObject:
    """The object, tipped by the least angle that lets it rest on a level surface."""
    pose = thing.pose.copy()
    vertical = pose[2, :3]
    axis = int(np.abs(vertical).argmax())
    up = np.eye(3)[axis] * np.sign(vertical[axis])
    if isinstance(thing.shape, Sphere):
        up = vertical
    elif isinstance(thing.shape, Cylinder) and axis != 2:
        up = vertical * (1, 1, 0) / np.hypot(*vertical[:2])
    x, y, z = pose[:3, :3] @ up
    skew = np.array([[0, 0, -x], [0, 0, -y], [x, y, 0]])
    pose[:3, :3] = (np.eye(3) + skew + skew @ skew / (1 + z)) @ pose[:3, :3]
    return posed(thing, pose)


def nearest_point(thing: SceneObject, point: Array) -> Array:
    """The point of the solid that is nearest to `point`."""
    shape, local = shape_of(thing), transformed(inverse(thing.pose), point)
    if isinstance(shape, Mesh):
        samples = surface_points(shape, max(shape.half_extents) / 30)
        local = samples[np.linalg.norm(samples - local, axis=1).argmin()]
    elif not isinstance(shape, Box):
        radial = slice(3 if isinstance(shape, Sphere) else 2)
        local[radial] *= shape.radius / max(float(np.linalg.norm(local[radial])), shape.radius)
    return transformed(
        thing.pose, np.clip(local, np.negative(shape.half_extents), shape.half_extents)
    )


def near(scene: Scene, low: Array, high: Array) -> list[SceneObject]:
    """The solids that stand in the scene, and may meet this box."""
    indices, _, boxes = outlines(scene)
    meets = ((boxes[:, 0] <= high) & (boxes[:, 1] >= low)).all(axis=1)
    return [scene.objects[i] for i in indices[meets].tolist()]


def neighbours(scene: Scene, thing: SceneObject, within: float) -> list[SceneObject]:
    low, high = bounds(thing)
    return [other for other in near(scene, low - within, high + within) if other.name != thing.name]


def overlap(thing: SceneObject, other: SceneObject, rise: float = 0.0) -> bool:
    """Whether two solids meet, with the first raised by `rise`."""
    first, second = thing.pose, other.pose
    return bool(
        coal.collide(
            _solid(shape_of(thing)),
            coal.Transform3s(first[:3, :3], first[:3, 3] + rise * UP),
            _solid(shape_of(other)),
            coal.Transform3s(second[:3, :3], second[:3, 3]),
            coal.CollisionRequest(),
            coal.CollisionResult(),
        )
    )


def rests_on(thing: SceneObject, support: SceneObject) -> bool:
    """A neighbour that touches its side meets it when it is raised too; a support does not."""
    sunk = overlap(thing, support, -RESTING) or overlap(thing, support, -RESTING / 8)
    return (
        sunk
        and not overlap(thing, support, RESTING)
        and bounds(thing)[0, 2] > bounds(support)[0, 2] - 1e-4
    )


def supports_of(scene: Scene, thing: SceneObject) -> list[SceneObject]:
    return [other for other in neighbours(scene, thing, RESTING) if rests_on(thing, other)]


def loads_on(scene: Scene, thing: SceneObject) -> list[SceneObject]:
    """What rests on it, or in it."""
    return [other for other in neighbours(scene, thing, RESTING) if rests_on(other, thing)]


def pile_under(scene: Scene, thing: SceneObject) -> Iterator[SceneObject]:
    """Its supports, then theirs, down to the things that are fixed."""
    pending, seen = [thing], {thing.name}
    while pending:
        for support in supports_of(scene, pending.pop(0)):
            if support.name not in seen:
                seen.add(support.name)
                yield support
                pending += [support] if support.movable else []


def fall(thing: SceneObject, support: SceneObject, most: float) -> float | None:
    """How far it sinks before it meets the support; None if it starts in it, or never meets it."""
    step = min(0.005, *shape_of(thing).half_extents)
    depths = np.arange(0, most + step, step)
    met = next((depth for depth in depths if overlap(thing, support, -depth)), 0.0)
    if not met:
        return None
    free = met - step
    while met - free > 5e-5:
        middle = (free + met) / 2
        free, met = (free, middle) if overlap(thing, support, -middle) else (middle, met)
    return float(free)


def hidden(scene: Scene, eye: Array, thing: SceneObject) -> bool:
    """Whether something taller than the eye, such as a wall, stands between it and the thing."""
    sight = (nearest_point(thing, eye) - eye) * (1, 1, 0)
    length = float(np.linalg.norm(sight)) - 0.05
    if length <= 0:
        return False
    along = turn_about_vertical(np.arctan2(sight[1], sight[0]))
    ray = SceneObject("", (0, 0, 0), shape=Box((round(length, 2), 0.001, 0.001)))
    ray = posed(ray, frame(eye + along[:, 0] * length / 2, along))
    return any(
        other.name != thing.name and overlap(ray, other) for other in neighbours(scene, ray, 0)
    )
