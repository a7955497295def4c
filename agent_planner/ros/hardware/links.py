"""What the back end sends to the robot and hears from it. No call may block."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.shapes import Array

Status = Literal["sent", "rejected", "accepted", "succeeded", "aborted", "canceled"]


class Clocks(NamedTuple):
    steady: Callable[[], float]
    """Seconds, for every watchdog: it never pauses."""
    stamp: Callable[[], int]
    """Nanoseconds of ROS time."""
    agreed: Callable[[], bool]
    """Whether the robot's stamps show that its ROS time is ours."""


@dataclass(eq=False)
class Ticket:
    """One goal of an action. Its link calls `answer`, then `finish`."""

    sent_at: float
    send_cancel: Callable[[], object]
    status: Status = "sent"
    answered_at: float = 0.0
    error_code: int = 0
    error: str = ""
    unwanted: bool = field(default=False, init=False)

    @property
    def open(self) -> bool:
        return self.status in ("sent", "accepted")

    def answer(self, accepted: bool, now: float) -> None:
        self.status, self.answered_at = "accepted" if accepted else "rejected", now
        if accepted and self.unwanted:
            self.send_cancel()

    def finish(self, status: Status, error_code: int = 0, error: str = "") -> None:
        self.status, self.error_code, self.error = status, error_code, error

    def cancel(self) -> None:
        """A server cannot cancel a goal that it has yet to accept, so that waits for `answer`."""
        if self.status == "accepted" and not self.unwanted:
            self.send_cancel()
        self.unwanted = True


@dataclass(frozen=True, eq=False)
class Horizon:
    """Points for a controller to join with quintics. The last is exactly at rest."""

    joints: tuple[str, ...]
    stamp: int
    """When its time 0 is, in nanoseconds of the controller's clock; 0 is on arrival."""
    nanoseconds: NDArray[np.int64]
    """(n,): strictly increasing, from 0."""
    states: Array
    """(3, n, joints): positions, velocities and accelerations."""


class Reference(NamedTuple):
    """The positions that a trajectory controller was commanding at `stamp`, on its clock."""

    stamp: int
    joints: Sequence[str]
    positions: Sequence[float]


class TrajectoryLink(Protocol):
    def ready(self) -> bool: ...

    def send(self, horizon: Horizon) -> Ticket: ...

    def reference(self) -> Reference | None:
        """The newest, if one has come since the last call."""


class GripperLink(Protocol):
    def ready(self) -> bool: ...

    def send(self, joint: str, position: float, effort: float | None) -> Ticket:
        """With no `effort`, the controller's own applies where the action allows it."""


class BaseLink(Protocol):
    def ready(self) -> bool:
        """Whether anything listens."""

    def send(self, forward: float, left: float, turn: float) -> None: ...
