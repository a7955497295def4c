"""A robot: its kinematic tree, geometry, limits and named parts.

A configuration `q` has one value for each of `Robot.joint_names`, in radians or metres. Those
are the independent joints: mimic joints follow from them. A mobile robot's first three are the
virtual `base_x`, `base_y` and `base_yaw`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from agent_planner.model.shapes import Array, Shape

BASE_JOINTS = ("base_x", "base_y", "base_yaw")


@dataclass(frozen=True, eq=False)
class Link:
    """A link, and the joint that carries it.

    Its pose is its parent's, times `origin`, times a motion about or along `axis` by
    `multiplier * q[source] + offset`. A mobile robot starts with three virtual links.
    """

    name: str
    parent: int
    """Index in `Robot.links`, always lower than its own; -1 is the scene's frame."""
    joint: str
    kind: Literal["fixed", "revolute", "prismatic"]
    origin: Array
    axis: Array
    source: int = -1
    multiplier: float = 1.0
    offset: float = 0.0


@dataclass(frozen=True, eq=False)
class Geometry:
    """A solid, and its 4x4 pose in its link's frame."""

    link: str
    pose: Array
    shape: Shape
    rgba: tuple[float, float, float, float] = (0.8, 0.8, 0.8, 1.0)


@dataclass(frozen=True, eq=False)
class Limits:
    """One value for each independent joint. Continuous and base joints have infinite bounds."""

    lower: Array
    upper: Array
    velocity: Array
    acceleration: Array
    jerk: Array


@dataclass(frozen=True, eq=False)
class Part:
    """What `#name` means in a plan: its joints, root first, and the link that they aim."""

    joints: tuple[str, ...]
    link: str


@dataclass(frozen=True, eq=False)
class Gripper:
    part: str
    joints: tuple[str, ...]
    links: tuple[str, ...]
    """The fingers and palm: what may touch a held object."""
    values: Array
    """(samples, joints): joint values from closed to open."""
    gaps: Array
    """(samples,): the free width between the fingers at each of `values`; increasing."""
    centres: Array
    """(samples, 3): the middle of that gap, in the tool frame."""
    depth: float
    """How far the palm is behind the tool frame's origin."""
    tip: float
    """How far the finger tips are beyond it."""


@dataclass(frozen=True, eq=False)
class Arm:
    part: str
    joints: tuple[str, ...]
    tool: str
    """A link, added if need be: z points out of the hand, the fingers close along y, and the
    origin is between the finger pads (on the flange when there is no gripper)."""
    side: Literal["left", "right"] | None
    gripper: Gripper | None


@dataclass(frozen=True, eq=False)
class Head:
    part: str
    joints: tuple[str, ...]
    eye: str
    """A link, added if need be, whose x axis is the gaze and whose z axis is up."""


@dataclass(frozen=True, eq=False)
class Robot:
    name: str
    urdf: str
    """The description, with any xacro expanded."""
    links: tuple[Link, ...]
    joint_names: tuple[str, ...]
    limits: Limits
    rest: Array
    """The default configuration: within limits, and free of self-collision."""
    collisions: tuple[Geometry, ...]
    visuals: tuple[Geometry, ...]
    exempt: frozenset[frozenset[str]]
    """Pairs of links that are not checked against each other."""
    parts: Mapping[str, Part]
    arms: tuple[Arm, ...]
    head: Head | None
    base: Literal["fixed", "wheels", "legs"]
    poses: Mapping[str, Mapping[str, float]]
    """Named poses, as joint values; "home" is always there."""
    activities: Mapping[str, str]
    """Named sequences, in the plan language."""
    default_scene: str | None
