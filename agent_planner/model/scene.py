"""The objects around the robot. Poses are in the scene's frame."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from agent_planner.errors import BadInput
from agent_planner.messages import Vec3
from agent_planner.model.shapes import Array, Box, Cylinder, Mesh, Shape, Sphere

Quaternion = tuple[float, float, float, float]

# The first column of `Scene.table`.
NO_SOLID, BOX, CYLINDER, SPHERE, MESH = range(5)
_KINDS = {Box: BOX, Cylinder: CYLINDER, Sphere: SPHERE, Mesh: MESH}


@dataclass(frozen=True)
class Grip:
    """How a held object rides on the robot."""

    link: str
    position: Vec3
    """With `quaternion_xyzw`, the object's pose in the link's frame."""
    quaternion_xyzw: Quaternion
    touching: tuple[str, ...]
    """The links that may touch it."""


@dataclass(frozen=True)
class SceneObject:
    """A solid or, with no shape, a named place."""

    name: str
    position: Vec3
    quaternion_xyzw: Quaternion = (0.0, 0.0, 0.0, 1.0)
    shape: Shape | None = None
    words: tuple[str, ...] = ()
    color: str | None = None
    movable: bool = False
    grip: Grip | None = None


def _row(thing: SceneObject) -> tuple[float, ...]:
    if thing.shape is None or thing.grip is not None:
        return (float(NO_SOLID),) * 11
    kind = _KINDS[type(thing.shape)]
    return (kind, *thing.position, *thing.quaternion_xyzw, *thing.shape.half_extents)


class Scene:
    """An immutable set of named objects; edits return a new scene."""

    objects: tuple[SceneObject, ...]
    table: Array
    """(objects, 11) for the collision kernel: kind, position, quaternion and half extents.
    Places and held objects are not obstacles: their kind is `NO_SOLID`."""
    held: tuple[SceneObject, ...]
    """The objects that have a grip."""
    meshes: tuple[int, ...]
    """The indices of the objects whose kind is `MESH`."""

    def __init__(self, objects: Iterable[SceneObject] = ()) -> None:
        self.objects = tuple(objects)
        self._index = {thing.name: i for i, thing in enumerate(self.objects)}
        self.table = np.array([_row(thing) for thing in self.objects], np.float64).reshape(-1, 11)
        self.held = tuple(thing for thing in self.objects if thing.grip is not None)
        self.meshes = tuple(np.flatnonzero(self.table[:, 0] == MESH).tolist())

    def __getitem__(self, name: str) -> SceneObject:
        if name not in self._index:
            raise BadInput(f"the scene has no object {name!r}; it has: {', '.join(self._index)}")
        return self.objects[self._index[name]]

    def __contains__(self, name: object) -> bool:
        return name in self._index

    def __iter__(self) -> Iterator[SceneObject]:
        return iter(self.objects)

    def __len__(self) -> int:
        return len(self.objects)

    def with_object(self, thing: SceneObject) -> "Scene":
        """Add the object, or replace the one of the same name."""
        return Scene({**{other.name: other for other in self}, thing.name: thing}.values())

    def without(self, name: str) -> "Scene":
        removed = self[name]
        return Scene(thing for thing in self if thing is not removed)
