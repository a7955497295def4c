"""The running nodes as the viewers see an `Agent`."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from agent_planner_interfaces import msg
from geometry_msgs.msg import Point, PointStamped
from std_msgs.msg import String

from agent_planner.behavior.protocol import Heard, Snapshot
from agent_planner.messages import Action3D, Epoch, Outcome, Reply, Vec3
from agent_planner.model.scene import SceneObject
from agent_planner.ros import topics
from agent_planner.ros.client import Client
from agent_planner.ros.description import load_robot
from agent_planner.ros.mirror import Mirror
from agent_planner.ros.settings import Settings
from agent_planner.ros.wire import orders, plans, scenes


class Watcher(Client):
    def __init__(self, settings: Settings, namespace: str = "") -> None:
        super().__init__(namespace)
        self.observers: list[Callable[[object], None]] = []
        self._told: deque[str] = deque(maxlen=10)
        """The orders seen as text, which will be seen again if they are understood."""
        self._mirror: Mirror | None = None
        self.robot = load_robot(self.node, settings, self._spin_until)
        self._mirror = Mirror(self.node, self.robot)
        node = self.node
        self._edits = node.create_publisher(msg.SceneEdit, topics.EDIT_SCENE, topics.BACKLOG)
        self._there = node.create_publisher(PointStamped, topics.THERE, 10)
        node.create_subscription(String, topics.ORDER, lambda m: self._on_text(m.data), 10)
        node.create_subscription(msg.Order, topics.ACTIONS, self._on_order, 10)
        node.create_subscription(msg.Outcome, topics.OUTCOMES, self._on_outcome, 10)
        node.create_subscription(String, topics.REPLY, lambda m: self._tell(Reply(m.data)), 10)
        node.create_subscription(msg.Plan, topics.PLAN, self._on_plan, 10)

    def submit(
        self, order: str | Sequence[Action3D], epoch: Epoch | None = None
    ) -> "Future[Outcome]":
        text = order if isinstance(order, str) else ", ".join(action.text for action in order)
        self._call(lambda: self._on_text(text))
        return super().submit(order, epoch)

    def put(self, thing: SceneObject) -> None:
        self._edits.publish(msg.SceneEdit(put=[scenes.object_message(thing)]))

    def click(self, point: Vec3) -> None:
        x, y, z = map(float, point)
        self._there.publish(PointStamped(point=Point(x=x, y=y, z=z)))

    def _tell(self, event: object) -> None:
        for observer in self.observers:
            observer(event)

    def _on_text(self, text: str) -> None:
        self._told.append(text)
        self._tell(Heard(text, ""))

    def _on_order(self, order: msg.Order) -> None:
        if order.text in self._told:
            self._told.remove(order.text)
        elif order.kind == msg.Order.CARRY_OUT:
            self._tell(Heard(order.text, order.id))

    def _on_outcome(self, outcome: msg.Outcome) -> None:
        self._tell(orders.read_outcome(outcome))

    def _on_plan(self, plan: msg.Plan) -> None:
        self._tell(plans.read_plan(plan))

    def _on_state(self, state: msg.State) -> None:
        super()._on_state(state)
        mirror = self._mirror
        if mirror and mirror.has_scene and self.observers:
            mirror.state = state
            chain = state.chain if state.running else None
            schedule = self._activities.get("planner", "")
            self._tell(Snapshot(state.uptime, mirror.q, mirror.scene, schedule, chain, None))
