"""What an order is, from the words to its outcome. Units are SI."""

import re
from dataclasses import dataclass
from typing import Literal

Vec3 = tuple[float, float, float]
Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = ("en", "fr")
Verb = Literal[
    "go", "face", "look", "find", "follow", "reach", "point", "pick", "place", "move", "gesture",
    "task", "wait", "stop", "resume",
]  # fmt: skip
Relation = Literal[
    "to", "on", "in", "above", "next_to", "left_of", "right_of", "in_front_of", "behind", "off"
]
Code = Literal["done", "stopped", "halted", "blocked", "failed", "refused"]

UNTIL_STOPPED = 0
"""The `Action3D.repeat` of an order that only a stop ends."""
SLOT = re.compile(r"\?([\w-]+)")
"""A variable in a phrase that orders a user's task, such as "?cup"."""


@dataclass(frozen=True)
class Target:
    """A thing, a place, or a change from where the agent is."""

    name: str | None = None
    """An object of the scene. Its position is read when planning."""
    members: tuple[str, ...] = ()
    """The objects of a set ("all the cubes")."""
    relation: Relation = "to"
    """Where, with respect to the named object. "off" is anywhere but on it."""
    point: Vec3 | None = None
    """A position in the scene's frame."""
    heading: float | None = None
    """The yaw to end with, in the scene's frame."""
    offset: Vec3 | None = None
    """Metres forward, left and up, as the agent faces. For `look` and `point`, a direction.
    For a `reach` above a named object, its last value is the height over that object's top."""
    angle: float | None = None
    """A turn in radians, positive to the left."""
    vague: bool = False
    """No amount was said: the `offset` or `angle` is a default, and less of it will do."""
    speaker: bool = False
    """The person who gave the order ("me"); `name` is set too when the scene has them."""


@dataclass(frozen=True)
class Action3D:
    """One order: what to do, and where to look, face and go meanwhile."""

    verb: Verb
    object: Target | None = None
    target: Target | None = None
    look: Target | None = None
    face: Target | None = None
    go: Target | None = None
    part: str | None = None
    """The body part that was named: "hand", "arm", "gripper", "head" or "torso"."""
    side: Literal["left", "right", "both"] | None = None
    name: str | None = None
    """The gesture, the named pose ("home", "open", "closed") or the user's task. A `place` with no
    target that is named "release" may let go to a person, where others always set down."""
    arguments: tuple[str, ...] = ()
    """The scene objects given to a user's task."""
    seconds: float | None = None
    """How long to wait or follow; None is until stopped."""
    speed: float = 1.0
    """A factor on the default speed. The joints' limits always hold."""
    repeat: int = 1
    with_previous: bool = False
    """Runs while the previous order does."""
    doubt: str | None = None
    """A question to ask before moving: the words do not quite fit the scene."""
    language: Language = "en"
    text: str = ""
    """The clause that it came from."""


@dataclass(frozen=True)
class Epoch:
    """Counts the controller's stops. `boot` differs on every start of the controller."""

    boot: str
    count: int


@dataclass(frozen=True)
class Order:
    """The orders of one utterance, with the epoch at which it began."""

    id: str
    actions: tuple[Action3D, ...]
    epoch: Epoch
    language: Language = "en"
    text: str = ""


@dataclass(frozen=True)
class Outcome:
    """How an utterance ended. Each has exactly one.

    "refused" is an utterance that was not understood or accepted; "failed" was understood, but
    had no plan or went wrong; "blocked" met an obstacle that left no way round.
    """

    code: Code
    message: str
    plan: str = ""
    """The plan as text; empty when none was made."""
    order_id: str = ""


@dataclass(frozen=True)
class Reply:
    """Something that the agent says: a question, an answer or a remark."""

    text: str
