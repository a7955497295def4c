"""What goes into the Mind and comes out of it, beside the Controller's own messages."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from agent_planner.cancel import Cancel
from agent_planner.chains import protocol as control
from agent_planner.chains.chain import Chain
from agent_planner.errors import AgentPlannerError, NoPlan
from agent_planner.messages import Action3D, Epoch, Order, Outcome, Reply, Vec3
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array

if TYPE_CHECKING:
    from agent_planner.planning.planner import Plan, Planner


@dataclass(frozen=True, eq=False)
class Measured:
    """The controller's joint values. Stamps are only ever compared with one another."""

    stamp: float
    q: Array


@dataclass(frozen=True)
class Sound:
    kind: str
    position: Vec3


@dataclass(frozen=True)
class Withdraw:
    """Give up one order, braking if it is under way. Other orders go on."""

    order_id: str


@dataclass(frozen=True)
class Teach:
    """Keep the present joint values as a named pose."""

    name: str


@dataclass(frozen=True)
class Play:
    """An order whose plan is given. It is never planned again."""

    id: str
    chains: tuple[Chain, ...]
    epoch: Epoch
    text: str = ""


@dataclass(frozen=True, eq=False)
class PlanJob:
    """Planning, which the wiring runs off the think loop, one job at a time."""

    planner: Planner
    actions: tuple[Action3D, ...]
    scene: Scene
    q: Array
    cancel: Cancel = field(default_factory=Cancel)

    def run(self) -> PlanResult:
        try:
            self.cancel.check()
            return PlanResult(
                self, self.planner.plan(self.actions, self.scene, self.q, self.cancel)
            )
        except AgentPlannerError as error:
            return PlanResult(self, error)
        except Exception as error:  # users' rules run here, and the order is still owed an outcome
            logging.getLogger(__name__).exception("a rule raised an error")
            message, french = f"planning broke: {error!r}", f"la planification a planté : {error!r}"
            return PlanResult(self, NoPlan(message, french=french))


@dataclass(frozen=True, eq=False)
class PlanResult:
    job: PlanJob
    answer: Plan | AgentPlannerError


@dataclass(frozen=True, eq=False)
class Planned:
    """A plan is about to run from `q`. `order_id` is empty if the agent moves of its own accord."""

    order_id: str
    plan: Plan | Play
    q: Array

    @property
    def chains(self) -> tuple[Chain, ...]:
        return self.plan.chains

    @property
    def text(self) -> str:
        return self.plan.text

    @property
    def explanation(self) -> str:
        return self.plan.text if isinstance(self.plan, Play) else self.plan.explanation


@dataclass(frozen=True)
class Trace:
    """A schedule began, or ended and why."""

    time: float
    text: str
    schedule: str

    def __str__(self) -> str:
        return f"[{self.time:8.3f}] {self.schedule}: {self.text}"


@dataclass(frozen=True)
class Heard:
    """For observers: an utterance, as it was submitted."""

    text: str
    order_id: str


@dataclass(frozen=True, eq=False)
class Snapshot:
    """For observers. `chain` indexes the last `Planned.chains`, and is None at rest."""

    time: float
    q: Array
    scene: Scene
    schedule: str
    chain: int | None
    operator: int | None


Input = Order | Play | Withdraw | Teach | Sound | Measured | PlanResult | control.Output
Command = control.Execute | control.CancelExecution | control.Heartbeat
Output = PlanJob | Command | Outcome | Reply | Planned | Trace
