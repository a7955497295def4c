"""The back end of a real robot: trajectories out, leg by leg, and measured progress back."""

from collections import deque

import numpy as np

from agent_planner.control import reasons
from agent_planner.control.backend import Reading
from agent_planner.control.reasons import Reason
from agent_planner.control.tolerances import tolerances
from agent_planner.errors import BadInput
from agent_planner.model.robot import Gripper
from agent_planner.motion.timing.trajectory import Trajectory
from agent_planner.ros.hardware import complaints
from agent_planner.ros.hardware.legs import Leg, legs_of
from agent_planner.ros.hardware.passage import Passage
from agent_planner.ros.hardware.roster import Roster
from agent_planner.ros.hardware.tracking import Tracker

_PLAINLY_MOVING = 5.0
"""Times the speed of rest: more than noise explains."""
_TICKS = 0.02


class Driver:
    """Give `roster.joints` what has come from the robot before each `read`."""

    hardware = True

    def __init__(self, roster: Roster) -> None:
        # However late a braking goal comes, the robot brakes at the end of its horizon.
        self.lead = roster.config.horizon + _TICKS
        self._roster, self._joints = roster, roster.joints
        self._allowed = tolerances(roster.robot)
        self._trajectory: Trajectory | None = None
        self._legs: deque[Leg] = deque()
        self._passage: Passage | None = None
        self._tracker = Tracker(self._allowed, roster.config.max_lag)
        self._turns = np.zeros_like(roster.robot.rest)
        self._commanded = 0.0

    def read(self, now: float) -> Reading:
        """Time is read from the roster's clocks: a proof may take a while within one tick."""
        roster, joints, passage = self._roster, self._joints, self._passage
        now = roster.clocks.steady()
        joints.update(now)
        fresh = not joints.stale
        hint = passage.hint if passage else None
        for lane in roster.lanes:
            lane.listen(now, hint)
        hands = roster.hands.values()
        for hand in hands:
            hand.step(now)
        fault = self._alarm()
        if passage:
            fault = self._advance(passage, now, fresh, fault)
        elif roster.base:
            roster.base.rest(now)
        fault = fault or next(filter(None, (hand.fault for hand in hands)), None)
        settled = self._passage is None and not any(hand.busy for hand in hands)
        paused = self._passage is not None and self._passage.paused
        return Reading(
            joints.q, joints.velocity, self._commanded, self._tracker.place, settled, paused,
            fresh, fault,
        )  # fmt: skip

    def follow(self, trajectory: Trajectory) -> None:
        """Raises, before anything moves, if the robot cannot follow all of it."""
        roster = self._roster
        if restless := self._restless():
            raise complaints.already_moving(restless)
        legs = legs_of(roster.robot, trajectory)
        for leg in legs:
            roster.lanes_for(leg.moving)
        if roster.base and any(leg.moving[:3].any() for leg in legs):
            roster.base.admit(trajectory)
        self._trajectory, self._legs, self._commanded = trajectory, deque(legs), 0.0
        self._tracker = Tracker(self._allowed, roster.config.max_lag)
        self._turns = self._joints.turns
        self._next_leg()

    def brake(self) -> None:
        self._legs.clear()
        if self._passage:
            self._passage.brake()

    def squeeze(self, gripper: Gripper) -> None:
        lanes = self._roster.lanes_for(self._roster.mask(gripper.joints))
        self._roster.hands[gripper.part].squeeze(lanes[0] if lanes else None)

    def _alarm(self) -> Reason | None:
        if conflict := self._joints.conflict():
            return complaints.conflict(*conflict)
        alarm = next(filter(None, self._roster.alarms.values()), None)
        return reasons.driver_fault(alarm) if alarm else None

    def _restless(self) -> str:
        fast = self._allowed.excess(self._joints.drift, _PLAINLY_MOVING * self._allowed.still)
        return fast[0] if fast else ""

    def _advance(
        self, passage: Passage, now: float, fresh: bool, alarm: Reason | None
    ) -> Reason | None:
        if alarm or not fresh:
            self.brake()
        fault = passage.step(now)
        self._commanded = passage.time
        if fresh and not passage.abandoned:
            astray = self._tracker.track(
                passage.plan, self._joints.q, passage.time, passage.latency
            )
            if astray:  # it is not on the curve, so braking along that could push on
                passage.abandon()
                fault = fault or astray
        if passage.over():
            passage.close()
            self._passage = None
            if fresh and self._restless():
                fault = fault or complaints.NOT_AT_REST
            elif passage.overdue and not passage.stopping:
                fault = fault or self._short_of(passage)
            if not (fault or passage.stopping):
                fault = self._go_on()
        return alarm or fault

    def _short_of(self, passage: Passage) -> Reason | None:
        error = self._joints.q - passage.plan.sample(passage.time)
        away = self._allowed.excess(error, self._allowed.arrival)
        return reasons.off_track(*away) if away else None

    def _go_on(self) -> Reason | None:
        try:
            self._next_leg()
        except BadInput as error:  # a controller has gone since the motion began
            return reasons.driver_fault(str(error))
        return None

    def _next_leg(self) -> None:
        if self._legs and self._trajectory:
            leg = self._legs.popleft()
            self._tracker.time = leg.begin
            self._passage = Passage(self._roster, self._trajectory, leg, self._turns)
