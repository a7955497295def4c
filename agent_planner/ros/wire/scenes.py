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

MAX_EDITED = 10_000
_WORDS = ("name", "shape", "file", "words", "color", "movable")
_LENGTHS = ("radius", "length", "wall")
_VECTORS = ("position", "quaternion_xyzw", "rpy", "size", "scale")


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


def read_object(message: msg.SceneObject, locator: Locator | None = None) -> SceneObject:
    data = {key: value for key in (*_WORDS, *_LENGTHS) if (value := getattr(message, key))}
    data |= {key: list(value) for key in _VECTORS if (value := getattr(message, key))}
    for key in ("vertices", "triangles"):
        if values := getattr(message, key):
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


def read_scene(message: msg.Scene) -> Scene:
    return Scene(read_object(thing) for thing in message.objects)


def read_edit(message: Any, frame: Array | None, locator: Locator, edit_id: str) -> EditScene:
    """From a SceneEdit or an EditScene request, whose poses are given in `frame`."""
    if len(message.put) + len(message.move) + len(message.remove) > MAX_EDITED:
        raise BadInput(f"an edit has more than the limit of {MAX_EDITED:,} objects")

    def placed(entry: msg.SceneObject) -> SceneObject:
        if entry.grip_link:
            raise BadInput(f"object {entry.name!r}: only the controller sets a grip")
        thing = read_object(entry, locator)
        if frame is None:
            return thing
        pose = frame @ thing.pose
        position = tuple(pose[:3, 3].tolist())
        return replace(thing, position=position, quaternion_xyzw=quaternion_of(pose))

    moves = []
    for entry in message.move:
        thing, turned = placed(entry), entry.quaternion_xyzw or entry.rpy
        moves.append((thing.name, thing.position, thing.quaternion_xyzw if turned else None))
    return EditScene(tuple(map(placed, message.put)), tuple(moves), tuple(message.remove), edit_id)
