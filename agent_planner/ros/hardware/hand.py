"""One gripper: what it is told, and when its measured fingers have done it.

A gripper's result says nothing of a grasp: by default a good one aborts, closing on air succeeds,
and fingers that jitter never give a result. It only tells us that waiting is over.
"""

import math

import numpy as np

from agent_planner.chains.holding import finger_gap
from agent_planner.control.reasons import Reason
from agent_planner.model.robot import Gripper, Robot
from agent_planner.model.shapes import Array
from agent_planner.ros.hardware import complaints
from agent_planner.ros.hardware.config import Config
from agent_planner.ros.hardware.joints import Joints
from agent_planner.ros.hardware.lane import ANSWER_SECONDS, Lane
from agent_planner.ros.hardware.links import Clocks, GripperLink, Ticket

_THERE = 0.002
_SHORT, _SHORT_SHARE = 0.005, 0.08
"""Fingers have failed if they end further than this from their gap, or this share of its range."""
_PATIENCE = 1.5
"""Seconds without progress after which the fingers have gone as far as they will."""
_STARTING = 0.25
"""Fingers may take this long to start, even after a result: a centimetre off is "reached"."""
_SERVO_SQUEEZE = 0.02
"""Enough to show a lost object, yet not to strain a position servo."""
_FRANKA_SQUEEZE = 0.002
"""The Franka hand takes a narrower width as a grasp, which must end within 5 mm of it."""
_FRANKA_MARGIN = 0.001
"""It aborts beyond its calibrated width, which may be just under the URDF's."""


class Hand:
    """With no `link`, the fingers are joints of a trajectory controller."""

    def __init__(
        self, robot: Robot, gripper: Gripper, joints: Joints, config: Config, clocks: Clocks
    ) -> None:
        self.gripper, self.indices = gripper, robot.indices(gripper.joints)
        self.link: GripperLink | None = None
        self.action, self.joint = "", gripper.joints[0]
        self._robot, self._joints, self._config, self._clocks = robot, joints, config, clocks
        self._ticket: Ticket | None = None
        self._lane: Lane | None = None
        self._wanted: float | None = None
        self._squeezing = self._retried = False
        self._gap = self._depth = self._progressed_at = self._told_at = 0.0
        self._ended_at = math.inf
        self.fault: Reason | None = None

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    @property
    def awaiting(self) -> bool:
        return self._ticket is not None and self._ticket.status == "sent"

    def gap(self, q: Array) -> float:
        return finger_gap(self._robot, self.gripper, q)[0]

    def move(self, q: Array) -> None:
        """Go to the fingers' values in `q`. It is `busy` until they are there."""
        self._expect(self.gap(q), squeezing=False)
        self._command(self.gap(q))

    def squeeze(self, lane: Lane | None) -> None:
        """Close with force on what is there. It is `busy` until something stops the fingers."""
        usual = _SERVO_SQUEEZE if lane else _FRANKA_SQUEEZE if self._franka else math.inf
        self._lane, self._depth = lane, self._config.squeeze or usual
        self._press()

    def _press(self) -> None:
        q, lane = self._joints.q, self._lane
        wanted = max(self.gap(q) - self._depth, float(self.gripper.gaps[0]))
        self._expect(wanted, squeezing=True)
        if lane:
            self.action, self._ticket = lane.name, lane.squeeze(q, self._with_gap(wanted))
        else:
            self._command(wanted)

    def stop(self) -> None:
        """Fingers on their way hold where they are. A squeeze goes on: a cancel would relax it."""
        if self.busy and not self._squeezing:
            if self._ticket:
                self._ticket.cancel()
            self._wanted = None

    def step(self, now: float) -> None:
        self.fault, ticket = None, self._ticket
        if self._wanted is None:
            return
        gap = self.gap(self._joints.q)
        if abs(gap - self._gap) > _THERE or self.awaiting:
            self._gap, self._progressed_at = gap, now
        if ticket and not ticket.open:
            self._ended_at = min(self._ended_at, now)
        if ticket and ticket.status == "rejected":
            self._end(complaints.rejected(self.action))
        elif ticket and self.awaiting and now - ticket.sent_at > ANSWER_SECONDS:
            ticket.cancel()
            self._end(complaints.unanswered(self.action))
        elif self._stopped(now, abs(gap - self._wanted) <= _THERE):
            self._judge(gap, self._wanted)

    def _stopped(self, now: float, there: bool) -> bool:
        if now - self._progressed_at > _PATIENCE:
            return True
        if not self._squeezing:
            return there and not self.awaiting and self._joints.still(self.indices, self._told_at)
        return self._joints.still(self.indices, max(self._ended_at, self._told_at + _STARTING))

    def _judge(self, gap: float, wanted: float) -> None:
        allowed = max(_SHORT, _SHORT_SHARE * float(np.ptp(self.gripper.gaps)))
        if self._squeezing and wanted > self.gripper.gaps[0] and gap < wanted + self._depth / 4:
            self._depth = max(self._depth, min(2 * self._depth, _SERVO_SQUEEZE))
            self._press()  # they have met nothing yet
        elif self._squeezing or gap > wanted - allowed:
            self._end(None)  # too wide is for the controller to judge: they may be on an object
        elif self._franka and not self._retried:
            # Its grasp closes until it meets something. From there, the same width is a move.
            self._expect(wanted, squeezing=False)
            self._command(wanted)
            self._retried = True
        else:
            self._end(complaints.fingers_short(self.gripper.part, gap, wanted))

    def _end(self, fault: Reason | None) -> None:
        self._wanted, self.fault = None, fault

    @property
    def _franka(self) -> bool:
        return self.action.endswith("/gripper_action")

    def _expect(self, gap: float, squeezing: bool) -> None:
        self._wanted, self._squeezing, self._retried, self._ticket = gap, squeezing, False, None
        self._progressed_at = self._told_at = self._clocks.steady()
        self._gap, self._ended_at = self.gap(self._joints.q), math.inf

    def _command(self, gap: float) -> None:
        if self.link:
            widest = self.gripper.gaps[-1] - _FRANKA_MARGIN * self._franka
            position = self._robot.positions(self._with_gap(min(gap, widest)))[self.joint]
            self._ticket = self.link.send(self.joint, position, self._config.grip_effort)

    def _with_gap(self, gap: float) -> Array:
        q, gripper = self._joints.q.copy(), self.gripper
        q[self.indices] = [np.interp(gap, gripper.gaps, column) for column in gripper.values.T]
        return q
