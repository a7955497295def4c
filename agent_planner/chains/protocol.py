"""The messages that go into the Controller, and those that come out of it."""

from dataclasses import dataclass
from typing import Literal

from agent_planner.chains.chain import Chain, Event
from agent_planner.messages import Epoch, Vec3
from agent_planner.model.scene import Quaternion, Scene, SceneObject

ResultCode = Literal[
    "done",  # the measured joints reached the last goal
    "stopped",  # by a stop, or its epoch was older than one
    "cancelled",
    "halted",  # by a halt, contact or fault, which latch; or it came while latched
    "blocked",  # the way is not free; planning again may find another
    "moved",  # the robot is no longer where the plan starts; plan again
    "missed",  # the object to grasp was not in the hand
    "dropped",  # a held object was lost
    "abandoned",  # the planner's heartbeat was lost
    "refused",  # it can never run as it stands
]
Mode = Literal["idle", "moving", "braking", "paused", "halted"]
_UNKNOWN_EPOCH = Epoch("", 0)


@dataclass(frozen=True)
class Execute:
    """Run these chains, after any that came earlier. It gets exactly one `Result`."""

    id: str
    epoch: Epoch
    chains: tuple[Chain, ...]
    start: tuple[float, ...] = ()
    """The configuration that the plan was made from; empty runs it from wherever the robot is."""


@dataclass(frozen=True)
class CancelExecution:
    """Brake and end one `Execute`, even if it has yet to arrive. The epoch stays."""

    id: str


@dataclass(frozen=True)
class Stop:
    """Brake along the path, end every `Execute` and raise the epoch."""


@dataclass(frozen=True)
class Halt:
    """A stop that latches until `Reset`."""


@dataclass(frozen=True)
class Reset:
    """Release a halt. Nothing moves until a new `Execute`."""


@dataclass(frozen=True)
class Heartbeat:
    """The planner is alive."""


@dataclass(frozen=True)
class EditScene:
    """Applied whole or not at all. Putting or moving a held object takes it out of the hand."""

    put: tuple[SceneObject, ...] = ()
    move: tuple[tuple[str, Vec3, Quaternion | None], ...] = ()
    remove: tuple[str, ...] = ()
    id: str = ""


@dataclass(frozen=True)
class Result:
    """How an `Execute` ended. It is sent once the measured joints are at rest."""

    id: str
    code: ResultCode
    message: str = ""
    french: str = ""
    chains_done: int = 0
    """How many of its chains reached their goal."""
    names: tuple[str, ...] = ()
    """The pair that would touch or touched, or the object that was missed or dropped."""
    q: tuple[float, ...] = ()
    """The measured configuration, with `scene_version`, when it ended."""
    scene_version: int = 0
    epoch: Epoch = _UNKNOWN_EPOCH
    """The controller's, when it ended."""


@dataclass(frozen=True)
class Fired:
    """An operator's event. After a grasp or a release, the scene has already changed."""

    id: str
    chain: int
    event: Event


@dataclass(frozen=True)
class State:
    """Sent on the first step, and whenever it changes."""

    epoch: Epoch
    mode: Mode = "idle"
    latched: str = ""
    """Why the controller is halted, from the moment that it starts to brake; else empty."""
    latched_french: str = ""
    running: str = ""
    """The id of the `Execute` under way."""
    chain: int = 0
    """The index of its chain under way."""
    fresh: bool = True
    """Whether the joint states are recent."""
    sequence: int = 0
    """Rises with each `State` of one boot."""


@dataclass(frozen=True)
class SceneChanged:
    """Sent on the first step, and after each edit, grasp and release."""

    version: int
    scene: Scene
    boot: str = ""
    """Versions start again with each boot of the controller."""


@dataclass(frozen=True)
class Edited:
    """The answer to an `EditScene`; `error` is empty if it was applied."""

    id: str
    error: str = ""


Input = Execute | CancelExecution | Stop | Halt | Reset | Heartbeat | EditScene
Output = Result | Fired | State | SceneChanged | Edited
