"""The planner's end of `agent/execute_plan`. Every plan that is sent gets one result."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from agent_planner_interfaces.action import ExecutePlan
from rclpy.action import ActionClient
from rclpy.action.client import ClientGoalHandle
from rclpy.node import Node

from agent_planner.chains.protocol import Execute, Result
from agent_planner.ros import topics
from agent_planner.ros.wire import plans

_PATIENCE = 3.0
"""ROS drops a request or an answer that is sent while its two ends are still being matched."""


@dataclass
class _Sent:
    handle: ClientGoalHandle | None = None
    cancelled: bool = False
    seen: float = field(default_factory=time.monotonic)
    """When it was sent, or last said to be running."""


class Executions:
    def __init__(self, node: Node, on_result: Callable[[Result], None]) -> None:
        self._client: Any = ActionClient(node, ExecutePlan, topics.EXECUTE_PLAN)
        self._on_result = on_result
        self._open: dict[str, _Sent] = {}

    @property
    def connected(self) -> bool:
        return bool(self._client.server_is_ready())

    def send(self, execute: Execute) -> None:
        sent = self._open[execute.id] = _Sent()
        answer = self._client.send_goal_async(plans.execute_message(execute))
        answer.add_done_callback(lambda _: self._on_answer(execute.id, sent, answer.result()))

    def cancel(self, goal_id: str) -> None:
        """If the goal is not accepted yet, it is cancelled as soon as it is."""
        if sent := self._open.get(goal_id):
            sent.cancelled = True
            if sent.handle:
                sent.handle.cancel_goal_async()

    def observe(self, running: str) -> None:
        """Call with each state of the controller."""
        now = time.monotonic()
        for goal_id, sent in list(self._open.items()):
            if running:
                sent.seen = now
            elif now - sent.seen > _PATIENCE:
                self.cancel(goal_id)
                french = "le contrôleur n'a pas répondu"
                self._close(Result(goal_id, "refused", "the controller did not answer", french))

    def forget(self) -> None:
        """The controller that had them is gone."""
        self._open.clear()

    def _on_answer(self, goal_id: str, sent: _Sent, handle: ClientGoalHandle) -> None:
        if not handle.accepted:
            french = "le contrôleur a rejeté le plan"
            self._close(Result(goal_id, "refused", "the controller rejected the plan", french))
            return
        sent.handle = handle
        if sent.cancelled:
            handle.cancel_goal_async()
        ended: Any = handle.get_result_async()
        ended.add_done_callback(lambda _: self._close(plans.read_result(ended.result().result)))

    def _close(self, result: Result) -> None:
        if self._open.pop(result.id, None):
            self._on_result(result)
