"""The Controller on topics and an action, with the simulated robot's joint states."""

from array import array
from typing import Any

import numpy as np
from agent_planner_interfaces import msg
from agent_planner_interfaces.action import ExecutePlan
from std_msgs.msg import Empty

from agent_planner.chains import protocol
from agent_planner.chains.chain import Chain, Operator
from agent_planner.control.controller import TICK, Controller
from agent_planner.control.simulator import Simulator
from agent_planner.errors import BadInput
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.motion.checker import Checker
from agent_planner.ros import topics
from agent_planner.ros.bootstrap import prepare
from agent_planner.ros.goals import GoalServer
from agent_planner.ros.node import AgentNode
from agent_planner.ros.scene_editor import SceneEditor
from agent_planner.ros.simulated import SimulatedJoints
from agent_planner.ros.wire import plans, scenes

STATE_PERIOD = 0.02
IDLE_STATE_PERIOD = 0.1
_HANDOVER_SECONDS = 10.0


def _rehearse(robot: Robot, scene: Scene) -> None:
    """On a copy, so that the first real order and the first stop find every kernel loaded."""
    controller, q, limits = Controller(robot, scene), robot.rest, robot.limits
    controller.warm_up()
    nudged = (q + 0.001).clip(limits.lower, limits.upper)
    operators = [Operator(robot.joint_names, tuple(end.tolist()), 1.0) for end in (nudged, q)]
    chains = (Chain(tuple(operators)),)
    controller.step(0.0, [protocol.Execute("rehearsal", controller.epoch, chains)])
    for tick in range(1, 100):
        controller.step(tick * TICK, [protocol.Stop()] if tick == 5 else [])


