"""Talks to the running nodes from a program. Call `bootstrap.prepare(OURS)` before importing it."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from typing import Any

from agent_planner_interfaces import msg
from agent_planner_interfaces.action import Perform
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from std_msgs.msg import Empty

from agent_planner.messages import Action3D, Epoch, Outcome
from agent_planner.ros import topics
from agent_planner.ros.peers import WAITING
from agent_planner.ros.settings import ROLES
from agent_planner.ros.signalling import NoAnswer, client_node, no_agent
from agent_planner.ros.wire import orders

_SILENCE = 3.0


class Client:
    """It spins in a thread of its own; its methods may be called from any thread."""

    def __init__(self, namespace: str = "") -> None:
        self.node = node = client_node(namespace)
        self.state: msg.State | None = None
        self.epoch_began = math.inf
        """When the last stop came, on `time.monotonic`; late by one message's time in transit."""
        self._activities: dict[str, str] = {}
        self._command = ("", 0.0)
        """The boot of the command node, and when it was last heard."""
        self._open: dict[Future[Outcome], Any] = {}
        """The future goal handle of each order that has no outcome yet."""
        self._calls: SimpleQueue[Callable[[], Any]] = SimpleQueue()
        self._wake = node.create_guard_condition(self._serve)
        self._stops = node.create_publisher(Empty, topics.STOP, 10)
        self._perform: Any = ActionClient(node, Perform, topics.PERFORM, **topics.deep_queues())
        node.create_subscription(msg.State, topics.STATE, self._on_state, 1)  # a fresh one
        node.create_subscription(msg.Heartbeat, topics.HEARTBEAT, self._on_beat, 10)
        node.create_timer(0.2, self._check_command)
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(node)
        self._closing = False
        self._thread = threading.Thread(
            target=self._spin_until, args=[lambda: self._closing], daemon=True
        )

    @property
    def epoch(self) -> Epoch | None:
        """Take it when an utterance begins, and give it to `submit`."""
        return orders.read_epoch(self.state.epoch) if self.state else None

    @property
    def positions(self) -> dict[str, float]:
        """Of the independent joints."""
        return dict(zip(self.state.joint_names, self.state.q, strict=True)) if self.state else {}

    def connect(self, seconds: float) -> None:
        """Raises if no agent answers in time."""
        self._thread.start()
        deadline = time.monotonic() + seconds
        while not (self.state and self._all_ready() and self._perform.server_is_ready()):
            if time.monotonic() > deadline:
                missing = [role for role in ROLES if role not in self._activities]
                if 0 < len(missing) < len(ROLES):
                    raise NoAnswer(f"the {missing[0]} node is not running")
                raise no_agent(self.node, seconds)
            time.sleep(0.005)

    def submit(
        self, order: str | Sequence[Action3D], epoch: Epoch | None = None
    ) -> "Future[Outcome]":
        if isinstance(order, str):  # what the terminal could not decode is no word of any order
            goal = Perform.Goal(text=order.encode(errors="replace").decode().replace("\0", " "))
        else:
            goal = Perform.Goal(actions=[orders.action_message(action) for action in order])
        if epoch:
            goal.epoch = orders.epoch_message(epoch)
        outcome: Future[Outcome] = Future()
        self._call(partial(self._send, goal, outcome))
        return outcome

    def withdraw(self, outcome: "Future[Outcome]") -> None:
        """Cancel the order that `submit` returned this for, even if it is not accepted yet."""

        def cancel() -> None:
            if sent := self._open.get(outcome):
                sent.add_done_callback(lambda _: sent.result().cancel_goal_async())

        self._call(cancel)

    def stop(self) -> None:
        self._stops.publish(Empty())

    def close(self) -> None:
        self._closing = True
        if self._thread.is_alive():
            self._wake.trigger()
            self._thread.join()
        self._executor.shutdown()
        self._perform.destroy()
        self.node.destroy_node()

    def _all_ready(self) -> bool:
        return all(self._activities.get(role, WAITING) != WAITING for role in ROLES)

    def _call(self, call: Callable[[], Any]) -> None:
        self._calls.put(call)
        self._wake.trigger()

    def _serve(self) -> None:
        while not self._calls.empty():
            self._calls.get()()

    def _spin_until(self, done: Callable[[], Any]) -> None:
        while not done():
            self._executor.spin_once()

    def _send(self, goal: Perform.Goal, outcome: "Future[Outcome]") -> None:
        def on_result(answer: Any) -> None:
            result = answer.result().result
            self._conclude(outcome, Outcome(result.code, result.message, result.plan))

        sent = self._open[outcome] = self._perform.send_goal_async(goal)
        sent.add_done_callback(
            lambda _: sent.result().get_result_async().add_done_callback(on_result)
        )

    def _conclude(self, future: "Future[Outcome]", outcome: Outcome) -> None:
        if self._open.pop(future, None):
            future.set_result(outcome)

    def _on_state(self, state: msg.State) -> None:
        known = self.epoch_began if self.state and self.state.epoch == state.epoch else math.inf
        self.state, self.epoch_began = state, min(known, time.monotonic() - state.epoch_age)

    def _on_beat(self, beat: msg.Heartbeat) -> None:
        self._activities[beat.role] = beat.activity
        if beat.role == "command":
            if self._command[0] not in ("", beat.boot):
                self._abandon()
            self._command = (beat.boot, time.monotonic())

    def _check_command(self) -> None:
        if time.monotonic() - self._command[1] > _SILENCE:
            self._abandon()

    def _abandon(self) -> None:
        for future in list(self._open):
            self._conclude(future, Outcome("failed", "The command node is not running."))
