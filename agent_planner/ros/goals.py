"""An action server whose goals end when its node says so, and which accepts every cancel."""

from collections.abc import Callable
from typing import Any

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.node import Node
from rclpy.task import Future

from agent_planner.ros.topics import deep_queues

_RESULT_SECONDS = 10  # each change of a goal republishes the status of all those still kept


class GoalServer:
    """Goals are known by their request's `id` if it has one, else by their UUID in hex."""

    def __init__(
        self,
        node: Node,
        action: Any,
        name: str,
        start: Callable[[str, Any], None],
        cancel: Callable[[str], None],
    ) -> None:
        self._start, self._cancel = start, cancel
        self._open: dict[str, tuple[ServerGoalHandle, Future]] = {}
        self._server = ActionServer(
            node,
            action,
            name,
            self._execute,
            goal_callback=self._judge,
            handle_accepted_callback=self._accept,
            cancel_callback=self._on_cancel,
            result_timeout=_RESULT_SECONDS,
            **deep_queues(),
        )

    def __len__(self) -> int:
        return len(self._open)

    def feed_back(self, goal_id: str, feedback: Any) -> None:
        if goal_id in self._open:
            self._open[goal_id][0].publish_feedback(feedback)

    def finish(self, goal_id: str, result: Any) -> None:
        """The goal succeeds if `result.code` is "done"."""
        if goal_id in self._open and not self._open[goal_id][1].done():
            self._open[goal_id][1].set_result(result)

    def _judge(self, request: Any) -> GoalResponse:
        taken = getattr(request, "id", "") in self._open
        return GoalResponse.REJECT if taken else GoalResponse.ACCEPT

    def _accept(self, handle: ServerGoalHandle) -> None:
        self._open[_id(handle)] = (handle, Future())
        self._start(_id(handle), handle.request)
        handle.execute()

    def _on_cancel(self, handle: ServerGoalHandle) -> CancelResponse:
        self._cancel(_id(handle))
        return CancelResponse.ACCEPT

    async def _execute(self, handle: ServerGoalHandle) -> Any:
        result: Any = await self._open[_id(handle)][1]
        del self._open[_id(handle)]
        if result.code == "done":
            handle.succeed()
        elif handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        return result


def _id(handle: ServerGoalHandle) -> str:
    return getattr(handle.request, "id", "") or bytes(handle.goal_id.uuid).hex()
