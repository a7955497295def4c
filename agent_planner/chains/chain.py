"""What a sub-plan compiles to: a chain of operators, with one goal. Units are SI."""

from dataclasses import dataclass

from agent_planner.messages import Vec3

GRASP = "grasp"
"""The event that attaches an object. Its arguments are the object and the gripper's part."""
RELEASE = "release"
"""The event that lets go of an object, which is its only argument."""


@dataclass(frozen=True)
class Event:
    """Fires once each time that its operator is reached."""

    name: str
    arguments: tuple[str, ...] = ()

    @property
    def changes_scene(self) -> bool:
        return self.name in (GRASP, RELEASE)


@dataclass(frozen=True)
class Operator:
    """Joints that move together, in a straight line in joint space, to absolute targets."""

    joints: tuple[str, ...] = ()
    targets: tuple[float, ...] = ()
    blend: float = 0.0
    """The radius that rounds the corner at the targets, in joint space; 0 rests there."""
    events: tuple[Event, ...] = ()
    seconds: float = 0.0
    """The move is slowed so as to last about this long, at the least."""
    dwell: float = 0.0
    """Seconds of rest at the targets, after the events."""


@dataclass(frozen=True)
class BasePose:
    """A pose of a mobile base in the scene's frame. `yaw` is taken as given, not wrapped."""

    x: float
    y: float
    yaw: float
    blend: float = 0.0


@dataclass(frozen=True)
class Goal:
    """What ends a chain. By default its last operator does or, if it loops, only a stop."""

    route: tuple[BasePose, ...] = ()
    """The base goes through these poses, and the chain ends at the last. A loop is its gait."""
    passes: int = 0
    """The chain ends after this many passes of its loop."""


@dataclass(frozen=True)
class Chain:
    operators: tuple[Operator, ...] = ()
    loop: int | None = None
    """The index of the operator that follows the last one."""
    goal: Goal = Goal()
    contacts: tuple[tuple[str, str], ...] = ()
    """Pairs of links or objects that may touch while it runs."""
    speed: float = 1.0
    """A factor on the default speed. The joints' limits always hold."""
    gaze: str | Vec3 | None = None
    """An object or a point that the head turns to and holds while the chain runs."""
    stride: float = 0.0
    """Metres that the base travels for each pass of the gait."""
    meanwhile: bool = False
    """Runs during the chain, or the legs of the journey, before it, on joints left alone."""

    @property
    def gait(self) -> tuple[Operator, ...]:
        """The looped operators of a chain that walks; empty for any other chain."""
        return self.operators[self.loop :] if self.loop is not None and self.goal.route else ()

    @property
    def endless(self) -> bool:
        return self.loop is not None and not self.goal.route and not self.goal.passes
