"""Watches the way ahead of a running stage, against the live scene."""

import math

import numpy as np

from agent_planner.control import reasons
from agent_planner.control.backend import Backend, Reading
from agent_planner.control.reasons import Reason
from agent_planner.control.world import World
from agent_planner.motion.checker import Checker
from agent_planner.motion.timing.stage import Stage

_WINDOW = 0.5
"""Seconds of motion that one proof covers, beyond the lead and the braking distance."""
_SEARCH = 0.05
_ELBOW_ROOM = 0.6
"""Seconds by which a travelling base brakes earlier, so that it has room to turn away."""


class Lookout:
    """While the scene is the one that the stage was proven in, it has nothing to do.

    After any change it keeps a window ahead proven, and asks for braking at the last moment that
    still ends short of an obstacle. So one that crosses the path far ahead stops nothing.
    """

    def __init__(self, stage: Stage, world: World, backend: Backend, proven: bool) -> None:
        self._stage, self._world, self._backend = stage, world, backend
        travels = stage.robot.mobile and stage.curve.moving[:2].any()
        self._lead = backend.lead + (_ELBOW_ROOM if travels else 0.0)
        self._checker = Checker.of(stage.robot)
        self._version = world.version
        self._window_time = math.inf if proven else -math.inf
        self._window_end = 0.0
        self._threat: Reason | None = None
        self._brake_time = math.inf

    def watch(self, reading: Reading) -> Reason | None:
        """A reason to brake, if there is one."""
        committed = reading.commanded + self._lead
        changed = self._version != self._world.version
        if committed > self._window_time or (changed and self._window_time == math.inf):
            self._window_time = committed + _WINDOW
            self._window_end = self._stage.trajectory.braking(self._window_time).reach
            changed = True
        if changed:
            self._prove(reading)
        if self._threat or self._backend.hardware:
            contact = self._checker.contact(self._world.scene, reading.q, self._stage.contacts)
            if contact is not None:
                return reasons.touched(contact)
        return self._threat if committed >= self._brake_time else None

    def _prove(self, reading: Reading) -> None:
        self._version, self._threat, self._brake_time = self._world.version, None, math.inf
        end = max(self._window_end, reading.place)
        pieces, knots = self._stage.curve.between(reading.place, end)
        blocked = self._checker.prove(self._world.scene, pieces, self._stage.contacts)
        if blocked is None:
            return
        self._threat = reasons.blocked(blocked.contact)
        place = np.interp(blocked.where, np.arange(len(knots)), knots)
        time = self._window_time - _SEARCH
        committed = reading.commanded + self._lead
        while time > committed and self._reach(time) >= place:
            time -= _SEARCH
        self._brake_time = time

    def _reach(self, time: float) -> float:
        """Where it may come to rest once committed until then. Earlier is not always shorter."""
        starts = (time, time - self._lead)
        return max(self._stage.trajectory.braking(start).reach for start in starts)
