"""Which of the agent's nodes are alive."""

import time
from collections.abc import Callable
from uuid import uuid4

from agent_planner_interfaces.msg import Heartbeat
from rclpy.node import Node

from agent_planner.ros import topics

PERIOD = 0.1
WAITING = "waiting for the other nodes"
"""The activity of a node that could not serve an order yet."""


class Peers:
    """Sends this node's heartbeat and follows the others'. A restarted node is lost, then found."""

    def __init__(self, node: Node, role: str, silence: float) -> None:
        self.on_lost: Callable[[str], None] = lambda role: None
        self.on_beat: Callable[[str], None] = lambda role: None
        self.boot = uuid4().hex[:12]
        self._role, self._silence = role, silence
        self._heard: dict[str, tuple[Heartbeat, float]] = {}
        self._checked = time.monotonic()
        self._node = node
        node.create_subscription(Heartbeat, topics.HEARTBEAT, self._hear, 10)

    def __contains__(self, role: str) -> bool:
        return role in self._heard

    def activity(self, role: str) -> str:
        return self._heard[role][0].activity if role in self._heard else ""

    def beater(self, activity: Callable[[], str]) -> Callable[[], None]:
        """Make it last: whoever hears a heartbeat has then discovered the rest of the node."""
        publisher = self._node.create_publisher(Heartbeat, topics.HEARTBEAT, 10)
        return lambda: publisher.publish(
            Heartbeat(role=self._role, boot=self.boot, activity=activity())
        )

    def check(self) -> None:
        now, silence = time.monotonic(), self._silence
        stalled, self._checked = now - self._checked > silence / 2, now
        for role, (beat, when) in list(self._heard.items()):
            if stalled:  # the silence was ours: their heartbeats may be waiting to be read
                self._heard[role] = (beat, max(when, now - silence / 2))
            elif now - when > silence:
                self._lose(role)

    def _hear(self, beat: Heartbeat) -> None:
        if beat.boot == self.boot:
            return
        if beat.role in self._heard and self._heard[beat.role][0].boot != beat.boot:
            self._lose(beat.role)
        self._heard[beat.role] = (beat, time.monotonic())
        self.on_beat(beat.role)

    def _lose(self, role: str) -> None:
        del self._heard[role]
        self.on_lost(role)
