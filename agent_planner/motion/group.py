"""Some of a robot's joints, and the conditions under which they move."""

import math
from collections.abc import Iterable, Sequence
from copy import copy
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from agent_planner.cancel import Cancel
from agent_planner.errors import BadInput, NoPath
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.motion.checker import Checker, joint_values
from agent_planner.motion.contact import Collides, Contact
from agent_planner.motion.geometry.world import Contacts, World
from agent_planner.motion.kernels.queries import prove_pieces
from agent_planner.motion.kernels.tables import AXIS

DEFAULT_CLEARANCE = 0.002

Self = TypeVar("Self", bound="JointGroup")


class JointGroup:
    """Configurations are over `joints`, in that order. The other joints stay at `posture`."""

    def __init__(self, robot: Robot, joints: Sequence[str] | None = None) -> None:
        """`joints` may name a part. By default, the first arm's or, with no arm, all of them."""
        if not isinstance(robot, Robot):
            raise BadInput(f"a planner takes a Robot, as from Robot.load, not {robot!r}")
        if isinstance(joints, str):
            joints = robot.part(joints).joints
        if joints is None:
            joints = robot.arms[0].joints if robot.arms else robot.joint_names
        self.robot, self.joints = robot, tuple(joints)
        self.indices = tuple(robot.index(joint) for joint in self.joints)
        if not self.joints or len(set(self.indices)) < len(self.joints):
            raise BadInput(
                f"name each joint to plan for once, among: {', '.join(robot.joint_names)}"
            )
        self.checker = Checker.of(robot)
        self.posture: Array = np.array(robot.rest)
        self.contacts: Contacts = ()
        self.cancel: Cancel | None = None
        self.upright: tuple[str, float] | None = None
        self.clearance = DEFAULT_CLEARANCE
        self._token = object()

    def given(
        self: Self,
        *,
        posture: ArrayLike | None = None,
        contacts: Iterable[tuple[str, str]] | None = None,
        cancel: Cancel | None = None,
        upright: tuple[str, float] | None = None,
        clearance: float | None = None,
    ) -> Self:
        """A copy under other conditions; those not named are kept.

        `posture` is a whole configuration. `contacts` are pairs of link or object names that may
        touch. `upright` is a link, and the radians that it may tilt from how it is at the start.
        `clearance` is the room, in metres, that a search keeps where it can.
        """
        other = copy(self)
        other._token = object()
        if posture is not None:
            other.posture = joint_values(posture, len(self.robot.joint_names), "the posture")
        if contacts is not None:
            other.contacts = tuple((first, second) for first, second in contacts)
        if upright is not None:
            self.robot.link_index(upright[0])
            if not 0 < upright[1] <= math.pi:
                raise BadInput(f"a tilt is above 0 and at most pi radians, not {upright[1]}")
            other.upright = upright
        if clearance is not None:
            if not 0 <= clearance < math.inf:
                raise BadInput(f"a clearance is 0 or more metres, not {clearance}")
            other.clearance = clearance
        other.cancel = cancel or self.cancel
        return other

    def whole(self, q: Array) -> Array:
        """The posture with these joints at `q`; also for an array of configurations."""
        result = np.empty((*q.shape[:-1], len(self.posture)))
        result[...] = self.posture
        result[..., self.indices] = q
        return result

    def values(self, given: ArrayLike, what: str, dimensions: int = 1) -> Array:
        return joint_values(given, len(self.joints), what, dimensions)

    def world(self, scene: Scene) -> World:
        world = self.checker.world(self.indices, scene, self.contacts)
        if world.options is not self._token:
            world.options = self._token
            world.obey(self.cancel)
            world.fields["wanted_clearance"] = self.clearance
            task = world.fields["upright"]
            task["body"] = 0
            if self.upright:
                link, tilt = self.upright
                task["body"] = self.checker.rig.mounts[self.robot.link_index(link)][0]
                task["kind"], task["target"], task["metres_per_radian"] = AXIS, np.eye(4, 3), 0.1
                world.fields["most_lean"] = 2 * math.sin(tilt / 2)
        return world

    def blocked_at(self, scene: Scene, pieces: Array, stage: float) -> float | None:
        """Where the (m, degree + 1, joints) Bezier pieces cease to be proven, if they do."""
        where = prove_pieces(self.world(scene).address, self.posture, pieces, stage)
        self.check_cancel()
        return None if where < 0 else float(where)

    def check_cancel(self) -> None:
        if self.cancel:
            self.cancel.check()

    def refusal(self, scene: Scene, subject: str, french_subject: str) -> NoPath:
        """The error for what the last check in this scene ran into."""
        names = self.world(scene).culprits()
        if names:
            return Collides(subject, french_subject, Contact(*names))
        link = self.upright[0] if self.upright else ""
        return NoPath(
            f"{subject} tilts {link} too far", french=f"{french_subject} incline trop {link}"
        )


def segments(path: Array) -> Array:
    """A polyline as Bezier pieces of degree 1."""
    return np.stack([path[:-1], path[1:]], axis=1)
