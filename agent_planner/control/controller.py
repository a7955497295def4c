"""The Controller: owns time, the stop rules and the live scene. It has no clock or thread."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from agent_planner.chains.checks import SPEEDS
from agent_planner.chains.holding import released
from agent_planner.chains.protocol import (
    CancelExecution,
    Edited,
    EditScene,
    Execute,
    Halt,
    Heartbeat,
    Input,
    Mode,
    Output,
    Reset,
    Result,
    SceneChanged,
    State,
    Stop,
)
from agent_planner.control import reasons
from agent_planner.control.backend import Backend, Reading
from agent_planner.control.execution import Body, Execution
from agent_planner.control.grips import Grips
from agent_planner.control.reasons import Reason
from agent_planner.control.simulator import Simulator
from agent_planner.control.world import World
from agent_planner.errors import AgentPlannerError, BadInput
from agent_planner.messages import Epoch
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.motion.checker import Checker
from agent_planner.motion.timing.curve import Curve
from agent_planner.motion.timing.gaze import hold_gaze
from agent_planner.motion.timing.trajectory import Trajectory

TICK = 0.004
"""Seconds between steps: 250 Hz."""
MAX_WAITING = 64
_REMEMBERED = 256


class Controller:
    """Runs operator chains on a back end, the simulator by default.

    `boot` must differ each time that a controller starts where messages may outlive it. With a
    `heartbeat_timeout`, that many seconds without a heartbeat end every execution. `speed` is a
    factor on the speed of every chain.
    """

    def __init__(
        self,
        robot: Robot,
        scene: Scene,
        backend: Backend | None = None,
        boot: str = "sim",
        heartbeat_timeout: float | None = None,
        speed: float = 1.0,
    ) -> None:
        if not SPEEDS[0] <= speed <= SPEEDS[1]:
            raise BadInput(f"speed must be from {SPEEDS[0]:g} to {SPEEDS[1]:g}, not {speed:g}")
        backend = backend or Simulator(robot)
        unread = Reading(robot.rest, np.zeros_like(robot.rest), fresh=False)
        reading = unread if backend.hardware else backend.read(0.0)
        self._body = Body(robot, backend, World(robot, scene), Grips(robot), speed, reading)
        self._heartbeat_timeout, self._heartbeat = heartbeat_timeout, 0.0
        self.epoch = Epoch(boot, 0)
        self.state = State(self.epoch, fresh=reading.fresh)
        self._latched: Reason | None = None
        self._execution: Execution | None = None
        self._waiting: deque[Execute] = deque()
        self._cancelled: deque[str] = deque(maxlen=_REMEMBERED)
        self._answered: deque[str] = deque(maxlen=_REMEMBERED)
        self._ended: list[tuple[str, Reason, int]] = []
        self._told: tuple[object, ...] = ()
        self._told_version = -1

    @property
    def q(self) -> Array:
        """The measured configuration. The array is shared: do not change it."""
        return self._body.reading.q

    @property
    def velocity(self) -> Array:
        return self._body.reading.velocity

    @property
    def scene(self) -> Scene:
        """The live scene: held objects move with the hand."""
        return self._body.world.at(self.q)

    @property
    def scene_version(self) -> int:
        return self._body.world.version

    @property
    def busy(self) -> bool:
        return self._execution is not None or bool(self._waiting)

    @property
    def operator(self) -> int | None:
        """The index, in the running chain, of the operator that the robot is heading for."""
        return self._execution.operator if self._execution else None

    def warm_up(self) -> None:
        """Load or compile every kernel now, so that no order or stop has to wait for one."""
        robot = self._body.robot
        corner = robot.rest + np.outer([0.0, 0.2, 0.1], np.ones_like(robot.rest))
        trajectory = Trajectory.along(Curve(corner, np.inf), robot.limits)
        trajectory.braking(trajectory.duration / 4).sample(0.0)
        if robot.head:
            hold_gaze(robot, corner, np.ones(3), 0.05, 1.0)
        checker = Checker.of(robot)
        checker.prove(self.scene, Curve([robot.rest]).pieces)
        checker.contact(self.scene, robot.rest)

    def step(self, now: float, inputs: Iterable[Input] = ()) -> list[Output]:
        """Advance to `now`, in seconds of a monotonic clock, then act on the inputs in order."""
        outputs: list[Output] = []
        self._sense(now)
        for message in inputs:
            self._receive(message, outputs)
        timeout = self._heartbeat_timeout
        if timeout is not None and self.busy and now - self._heartbeat > timeout:
            self._end_all(reasons.ABANDONED)
        fired = self._advance() if self._execution or self._waiting else []
        self._tell(outputs)
        outputs += fired
        if self._ended:
            outputs += [self._result(*ended) for ended in self._ended]
            self._ended = []
        return outputs

    def _sense(self, now: float) -> None:
        body = self._body
        was_fresh = body.reading.fresh
        body.now, body.reading = now, body.backend.read(now)
        if body.reading.fault:
            self._latch(body.reading.fault)
        elif was_fresh and not body.reading.fresh:
            self._latch(reasons.STALE)
        if body.backend.hardware and body.reading.fresh:
            lost = body.grips.slipped(body.world.scene, self.q)
            if lost is not None:
                body.world.become(released(body.robot, body.world.scene, self.q, lost))
                self._drop(lost)

    def _receive(self, message: Input, outputs: list[Output]) -> None:
        match message:
            case Heartbeat():
                self._heartbeat = self._body.now
            case Stop():
                self._end_all(reasons.STOPPED)
                self._raise_epoch()
            case Halt():
                if not self._latch(reasons.HALTED):
                    self._raise_epoch()
            case Reset() if self._latched:
                self._latched = None
                self._raise_epoch()  # what was ordered during the halt must not run after it
            case Execute():
                self._heartbeat = self._body.now
                self._enqueue(message)
            case CancelExecution():
                self._cancel(message.id)
            case EditScene():
                outputs.append(Edited(message.id, self._edit(message)))

    def _enqueue(self, execute: Execute) -> None:
        under_way = self._execution is not None and self._execution.id == execute.id
        if under_way or any(other.id == execute.id for other in self._waiting):
            return
        if self._latched:
            reason = self._latched
        elif execute.epoch != self.epoch:
            reason = reasons.OUTDATED
        elif execute.id in self._cancelled:
            self._cancelled.remove(execute.id)
            reason = reasons.CANCELLED
        elif len(self._waiting) >= MAX_WAITING:
            reason = reasons.TOO_MANY
        else:
            self._waiting.append(execute)
            return
        self._answer(execute.id, reason)

    def _cancel(self, name: str) -> None:
        waiting = next((execute for execute in self._waiting if execute.id == name), None)
        if self._execution and self._execution.id == name:
            self._execution.end(reasons.CANCELLED)
        elif waiting:
            self._waiting.remove(waiting)
            self._answer(name, reasons.CANCELLED)
        elif name not in self._answered:
            self._cancelled.append(name)

    def _edit(self, edit: EditScene) -> str:
        try:
            lost = self._body.world.edit(edit, self.q)
        except AgentPlannerError as error:
            return str(error)
        for name in lost:
            self._drop(name)
        return ""

    def _drop(self, name: str) -> None:
        if self._execution:
            self._execution.end(reasons.dropped(name))

    def _advance(self) -> list[Output]:
        if self._execution is None:
            self._execution = Execution(self._waiting.popleft(), self._body)
        execution = self._execution
        running = execution.tick()
        reason = execution.reason
        if reason and reason.code == "halted" and not execution.latched:
            self._latch(reason)
        if not running and reason:
            self._execution = None
            self._answer(execution.id, reason, execution.chains_done)
            if reason.code not in ("done", "cancelled", "stopped", "halted"):
                self._end_all(reasons.CANCELLED)  # they were planned to follow a success
        fired: list[Output] = [*execution.fired]
        execution.fired.clear()
        return fired

    def _latch(self, reason: Reason) -> bool:
        """Halt, unless already halted; return whether it did."""
        if self._latched:
            return False
        self._latched = reason
        self._end_all(reason)
        self._raise_epoch()
        if self._execution:
            self._execution.latched = True
        return True

    def _end_all(self, reason: Reason) -> None:
        if self._execution:
            self._execution.end(reason)
        while self._waiting:
            self._answer(self._waiting.popleft().id, reason)

    def _raise_epoch(self) -> None:
        self.epoch = replace(self.epoch, count=self.epoch.count + 1)

    def _answer(self, name: str, reason: Reason, chains_done: int = 0) -> None:
        self._answered.append(name)
        self._ended.append((name, reason, chains_done))

    def _result(self, name: str, reason: Reason, chains_done: int) -> Result:
        return Result(
            name, reason.code, reason.message, reason.french, chains_done, reason.names,
            tuple(self.q.tolist()), self.scene_version, self.epoch,
        )  # fmt: skip

    def _tell(self, outputs: list[Output]) -> None:
        """Add the scene and the state to the outputs, if they have changed."""
        if self._told_version != self._body.world.version:
            self._told_version = self._body.world.version
            outputs.append(SceneChanged(self._told_version, self.scene, self.epoch.boot))
        execution, latched, reading = self._execution, self._latched, self._body.reading
        mode: Mode = "halted" if latched else "idle"
        running, chain = "", 0
        if execution:
            mode = "braking" if execution.reason else "paused" if reading.paused else "moving"
            running, chain = execution.id, execution.chain
        why = (latched.message, latched.french) if latched else ("", "")
        facts = (self.epoch, mode, *why, running, chain, reading.fresh)
        if facts != self._told:
            self._told = facts
            self.state = State(*facts, sequence=self.state.sequence + 1)
            outputs.append(self.state)
