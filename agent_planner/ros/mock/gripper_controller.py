"""The gripper action controllers, which differ only in their messages."""

from agent_planner.ros.mock.goals import Ending, Goal

_GOAL_TOLERANCE = 0.01
_STALL_VELOCITY = 0.001
_STALL_TIMEOUT = 10**9


class GripperController:
    """`command` is the joint's position, and stays after a stall. Times are in nanoseconds."""

    def __init__(self, joint: str, position: float, allow_stalling: bool) -> None:
        self.joint, self.command, self._position = joint, position, position
        self._stalled: Ending = "succeeded" if allow_stalling else "aborted"
        self._goal: Goal | None = None
        self._moved_at = 0

    def accept(self, position: float, goal: Goal, now: int) -> None:
        self._end("canceled")
        self.command, self._goal, self._moved_at = position, goal, now

    def cancel(self, goal: Goal) -> None:
        if goal is self._goal:
            self.command = self._position
            self._end("canceled")

    def update(self, now: int, position: float, velocity: float, mute: bool) -> None:
        self._position = position
        if self._goal is None or mute:
            return
        if abs(self.command - position) < _GOAL_TOLERANCE:
            self._end("succeeded", reached_goal=True)
        elif abs(velocity) > _STALL_VELOCITY:
            self._moved_at = now
        elif now - self._moved_at > _STALL_TIMEOUT:
            self._end(self._stalled, stalled=True)

    def _end(self, ending: Ending, **flags: bool) -> None:
        goal, self._goal = self._goal, None
        if goal:
            goal.end(ending, position=self._position, **flags)
