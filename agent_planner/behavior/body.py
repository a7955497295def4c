"""What the Mind knows of the Controller, from messages that may be late or out of order."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from uuid import uuid4

import numpy as np

from agent_planner.behavior.protocol import Measured, Output
from agent_planner.chains import protocol as control
from agent_planner.chains.chain import Chain
from agent_planner.chains.holding import carried
from agent_planner.messages import Epoch
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene

SILENCE = 3.0
"""Seconds without a word from the controller, after which it counts as gone."""
HEARTBEAT_PERIOD = 0.1
_OVERTAKING = 1.0  # how long a newer measurement is trusted over those that follow it
_SAME_POSITION = 1e-6


@dataclass
class Motion:
    """One `Execute`, from when it is sent until its result."""

    id: str
    cancelled: bool = False
    result: control.Result | None = None


class Body:
    """At most one motion is out at a time, so the joints always have one owner."""

    def __init__(self, robot: Robot, emit: Callable[[Output], None]) -> None:
        self.robot = robot
        self.q = robot.rest
        self.state: control.State | None = None
        self.motion: Motion | None = None
        self.scene_version = -1
        self._scene = Scene()
        self._emit = emit
        self._ids = (f"{session}-{n}" for session in [uuid4().hex[:8]] for n in count())
        self._boot = ""
        self._past_boots: set[str] = set()
        self._last_result: control.Result | None = None
        self._stamp = -np.inf
        self._measured_at: float | None = None
        self._heard_at: float | None = None
        self._result_leads_until = -np.inf
        self._next_heartbeat = -np.inf

    @property
    def scene(self) -> Scene:
        """With held objects where the hands now are."""
        return carried(self.robot, self._scene, self.q)

    @property
    def holding(self) -> bool:
        return bool(self._scene.held)

    @property
    def braking(self) -> bool:
        return self.motion is not None and self.motion.cancelled

    @property
    def settled(self) -> bool:
        """At rest, and all that the last motion changed is known: it is safe to plan from here."""
        state, result = self.state, self._last_result
        if self.motion or state is None or self._measured_at is None or self.scene_version < 0:
            return False
        return state.mode in ("idle", "halted") and (
            result is None
            or (
                self.scene_version >= result.scene_version
                and state.epoch.count >= result.epoch.count
            )
        )

    def silent(self, now: float) -> bool:
        if self._heard_at is None:
            self._heard_at = now
        return now - self._heard_at > SILENCE

    def is_past(self, epoch: Epoch) -> bool:
        """Whether a stop or a restart is known to have come since this epoch."""
        return epoch.boot in self._past_boots or (
            self.state is not None
            and epoch.boot == self._boot
            and epoch.count < self.state.epoch.count
        )

    def measure(self, measured: Measured, now: float) -> None:
        self._heard_at = now
        recent = self._measured_at is not None and now - self._measured_at < _OVERTAKING
        if recent and measured.stamp < self._stamp:
            return
        self._stamp, self._measured_at = measured.stamp, now
        if now < self._result_leads_until and np.abs(measured.q - self.q).max() > _SAME_POSITION:
            return  # from before the end of the last motion
        self.q, self._result_leads_until = measured.q, -np.inf

    def update_state(self, state: control.State) -> None:
        if self._is_current(state.epoch.boot) and (
            self.state is None or state.sequence > self.state.sequence
        ):
            self.state = state

    def update_scene(self, change: control.SceneChanged) -> None:
        if self._is_current(change.boot) and change.version > self.scene_version:
            self._scene, self.scene_version = change.scene, change.version

    def finish(self, result: control.Result, now: float) -> bool:
        """Whether this is the result that was awaited."""
        if self.motion is None or result.id != self.motion.id:
            return False
        self.motion.result, self.motion = result, None
        if result.epoch.boot == self._boot:
            self.q, self._result_leads_until = np.array(result.q), now + _OVERTAKING
            self._last_result = result
        return True

    def execute(self, chains: tuple[Chain, ...], epoch: Epoch, start: tuple[float, ...]) -> Motion:
        self.motion = Motion(next(self._ids))
        self._emit(control.Execute(self.motion.id, epoch, chains, start))
        return self.motion

    def brake(self) -> None:
        if self.motion and not self.motion.cancelled:
            self.motion.cancelled = True
            self._emit(control.CancelExecution(self.motion.id))

    def abandon(self) -> None:
        """Stop waiting for a result that may never come."""
        self.brake()
        self.motion = None

    def beat(self, now: float) -> None:
        if self.motion and now >= self._next_heartbeat:
            self._next_heartbeat = now + HEARTBEAT_PERIOD
            self._emit(control.Heartbeat())

    def _is_current(self, boot: str) -> bool:
        """Turns to the controller of this boot, unless it has been replaced already."""
        if boot != self._boot and boot not in self._past_boots:
            if self._boot:
                self._past_boots.add(self._boot)
                self._measured_at = None
            self._boot, self.scene_version = boot, -1
            self.state = self.motion = self._last_result = None
            self._result_leads_until = -np.inf
        return boot == self._boot
