"""Grasps, from an object's shape and a gripper's real opening. The fingers close level."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from agent_planner.model.robot import Gripper
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array, Cylinder, Mesh, Sphere
from agent_planner.model.transforms import inverse, transformed
from agent_planner.motion.extents import AXES, bounds, extent, surface_points
from agent_planner.planning.skills.solids import UP, frame, is_round, shape_of, yaw_of

SLACK = 0.002
"""The least room between each open finger and the object."""
_PALM_ROOM, _TIP_ROOM, _HALF_PAD = 0.008, 0.004, 0.012
_TOP = np.pi / 2
_PITCHES = {_TOP: 0.0, np.pi / 4: 0.9, 0.0: 1.0, 1.2: 1.3, 0.35: 1.6}
"""How far below level the hand may point, and how unwelcome each angle is."""


@dataclass(frozen=True, eq=False)
class ToolGoal:
    """A pose of a tool frame, in the scene's frame."""

    pose: Array
    pivot: Array | None = None
    """If given, the pose may swing about the vertical through this point."""


@dataclass(frozen=True)
class _Pinch:
    """A place where the object is narrow enough."""

    centre: Array
    across: float
    """The yaw of the line along which the fingers close."""
    width: float
    cost: float


def tool_rotation(yaw: float, pitch: float, flipped: bool = False) -> Array:
    """A hand that points along `yaw` and down by `pitch`, whose fingers close level."""
    cos_yaw, sin_yaw, cos, sin = np.cos(yaw), np.sin(yaw), np.cos(pitch), np.sin(pitch)
    side = -1.0 if flipped else 1.0
    return np.array(
        [
            [-side * sin * cos_yaw, -side * sin_yaw, cos * cos_yaw],
            [-side * sin * sin_yaw, side * cos_yaw, cos * sin_yaw],
            [-side * cos, 0.0, -sin],
        ]
    )


def widths_of(thing: SceneObject, gripper: Gripper) -> list[float]:
    """The widths by which the object could be held."""
    return [float(pinch.width) for pinch in _pinches(thing, float(gripper.gaps[-1]), 0.0)]


def fits(width: float, gripper: Gripper) -> bool:
    return bool(gripper.gaps[0] - SLACK <= width <= gripper.gaps[-1] - SLACK)


def grasps_of(
    thing: SceneObject, gripper: Gripper, bearing: float, natural: Array, swinging: bool
) -> Iterator[ToolGoal]:
    """Grasps, the most natural first, for an arm that comes along the yaw `bearing`.

    `natural` is the rotation of its hand at ease. An arm with too few joints to choose the yaw
    of its hand is `swinging`.
    """
    low, high = bounds(thing)[:, 2]
    tall = high - low > 2.5 * (gripper.depth + gripper.tip)
    options = []
    for pinch in _pinches(thing, float(gripper.gaps[-1]), bearing if is_round(thing) else 0.0):
        if not fits(pinch.width, gripper):
            continue
        for pitch, cost in _PITCHES.items():
            # A low object leaves no room for a level hand above its support.
            cost += pinch.cost + (2.0 if pitch < 0.5 and high - low < 0.07 else 0.0)
            cost += 0.5 if tall and pitch > 0.5 else 0.0
            for yaw in (pinch.across - np.pi / 2, pinch.across + np.pi / 2):
                askew = 1 - np.cos(yaw - bearing)
                if pitch == _TOP and yaw > pinch.across:
                    continue
                if pitch < _TOP and askew > (0.3 if swinging else 1.3):
                    continue
                for flipped in (False, True):
                    rotation = tool_rotation(yaw, pitch, flipped)
                    twist = 0.5 * (1 - rotation[:, 1] @ natural[:, 1])
                    total = cost + twist + (askew if pitch < _TOP else 0)
                    options.append((total, pinch, rotation, pitch))
                    if pitch == _TOP:  # by its top edge, the palm may clear the rim of a bin
                        options.append((total + 1.1, _topmost(pinch, high), rotation, pitch))
    options.sort(key=lambda option: option[0])
    loose, seen = [], set()
    for _, pinch, rotation, pitch in options:
        pose = _seated(thing, gripper, pinch, rotation)
        if pose is not None and (key := (pose.round(3) + 0.0).tobytes()) not in seen:
            seen.add(key)
            swings = (is_round(thing) and pinch.cost == 0) or (swinging and pitch < _TOP)
            yield ToolGoal(pose, pinch.centre if swings else None)
            if swinging and not swings:
                loose.append(ToolGoal(pose, pinch.centre))
    # With no wrist roll, the fingers meet the object at whatever angle the arm gives.
    yield from loose[:2]


