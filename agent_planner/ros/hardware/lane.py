"""One trajectory controller, fed with rolling horizons.

It only ever holds about a second of motion, which ends at rest on the proven curve, so the robot
stops by itself if this process dies. Each horizon starts on the command that the last one was
giving, never on the measured joints, so the seams are smooth on a lagging arm.
"""

import math
from collections import deque
from collections.abc import Sequence
from statistics import median

import numpy as np
from numpy.typing import NDArray

from agent_planner.control import reasons
from agent_planner.control.reasons import Reason
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.trajectory import Trajectory
from agent_planner.ros.hardware import complaints
from agent_planner.ros.hardware.cursor import Cursor
from agent_planner.ros.hardware.links import Clocks, Horizon, Ticket, TrajectoryLink
from agent_planner.ros.hardware.points import Points

ANSWER_SECONDS = 2.0
_RESEND = 0.2
_SQUEEZE_SECONDS = 0.4
_ACTIVE_SECONDS = 0.5
_LISTEN_PERIOD = 0.015
_CHANGE = 0.02
_LATE_START = 0.1
_NEARLY = 0.015
_FAINT = 0.01
_INVALID_GOAL, _TOLERANCE_VIOLATIONS = -1, (-4, -5)


class Lane:
    """`splices` is true of a controller that starts a replacement on arrival, whatever past
    stamp it has: Lyrical's, with `allow_trajectory_replacement`."""

    def __init__(
        self, robot: Robot, name: str, joints: Sequence[str], link: TrajectoryLink, clocks: Clocks
    ) -> None:
        self.name, self.joints, self.link, self._clocks = name, tuple(joints), link, clocks
        self.splices = self._codes_replacements = False
        self._points = Points(robot, self.joints)
        self.sources = self._points.sources
        self._held: Array | None = None
        """What it commands when it is not following us."""
        self._heard = (0, -math.inf)
        self._round_trips: deque[float] = deque([0.004], maxlen=5)
        self._tickets: list[Ticket] = []
        self._timed: Ticket | None = None
        self._moving = np.zeros(len(joints), bool)
        self._sent: Trajectory | None = None
        self._begin = self._sent_at = self._faint = 0.0
        self.committed = 0.0
        """The time in the trajectory at which its last horizon starts to brake."""
        self._covered = 0.0
        """The time by which that horizon must have been accepted."""
        self.cursor: Cursor | None = None

    @property
    def active(self) -> bool:
        """Only an active controller publishes its state."""
        return self._clocks.steady() - self._heard[1] < _ACTIVE_SECONDS

    @property
    def stamp(self) -> int:
        """The time on its clock, which may be another host's; 0 if that is not known."""
        stamp, heard_at = self._heard
        if self.active:
            return stamp + round((self._clocks.steady() - heard_at) * 1e9)
        return self._clocks.stamp() if self._clocks.agreed() else 0

    @property
    def latency(self) -> float:
        return median(self._round_trips)

    @property
    def ticket(self) -> Ticket:
        return self._tickets[-1]

    @property
    def awaiting(self) -> bool:
        return any(ticket.status == "sent" for ticket in self._tickets)

    @property
    def end(self) -> float:
        """The time in the trajectory at which its last horizon rests."""
        return self._sent.duration if self._sent else math.inf

    def time(self, now: float) -> float:
        """The time in the trajectory that it is commanding."""
        if self.cursor is None or self._sent is None:
            return self._begin
        end = self._sent.duration
        time = end if not self.ticket.open and self._excused else self.cursor.at(now)
        return end if time > end - _NEARLY else max(time, self._begin)

    def prepare(
        self, trajectory: Trajectory, begin: float, moving: NDArray[np.bool_], turns: Array
    ) -> None:
        """Get ready to play from `begin`, where it is at rest. `moving` is over all joints."""
        self._begin, self._moving, self.cursor, self._sent = begin, moving[self.sources], None, None
        self._points.begin(trajectory, begin, self._moving, turns, self._held, self.active)
        self._tickets = []
        speeds = trajectory.state(np.linspace(begin, trajectory.duration, 50))[1, :, self.sources]
        self._faint = max(_FAINT * float(np.abs(speeds).max()), 1e-6)

    def greet(self, trajectory: Trajectory) -> None:
        """Ask it to stay where it is: its answer tells whether, and how soon, it takes goals."""
        self._send(self._points.horizon_of_rest(trajectory))

    def start(self, plan: Trajectory, committed: float, stamp: int, wait: float) -> None:
        """Play `plan`, which starts braking at `committed`, `wait` seconds after `stamp`."""
        if stamp:
            self.cursor = Cursor(self._begin - wait, stamp, self._clocks.steady(), self._faint)
        self._sent, self._sent_at, self.committed = plan, self._begin, committed
        self._covered = self._begin + _LATE_START
        self._send(self._points.horizon(plan, self._begin - wait, plan.duration, stamp))

    def replace(self, plan: Trajectory, committed: float) -> None:
        """Go on with `plan`, which is the same motion as far as it will have got on arrival."""
        assert self.cursor is not None
        cursor, now = self.cursor, self._clocks.steady()
        arrival = now - cursor.known_at + self.latency
        stamp = cursor.stamp if cursor.observed or self._clocks.agreed() else 0
        # It skips the time since a stamp at full rate, whatever its speed scaling.
        skipped = arrival if stamp and not self.splices else 0.0
        first = cursor.time + arrival * cursor.rate - skipped
        self._covered = self.committed
        self._sent, self._sent_at, self.committed = plan, self.time(now), committed
        last = max(plan.duration, first + arrival + 0.05)  # it rejects a goal that ends in the past
        self._send(self._points.horizon(plan, first, last, stamp))

    def due(self, now: float, end: float) -> bool:
        """Whether it needs its next horizon, of a motion that ends at `end`."""
        return self.end < end and self.time(now) >= self._sent_at + _RESEND

    def paused(self, now: float) -> bool:
        return self.cursor is not None and self.cursor.paused(now) and self.time(now) < self.end

    def squeeze(self, q: Array, target: Array) -> Ticket:
        """Take the fingers from the configuration `q` to `target`, leaving its other joints."""
        start, end = self._points.values(q), self._points.values(target)
        states = np.zeros((3, 2, len(start)))
        states[0] = start if self._held is None else self._held
        states[0, 1, start != end] = end[start != end]
        self._held = states[0, 1]
        times = np.array([0, round(_SQUEEZE_SECONDS * 1e9)])
        return self.link.send(Horizon(self.joints, 0, times, states))

    def cancel(self) -> None:
        """It holds where it is, at once."""
        for ticket in self._tickets:
            ticket.cancel()
        self._held = None
        self.release()

    def release(self) -> None:
        self.cursor = self._sent = None

    def listen(self, now: float, hint: float | None = None) -> None:
        """Call it on each tick. `hint` is the time that the other controllers have reached."""
        if self._timed and self._timed.status != "sent":
            self._learn(self._timed.answered_at - self._timed.sent_at)
            self._timed = None
        if self._sent and self.cursor is None and self.ticket.status not in ("sent", "rejected"):
            since = now - self.ticket.answered_at
            self.cursor = Cursor(self._begin + since, self._clocks.stamp(), now, self._faint)
        commanded = self._commanded(now)
        if self.cursor and commanded is not None:
            self._observe(self.cursor, commanded, now, hint)
        elif self.cursor:
            self.cursor.reckon(self._clocks.stamp(), now)
        elif commanded is not None:
            self._held = commanded

    def trouble(self, now: float) -> Reason | None:
        for ticket in self._tickets:
            if ticket.status == "rejected":
                return complaints.rejected(self.name)
            if ticket.status == "sent" and now - ticket.sent_at > ANSWER_SECONDS:
                return complaints.unanswered(self.name)
            cut_short = ticket.status in ("aborted", "canceled") and not self._excused
            if cut_short and (ticket is self.ticket or not self._replaced(ticket)):
                return complaints.interrupted(self.name, ticket.error)
        return None

    def _replaced(self, ticket: Ticket) -> bool:
        """Whether an earlier goal was ended by our next one, and not just before that came.

        Its status does not tell, being aborted or canceled by release; its code usually does.
        """
        if ticket.error_code == _INVALID_GOAL:
            self._codes_replacements = True
            return True
        return not (self._codes_replacements or ticket.error_code in _TOLERANCE_VIOLATIONS)

    def lateness(self, now: float, end: float) -> Reason | None:
        """The robot brakes by itself before another horizon can take over."""
        if self.cursor is None:
            return None
        if self.awaiting:
            return complaints.unanswered(self.name) if self.time(now) > self._covered else None
        arrival = self.time(now) + self.latency * self.cursor.rate
        return reasons.LATE if self.end < end and arrival >= self.committed else None

    @property
    def _excused(self) -> bool:
        """Its last goal is played out. Fingers miss their tolerances when they meet an object."""
        ticket, only_fingers = self.ticket, not (self._moving & ~self._points.fingers).any()
        stalled = only_fingers and ticket.error_code in _TOLERANCE_VIOLATIONS
        return ticket.status == "succeeded" or stalled

    def _learn(self, round_trip: float) -> None:
        """One quick answer proves a quick link. A slow one may be chance, but two are not."""
        change = round_trip - self.latency
        if change < -_CHANGE:
            self._round_trips.clear()
        self._round_trips.extend([round_trip] * (2 if change > _CHANGE else 1))

    def _commanded(self, now: float) -> Array | None:
        reference = self.link.reference() if now - self._heard[1] >= _LISTEN_PERIOD else None
        if reference is None or reference.stamp == self._heard[0]:
            return None
        by_name = dict(zip(reference.joints, reference.positions, strict=False))
        commanded = np.array([by_name.get(joint, np.nan) for joint in self.joints])
        if not np.isfinite(commanded).all():
            return None
        self._heard = (reference.stamp, now)
        return commanded

    def _observe(self, cursor: Cursor, commanded: Array, now: float, hint: float | None) -> None:
        plan, points, columns = self._sent, self._points, self._moving
        assert plan is not None
        commanded = points.unwrapped(commanded, plan, cursor.time)[columns]
        stamps = (self._heard[0], self._clocks.stamp())
        cursor.observe(commanded, stamps, now, lambda t: points.at(plan, t)[0][:, columns], hint)

    def _send(self, horizon: Horizon) -> None:
        self._held = horizon.states[0, -1]
        self._timed = self.link.send(horizon)
        self._tickets = [*self._tickets[-2:], self._timed]
