"""Running nodes, behind the interface that test/scenarios.py drives."""

import time

import numpy as np
from rig import robot_named
from ros_graph import Probe

from agent_planner.chains.holding import carried
from agent_planner.messages import Action3D, Target
from agent_planner.model.scene import SceneObject

SLOW_MOVE = (Action3D("reach", target=Target("bin"), speed=0.1),)
"""It takes the arm about ten seconds from home."""

ENDLESS_RULES = """
from agent_planner.planning.engine import Rule

shallow = [lambda n: n < 2**60]
RULES = [
    Rule("ponder", words="ponder", problems=[("branch", 1)]),
    Rule("branch", "n", when=shallow, problems=lambda n: [("branch", 2 * n)]),
    Rule("branch", "n", when=shallow, problems=lambda n: [("branch", 2 * n + 1)]),
]
"""
"""A rules file, with which the order "ponder" keeps the planner searching."""


class Sent:
    """An order on `agent/perform`."""

    def __init__(self, client, goal):
        self.plans, self.answers = [], []
        self.accepted = client.send_goal_async(goal, lambda m: self.plans.append(m.feedback.plan))
        self.accepted.add_done_callback(self._ask)

    def _ask(self, accepted):
        ended = accepted.result().get_result_async()
        ended.add_done_callback(lambda _: self.answers.append(ended.result()))


class OnRos(Probe):
    """`samples` holds (wall time, q, scene) for every message on `joint_states`."""

    latency = 0.1

    def __init__(self, robot="arm", namespace=""):
        from agent_planner_interfaces import action, msg, srv
        from rclpy.action import ActionClient
        from sensor_msgs.msg import JointState
        from std_msgs.msg import Empty, String

        from agent_planner.ros import topics
        from agent_planner.ros.wire.scenes import SceneReader

        super().__init__(namespace)
        self.robot, self.samples = robot_named(robot), []
        self.state = self.stamp = self._scene = None
        self._read_scene = SceneReader()
        self._replies = self.record(String, topics.REPLY)
        self.node.create_subscription(msg.Scene, topics.SCENE, self._on_scene, topics.latched())
        self.node.create_subscription(msg.State, topics.STATE, self._on_state, topics.latched())
        self._perform = ActionClient(self.node, action.Perform, topics.PERFORM)
        self._edit = self.node.create_client(srv.EditScene, topics.EDIT_SCENE)
        self._joints = self.polled(JointState, topics.JOINT_STATES)
        for topic in (topics.STOP, topics.HALT, topics.RESET):
            self.publisher(Empty, topic)
        self.publisher(String, topics.ORDER)
        self.until(lambda: self._perform.server_is_ready() and self._edit.service_is_ready())
        self.until(lambda: self.state and self._scene is not None)
        self.refresh()

    @property
    def scene(self):
        return self.samples[-1][2]

    @property
    def replies(self):
        return [reply.data for reply in self._replies]

    def refresh(self):
        """Forget what came while nobody was looking."""
        self._joints()
        self.wait(self.latency)
        self.samples.clear()
        self.until(lambda: self.samples)
        self._replies.clear()

    def spin(self):
        super().spin()
        for joints in self._joints():
            if self._scene is not None and joints.name:
                self.samples.append(self._sample(joints))

    def order(self, order, **goal):
        from agent_planner_interfaces.action import Perform

        from agent_planner.ros.wire.orders import action_message

        if isinstance(order, str):
            goal["text"] = order
        elif order:
            goal["actions"] = [action_message(action) for action in order]
        return Sent(self._perform, Perform.Goal(**goal))

    def outcomes(self, order):
        return [answer.result for answer in order.answers]

    def withdraw(self, order):
        self.result(order.accepted).cancel_goal_async()

    def say(self, text):
        from std_msgs.msg import String

        self.publish("agent/order", String(data=text))

    def next_reply(self):
        return self.until(lambda: self._replies).pop(0).data

    def stop(self):
        self._signal("agent/stop")

    def halt(self):
        self._signal("agent/halt")

    def reset(self):
        self._signal("agent/reset")

    def edit(self, **request):
        """The service's response."""
        return self.result(self._edit.call_async(self._edit.srv_type.Request(**request)))

    def put(self, thing):
        from agent_planner.ros.wire.scenes import object_message

        response = self.edit(put=[object_message(SceneObject.from_dict(thing))])
        assert response.success, response.message

    def remove(self, name):
        assert self.edit(remove=[name]).success

    def _signal(self, topic):
        from std_msgs.msg import Empty

        self.publish(topic, Empty())

    def _on_scene(self, message):
        self._scene = self._read_scene(message)

    def _on_state(self, state):
        self.state = state

    def _sample(self, joints):
        positions = dict(zip(joints.name, joints.position, strict=True))
        q = np.array([positions.get(name, 0.0) for name in self.robot.joint_names])
        if self.robot.mobile and self.state:
            q[:3] = self.state.q[:3]
        self.stamp = joints.header.stamp.sec + joints.header.stamp.nanosec / 1e9
        simulated = self.stamp < 1e9
        scene = carried(self.robot, self._scene, q) if self._scene.held else self._scene
        return time.time() if simulated else self.stamp, q, scene