def _topmost(pinch: _Pinch, top: float) -> _Pinch:
    return replace(
        pinch, centre=np.append(pinch.centre[:2], max(pinch.centre[2], top - _HALF_PAD / 2))
    )


def finger_values(gripper: Gripper, thing: SceneObject, pose: Array, room: float) -> Array | None:
    """The gripper's joint values that leave `room` beside the object for a tool at `pose`.

    They are as open as can be where there is less; None if the object is not between the fingers.
    """
    section = _section(thing, gripper, pose)
    if section is None:
        return None
    low, high = section
    left, right = gripper.centres[:, 1] - gripper.gaps / 2, gripper.centres[:, 1] + gripper.gaps / 2
    if low < left.min() or high > right.max():
        return None
    samples = np.arange(len(gripper.gaps))
    # A fixed jaw never meets the object; the one that moves decides.
    jaws = [
        (edge, at)
        for edge, at in ((-left, -low), (right, high))
        if edge[-1] - edge[0] > gripper.gaps[-1] / 5
    ]
    index = max(np.interp(at + room, np.maximum.accumulate(edge), samples) for edge, at in jaws)
    return np.array([np.interp(index, samples, column) for column in gripper.values.T])


def _section(thing: SceneObject, gripper: Gripper, pose: Array) -> tuple[float, float] | None:
    """Where the object starts and ends along the line on which the fingers close."""
    local = inverse(pose) @ thing.pose
    shape = shape_of(thing)
    if not isinstance(shape, Mesh):
        low, high = extent(shape, local, AXES)
        between = low[0] < 0 < high[0] and low[2] < gripper.tip and high[2] > -gripper.depth
        return (low[1], high[1]) if between else None
    x, y, z = transformed(local, _samples(shape)).T
    inside = (np.abs(x) < _HALF_PAD) & (z > -gripper.depth) & (z < gripper.tip)
    inside &= np.abs(y - gripper.centres[-1, 1]) < gripper.gaps[-1] / 2 + SLACK
    return (y[inside].min(), y[inside].max()) if inside.any() else None


def _seated(thing: SceneObject, gripper: Gripper, pinch: _Pinch, rotation: Array) -> Array | None:
    """The tool's pose as deep on the pinch as the palm and the support allow, if deep enough."""
    low, high = bounds(thing)[:, 2]
    forward = rotation[:, 2]
    point = pinch.centre.copy()
    if 0.1 < -forward[2] < 0.999:  # a tilted palm would meet the top before the fingers are on it
        point[2] = max(point[2], high - 0.6 * gripper.depth * -forward[2])
    elif -forward[2] < 0.1:  # a level hand needs room beneath it
        point[2] = max(point[2], min(low + 0.06, high - _HALF_PAD))
    beneath = gripper.tip * -forward[2] + _HALF_PAD * np.hypot(*forward[:2])
    point[2] = max(point[2], low + beneath + min(_TIP_ROOM, (high - low) / 3))
    front = extent(shape_of(thing), thing.pose, forward[None])[0][0]
    depth = forward @ point - front
    retreat = max(depth - max(gripper.depth - _PALM_ROOM, gripper.depth / 2), 0.0)
    point -= retreat * forward
    # The fingers must pass the widest part of what is round across them.
    is_rolling = isinstance(thing.shape, Sphere) or (
        isinstance(thing.shape, Cylinder) and not is_round(thing)
    )
    needed = (high - low) / 2 if is_rolling else 0.0
    if -forward[2] < 0.999:
        needed = max(needed, depth - pinch.width / (8 if is_round(thing) else 2))
    if depth - retreat + gripper.tip < max(needed, min(0.008, (high - low) / 2)):
        return None
    pose = frame(point - rotation @ _gap_middle(gripper, pinch.width), rotation)
    if isinstance(thing.shape, Mesh):  # what lies between the pads may be a part of the pinch
        if (section := _section(thing, gripper, pose)) is None:
            return None
        middle = _gap_middle(gripper, section[1] - section[0])[1]
        pose[:3, 3] += rotation[:, 1] * (sum(section) / 2 - middle)
    return pose


