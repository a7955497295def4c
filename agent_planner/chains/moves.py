"""What `(move #part value)` means in joint values."""

from collections.abc import Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
import pinocchio as pin

from agent_planner.errors import BadInput
from agent_planner.model.robot import Link, Part, Robot
from agent_planner.model.shapes import Array

Targets = tuple[tuple[str, ...], tuple[float, ...]]

_ANGLE_TOLERANCE = 5e-3
"""Radians. URDFs that write a right angle as 1.57 leave their axes about this far askew."""
_MOST_ANGLE = 2 * np.pi
"""A larger angle was meant in degrees, and must not be taken modulo a turn."""
_RESTARTS = 12
_ITERATIONS = 40


def joint_targets(robot: Robot, name: str, value: Any) -> Targets:
    """A tuple is a rotation, a word is a named pose, and a list or array is joint values."""
    part = _find_part(robot, name)
    if isinstance(value, str):
        return _pose_targets(robot, name, part, value)
    values = numbers(value)
    if isinstance(value, tuple):
        if len(values) != 3:
            raise BadInput("a rotation is (ROLL PITCH YAW); joint values go in [square brackets]")
        return _rotation_targets(robot, name, part, np.array(values))
    if len(values) != len(part.joints):
        raise BadInput(
            f"{name} takes {len(part.joints)} values, not {len(values)}: {' '.join(part.joints)}"
        )
    return part.joints, values


def numbers(value: Any) -> tuple[float, ...]:
    values = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(values, tuple | list):
        raise BadInput(f"expected numbers in brackets, not {values!r:.40}")
    for item in values:
        if not isinstance(item, float | Real):
            raise BadInput(f"expected a number, not {item!r:.40}")
    return tuple(map(float, values))


def _find_part(robot: Robot, name: str) -> Part:
    """`#name` is a part or else a joint; without the `#` it is a joint or else a part."""
    if not name.startswith("#") and name in robot.joint_names:
        return Part((name,), robot.carried_by(name).name)
    with suppress(BadInput):
        return robot.part(name.removeprefix("#"))
    parts = ", ".join(f"#{part}" for part in robot.parts)
    raise BadInput(
        f"{robot.name} has no part {name[:60]}; its parts are: {parts or 'none'}; "
        f"its joints: {', '.join(robot.joint_names)}"
    )


def _pose_targets(robot: Robot, name: str, part: Part, pose: str) -> Targets:
    poses = {key: values for key, values in robot.poses.items() if values.keys() & set(part.joints)}
    values = poses.get(pose) or poses.get(pose.lower())
    if values is None:
        raise BadInput(
            f"{pose[:40]!r} is not a value for {name}; give (ROLL PITCH YAW), [JOINT VALUES] "
            f"or one of its poses: {', '.join(poses) or 'it has none'}"
        )
    joints = tuple(joint for joint in part.joints if joint in values)
    return joints, tuple(float(values[joint]) for joint in joints)


def _rotation_targets(robot: Robot, name: str, part: Part, rpy: Array) -> Targets:
    """The values that turn the part's link by `rpy`, from where it is with its joints at zero."""
    hinges, axes = _hinges(robot, part)
    sources = list(dict.fromkeys(link.source for link in hinges))
    joints = tuple(robot.joint_names[source] for source in sources)
    if hinges and np.abs(rpy).max() <= _MOST_ANGLE:
        gearing = np.array([[h.multiplier * (h.source == s) for s in sources] for h in hinges])
        lower, upper = robot.limits.lower[sources], robot.limits.upper[sources]
        wanted = pin.rpy.rpyToMatrix(rpy)
        # The first guess is exact for the usual necks and wrists.
        guess = np.linalg.lstsq(axes.T @ gearing, rpy, rcond=None)[0]
        others = np.random.default_rng(0).uniform(-np.pi, np.pi, (_RESTARTS, len(sources)))
        for start in (guess, robot.rest[sources], *others):
            values = _descend(wanted, axes, gearing, np.clip(start, lower, upper), lower, upper)
            if values is not None:
                return joints, tuple((np.clip(values.round(12), lower, upper) + 0.0).tolist())
    ranges = ", ".join(
        f"{joint} ({robot.limits.lower[source]:g} to {robot.limits.upper[source]:g})"
        for joint, source in zip(joints, sources, strict=True)
    )
    raise BadInput(
        f"{name} cannot make the rotation ({rpy[0]:g} {rpy[1]:g} {rpy[2]:g}) in radians; "
        + (f"it turns by {ranges}" if hinges else "no joint turns it, so give [JOINT VALUES]")
    )


def _hinges(robot: Robot, part: Part) -> tuple[Sequence[Link], Array]:
    """The part's revolute joints, root first, and their (n, 3) axes in its parent's frame."""
    own = {robot.joint_names.index(joint) for joint in part.joints}
    lineage = robot.lineage(part.link)
    while lineage and lineage[0].source not in own:
        del lineage[0]
    hinges, axes, rotation = [], [], np.eye(3)
    for link in lineage:
        rotation = rotation @ link.origin[:3, :3]
        if link.kind == "revolute":
            rotation = rotation @ pin.exp3(link.axis * link.offset)
            if link.source in own:
                hinges.append(link)
                axes.append(rotation @ link.axis)
    return hinges, np.array(axes)


def _descend(
    wanted: Array, axes: Array, gearing: Array, values: Array, lower: Array, upper: Array
) -> Array | None:
    """Gauss-Newton on a product of rotations, within limits; None if it stays too far."""
    for _ in range(_ITERATIONS):
        rotation, columns = np.eye(3), []
        for axis, angle in zip(axes, gearing @ values, strict=True):
            columns.append(rotation @ axis)
            rotation = rotation @ pin.exp3(axis * angle)
        error = pin.log3(wanted @ rotation.T)
        step = np.linalg.lstsq(np.transpose(columns) @ gearing, error, rcond=1e-3)[0]
        improved = np.clip(values + step.clip(-0.5, 0.5), lower, upper)
        if np.abs(improved - values).max() < 1e-14:
            break
        values = improved
    return values if np.linalg.norm(error) < _ANGLE_TOLERANCE else None
