"""Carries the robot through one leg, on however many controllers that takes."""

import math

from agent_planner.control.reasons import Reason
from agent_planner.control.tolerances import tolerances
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.trajectory import Trajectory
from agent_planner.ros.hardware import complaints
from agent_planner.ros.hardware.legs import Leg
from agent_planner.ros.hardware.roster import Roster

_MARGIN, _LATENCY_FACTOR = 0.012, 1.25
"""A goal is taken to arrive within this many seconds, plus so many of its usual round trips."""
_BRAKE_GRACE = 0.1
"""Seconds by which a braking goal may be late before we fall back on a cancel."""
_OUT_OF_STEP = 0.15
_FINGER_PERIOD = 0.2
_SETTLING = 2.0
"""Seconds beyond the allowed lag for the joints to arrive and rest."""


class Passage:
    """`step` it until it is `over`. `time` is that being commanded, in the trajectory's."""

    def __init__(self, roster: Roster, trajectory: Trajectory, leg: Leg, turns: Array) -> None:
        self._roster, self._leg, self._config = roster, leg, roster.config
        self.plan, self.time, self._end = leg.cut(trajectory), leg.begin, leg.end
        self._lanes = roster.lanes_for(leg.moving)
        self._hands = [hand for hand in roster.hands.values() if leg.moving[hand.indices].any()]
        self._base = roster.base if leg.moving[:3].any() else None
        self.stopping = self.paused = self._started = False
        self.abandoned = False
        """Whether some joints have left the curve."""
        self._now = self._running_at = roster.clocks.steady()
        self._stamp = roster.clocks.stamp()
        self._ended_at = self._brake_deadline = math.inf
        self._fingers_due = leg.begin
        for lane in self._lanes:
            lane.prepare(self.plan, leg.begin, leg.moving, turns)
        if len(self._lanes) < 2:
            self._start()
        else:
            for lane in self._lanes:
                lane.greet(trajectory)

    @property
    def latency(self) -> float:
        return _MARGIN + _LATENCY_FACTOR * max((lane.latency for lane in self._lanes), default=0.0)

    @property
    def hint(self) -> float | None:
        """The time that the controllers whose joints are moving have reached."""
        now = self._roster.clocks.steady()
        sure = (lane.time(now) for lane in self._lanes if lane.cursor and lane.cursor.sure)
        return max(sure, default=None)

    def step(self, now: float) -> Reason | None:
        """Returns what went wrong, having done what there is to do about it."""
        elapsed, self._now = now - self._now, now
        if self._started:
            self._keep_time(elapsed)
        fault = None if self.stopping else self._check()
        if self.stopping:
            self._watch_braking()
        else:
            self._feed()
        if self._base and self._driving():
            wanted, velocity, _ = self.plan.state(self.time)
            cursors = [lane.cursor for lane in self._lanes if lane.cursor and lane.cursor.sure]
            rate = 0.0 if self.paused else min((cursor.rate for cursor in cursors), default=1.0)
            self._base.drive(wanted, velocity * rate, self._roster.joints.q, now)
        elif self._base:
            self._base.rest(now)
        return fault

    def brake(self) -> None:
        """Along the curve. Where that cannot be done, or the robot is not moving, cancel."""
        if self.stopping:
            return
        lanes, now = self._lanes, self._roster.clocks.steady()
        cursors = [lane.cursor for lane in lanes if lane.cursor]
        if self.paused or len(cursors) < len(lanes) or not (lanes or self._base):
            self.abandon()
            return
        self.stopping = True
        for hand in self._hands:
            hand.stop()
        rate = max((cursor.rate for cursor in cursors), default=1.0)
        time = max((lane.time(now) for lane in lanes), default=self.time) + self.latency * rate
        time = min([time, *(lane.committed for lane in lanes)])
        self.plan = self.plan.braking(time)
        self._end = min(self._end, self.plan.duration)
        self._brake_deadline = now + self.latency + _BRAKE_GRACE
        for lane in lanes:
            if time < lane.committed and self._end < lane.end:
                lane.replace(self.plan, time)

    def abandon(self) -> None:
        """Every controller holds where it is, at once."""
        for lane in self._lanes:
            lane.cancel()
        for hand in self._hands:
            hand.stop()
        if self._base:
            self._base.rest(self._now)
        self.stopping = self.abandoned = True
        self.paused = self._started = False
        self._end, self._ended_at = self.time, self._now

    def over(self) -> bool:
        """The robot rests where it should, or has had all the time that it gets."""
        if self._ended_at == math.inf or any(hand.busy for hand in self._hands):
            return False
        if self.overdue:
            return True
        joints, allowed = self._roster.joints, tolerances(self._roster.robot)
        awaiting = [lane.awaiting for lane in self._lanes] + [hand.awaiting for hand in self._hands]
        if any(awaiting) or joints.stale:
            return False
        if not self._started:
            answers = (lane.ticket.answered_at for lane in self._lanes)
            return joints.still(since=max([self._ended_at, *answers]))
        away = allowed.excess(joints.q - self.plan.sample(self._end), allowed.arrival)
        return (self.stopping or not away) and not self._driving() and joints.still()

    @property
    def overdue(self) -> bool:
        return self._now - self._ended_at > self._config.max_lag + _SETTLING

    def close(self) -> None:
        for lane in self._lanes:
            lane.release()

    def _start(self) -> None:
        """One controller starts on arrival, so it never jumps. Several start at one stamp."""
        self._started, lanes = True, self._lanes
        committed = self._leg.begin + self._config.horizon
        plan = self.plan.braking(committed)
        stamps = [lane.stamp for lane in lanes]
        together = (max(stamps), 2 * self.latency) if len(lanes) > 1 and all(stamps) else (0, 0.0)
        for lane in lanes:
            lane.start(plan, committed, *together)

    def _keep_time(self, elapsed: float) -> None:
        lanes, now = self._lanes, self._now
        before, self._stamp = self._stamp, self._roster.clocks.stamp()
        if lanes:
            hint = self.hint
            self.time = max(lane.time(now) for lane in lanes) if hint is None else hint
            self.paused = any(lane.paused(now) for lane in lanes)
            ends = [min(lane.end, self._end) if self.stopping else self._end for lane in lanes]
            ended = all(lane.time(now) >= end for lane, end in zip(lanes, ends, strict=True))
        else:
            if self._base:  # by ROS time, as a simulator runs; but a stop cannot wait for that
                passed = elapsed if self.stopping else max(self._stamp - before, 0) / 1e9
                self.time += min(passed, 0.1)
            elif self._fingers_due == math.inf and not any(hand.busy for hand in self._hands):
                self.time = self._end
            ended = self.time >= self._end
        if ended:
            self.time, self._ended_at = self._end, min(self._ended_at, now)
        if not self.paused:
            self._running_at = now

    def _check(self) -> Reason | None:
        now = self._now
        for lane in self._lanes:
            if fault := lane.trouble(now):
                lane.cancel()
                self._lanes = [other for other in self._lanes if other is not lane]
                self.brake()
                self.abandoned = True
                return fault
        faults = [hand.fault for hand in self._hands]
        for lane in self._lanes:
            faults.append(lane.lateness(now, self._end))
            if lane.time(now) < self.time - _OUT_OF_STEP:
                faults.append(complaints.out_of_step(lane.name))
        if now - self._running_at > self._config.max_pause:
            faults.append(complaints.paused_too_long(self._config.max_pause))
        if self._base and not self._base.link.ready():
            faults.append(complaints.unanswered(self._base.topic))
        if fault := next(filter(None, faults), None):
            self.brake()
        return fault

    def _watch_braking(self) -> None:
        """A pause would leave the rest of the braking to be played when the robot resumes."""
        late = self._now > self._brake_deadline and any(lane.awaiting for lane in self._lanes)
        if self._started and (
            late or self.paused or any(lane.trouble(self._now) for lane in self._lanes)
        ):
            self.abandon()

    def _feed(self) -> None:
        if not self._started:
            if not any(lane.awaiting for lane in self._lanes):
                self._start()
            return
        waiting = any(lane.awaiting for lane in self._lanes)
        if not waiting and any(lane.due(self._now, self._end) for lane in self._lanes):
            committed = self.time + self._config.horizon
            plan = self.plan.braking(committed)
            for lane in self._lanes:
                lane.replace(plan, committed)
        if self.time >= self._fingers_due and all(lane.cursor for lane in self._lanes):
            # Beside other joints, fingers are led along the curve in short steps.
            ahead = self.time + _FINGER_PERIOD if self._lanes or self._base else math.inf
            self._fingers_due = ahead if ahead < self._end else math.inf
            for hand in self._hands:
                hand.move(self.plan.sample(min(ahead, self._end)))

    def _driving(self) -> bool:
        """Whether the base is to be steered: to the end, then onto its goal."""
        if not (self._base and self._started) or self._roster.joints.stale or self.overdue:
            return False
        if self.time < self._end:
            return all(lane.cursor for lane in self._lanes)
        goal = self.plan.sample(self._end)
        return not (self.stopping or self._base.arrived(goal, self._roster.joints.q))
