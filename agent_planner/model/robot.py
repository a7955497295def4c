"""A robot: its kinematic tree, geometry, limits and named parts.

A configuration `q` has one value for each of `Robot.joint_names`, in radians or metres. Those
are the independent joints: mimic joints follow from them. A mobile robot's first three are the
virtual `base_x`, `base_y` and `base_yaw`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from agent_planner.messages import Vec3
from agent_planner.model.fields import unknown
from agent_planner.model.kinematics import Kinematics, Link
from agent_planner.model.locate import Locator
from agent_planner.model.shapes import Array, Shape

BASE_JOINTS = ("base_x", "base_y", "base_yaw")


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
    """A link's visuals stand in if it has no collision geometry."""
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
    """For `Scene.load`."""
    locator: Locator
    """Finds the files that `urdf` refers to."""
    warnings: tuple[str, ...] = ()
    """What is doubtful in the description, or could not be worked out."""
    hardware: Mapping[str, Any] = field(default_factory=dict)
    """The profile's `hardware` section, as it was written."""
    unseen: tuple[str, ...] = ()
    """The links that have no collision geometry, and visuals that cannot be read."""

    @staticmethod
    def load(
        source: str | Path,
        srdf: str | Path | None = None,
        package_paths: Iterable[str | Path] = (),
        xacro_args: Mapping[str, object] | None = None,
        description: Callable[[], str] | None = None,
    ) -> "Robot":
        """From a bundled robot's name; a URDF, xacro or profile file; or the text of a URDF.

        Xacro can run code, so it is expanded only in files: text may come from the network.
        `description` is asked for the text of the URDF if the source is a profile that names none.
        """
        from agent_planner.model.loading import load_with_anatomy
        from agent_planner.model.profile import find_profile

        profile = find_profile(source, srdf, package_paths, xacro_args or {}, description)
        return load_with_anatomy(profile)[0]

    @cached_property
    def visuals(self) -> tuple[Geometry, ...]:
        """Read on first use. A link whose visuals are missing shows its collision geometry."""
        from agent_planner.model.geometry import read_visuals

        return read_visuals(self)

    @cached_property
    def kinematics(self) -> Kinematics:
        return Kinematics(self.links)

    @property
    def mobile(self) -> bool:
        return self.base != "fixed"

    @property
    def has_geometry(self) -> bool:
        """Without all of it, collisions are missed: such a robot must not drive hardware."""
        return bool(self.collisions) and not self.unseen

    @property
    def root(self) -> int:
        """The index of the description's first link, which follows those of a virtual base."""
        return len(BASE_JOINTS) if self.mobile else 0

    @cached_property
    def grippers(self) -> tuple[Gripper, ...]:
        return tuple(arm.gripper for arm in self.arms if arm.gripper)

    @cached_property
    def finger_joints(self) -> tuple[str, ...]:
        return tuple(joint for gripper in self.grippers for joint in gripper.joints)

    @cached_property
    def _joint_indices(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.joint_names)}

    @cached_property
    def _link_indices(self) -> dict[str, int]:
        return {link.name: i for i, link in enumerate(self.links)}

    @cached_property
    def _moving(self) -> dict[str, int]:
        """The link that each joint carries, mimics included."""
        return {link.joint: i for i, link in enumerate(self.links) if link.kind != "fixed"}

    def index(self, joint: str) -> int:
        """Where an independent joint is in a configuration."""
        if joint not in self._joint_indices:
            kind = "independent joint" if joint in self._moving else "joint"
            raise unknown(kind, joint, self.joint_names)
        return self._joint_indices[joint]

    def indices(self, joints: Iterable[str]) -> NDArray[np.intp]:
        return np.array([self.index(joint) for joint in joints], np.intp)

    def link_index(self, link: str) -> int:
        if link not in self._link_indices:
            raise unknown("link", link, list(self._link_indices))
        return self._link_indices[link]

    def carried_by(self, joint: str) -> Link:
        """The link that a moving joint carries."""
        if joint not in self._moving:
            raise unknown("joint", joint, list(self._moving))
        return self.links[self._moving[joint]]

    def part(self, name: str) -> Part:
        """A named part, or a single joint. Letter case counts only to tell two apart."""
        names = [*self.parts, *self.joint_names]
        if name not in names:
            alike = {other for other in names if other.casefold() == name.casefold()}
            if len(alike) != 1:
                raise unknown("part", name, names)
            name = alike.pop()
        return self.parts.get(name) or Part((name,), self.carried_by(name).name)

    def lineage(self, link: str) -> list[Link]:
        """The links from the root down to this one."""
        return [self.links[i] for i in self.kinematics.chains[self.link_index(link)]]

    def base_pose(self, q: Sequence[float] | Array) -> Vec3:
        """x, y and yaw in the scene's frame; all 0 for a fixed base."""
        return (float(q[0]), float(q[1]), float(q[2])) if self.mobile else (0.0, 0.0, 0.0)

    def link_poses(self, q: Array) -> Array:
        """(links, 4, 4), in the scene's frame."""
        return self.kinematics.poses(q)

    def link_pose(self, q: Array, link: str) -> Array:
        """4x4, in the scene's frame."""
        return self.kinematics.chain_poses(q, self.link_index(link))[-1]

    def jacobian(self, q: Array, link: str) -> Array:
        """(6, len(q)): the linear, then the angular velocity of the link, in the scene's frame."""
        return self.kinematics.jacobian(q, self.link_index(link))

    def positions(self, q: Array) -> dict[str, float]:
        """The value of every moving joint, mimics included."""
        values = self.kinematics.values(q).tolist()
        return {joint: values[i] for joint, i in self._moving.items()}

    def configuration(self, positions: Mapping[str, float], default: Array | None = None) -> Array:
        """Joints that are left out keep their `default`, or rest, values. Mimics are ignored."""
        q = np.array(self.rest if default is None else default, np.float64)
        for joint, value in positions.items():
            if joint in self._joint_indices or joint not in self._moving:
                q[self.index(joint)] = value
        return q
