"""The Mind on topics, with planning on a worker thread and the controller behind an action."""

from concurrent.futures import Future as Job
from contextlib import suppress

import numpy as np
from agent_planner_interfaces import msg
from std_msgs.msg import Empty, String

from agent_planner.behavior import make_mind, protocol
from agent_planner.chains import protocol as control
from agent_planner.errors import AgentPlannerError, BadInput
from agent_planner.language.naming import called
from agent_planner.messages import Action3D, Outcome, Reply, Target
from agent_planner.model import fields
from agent_planner.model.scene import Scene
from agent_planner.planning.planner import Planner
from agent_planner.ros import topics
from agent_planner.ros.executions import Executions
from agent_planner.ros.node import AgentNode
from agent_planner.ros.settings import paths
from agent_planner.ros.wire import orders, plans, scenes

THINK_PERIOD = 0.05


def _rehearse(planner: Planner, scene: Scene) -> None:
    """So that the first real order finds every rule, kernel and table loaded."""
    things = [thing for thing in scene if thing.movable] or list(scene)
    target = Target(things[0].name) if things else Target(point=(0.4, 0.1, 0.4))
    for action in (
        Action3D("look", target=target),
        Action3D("go", target=target),
        Action3D("reach", target=target),
        Action3D("pick", object=target),
    ):
        with suppress(AgentPlannerError):
            _ = planner.plan([action], scene, planner.robot.rest).text


class PlannerNode(AgentNode):
    def __init__(self) -> None:
        super().__init__("planner")
        node, settings = self.node, self.settings
        planner = Planner(self.robot, paths(settings.rules), settings.seed, naming=called)
        autonomous = not settings.hardware
        self.mind = make_mind(settings.mind or None, self.robot, planner, autonomous=autonomous)
        _rehearse(planner, self.load_scene())
        self.listen()

        self._known = msg.LastKnown()
        self._read_scene = scenes.SceneReader()
        self._planning: protocol.PlanJob | None = None
        self._replies = node.create_publisher(String, topics.REPLY, topics.BACKLOG)
        self._outcomes = node.create_publisher(msg.Outcome, topics.OUTCOMES, topics.BACKLOG)
        self._plans = node.create_publisher(msg.Plan, topics.PLAN, topics.latched(10))
        self._stops = node.create_publisher(Empty, topics.STOP, 10)
        self._legacy = node.create_publisher(msg.LastKnown, topics.LAST_KNOWN, topics.latched())
        self._legacy.publish(self._known)  # empty: a new controller need not wait for more
        self._executions = Executions(node, self.think)
        node.create_subscription(msg.State, topics.STATE, self._on_state, topics.latched())
        node.create_subscription(msg.Scene, topics.SCENE, self._on_scene, topics.latched())
        node.create_subscription(msg.Fired, topics.EVENTS, self._on_event, topics.BACKLOG)
        node.create_subscription(msg.Order, topics.ACTIONS, self._on_order, topics.BACKLOG)
        node.create_subscription(msg.Sound, topics.SOUND, self._on_sound, 100)
        self.peers.on_lost = self._on_lost
        self.every(THINK_PERIOD, self.think)
        self.announce()

    @property
    def ready(self) -> bool:
        known = self._known.state.epoch.boot and self._known.scene.boot
        connected = self._executions.connected and self._outcomes.get_subscription_count()
        return super().ready and bool(known and connected)

    @property
    def busy(self) -> bool:
        return self.mind.busy and "controller" in self.peers

    @property
    def activity(self) -> str:
        return self.mind.schedule_name

    def wind_down(self) -> None:
        self._stops.publish(Empty())

    def close(self) -> None:
        if self._planning:
            self._planning.cancel.set()
        super().close()

    def think(self, *inputs: protocol.Input) -> None:
        outputs = self.mind.think(self.now, inputs)
        # A plan is only shown once it is on its way to the controller.
        for output in sorted(outputs, key=lambda output: isinstance(output, protocol.Planned)):
            if isinstance(output, protocol.PlanJob):
                self._planning = output
                self.worker.submit(output.run, self._on_plan)
            elif isinstance(output, control.Execute):
                self._executions.send(output)
            elif isinstance(output, control.CancelExecution):
                self._executions.cancel(output.id)
            elif isinstance(output, protocol.Planned):
                self._plans.publish(plans.plan_message(output))
            elif isinstance(output, Outcome):
                self._conclude(output)
            elif isinstance(output, Reply):
                self._replies.publish(String(data=output.text))
            elif isinstance(output, protocol.Trace) and self.settings.trace:
                self.log.info(str(output))

    def _conclude(self, outcome: Outcome) -> None:
        self._outcomes.publish(orders.outcome_message(outcome))
        self._replies.publish(String(data=outcome.message))

    def _on_plan(self, job: "Job[protocol.PlanResult]") -> None:
        self.think(job.result())

    def _on_order(self, message: msg.Order) -> None:
        if message.kind == msg.Order.WITHDRAW:
            return self.think(protocol.Withdraw(message.id))
        if message.kind == msg.Order.TEACH_POSE:
            return self.think(protocol.Teach(message.text))
        try:
            if self.ending:
                raise BadInput("the planner node is shutting down")
            order = orders.read_order(message)
        except BadInput as error:
            return self._conclude(Outcome("refused", str(error), order_id=message.id))
        return self.think(order)

    def _on_state(self, message: msg.State) -> None:
        self.check_robot(message)
        before, self._known.state = self._known.state, message
        if message.epoch.boot != before.epoch.boot:
            self._executions.forget()
        measured = protocol.Measured(message.uptime, np.array(message.q))
        self.think(plans.read_state(message), measured)
        self._executions.observe(message.running)

    def _on_scene(self, message: msg.Scene) -> None:
        self._known.scene = message
        self.think(control.SceneChanged(message.version, self._read_scene(message), message.boot))

    def _on_event(self, message: msg.Fired) -> None:
        self.think(plans.read_fired(message))

    def _on_sound(self, message: msg.Sound) -> None:
        try:
            given = fields.vector(message.position, "its position")
            place = self.frames.point(message.frame_id, given)
        except BadInput as error:
            self.log.warning(f"a sound was ignored: {error}", throttle_duration_sec=5.0)
        else:
            self.think(protocol.Sound(message.kind, place))

    def _on_lost(self, role: str) -> None:
        self.log.warning(f"The {role} node was lost.")
        if role == "controller" and self._known.scene.boot:
            self._legacy.publish(self._known)
