"""How far along a trajectory the measured joints are, and whether they keep up."""

import numpy as np

from agent_planner.control import reasons
from agent_planner.control.reasons import Reason
from agent_planner.control.tolerances import Tolerances
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.trajectory import Trajectory

_SPACING = 0.004
_NEAR = 0.2


class Tracker:
    def __init__(self, allowed: Tolerances, max_lag: float) -> None:
        self._allowed, self._max_lag = allowed, max_lag
        self.time = 0.0
        self.place = 0.0

    def track(
        self, trajectory: Trajectory, q: Array, commanded: float, lead: float
    ) -> Reason | None:
        """The joints may be up to `lead` seconds past the time thought to be `commanded`."""
        allowed = self._allowed
        until = max(min(commanded + lead, trajectory.duration), self.time)
        count = min(int((until - self.time) / _SPACING) + 2, 500)
        times = np.linspace(self.time, until, count)
        states, places = trajectory.locate(times)
        errors = (np.abs(q - states[0]) / allowed.tracking).max(axis=1)
        # The first near point, not the nearest: a curve may come back through the same place.
        best = int(np.argmax(errors <= errors.min() + _NEAR))
        while best + 1 < count and errors[best + 1] <= errors[best]:
            best += 1
        self.time, self.place = float(times[best]), float(places[best])
        away = allowed.excess(q - states[0, best], allowed.tracking)
        if not away and commanded - self.time > self._max_lag:
            late = trajectory.sample(commanded - self._max_lag)
            away = allowed.excess(q - late, allowed.tracking)
        return reasons.off_track(*away) if away else None
