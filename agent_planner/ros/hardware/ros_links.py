"""The links, on rclpy."""

import time
from array import array
from collections.abc import Callable, Iterator
from typing import Any
from uuid import uuid4

import numpy as np
from action_msgs.msg import GoalStatus
from action_msgs.srv import CancelGoal
from control_msgs.action import FollowJointTrajectory, GripperCommand
from control_msgs.msg import JointTrajectoryControllerState
from geometry_msgs.msg import Twist, TwistStamped
from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from trajectory_msgs.msg import JointTrajectoryPoint

from agent_planner.ros.hardware.links import Horizon, Reference, Status, Ticket

_ENDINGS: dict[int, Status] = {
    GoalStatus.STATUS_SUCCEEDED: "succeeded",
    GoalStatus.STATUS_CANCELED: "canceled",
}
_KEPT_RESULTS = 8


def nanoseconds(stamp: Any) -> int:
    return int(stamp.sec * 10**9 + stamp.nanosec)


class Polled:
    """A subscription that is read on our ticks: waking the executor 500 times a second for it
    would cost more than the control does. Best effort matches every publisher."""

    def __init__(self, node: Node, kind: Any, topic: str, depth: int) -> None:
        held, self._kind = MutuallyExclusiveCallbackGroup(), kind
        qos = QoSProfile(depth=depth, reliability=ReliabilityPolicy.BEST_EFFORT)
        self._reader = node.create_subscription(
            kind, topic, lambda _: None, qos, callback_group=held
        )
        held.beginning_execution(self._reader)
        self.topic: str = self._reader.topic_name
        self._depth = depth

    def take(self) -> Iterator[Any]:
        with self._reader.handle:
            for _ in range(self._depth):
                try:
                    taken = self._reader.handle.take_message(self._kind, False)
                except (RuntimeError, MemoryError, ValueError):  # another release's field layout
                    return
                if taken is None:
                    return
                yield taken[0]


class Action:
    """An action's three services.

    rclpy's own client also decodes the status of every goal that the server remembers, at each
    change: on Humble that is 15 minutes of our horizons. It also insists on feedback, whose layout
    differs between releases of control_msgs.
    """

    def __init__(self, node: Node, kind: Any, name: str) -> None:
        self._sending, self._results = kind.Impl.SendGoalService, kind.Impl.GetResultService
        self._send: Any = node.create_client(self._sending, f"{name}/_action/send_goal")
        self._result: Any = node.create_client(self._results, f"{name}/_action/get_result")
        self._cancel: Any = node.create_client(CancelGoal, f"{name}/_action/cancel_goal")
        self._futures: list[Any] = []
        self.goal_id = b""

    def ready(self) -> bool:
        return all(each.service_is_ready() for each in (self._send, self._result, self._cancel))

    def start(self, goal: Any) -> Ticket:
        request, cancel = self._sending.Request(goal=goal), CancelGoal.Request()
        self.goal_id = uuid4().bytes
        request.goal_id.uuid = np.frombuffer(self.goal_id, np.uint8).copy()
        cancel.goal_info.goal_id = request.goal_id
        ticket = Ticket(time.monotonic(), lambda: self._cancel.call_async(cancel))

        def on_result(response: Any) -> None:
            code = getattr(response.result, "error_code", 0)
            error = getattr(response.result, "error_string", "")
            ticket.finish(_ENDINGS.get(response.status, "aborted"), code, error)

        def on_answer(response: Any) -> None:
            ticket.answer(response.accepted, time.monotonic())
            if response.accepted:
                future = self._result.call_async(self._results.Request(goal_id=request.goal_id))
                self._futures.append(_then(future, on_result))
                if len(self._futures) > _KEPT_RESULTS:  # some servers never end a replaced goal
                    self._result.remove_pending_request(self._futures.pop(0))

        _then(self._send.call_async(request), on_answer)
        return ticket


def _then(future: Any, callback: Callable[[Any], object]) -> Any:
    future.add_done_callback(lambda done: done.result() and callback(done.result()))
    return future


class TrajectoryAction(Action):
    """What it commands comes from its `controller_state` or, if it has none, its feedback."""

    def __init__(self, node: Node, name: str) -> None:
        super().__init__(node, FollowJointTrajectory, name)
        topic = f"{name.rpartition('/')[0]}/controller_state"
        self._states = Polled(node, JointTrajectoryControllerState, topic, 1)
        feedback = FollowJointTrajectory.Impl.FeedbackMessage
        self._feedback = Polled(node, feedback, f"{name}/_action/feedback", 1)
        self._has_states = False
        self._points: list[JointTrajectoryPoint] = []

    def send(self, horizon: Horizon) -> Ticket:
        times = horizon.nanoseconds.tolist()
        self._points += [JointTrajectoryPoint() for _ in times[len(self._points) :]]
        for point, when, *rows in zip(self._points, times, *horizon.states, strict=False):
            point.time_from_start.sec, point.time_from_start.nanosec = divmod(when, 10**9)
            values = (array("d", row.tobytes()) for row in rows)
            point.positions, point.velocities, point.accelerations = values
        goal = FollowJointTrajectory.Goal()
        stamp = goal.trajectory.header.stamp
        stamp.sec, stamp.nanosec = divmod(horizon.stamp, 10**9)
        goal.trajectory.joint_names = list(horizon.joints)
        goal.trajectory.points = self._points[: len(times)]
        return self.start(goal)

    def reference(self) -> Reference | None:
        for state in self._states.take():
            self._has_states = True
            stamp = nanoseconds(state.header.stamp)
            return Reference(stamp, state.joint_names, state.reference.positions)
        for message in () if self._has_states else self._feedback.take():
            feedback = message.feedback
            stamp = nanoseconds(feedback.header.stamp)
            if stamp and bytes(message.goal_id.uuid) == self.goal_id:
                return Reference(stamp, feedback.joint_names, feedback.desired.positions)
        return None


class GripperAction(Action):
    """GripperCommand or ParallelGripperCommand. `usual_effort` is for the first, which has no way
    to leave the effort to the controller."""

    def __init__(self, node: Node, kind: Any, name: str, usual_effort: Callable[[str], float]):
        super().__init__(node, kind, name)
        self._kind, self._usual_effort = kind, usual_effort

    def send(self, joint: str, position: float, effort: float | None) -> Ticket:
        goal = self._kind.Goal()
        if self._kind is GripperCommand:
            goal.command.position = position
            goal.command.max_effort = effort or self._usual_effort(joint)
        else:
            goal.command.name, goal.command.position = [joint], [position]
            goal.command.effort = [effort] if effort else []
        return self.start(goal)


class VelocityTopic:
    def __init__(self, node: Node, topic: str, stamped: bool, frame: str) -> None:
        self._publisher = node.create_publisher(TwistStamped if stamped else Twist, topic, 1)
        self._clock, self._stamped = node.get_clock(), TwistStamped() if stamped else None
        self._twist = self._stamped.twist if self._stamped else Twist()
        if self._stamped:
            self._stamped.header.frame_id = frame

    def ready(self) -> bool:
        return bool(self._publisher.get_subscription_count())

    def send(self, forward: float, left: float, turn: float) -> None:
        twist = self._twist
        twist.linear.x, twist.linear.y, twist.angular.z = forward, left, turn
        if self._stamped:
            self._stamped.header.stamp = self._clock.now().to_msg()
        self._publisher.publish(self._stamped or twist)
