"""The Interpreter on topics and an action. This node also draws the agent for RViz."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from agent_planner_interfaces import msg
from agent_planner_interfaces.action import Perform
from geometry_msgs.msg import PointStamped, PoseStamped
from std_msgs.msg import Empty, String

from agent_planner.chains.protocol import EditScene
from agent_planner.errors import BadInput, NotUnderstood
from agent_planner.language import Interpreter, Repertoire, understand
from agent_planner.messages import Action3D, Epoch, Order, Outcome
from agent_planner.planning.rule_files import load_rules
from agent_planner.ros import pointing, topics
from agent_planner.ros.backlog import Backlog
from agent_planner.ros.clocks import clock_problem
from agent_planner.ros.frames import publish_anchor
from agent_planner.ros.goals import GoalServer
from agent_planner.ros.markers import Markers
from agent_planner.ros.mirror import Mirror
from agent_planner.ros.node import AgentNode
from agent_planner.ros.settings import paths
from agent_planner.ros.simulated import Broadcaster
from agent_planner.ros.wire import orders, scenes
from agent_planner.wiring import route, whereabouts

TF_PERIOD = 0.05
MARKER_PERIOD = 0.1
_ABSENT = {"en": "The {} node is not running.", "fr": "Le nœud « {} » ne tourne pas."}


class CommandNode(AgentNode):
    def __init__(self) -> None:
        super().__init__("command")
        node, robot = self.node, self.robot
        repertoire = Repertoire.of(robot, load_rules(paths(self.settings.rules)).words)
        self.interpreter = Interpreter(repertoire)
        scene = self.load_scene()
        for rehearsal in ("look at the thing", "regarde la chose"):
            with suppress(NotUnderstood):
                understand(rehearsal, scene, repertoire=repertoire)
        self._ears = self._open_ears() if self.settings.speech else None
        self.listen()

        self._mirror = Mirror(node, robot)
        self._backlog, self._epoch_seen = Backlog(node), 0.0
        self._pending: dict[str, str] = {}
        """The language of each order that the planner has yet to answer."""
        self._stops = node.create_publisher(Empty, topics.STOP, 10)
        self._orders = node.create_publisher(msg.Order, topics.ACTIONS, topics.BACKLOG)
        self._replies = node.create_publisher(String, topics.REPLY, topics.BACKLOG)
        self._edits = node.create_publisher(msg.SceneEdit, topics.EDIT_SCENE, 10)
        node.create_subscription(msg.State, topics.STATE, self._on_state, topics.latched())
        node.create_subscription(msg.Plan, topics.PLAN, self._on_plan, topics.latched(10))
        node.create_subscription(msg.Outcome, topics.OUTCOMES, self._on_outcome, topics.BACKLOG)
        for kind, name, callback in (
            (String, topics.ORDER, lambda text: self.hear(text.data)),
            (PoseStamped, topics.GOAL_POSE, self._on_goal),
            (PointStamped, topics.CLICKED_POINT, self._on_click),
            (PointStamped, topics.THERE, self._on_there),
        ):
            node.create_subscription(kind, name, self._refusing(callback), topics.BACKLOG)
        self._goals = GoalServer(node, Perform, topics.PERFORM, self._perform, self._withdraw)
        self._markers = Markers(self, self._mirror)
        self.every(MARKER_PERIOD, self._markers.publish)
        publish_anchor(node, self.frames.scene_frame)
        if not self.settings.hardware:
            tf = Broadcaster(node, robot, self.frames.scene_frame)
            self.every(TF_PERIOD, lambda: tf.publish(self._mirror.q) if self._sees_robot else None)
        self.every(0.1, lambda: self._deliver(self.interpreter.tick(self.now)))
        self.peers.on_lost = self._on_lost
        self.announce()
        if self._ears:
            self._ears.start(self._mirror)

    @property
    def ready(self) -> bool:
        return super().ready and self.interpreter.epoch is not None

    @property
    def _sees_robot(self) -> bool:
        return self._mirror.state is not None and "controller" in self.peers

    @property
    def busy(self) -> bool:
        return bool(self._pending or self._goals)

    def faults(self) -> list[str]:
        return super().faults() + ([self._ears.fault] if self._ears and self._ears.fault else [])

    def warnings(self) -> list[str]:
        problem = clock_problem(self.node, "/tf", self.frames.latest_stamp())
        return [problem] if problem else []

    def wind_down(self) -> None:
        self._stops.publish(Empty())

    def close(self) -> None:
        if self._ears:
            self._ears.close()
        super().close()

    def _open_ears(self) -> Any:
        from agent_planner.ros.microphone import Ears

        return Ears(self, self.interpreter, self.hear)

    def hear(
        self, order: str | Sequence[Action3D], epoch: Epoch | None = None, order_id: str = ""
    ) -> None:
        scene, (pose, hand) = self._mirror.scene, whereabouts(self.robot, self._mirror.q)
        # An order that was queued behind others may be older than a stop that is long past.
        given = max(self._backlog.note(self.now), self._epoch_seen)
        self._deliver(self.interpreter.hear(order, scene, given, pose, epoch, order_id, hand))

    def _deliver(self, outputs: Iterable[object]) -> None:
        routed = route(outputs, self.interpreter.epoch or Epoch("", 0))
        for command in routed.to_controller:
            if isinstance(command, EditScene):
                things = [scenes.object_message(thing) for thing in command.put]
                self._edits.publish(msg.SceneEdit(put=things))
            else:
                self._stops.publish(Empty())
        for request in routed.to_mind:
            if isinstance(request, Order):
                self._send(request)
            else:
                self._orders.publish(msg.Order(kind=msg.Order.TEACH_POSE, text=request.name))
        for answer in routed.to_user:
            if isinstance(answer, Outcome):
                self._conclude(answer)
            else:
                self._replies.publish(String(data=answer.text))

    def _send(self, order: Order) -> None:
        for role in ("planner", "controller"):
            if role not in self.peers:
                self._fail(order.id, order.language, role)
                return
        if self.ending:
            self._fail(order.id, order.language, self.role)
            return
        self._pending[order.id] = order.language
        self._orders.publish(orders.order_message(order))

    def _fail(self, order_id: str, language: str, absent: str) -> None:
        self._conclude(Outcome("failed", _ABSENT[language].format(absent), order_id=order_id))

    def _conclude(self, outcome: Outcome) -> None:
        self._replies.publish(String(data=outcome.message))
        self._finish(outcome)

    def _finish(self, outcome: Outcome) -> None:
        result = Perform.Result(code=outcome.code, message=outcome.message, plan=outcome.plan)
        self._goals.finish(outcome.order_id, result)

    def _refusing(self, callback: Callable[[Any], Any], order_id: str = "") -> Any:
        def guarded(message: Any) -> None:
            try:
                callback(message)
            except BadInput as error:
                text = error.in_language(self.interpreter.language)
                self._conclude(Outcome("refused", text, order_id=order_id))

        return guarded

    def _perform(self, goal_id: str, goal: Perform.Goal) -> None:
        def read(goal: Perform.Goal) -> None:
            if goal.text and goal.actions:
                raise BadInput("give the order as text or as actions, not both")
            actions = [orders.read_action(action) for action in goal.actions]
            epoch = orders.read_epoch(goal.epoch) if goal.epoch.boot else None
            self.hear(actions or goal.text, epoch, goal_id)

        self._refusing(read, goal_id)(goal)

    def _withdraw(self, goal_id: str) -> None:
        self._orders.publish(msg.Order(kind=msg.Order.WITHDRAW, id=goal_id))

    def _on_goal(self, goal: PoseStamped) -> None:
        self.hear([pointing.goal_order(self.robot, goal, self.frames)])

    def _on_there(self, click: PointStamped) -> None:
        self.interpreter.click(pointing.read_point(click, self.frames))

    def _on_click(self, click: PointStamped) -> None:
        point = pointing.read_point(click, self.frames)
        self.interpreter.click(point)
        if self.settings.on_click != "nothing":
            self.hear([pointing.click_order(self.robot, point, self.settings.on_click)])

    def _on_state(self, state: msg.State) -> None:
        self.check_robot(state)
        self._mirror.state = state
        epoch = orders.read_epoch(state.epoch)
        if self._mirror.has_scene and epoch != self.interpreter.epoch:
            self._epoch_seen = self.now
            self._deliver(self.interpreter.observe(epoch, self._epoch_seen))

    def _on_plan(self, plan: msg.Plan) -> None:
        self._goals.feed_back(plan.order_id, Perform.Feedback(plan=plan.text))
        self._markers.plan = plan

    def _on_outcome(self, message: msg.Outcome) -> None:
        self._pending.pop(message.order_id, None)
        self._finish(orders.read_outcome(message))

    def _on_lost(self, role: str) -> None:
        self.log.warning(f"The {role} node was lost.")
        if role == "planner":
            self._stops.publish(Empty())  # should it come back, the orders failed here are void
            while self._pending:
                self._fail(*self._pending.popitem(), role)
