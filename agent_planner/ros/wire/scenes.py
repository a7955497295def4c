"""Scenes and their edits. Objects are checked by the reader of scene files."""

from array import array
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from agent_planner_interfaces import msg

from agent_planner.chains.protocol import EditScene
from agent_planner.errors import BadInput
from agent_planner.model.locate import Locator
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array, Bin, Mesh
from agent_planner.model.transforms import quaternion_of

MAX_EDITED = 1000
"""An edit holds up a stop while it is applied: about 20 ms for this many objects."""
_LENGTHS = ("radius", "length", "wall")
_VECTORS = ("position", "quaternion_xyzw", "rpy", "size", "scale")
_POSE = ("name", "position", "quaternion_xyzw", "rpy")
_BUT_SHAPE = (*_POSE, "words", "color", "movable")
_SHAPE = ("shape", "size", "file", "scale", "vertices", "triangles", *_LENGTHS)
_KEYS = (*_BUT_SHAPE, *_SHAPE)


def object_message(thing: SceneObject) -> msg.SceneObject:
    mesh = thing.shape if isinstance(thing.shape, Mesh) and type(thing.shape) is not Bin else None
    data = replace(thing, grip=None, shape=None if mesh else thing.shape).to_dict()
    data |= {key: float(data[key]) for key in _LENGTHS if key in data}
    data |= {key: array("d", data[key]) for key in _VECTORS if key in data}
    message = msg.SceneObject(**data)
    if mesh:
        message.shape, message.file = "mesh", mesh.file
        message.scale = array("d", mesh.scale if mesh.file else ())
        message.vertices = array("d", mesh.vertices.astype(np.float64).tobytes())
        message.triangles = array("I", mesh.triangles.astype(np.uint32).tobytes())
    if grip := thing.grip:
        message.grip_link, message.grip_touching = grip.link, list(grip.touching)
        message.grip_pose = array("d", [*grip.position, *grip.quaternion_xyzw])
    return message


def read_object(
    message: msg.SceneObject, locator: Locator | None = None, keys: Iterable[str] = _KEYS
) -> SceneObject:
    data = {key: value for key in keys if (value := getattr(message, key))}
    data |= {key: list(data[key]) for key in _VECTORS if key in data}
    for key in ("vertices", "triangles"):
        if values := data.get(key):
            data[key] = np.reshape(values, (-1, 1 if len(values) % 3 else 3))
    if message.grip_link:
        pose = list(message.grip_pose)
        data["grip"] = {
            "link": message.grip_link,
            "position": pose[:3],
            "quaternion_xyzw": pose[3:],
            "touching": message.grip_touching,
        }
    return SceneObject.from_dict(data, locator)


class ObjectCache:
    """Remembers what was made of each object, since an edit leaves most of a scene as it was."""

    def __init__(self, make: Callable[[SceneObject], Any]) -> None:
        self._make = make
        self._made: dict[SceneObject, Any] = {}

    def __call__(self, things: Iterable[SceneObject]) -> list[Any]:
        self._made = {thing: self._made.get(thing) or self._make(thing) for thing in things}
        return list(self._made.values())


class SceneReader:
    """Keeps what is unchanged since the last scene, so that its collision tables stay valid."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[msg.SceneObject, SceneObject]] = {}

    def __call__(self, message: msg.Scene) -> Scene:
        self._last = {entry.name: (entry, self._read(entry)) for entry in message.objects}
        return Scene(thing for _, thing in self._last.values())

    def _read(self, entry: msg.SceneObject) -> SceneObject:
        if entry.name not in self._last:
            return read_object(entry)
        before, thing = self._last[entry.name]
        if entry == before:
            return thing
        if any(getattr(entry, key) != getattr(before, key) for key in _SHAPE):
            return read_object(entry)
        return replace(read_object(entry, keys=_BUT_SHAPE), shape=thing.shape)


def read_edit(message: Any, frame: Array | None, locator: Locator, edit_id: str) -> EditScene:
    """From a SceneEdit or an EditScene request, whose poses are given in `frame`."""
    if len(message.put) + len(message.move) + len(message.remove) > MAX_EDITED:
        raise BadInput(f"an edit has more than the limit of {MAX_EDITED:,} objects")

    def placed(entry: msg.SceneObject, keys: Iterable[str] = _KEYS) -> SceneObject:
        if entry.grip_link:
            raise BadInput(f"object {entry.name!r}: only the controller sets a grip")
        thing = read_object(entry, locator, keys)
        if frame is None:
            return thing
        pose = frame @ thing.pose
        position = tuple(pose[:3, 3].tolist())
        return replace(thing, position=position, quaternion_xyzw=quaternion_of(pose))

    moves = []
    for entry in message.move:
        thing, turned = placed(entry, _POSE), entry.quaternion_xyzw or entry.rpy
        moves.append((thing.name, thing.position, thing.quaternion_xyzw if turned else None))
    return EditScene(tuple(map(placed, message.put)), tuple(moves), tuple(message.remove), edit_id)
