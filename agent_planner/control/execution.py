"""Carries one `Execute` through its stages."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from agent_planner.chains.chain import GRASP, Event
from agent_planner.chains.holding import hand
from agent_planner.chains.protocol import Execute, Fired
from agent_planner.control import reasons
from agent_planner.control.admission import objection, recovery
from agent_planner.control.backend import Backend, Reading
from agent_planner.control.grips import Grips
from agent_planner.control.lookout import Lookout
from agent_planner.control.reasons import Reason
from agent_planner.control.tolerances import tolerances
from agent_planner.control.world import World
from agent_planner.errors import AgentPlannerError
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.rehearsal import Obstruction, handled, proven_stage, rehearse
from agent_planner.motion.timing.stage import Stage
from agent_planner.motion.timing.stretches import Step, stretches

Ticks = Generator[None, None, None]
"""Work that spans ticks: it yields to wait for the next one."""

_RANKS = {"stopped": 1, "halted": 2}
"""A later reason to end replaces an earlier one only if it outranks it."""


@dataclass
class Body:
    """What executions share, and what the controller refreshes on each tick."""

    robot: Robot
    backend: Backend
    world: World
    grips: Grips
    speed: float
    reading: Reading
    now: float = 0.0
    holding_at: Array | None = None
    """Where the last finished motion told the joints to stay."""


class Execution:
    """`tick` it until it returns False; `reason` then says how it ended."""

    def __init__(self, execute: Execute, body: Body) -> None:
        self.id = execute.id
        self.reason: Reason | None = None
        """Set as soon as it is ending, while the robot may still be braking."""
        self.latched = False
        """Whether the controller has already latched a halt during it."""
        self.fired: list[Fired] = []
        self.chains_done = 0
        self.chain = 0
        self.operator: int | None = None
        self.stage: Stage | None = None
        self._body = body
        self._extra = 0
        """How many chains were put before the plan's own."""
        self._ticks = self._run(execute)

    def end(self, reason: Reason) -> None:
        """Brake along the path, and go no further."""
        if self.reason is None:
            self._body.backend.brake()
        elif _RANKS.get(reason.code, 0) <= _RANKS.get(self.reason.code, 0):
            return
        self.reason = reason

    def tick(self) -> bool:
        try:
            next(self._ticks)
        except StopIteration:
            return False
        except AgentPlannerError as error:  # only ever raised at rest, between two stages
            self.end(reasons.refused(error))
            return False
        return True

    def _run(self, execute: Execute) -> Ticks:
        body = self._body
        robot, world = body.robot, body.world
        if reason := objection(robot, execute, body.reading, body.backend.hardware):
            return self.end(reason)
        q = self._start()
        chains = (*recovery(robot, q, execute.chains), *execute.chains)
        self._extra = len(chains) - len(execute.chains)
        rehearsal = rehearse(robot, world.scene, q, chains, body.speed)
        if rehearsal.obstruction:
            return self.end(reasons.obstructed(rehearsal.obstruction))
        rehearsed, version, edits = iter(rehearsal.stages), world.version, world.edits

        for number, stretch in enumerate(stretches(chains)):
            if number and self.stage and not self.stage.trajectory.duration:
                yield  # a loop of null moves must not spin within one tick
            if self.reason:
                return None
            q = self._start()
            stage: Stage | Obstruction | None = next(rehearsed, None)
            proven = world.version == version
            if not (
                isinstance(stage, Stage)
                and world.edits == edits
                and stage.stretch == stretch
                and np.array_equal(stage.start, q)
            ):
                stage, proven = proven_stage(robot, world.scene, q, stretch, body.speed), True
                rehearsed = iter(())
            if isinstance(stage, Obstruction):
                return self.end(reasons.obstructed(stage))
            yield from self._move(stage, proven)
            if not self.reason:
                yield from self._close(stage)
        self.reason = self.reason or reasons.DONE
        return None

    def _start(self) -> Array:
        """The measured joints, or the command that they are holding to within tolerance."""
        body = self._body
        if body.holding_at is None:
            return body.reading.q
        near = np.abs(body.reading.q - body.holding_at) <= tolerances(body.robot).arrival
        return np.where(near, body.holding_at, body.reading.q)

    def _move(self, stage: Stage, proven: bool) -> Ticks:
        """Run the curve to its end, or to rest, reaching each mark but the last."""
        body, marks, reached = self._body, stage.marks, 0
        self.stage = stage
        self._head_for(marks[0].step)
        if stage.trajectory.duration:
            lookout = Lookout(stage, body.world, body.backend, proven)
            # Proving and timing took real time. Start from a fresh reading, after any stop.
            yield
            if reason := self.reason or self._hindrance(stage, lookout):
                return self.end(reason)
            body.holding_at = None
            body.backend.follow(stage.trajectory)
            length = stage.curve.length
            while True:
                yield
                reading = body.reading
                while marks[reached].place <= reading.place and marks[reached].place < length:
                    self._reach(marks[reached].step)
                    reached += 1
                    self._head_for(marks[reached].step)
                if reason := lookout.watch(reading):
                    self.end(reason)
                if reading.settled:
                    break
        if self.reason:
            return None
        allowed = tolerances(body.robot)
        if away := allowed.excess(body.reading.q - stage.curve.end, allowed.arrival):
            return self.end(reasons.off_track(*away))
        body.holding_at = stage.curve.end
        for mark in marks[reached:]:
            if mark.step is not stage.stretch.steps[-1]:
                self._reach(mark.step)
        return None

    def _hindrance(self, stage: Stage, lookout: Lookout) -> Reason | None:
        reading, allowed = self._body.reading, tolerances(self._body.robot)
        if away := allowed.excess(reading.q - stage.start, allowed.arrival):
            return reasons.moved(*away)
        return lookout.watch(Reading(reading.q, reading.velocity))

    def _close(self, stage: Stage) -> Ticks:
        """The last step's events and dwell, at rest."""
        step = stage.stretch.steps[-1]
        self._head_for(step)
        for event in step.operator.events:
            if event.changes_scene:
                yield from self._handle(event, stage)
            if self.reason:
                return
            self.fired.append(Fired(self.id, self.chain, event))
        until = self._body.now + step.operator.dwell
        while self._body.now < until:
            yield
            if self.reason:
                return
        self._count(step)

    def _handle(self, event: Event, stage: Stage) -> Ticks:
        """Grasp or release. A stop that comes while the fingers squeeze keeps what they hold."""
        body = self._body
        if event.name == GRASP and body.backend.hardware:
            name, part = event.arguments
            body.backend.squeeze(hand(body.robot, part)[1])
            yield
            while not body.reading.settled:
                yield
            known, q = body.world.scene, body.reading.q
            if name not in known or not body.grips.confirm(known[name], part, stage.curve.end, q):
                return self.end(reasons.missed(name))
        scene = handled(body.robot, body.world.scene, self._start(), event, self.chain)
        if isinstance(scene, Obstruction):
            return self.end(reasons.obstructed(scene))
        return body.world.become(scene)

    def _head_for(self, step: Step) -> None:
        self.chain, self.operator = max(step.chain - self._extra, 0), step.index

    def _reach(self, step: Step) -> None:
        chain = max(step.chain - self._extra, 0)
        self.fired += [Fired(self.id, chain, event) for event in step.operator.events]
        self._count(step)

    def _count(self, step: Step) -> None:
        self.chains_done = max(self.chains_done, step.done - self._extra)