def _gap_middle(gripper: Gripper, width: float) -> list[float]:
    """In the tool frame, where an object of that width is held."""
    return [np.interp(width + 3 * SLACK, gripper.gaps, column) for column in gripper.centres.T]


@lru_cache(maxsize=64)
def _pinches(thing: SceneObject, opening: float, bearing: float) -> list[_Pinch]:
    shape = shape_of(thing)
    if isinstance(shape, Mesh):
        return _mesh_pinches(transformed(thing.pose, _samples(shape)), opening)
    yaws = yaw_of(thing) + np.array([0, np.pi / 2])
    costs = [0.0, 0.0]
    if is_round(thing):
        yaws, costs = bearing + np.pi * np.array([0.5, 0, 0.25, 0.75]), [0.0, 0.4, 0.7, 0.7]
    low, high = extent(shape, thing.pose, _level(yaws))
    centre = np.array(thing.position)
    return [
        _Pinch(centre, yaw, width, cost + (0 if is_round(thing) else width / opening / 2))
        for yaw, width, cost in zip(yaws, high - low, costs, strict=True)
    ]


def _mesh_pinches(points: Array, opening: float) -> list[_Pinch]:
    """Across the whole, across the top alone (a neck or a knob), and across a rim."""
    top = points[:, 2].max()
    upper = points[points[:, 2] > top - 0.025]
    pinches = [*_across(points, 0.0), *_across(upper, 0.6)]
    middle = (upper.min(axis=0) + upper.max(axis=0)) / 2
    for direction in _level(np.arange(6) * np.pi / 3):
        aligned = upper[np.abs((upper - middle) @ np.cross(UP, direction)) < _HALF_PAD]
        if len(aligned):
            edge = aligned[(aligned @ direction).argmax()]
            patch = upper[np.linalg.norm((upper - edge)[:, :2], axis=1) < opening / 2]
            rim = _across(patch, 1.5)[0]
            # A solid edge fills the patch to its border; a wall leaves room for a finger behind it.
            pinches += [rim] if rim.width < opening / 3 else []
    return pinches


def _across(points: Array, cost: float) -> list[_Pinch]:
    """Pinches along the narrowest direction of some points, and square to it."""
    yaws = np.arange(180) * np.pi / 180
    some = (points[:: len(points) // 3000 + 1] - points[0]).astype(np.float32)
    yaw = yaws[np.ptp(_level(yaws).astype(np.float32) @ some.T, axis=1).argmin()]
    axes = np.vstack([_level(np.array([yaw, yaw + np.pi / 2])), UP])
    along = axes @ points.T
    low, high = along.min(axis=1), along.max(axis=1)
    centre, size = (low + high) / 2 @ axes, high - low
    return [
        _Pinch(centre, yaw, size[0], cost),
        _Pinch(centre, yaw + np.pi / 2, size[1], cost + 0.3),
    ]


def _samples(mesh: Mesh) -> Array:
    return surface_points(mesh, max(0.002, max(mesh.half_extents) / 40))


def _level(yaws: Array) -> Array:
    return np.column_stack([np.cos(yaws), np.sin(yaws), np.zeros(len(yaws))])
