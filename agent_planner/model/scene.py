"""The objects around the robot. Poses are in the scene's frame."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from agent_planner.errors import BadInput
from agent_planner.model import fields
from agent_planner.model.documents import read_document
from agent_planner.model.locate import Locator, bundled, bundled_or_file
from agent_planner.model.objects import Grip, SceneObject, unit_quaternion
from agent_planner.model.shapes import Array, Bin, Box, Cylinder, Mesh, Sphere
from agent_planner.model.transforms import Quaternion

__all__ = ["Grip", "Quaternion", "Scene", "SceneObject"]

MAX_OBJECTS = 50_000
# The first column of `Scene.table`.
NO_SOLID, BOX, CYLINDER, SPHERE, MESH = range(5)
_KINDS = {Box: BOX, Cylinder: CYLINDER, Sphere: SPHERE, Mesh: MESH, Bin: MESH}
_KEYS = frozenset({"version", "objects"})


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
        if len(self._index) < len(self.objects):
            [(name, count)] = Counter(thing.name for thing in self.objects).most_common(1)
            raise BadInput(f"duplicate name: {count} objects are called {name!r}")
        rows = [_row(thing) for thing in self.objects]
        self.table = np.array(rows, np.float64).reshape(-1, 11)
        self.held = tuple([thing for thing in self.objects if thing.grip is not None])
        self.meshes = tuple([i for i, row in enumerate(rows) if row[0] == MESH])

    @staticmethod
    def load(source: str | Path, package_paths: Iterable[str | Path] = ()) -> "Scene":
        """A YAML or JSON file, or by name a bundled scene, or that of a bundled robot."""
        if isinstance(source, str) and (profile := bundled("robot").get(source.lower())):
            source = read_document(profile)["scene"]
        path = bundled_or_file(source, "scene")
        with fields.within(path):
            return Scene.from_dict(read_document(path), Locator(path.parent, package_paths))

    @staticmethod
    def from_dict(data: Mapping[str, Any], locator: Locator | None = None) -> "Scene":
        """From the content of a scene file. `locator` finds its mesh files."""
        data = fields.mapping(data, "a scene, which lists its 'objects',", _KEYS)
        fields.check_version(data)
        if "objects" not in data:
            raise BadInput("the key 'objects' is missing; an empty scene is 'objects: []'")
        entries = () if data["objects"] is None else fields.sequence(data["objects"], "objects")
        if len(entries) > MAX_OBJECTS:
            raise BadInput(f"more than the limit of {MAX_OBJECTS:,} objects")
        objects: list[SceneObject] = []
        try:
            for entry in entries:
                objects.append(SceneObject.from_dict(entry, locator))
        except BadInput as error:
            raise BadInput(f"item {len(objects) + 1}: {error}") from None
        return Scene(objects)

    def to_dict(self) -> dict[str, Any]:
        """Plain lists and dicts, which `from_dict` reads back without opening any file."""
        return {"version": 1, "objects": [thing.to_dict() for thing in self]}

    def __getitem__(self, name: str) -> SceneObject:
        if name not in self._index:
            raise fields.unknown("object", name, list(self._index))
        return self.objects[self._index[name]]

    def index(self, name: str) -> int:
        """Its place in `objects` and `table`."""
        return self._index[self[name].name]

    def __contains__(self, name: object) -> bool:
        return name in self._index

    def __iter__(self) -> Iterator[SceneObject]:
        return iter(self.objects)

    def __len__(self) -> int:
        return len(self.objects)

    def with_object(self, thing: SceneObject) -> "Scene":
        """Add the object, or replace the one of the same name."""
        scene, row = Scene.__new__(Scene), _row(thing)
        index = self._index.get(thing.name)
        if index is None:
            index, was_held, was_mesh = len(self), False, False
            scene._index = {**self._index, thing.name: index}
            scene.objects = (*self.objects, thing)
            scene.table = np.concatenate([self.table, [row]])
        else:
            objects = list(self.objects)
            was_held, was_mesh = objects[index].grip is not None, index in self.meshes
            objects[index] = thing
            scene._index, scene.objects, scene.table = (
                self._index,
                tuple(objects),
                self.table.copy(),
            )
            scene.table[index] = row
        scene.held, scene.meshes = self.held, self.meshes
        if was_held or thing.grip is not None:
            indices = sorted({index, *(self._index[other.name] for other in self.held)})
            scene.held = tuple(scene.objects[i] for i in indices if scene.objects[i].grip)
        if was_mesh != (row[0] == MESH):
            scene.meshes = tuple(sorted({index}.symmetric_difference(self.meshes)))
        return scene

    def moved(
        self,
        name: str,
        position: Sequence[float] | Array,
        quaternion: Sequence[float] | Array | None = None,
    ) -> "Scene":
        """With the object at a new position and, if given, a new (x, y, z, w) orientation."""
        old = self[name]
        turn = old.quaternion_xyzw if quaternion is None else unit_quaternion(quaternion)
        place = fields.vector(position, "position")
        return self.with_object(
            SceneObject(name, place, turn, old.shape, old.words, old.color, old.movable, old.grip)
        )

    def without(self, *names: str) -> "Scene":
        scene, kept = Scene.__new__(Scene), np.ones(len(self), bool)
        kept[[self.index(name) for name in names]] = False
        scene.objects, scene.table = tuple(compress(self.objects, kept.tolist())), self.table[kept]
        scene._index = {thing.name: i for i, thing in enumerate(scene.objects)}
        scene.held = tuple(thing for thing in self.held if thing.name in scene._index)
        scene.meshes = tuple(np.flatnonzero(scene.table[:, 0] == MESH).tolist())
        return scene
