"""The back end of a real robot: rolling horizons out, measured progress back.

The robot only ever holds about a second of motion, which ends at rest on the proven curve, so it
stops by itself if this process dies. Each horizon starts on the command that the last one is
giving at that instant, never on the measured joints, so the seams stay smooth on a lagging arm.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from agent_planner.control import reasons
from agent_planner.control.backend import Reading
from agent_planner.control.reasons import Reason
from agent_planner.control.tolerances import tolerances
from agent_planner.model.robot import Gripper, Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.trajectory import Trajectory

_HORIZON = 0.7
"""Seconds of the planned motion in a horizon, before it starts to brake."""
_RESEND = 0.25
_POINT_SPACING = 0.01
_SEARCH_SPACING = 0.004
_STILL_SECONDS = 0.06
_SQUEEZE_SECONDS = 0.5
"""How long fingers are given to start closing, before stillness means that they have stopped."""
_PATIENCE = 2.0
"""Seconds beyond the allowed lag for the joints, slow fingers above all, to arrive."""


@dataclass(frozen=True, eq=False)
class Measurement:
    """The latest that is known of the robot. Arrays are over all of its joints."""

    q: Array
    """Finite, and with continuous joints unwrapped."""
    velocity: Array
    age: float
    """Seconds since the oldest of the joints was heard of; `inf` until all have been."""
    scale: float = 1.0
    """The speed at which the robot plays trajectories: 1 is full, 0 is paused."""
    reference: Array | None = None
    """The positions being commanded, where the robot says. They correct any drift in time."""
    fault: str = ""
    """Why the robot cannot move: a rejected or aborted goal, a protective stop."""


@dataclass(frozen=True, eq=False)
class Horizon:
    """Points to join with quintics. It replaces the last horizon, and ends exactly at rest."""

    start: float
    """When its time 0 was, on the clock given to `measure`. Stamp the message with this."""
    nanoseconds: np.ndarray
    """(n,): strictly increasing, from 0."""
    positions: Array
    """(n, joints), as are the velocities and accelerations."""
    velocities: Array
    accelerations: Array
    moving: tuple[str, ...]
    """The joints that the whole motion moves. Send nothing to a controller that has none."""


class Port(Protocol):
    """The robot's side: ros2_control's controllers, however many. No call may block."""

    def measure(self, now: float) -> Measurement: ...

    def send(self, horizon: Horizon) -> None: ...

    def cancel(self) -> None:
        """Drop the motion and hold where the robot is, leaving the grippers as they are."""

    def squeeze(self, gripper: Gripper) -> None:
        """Close the gripper with force, until a horizon next moves its joints."""


class Driver:
    """`latency` is how long a horizon takes to arrive. A robot that is more than `max_lag`
    seconds behind its command, or unheard of for `max_age` seconds, is halted."""

    hardware = True

    def __init__(
        self, robot: Robot, port: Port, latency: float = 0.01, max_lag: float = 0.5,
        max_age: float = 0.3,
    ) -> None:  # fmt: skip
        self.lead = _HORIZON + latency
        self._port, self._allowed = port, tolerances(robot)
        self._latency, self._max_lag, self._max_age = latency, max_lag, max_age
        self._weights = 1 / self._allowed.tracking
        self._trajectory: Trajectory | None = None
        self._sent: Trajectory | None = None
        self._moving: tuple[str, ...] = ()
        self._now = self._clock = self._played = self._place = self._sent_at = 0.0
        self._scale = 1.0
        self._moved_at = -np.inf
        self._idle_since = -np.inf

    def read(self, now: float) -> Reading:
        measured = self._port.measure(now)
        elapsed, self._now, self._scale = max(now - self._now, 0.0), now, measured.scale
        fresh = measured.age <= self._max_age
        if fresh and (np.abs(measured.velocity) > self._allowed.still).any():
            self._moved_at = max(self._moved_at, now)
        still = now - self._moved_at >= _STILL_SECONDS
        fault = reasons.driver_fault(measured.fault) if measured.fault else None
        if self._trajectory is not None:
            self._keep_time(self._trajectory, measured, elapsed)
            fault = fault or (self._track(self._trajectory, measured.q) if fresh else None)
            if fault:
                self._abandon()  # it is not on the curve, so braking along it would be a jump
            else:
                fault = self._roll(self._trajectory)
        if self._trajectory is not None and self._over(self._trajectory, measured.q, fresh, still):
            self._trajectory, self._idle_since = None, now
        settled = self._trajectory is None and (still or now - self._idle_since > 2 * _PATIENCE)
        paused = measured.scale <= 0
        return Reading(
            measured.q, measured.velocity, self._clock, self._place, settled, paused, fresh, fault
        )

    def follow(self, trajectory: Trajectory) -> None:
        moving = np.flatnonzero(trajectory.curve.moving)
        self._moving = tuple(self._allowed.names[joint] for joint in moving)
        self._trajectory = trajectory
        # It waits at its start while the first horizon is on its way.
        self._clock, self._played, self._place = -self._latency, 0.0, 0.0
        self._send(trajectory)

    def brake(self) -> None:
        if self._trajectory is None:
            return
        if self._scale <= 0:
            self._abandon()  # or the rest of the motion would play when the robot resumes
        elif self._clock < self._trajectory.duration:
            self._trajectory = self._trajectory.braking(self._clock + self._latency * self._scale)
            self._send(self._trajectory)

    def squeeze(self, gripper: Gripper) -> None:
        self._port.squeeze(gripper)
        self._moved_at, self._idle_since = self._now + _SQUEEZE_SECONDS, self._now

    def _abandon(self) -> None:
        self._port.cancel()
        self._trajectory = None
        self._moved_at = self._idle_since = self._now

    def _keep_time(self, trajectory: Trajectory, measured: Measurement, elapsed: float) -> None:
        """Advance the time being commanded, and draw it toward what the robot says that it is."""
        before, self._clock = self._clock, self._clock + elapsed * measured.scale
        if measured.reference is not None and 0 < self._clock < trajectory.duration:
            q, velocity, _ = trajectory.state(self._clock)
            heading = velocity * self._weights
            ahead = (measured.reference - q) * self._weights @ heading / (heading @ heading + 1e-2)
            self._clock = max(self._clock + min(ahead, elapsed), before)

    def _track(self, trajectory: Trajectory, q: Array) -> Reason | None:
        """Find how far along the curve the measured joints are, and whether they keep up."""
        until = min(self._clock + self._latency, trajectory.duration)
        count = int(max(until - self._played, 0.0) / _SEARCH_SPACING) + 2
        times = np.linspace(self._played, max(until, self._played), count)
        states, places = trajectory.locate(times)
        errors = (np.abs(q - states[0]) * self._weights).max(axis=1)
        # The first near point, not the nearest: a curve may come back through the same place.
        best = int(np.argmax(errors <= errors.min() + 0.2))
        while best + 1 < count and errors[best + 1] <= errors[best]:
            best += 1
        self._played, self._place = float(times[best]), float(places[best])
        allowed = self._allowed
        away = allowed.excess(q - states[0, best], allowed.tracking)
        if not away and self._clock - self._played > self._max_lag:
            late = trajectory.sample(self._clock - self._max_lag)
            away = allowed.excess(q - late, allowed.tracking)
        return reasons.off_track(*away) if away else None

    def _roll(self, trajectory: Trajectory) -> Reason | None:
        if self._sent is None or self._sent.duration >= trajectory.duration:
            return None
        if self._clock + self._latency > self._sent_at + _HORIZON:
            self._trajectory = self._sent  # the robot is already braking on its own
            return reasons.LATE
        if self._clock >= self._sent_at + _RESEND:
            self._send(trajectory)
        return None

    def _over(self, trajectory: Trajectory, q: Array, fresh: bool, still: bool) -> bool:
        overtime = self._clock - trajectory.duration
        if overtime < 0:
            return False
        if not fresh or overtime > self._max_lag + _PATIENCE:
            return True
        error = q - trajectory.sample(trajectory.duration)
        caught_up = self._played + self._max_lag >= trajectory.duration
        return still and caught_up and not self._allowed.excess(error, self._allowed.arrival)

    def _send(self, trajectory: Trajectory) -> None:
        self._sent, self._sent_at = trajectory.braking(self._clock + _HORIZON), self._clock
        end = max(self._sent.duration, self._clock + _POINT_SPACING / 4)
        grid = np.arange(np.floor(self._clock / _POINT_SPACING), end / _POINT_SPACING)
        inner, margin = grid * _POINT_SPACING, _POINT_SPACING / 4
        inner = inner[(inner > self._clock + margin) & (inner < end - margin)]
        times = np.concatenate([[self._clock], inner, [end]])
        nanoseconds = np.round((times - self._clock) * 1e9).astype(np.int64)
        positions, velocities, accelerations = self._sent.state(times)
        self._port.send(
            Horizon(self._now, nanoseconds, positions, velocities, accelerations, self._moving)
        )
