"""One object of a scene, and its form in files."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agent_planner.errors import BadInput
from agent_planner.messages import Vec3
from agent_planner.model import fields
from agent_planner.model.locate import Locator
from agent_planner.model.shape_fields import SHAPE_KEYS, read_shape, shape_entries
from agent_planner.model.shapes import Array, Shape
from agent_planner.model.transforms import IDENTITY, Quaternion, pose_matrix, quaternion_from_rpy

POSE_KEYS = frozenset({"position", "quaternion_xyzw", "rpy"})
_KEYS = POSE_KEYS | SHAPE_KEYS | {"name", "shape", "words", "color", "movable", "grip"}
_GRIP_KEYS = POSE_KEYS | {"link", "touching"}
MAX_COORDINATE = 200.0
_IN_METRES = "lengths are in metres, and this looks like millimetres"


@dataclass(frozen=True)
class Grip:
    """How a held object rides on the robot."""

    link: str
    position: Vec3
    """With `quaternion_xyzw`, the object's pose in the link's frame."""
    quaternion_xyzw: Quaternion
    touching: tuple[str, ...]
    """The links that may touch it."""

    @property
    def pose(self) -> Array:
        return pose_matrix(self.position, self.quaternion_xyzw)


@dataclass(frozen=True)
class SceneObject:
    """A solid or, with no shape, a named place."""

    name: str
    position: Vec3
    quaternion_xyzw: Quaternion = IDENTITY
    shape: Shape | None = None
    words: tuple[str, ...] = ()
    color: str | None = None
    movable: bool = False
    grip: Grip | None = None

    @property
    def pose(self) -> Array:
        """4x4, in the scene's frame."""
        return pose_matrix(self.position, self.quaternion_xyzw)

    @staticmethod
    def from_dict(data: Mapping[str, Any], locator: Locator | None = None) -> "SceneObject":
        """From an entry of a scene file. `locator` finds its mesh file."""
        try:
            return _read(fields.mapping(data, "an object", _KEYS), locator)
        except BadInput as error:
            entries = data.items() if isinstance(data, Mapping) else ()
            names = [v for k, v in entries if str(k).lower() == "name" and isinstance(v, str | int)]
            raise BadInput(f"object {names[0]!r:.100}: {error}") if names else error from None

    def to_dict(self) -> dict[str, Any]:
        data = {"name": self.name, **_pose_entries(self)}
        if self.shape is not None:
            data |= shape_entries(self.shape)
        optional = {"words": list(self.words), "color": self.color, "movable": self.movable}
        data |= {key: value for key, value in optional.items() if value}
        if grip := self.grip:
            data["grip"] = {"link": grip.link, "touching": [*grip.touching], **_pose_entries(grip)}
        return data


def _pose_entries(placed: SceneObject | Grip) -> dict[str, Any]:
    return {
        "position": [float(value) for value in placed.position],
        "quaternion_xyzw": [float(value) for value in placed.quaternion_xyzw],
    }


def _read(data: Mapping[str, Any], locator: Locator | None) -> SceneObject:
    name = fields.text(data.get("name"), "an object's name")
    position = fields.vector(data.get("position"), "position")
    if max(position) > MAX_COORDINATE or min(position) < -MAX_COORDINATE:
        raise BadInput(f"position {list(position)} is beyond {MAX_COORDINATE:g} m; {_IN_METRES}")
    shape = read_shape(data, locator)
    words, color, grip = data.get("words"), data.get("color"), data.get("grip")
    movable = "movable" in data and fields.flag(data["movable"], "movable")
    if shape is not None:
        _check_size(shape, movable)
    return SceneObject(
        name,
        position,
        read_rotation(data),
        shape,
        () if words is None else fields.texts(words, "words"),
        None if color is None else fields.text(color, "color").lower(),
        movable,
        None if grip is None else _read_grip(fields.mapping(grip, "grip", _GRIP_KEYS)),
    )


def _check_size(shape: Shape, movable: bool) -> None:
    """Floors and walls are vast but thin; a size in millimetres is large every way."""
    half = shape.half_extents
    if max(half) <= 2.5:
        return
    thinnest, longest = 2 * min(half), 2 * max(half)
    if movable or thinnest >= 10 or (longest > 100 and thinnest > 1):
        size = " x ".join(f"{2 * extent:g}" for extent in half)
        raise BadInput(f"its size is {size} m; {_IN_METRES} (a mesh takes scale: 0.001)")


def _read_grip(data: Mapping[str, Any]) -> Grip:
    return Grip(
        fields.text(data.get("link"), "the grip's link"),
        fields.vector(data.get("position"), "the grip's position"),
        read_rotation(data),
        fields.texts(data.get("touching", ()), "touching"),
    )


def read_rotation(data: Mapping[str, Any]) -> Quaternion:
    """From `quaternion_xyzw` or `rpy`, if there is one."""
    if "rpy" not in data:
        return unit_quaternion(data["quaternion_xyzw"]) if "quaternion_xyzw" in data else IDENTITY
    if "quaternion_xyzw" in data:
        raise BadInput("give rpy or quaternion_xyzw, not both")
    return quaternion_from_rpy(fields.rpy(data["rpy"]))


def unit_quaternion(value: Any) -> Quaternion:
    x, y, z, w = fields.numbers(value, "quaternion_xyzw", 4)
    norm = math.hypot(x, y, z, w)
    if abs(norm - 1) < 1e-12:  # so that what was written reads back unchanged
        return (x, y, z, w)
    if not 1e-9 < norm < math.inf:
        raise BadInput("quaternion_xyzw is all zeros, or huge; no rotation is [0, 0, 0, 1]")
    return (x / norm, y / norm, z / norm, w / norm)
