"""The robot and the scene as coloured solids, which both the page and the renderer draw."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from PIL import ImageColor

from agent_planner.messages import Vec3
from agent_planner.model.robot import Geometry, Robot
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array, Cylinder, Shape, local_bounds
from agent_planner.model.transforms import transformed
from agent_planner.viewer.figures import likeness
from agent_planner.viewer.paint import painted

PLACE_MARK = Cylinder(radius=0.12, length=0.006)
"""How a named place is drawn."""

# Softer than the CSS colours of the same names, which serve for all the others.
_TONES = {
    "red": "#e0483e", "green": "#3fa860", "blue": "#3b7ddd", "yellow": "#ffcf33",
    "orange": "#f58a2c", "purple": "#9278cc", "brown": "#a9784e", "beige": "#e3c9a0",
    "black": "#3a3e46", "white": "#f4f4f2", "gray": "#9aa3ad", "grey": "#9aa3ad",
}  # fmt: skip
_MOVABLE, _FIXED, _PLACE = "#e8a04c", "#b9c0c9", "#7cc4e8"


@dataclass(frozen=True)
class Body:
    shape: Shape
    color: Vec3
    """Red, green and blue, from 0 to 1."""


def _visible_parts(robot: Robot) -> list[Geometry]:
    """The robot's visuals, and the collision solids of the links that have none."""
    dressed = {part.link for part in robot.visuals}
    bare = [part for part in robot.collisions if part.link not in dressed]
    seen = [part for part in (*robot.visuals, *bare) if part.rgba[3] > 0]
    return [piece for part in seen for piece in painted(part)]


def body_of(thing: SceneObject) -> Body:
    plain = _PLACE if thing.shape is None else _MOVABLE if thing.movable else _FIXED
    name = (thing.color or "").lower()
    tone = _TONES.get(name, name if name in ImageColor.colormap else plain)
    red, green, blue = ImageColor.getrgb(tone)[:3]
    return Body(thing.shape or PLACE_MARK, (red / 255, green / 255, blue / 255))


def figure_of(thing: SceneObject) -> Body:
    """Its body, but in the likeness of a person or a cup if it is one."""
    return Body(likeness(thing) or PLACE_MARK, body_of(thing).color)


def box_corners(shape: Shape) -> Array:
    """(8, 3): the corners of the box round a shape, in its frame."""
    return np.array(list(product(*local_bounds(shape).T)))


class Cast:
    """Poses the robot's parts, then the scene's objects, in one fixed order."""

    def __init__(self, robot: Robot) -> None:
        self.robot = robot
        self._things: dict[str, tuple[SceneObject, Body, Array]] = {}
        parts = _visible_parts(robot)
        self.links = [robot.link_index(part.link) for part in parts]
        self.offsets = np.array([part.pose for part in parts]).reshape(-1, 4, 4)
        self._boxes = np.array([box_corners(part.shape) for part in parts]).reshape(-1, 8, 3)
        self.parts = tuple(Body(part.shape, part.rgba[:3]) for part in parts)

    def bodies(self, scene: Scene) -> tuple[Body, ...]:
        return (*self.parts, *(body for body, _ in self._staged(scene)))

    def part_poses(self, q: Array) -> Array:
        return self.robot.link_poses(q)[self.links] @ self.offsets

    def poses(self, q: Array, scene: Scene) -> Array:
        """(bodies, 4, 4), in the scene's frame."""
        things = np.array([pose for _, pose in self._staged(scene)]).reshape(-1, 4, 4)
        return np.concatenate([self.part_poses(q), things])

    def _staged(self, scene: Scene) -> list[tuple[Body, Array]]:
        """Worked out again only for the objects that changed."""
        for thing in scene:
            if self._things.get(thing.name, (None,))[0] is not thing:
                self._things[thing.name] = (thing, figure_of(thing), thing.pose)
        return [self._things[thing.name][1:] for thing in scene]

    def outline(self, q: Array) -> Array:
        """(n, 3) points whose hull holds the robot."""
        boxes = transformed(self.part_poses(q), self._boxes).reshape(-1, 3)
        return np.concatenate([boxes, self.robot.link_poses(q)[self.robot.root :, :3, 3]])


def outline_of(thing: SceneObject) -> Array:
    """(8, 3) points whose hull holds the object."""
    return transformed(thing.pose, box_corners(thing.shape or PLACE_MARK))


def floor_height(cast: Cast, q: Array, scene: Scene) -> float:
    """Where to draw the floor: at zero, unless something is lower."""
    solids = [outline_of(thing) for thing in scene if thing.shape is not None]
    return min(0.0, float(np.concatenate([cast.outline(q), *solids])[:, 2].min()))