class ControllerNode(AgentNode):
    def __init__(self) -> None:
        super().__init__("controller")
        node, left = self.node, list[msg.LastKnown]()
        legacy = node.create_subscription(
            msg.LastKnown, topics.LAST_KNOWN, left.append, topics.latched()
        )
        scene, q, halted = self.load_scene(), self.robot.rest, False
        _rehearse(self.robot, scene)
        self.listen()
        if "planner" in self.peers or node.count_publishers(topics.LAST_KNOWN):
            deadline = self.now + _HANDOVER_SECONDS  # a planner always has something latched
            self.spin_until(lambda: left or self.now > deadline)
        node.destroy_subscription(legacy)
        if left and tuple(left[-1].state.joint_names) == self.robot.joint_names:
            self.log.info("Taking over the pose and the scene that the planner last knew.")
            scene, state = scenes.SceneReader()(left[-1].scene), left[-1].state
            q, halted = np.array(state.q), bool(state.latched)
            Checker.of(self.robot).prepare(scene)
        self.controller = self._connect(scene, q)

        self._objects = scenes.ObjectCache(scenes.object_message)
        self._state = msg.State()
        self._epoch_began = self._state_sent = self.now
        self._states = node.create_publisher(msg.State, topics.STATE, topics.latched())
        self._scenes = node.create_publisher(msg.Scene, topics.SCENE, topics.latched())
        self._events = node.create_publisher(msg.Fired, topics.EVENTS, topics.BACKLOG)
        for name, command in (
            (topics.STOP, protocol.Stop()),
            (topics.HALT, protocol.Halt()),
            (topics.RESET, protocol.Reset()),
        ):
            node.create_subscription(Empty, name, self._stepping(command), 10)
        self._goals = GoalServer(node, ExecutePlan, topics.EXECUTE_PLAN, self._run, self._cancel)
        self._editor = SceneEditor(self, self.step)
        self.peers.on_beat, self.peers.on_lost = self._on_beat, self._on_lost
        self.step(*([protocol.Halt()] if halted else []))
        self.every(TICK, self._tick)
        self.announce()

    def _connect(self, scene: Scene, q: Array) -> Controller:
        if self.settings.hardware:
            return self._connect_hardware(scene)
        self._joints = SimulatedJoints(self.node, self.robot)
        backend = Simulator(self.robot, q)
        return Controller(self.robot, scene, backend, self.peers.boot, self.settings.silence)

    def _connect_hardware(self, scene: Scene) -> Controller:
        prepare("control_msgs")
        from agent_planner.ros.hardware.connection import Connection

        self._hardware = hardware = Connection(self.node, self.robot, self.frames.scene_frame)
        hardware.establish(self.spin_until)
        self.every(1.0, lambda: None if self.controller.busy else hardware.look_around())
        boot, settings = self.peers.boot, self.settings
        return Controller(self.robot, scene, hardware, boot, settings.silence, settings.speed)

    @property
    def busy(self) -> bool:
        return self.controller.busy or bool(self._goals)

    @property
    def activity(self) -> str:
        return self.controller.state.mode

    def faults(self) -> list[str]:
        latched = self.controller.state.latched
        faults = super().faults() + ([f"halted until reset: {latched}"] if latched else [])
        return faults + (self._hardware.findings().problems if self.settings.hardware else [])

    def warnings(self) -> list[str]:
        lacking = self._hardware.findings().warnings if self.settings.hardware else []
        return super().warnings() + self._editor.warnings() + lacking

    def wind_down(self) -> None:
        self.step(protocol.Stop())

    def step(self, *inputs: protocol.Input) -> None:
        """Inputs are served as they come, not at the next tick."""
        for output in self.controller.step(self.now, inputs):
            if isinstance(output, protocol.State):
                self._on_state(output)
            elif isinstance(output, protocol.SceneChanged):
                self._publish_scene(output)
            elif isinstance(output, protocol.Result):
                self._publish_state()
                self._goals.finish(output.id, plans.result_message(output))
            elif isinstance(output, protocol.Fired):
                self._events.publish(plans.fired_message(output))
            else:
                self._editor.answer(output)

    def _stepping(self, command: protocol.Input) -> Any:
        return lambda _: self.step(command)

    def _tick(self) -> None:
        self.step()
        if not self.settings.hardware:
            self._joints.publish(self.controller.q, self.controller.velocity)
        period = STATE_PERIOD if self.controller.busy else IDLE_STATE_PERIOD
        if self.now - self._state_sent > period - TICK / 2:
            self._publish_state()

    def _on_beat(self, role: str) -> None:
        if role == "planner" and self.controller.busy:
            self.step(protocol.Heartbeat())

    def _on_lost(self, role: str) -> None:
        """A stop also voids whatever a broken link may yet deliver."""
        self.log.warning(f"The {role} node was lost; stopping.")
        self.step(protocol.Stop())

    def _run(self, goal_id: str, goal: ExecutePlan.Goal) -> None:
        goal.id = goal_id
        try:
            if self.ending:
                raise BadInput("the controller node is shutting down")
            execute = plans.read_execute(goal)
        except BadInput as error:
            refusal = protocol.Result(goal_id, "refused", str(error))
            self._goals.finish(goal_id, plans.result_message(refusal))
        else:
            self.step(execute)

    def _cancel(self, goal_id: str) -> None:
        self.step(protocol.CancelExecution(goal_id))

    def _on_state(self, state: protocol.State) -> None:
        before, self._state = self._state, plans.state_message(state)
        self._state.joint_names = list(self.robot.joint_names)
        self._state.hardware = self.settings.hardware
        if self._state.epoch != before.epoch:
            self._epoch_began = self.now
        self._publish_state()
        if (state.running, state.chain) != (before.running, before.chain):
            self._goals.feed_back(state.running, ExecutePlan.Feedback(chain=state.chain))

    def _publish_state(self) -> None:
        state, self._state_sent = self._state, self.now
        state.q = array("d", self.controller.q.tobytes())
        state.uptime, state.epoch_age = self._state_sent, self._state_sent - self._epoch_began
        self._states.publish(state)

    def _publish_scene(self, change: protocol.SceneChanged) -> None:
        message = msg.Scene(boot=change.boot, version=change.version)
        message.header.frame_id = self.frames.scene_frame
        message.header.stamp = self.node.get_clock().now().to_msg()
        message.objects = self._objects(change.scene)
        self._scenes.publish(message)
