"""Each of the mock's controllers as a ROS node, with the real one's names and parameters."""

import threading
from array import array
from typing import Any

from control_msgs import action as actions
from control_msgs.msg import JointTrajectoryControllerState
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future
from trajectory_msgs.msg import JointTrajectory as TrajectoryMessage

from agent_planner.model.shapes import Array
from agent_planner.ros.mock.goals import Goal
from agent_planner.ros.mock.gripper_controller import GripperController
from agent_planner.ros.mock.plant import Plant
from agent_planner.ros.mock.spline import JointTrajectory, Point
from agent_planner.ros.mock.trajectory_controller import Tolerances, TrajectoryController

_RESULT_SECONDS = 10


def nanoseconds(time: Any) -> int:
    return int(time.sec * 10**9 + time.nanosec)


def floats(values: Array) -> "array[float]":
    return array("d", values.tobytes())


class Server:
    """Callbacks run in the executor's thread, and take `lock` from the control loop's."""

    def __init__(self, node: Node, kind: Any, name: str, lock: threading.Lock) -> None:
        self.node, self._kind, self._lock = node, kind, lock
        self._goals: dict[bytes, tuple[Any, Goal, Future]] = {}
        self._wake = node.create_guard_condition(self._report)
        self._server = ActionServer(
            node,
            kind,
            f"~/{name}",
            self._execute,
            callback_group=ReentrantCallbackGroup(),
            goal_callback=self._judge,  # type: ignore[arg-type]  # rclpy awaits it
            handle_accepted_callback=self._on_accepted,
            cancel_callback=self._on_cancel,
            result_timeout=_RESULT_SECONDS,
        )

    def now(self) -> int:
        return int(self.node.get_clock().now().nanoseconds)

    async def _judge(self, request: Any) -> GoalResponse:
        raise NotImplementedError

    def _start(self, request: Any, goal: Goal) -> None:
        raise NotImplementedError

    def _cancel(self, goal: Goal) -> None:
        raise NotImplementedError

    def _result(self, goal: Goal) -> Any:
        return self._kind.Result(**goal.result)

    def _verdict(self, objection: str) -> GoalResponse:
        if objection:
            self.node.get_logger().error(f"Rejecting a goal: {objection}")
        return GoalResponse.REJECT if objection else GoalResponse.ACCEPT

    def _on_accepted(self, handle: Any) -> None:
        goal = Goal(lambda _: self._wake.trigger())
        self._goals[bytes(handle.goal_id.uuid)] = (handle, goal, Future())
        with self._lock:
            self._start(handle.request, goal)
        handle.execute()

    def _on_cancel(self, handle: Any) -> CancelResponse:
        if entry := self._goals.get(bytes(handle.goal_id.uuid)):
            with self._lock:
                self._cancel(entry[1])
        return CancelResponse.ACCEPT

    def _report(self) -> None:
        for _, goal, ended in list(self._goals.values()):
            if goal.ending and not ended.done():
                ended.set_result(None)

    async def _execute(self, handle: Any) -> Any:
        _, goal, ended = self._goals[bytes(handle.goal_id.uuid)]
        await ended
        del self._goals[bytes(handle.goal_id.uuid)]
        if goal.ending == "succeeded":
            handle.succeed()
        elif goal.ending == "canceled" and handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        return self._result(goal)


class TrajectoryServer(Server):
    def __init__(
        self, node: Node, controller: TrajectoryController, plant: Plant, lock: threading.Lock
    ) -> None:
        super().__init__(node, actions.FollowJointTrajectory, "follow_joint_trajectory", lock)
        self._controller, self._plant = controller, plant
        node.declare_parameter("joints", list(controller.joints))
        node.create_subscription(TrajectoryMessage, "~/joint_trajectory", self._on_message, 10)
        self._states = node.create_publisher(
            JointTrajectoryControllerState, "~/controller_state", 10
        )
        self._state = JointTrajectoryControllerState(joint_names=list(controller.joints))

    def publish(self, stamp: Any, feedback: bool) -> None:
        controller, state = self._controller, self._state
        if not controller.active:
            return
        state.header.stamp = stamp
        desired, actual = state.reference, state.feedback
        desired.positions, desired.velocities, desired.accelerations = map(
            floats, controller.reference
        )
        actual.positions, actual.velocities = map(floats, controller.measured)
        state.error.positions = floats(controller.error)
        if hasattr(state, "speed_scaling_factor"):  # not on Humble
            state.speed_scaling_factor = self._plant.faults.speed_scale
        self._states.publish(state)
        for handle, goal, _ in list(self._goals.values()) if feedback else ():
            if goal is controller.goal:
                parts = {"desired": desired, "actual": actual, "error": state.error}
                names = state.joint_names
                handle.publish_feedback(
                    self._kind.Feedback(header=state.header, joint_names=names, **parts)
                )

    async def _judge(self, request: Any) -> GoalResponse:
        if delay := self._plant.faults.accept_delay:
            waited: Any = Future(executor=self.node.executor)
            timer = self.node.create_timer(delay, lambda: waited.done() or waited.set_result(None))
            await waited
            self.node.destroy_timer(timer)
        return self._verdict(self._controller.objection(_read(request.trajectory), self.now()))

    def _start(self, request: Any, goal: Goal) -> None:
        path, end = (
            {each.name: each.position for each in listed}
            for listed in (request.path_tolerance, request.goal_tolerance)
        )
        tolerances = Tolerances(path, end, nanoseconds(request.goal_time_tolerance) / 1e9)
        self._controller.accept(_read(request.trajectory), goal, tolerances)

    def _cancel(self, goal: Goal) -> None:
        self._controller.cancel(goal)

    def _on_message(self, message: TrajectoryMessage) -> None:
        with self._lock:
            self._controller.hear(_read(message), self.now())


def _read(message: TrajectoryMessage) -> JointTrajectory:
    points = [
        Point(nanoseconds(p.time_from_start), p.positions, p.velocities, p.accelerations, p.effort)
        for p in message.points
    ]
    return JointTrajectory(list(message.joint_names), points, nanoseconds(message.header.stamp))


class GripperServer(Server):
    def __init__(
        self, node: Node, controller: GripperController, parallel: bool, lock: threading.Lock
    ) -> None:
        kind = actions.ParallelGripperCommand if parallel else actions.GripperCommand
        super().__init__(node, kind, "gripper_cmd", lock)
        self._controller, self._parallel = controller, parallel
        node.declare_parameter("joint", controller.joint)

    async def _judge(self, request: Any) -> GoalResponse:
        wrong = self._parallel and len(request.command.position) != 1
        return self._verdict("it must have exactly one position" if wrong else "")

    def _start(self, request: Any, goal: Goal) -> None:
        position = request.command.position
        self._controller.accept(position[0] if self._parallel else position, goal, self.now())

    def _cancel(self, goal: Goal) -> None:
        self._controller.cancel(goal)

    def _result(self, goal: Goal) -> Any:
        if not self._parallel:
            return super()._result(goal)
        result = self._kind.Result(**{k: v for k, v in goal.result.items() if k != "position"})
        result.state.position = [goal.result["position"]]
        return result
