"""A second trajectory controller, with none of the mock's code or habits.

It keeps the contract and no more: SciPy interpolates, joints are in its own order, a replaced goal
ends as canceled, and it never says how fast it runs. Times are in seconds of its own clock.
"""

import numpy as np
from scipy.interpolate import BPoly


class StandIn:
    def __init__(self, joints, positions):
        self.joints = list(joints)
        self.command = np.array(positions, float)
        self.scale = 1.0
        self.on_end = None
        self._arrived = self._knots = None
        self._now = 0.0

    def offer(self, names, stamp, times, states, now, on_end):
        """Whether it takes the goal. `states` is (3, points, names); `on_end` gets a result."""
        valid = sorted(names) == sorted(self.joints) and len(times) and (np.diff(times) > 0).all()
        if not valid or np.abs(states[1][-1]).max() > 1.2e-7 or 0 < stamp < now - times[-1]:
            return False
        self._end("canceled", -1)
        columns = [list(names).index(joint) for joint in self.joints]
        self._arrived, self.on_end = (
            (stamp, np.array(times), np.array(states)[..., columns]),
            on_end,
        )
        return True

    def cancel(self, on_end):
        if on_end is self.on_end:
            self._arrived = self._knots = None
            self._end("canceled")

    def update(self, now):
        elapsed, self._now = now - self._now, now
        if self._arrived:
            (stamp, self._knots, self._states), self._arrived = self._arrived, None
            self._time = now - stamp if stamp else 0.0
        elif self._knots is not None:
            self._time += elapsed * self.scale
        else:
            return
        i = np.searchsorted(self._knots, self._time, side="right")
        if i == len(self._knots):
            self.command, self._knots = self._states[0, -1], None
            self._end("succeeded")
        elif i:
            h = self._knots[i] - self._knots[i - 1]
            (p, v, a), (q, w, b) = self._states[:, i - 1], self._states[:, i]
            v, w, a, b = v * h / 5, w * h / 5, a * h * h / 20, b * h * h / 20
            controls = np.array([p, p + v, p + 2 * v + a, q - 2 * w + b, q - w, q])
            self.command = BPoly(controls[:, None], self._knots[i - 1 : i + 1])(self._time)

    def _end(self, status, code=0):
        on_end, self.on_end = self.on_end, None
        if on_end:
            on_end((status, code))
