"""Our connection, against drivers that are plain rclpy and share nothing with `mock-arm`."""

import sys
import time
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
from rig import robot_named
from ros_graph import PATIENCE, Probe
from standin import StandIn

from agent_planner import Scene
from agent_planner.chains.compiler import compile_text
from agent_planner.chains.protocol import Execute, Result, Stop
from agent_planner.control.controller import Controller
from agent_planner.errors import BadInput
from agent_planner.ros.bootstrap import prepare

SLACK = {"horizon": 3, "max_age": 5, "max_lag": 5}
_numbers = count()


class Site:
    """A robot's node and ours, which take turns in this thread."""

    def __init__(self, theirs, ours, robot):
        from sensor_msgs.msg import JointState

        self.theirs, self.ours, self.robot, self.q = theirs, ours, robot, robot.rest.copy()
        self.node, self.each_turn, self.stamp, self.connection = theirs.node, [], None, None
        self._states = self.node.create_publisher(JointState, "joint_states", 10)
        self._message = JointState(name=list(robot.joint_names))
        theirs.nap, ours.nap = 0.0, 0.01

    def until(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < deadline, self.connection.findings()
            for callback in self.each_turn:
                callback()
            self._message.header.stamp = self.stamp or self.node.get_clock().now().to_msg()
            self._message.position = self.q.tolist()
            self._states.publish(self._message)
            self.theirs.spin()
            self.ours.spin()

    def connect(self, **hardware):
        from agent_planner.ros.hardware.connection import Connection

        robot = replace(self.robot, hardware={**SLACK, **hardware})
        self.connection = Connection(self.ours.node, robot, "odom")
        self.controller = Controller(self.robot, Scene(), self.connection)

    def finds(self, text):
        """Looks around until a finding has that text."""

        def found():
            self.connection.look_around()
            self.controller.step(time.monotonic())
            return text in str(self.connection.findings())

        self.until(found)

    def run(self, plan, stop_when=lambda: False):
        controller, results = self.controller, []
        inputs = [Execute("it", controller.epoch, compile_text(plan, self.robot))]

        def ended():
            outputs = controller.step(time.monotonic(), inputs + [Stop()] * bool(stop_when()))
            inputs.clear()
            results.extend(output for output in outputs if isinstance(output, Result))
            return results

        self.until(ended)
        return results[0]

    def serve_arm(self, name):
        """It has no parameters and no controller_state."""
        from control_msgs.action import FollowJointTrajectory
        from rclpy.action import ActionServer
        from rclpy.task import Future

        joints = self.robot.arms[0].joints[::-1]
        indices = self.robot.indices(joints)
        standin = StandIn(joints, self.q[indices])

        async def execute(handle):
            ended, given = Future(), handle.request.trajectory
            times = [seconds(point.time_from_start) for point in given.points]
            rows = [(p.positions, p.velocities, p.accelerations) for p in given.points]
            states, stamp = np.swapaxes(rows, 0, 1), seconds(given.header.stamp)
            assert standin.offer(
                given.joint_names, stamp, times, states, time.time(), ended.set_result
            )
            standin.update(time.time())
            handle.succeed() if (await ended)[0] == "succeeded" else handle.abort()
            return FollowJointTrajectory.Result()

        def move():
            standin.update(time.time())
            self.q[indices] = standin.command

        self.each_turn.append(move)
        ActionServer(self.node, FollowJointTrajectory, name, execute)

    def serve_gripper(self, name):
        from control_msgs.action import GripperCommand
        from rclpy.action import ActionServer

        commands = []

        def execute(handle):
            commands.append(handle.request.command)
            self.q[self.robot.index("finger")] = commands[-1].position
            handle.abort()
            return GripperCommand.Result()

        ActionServer(self.node, GripperCommand, name, execute)
        return commands

    def serve_base(self, kind, topic):
        from nav_msgs.msg import Odometry

        speeds, message, last = [0.0], Odometry(), [time.monotonic()]
        message.header.frame_id = "odom"
        odometry = self.node.create_publisher(Odometry, "wheels/odom", 10)

        def roll():
            before, last[0] = last[0], time.monotonic()
            message.pose.pose.position.x += speeds[-1] * min(last[0] - before, 0.1)
            odometry.publish(message)

        self.each_turn.append(roll)
        if kind:
            hear = lambda m: speeds.append(getattr(m, "twist", m).linear.x)  # noqa: E731
            self.node.create_subscription(kind, topic, hear, 10)
        return speeds


def seconds(stamp):
    return stamp.sec + stamp.nanosec / 1e9


@pytest.fixture
def site(request):
    prepare("control_msgs")
    namespace = f"site{next(_numbers)}"
    with Probe(namespace) as theirs, Probe(namespace) as ours:
        yield Site(theirs, ours, robot_named(getattr(request, "param", "arm")))


def test_servers_that_say_nothing_of_themselves_are_found_and_driven(site):
    site.serve_arm("follow_joint_trajectory")
    commands = site.serve_gripper("hand/gripper_action")
    site.connect()
    site.finds("trajectories: ")
    site.finds("gripper: ")
    result = site.run("(( (move #elbow [1.5]) PUIS (move #finger [0.02]) ))")
    assert result.code == "done", result.message
    assert site.q[[3, 7]] == pytest.approx([1.5, 0.02]) and commands[0].max_effort > 0


def test_a_server_deeper_in_the_namespace_is_only_used_if_the_profile_names_it(site):
    site.serve_arm("other_robot/arm/follow_joint_trajectory")
    site.connect()
    site.finds("to use it, name it under controllers")
    site.finds("no FollowJointTrajectory server drives shoulder_pan")
    site.connect(controllers={"other_robot/arm": list(site.robot.arms[0].joints), "typo": []})
    site.finds("trajectories: ")
    site.finds("/typo/follow_joint_trajectory, which the profile names")


def test_another_robot_s_server_is_left_alone(site):
    from std_msgs.msg import String

    site.node.create_publisher(String, "twin/robot_description", 1)
    site.serve_arm("twin/follow_joint_trajectory")
    site.connect()
    site.finds("/twin/follow_joint_trajectory; to use it")


def test_states_on_another_clock_are_refused_with_the_fix(site):
    from builtin_interfaces.msg import Time

    site.serve_arm("arm/follow_joint_trajectory")
    site.stamp = Time(sec=250)
    site.connect()
    with pytest.raises(BadInput, match=r"stamped 250 s .* set use_sim_time to true"):
        site.connection.establish(site.until)


def test_a_ur_s_safety_mode_and_program_state_halt_the_agent(site, monkeypatch):
    from std_msgs.msg import Bool, UInt8

    from agent_planner.ros.hardware import discovery
    from agent_planner.ros.topics import latched

    monkeypatch.setattr(discovery, "_SAFETY_MODE", "std_msgs/msg/UInt8")
    monkeypatch.setattr(UInt8, "mode", property(lambda message: message.data), raising=False)
    monkeypatch.setitem(sys.modules, "ur_dashboard_msgs.msg", SimpleNamespace(SafetyMode=UInt8))
    site.node.create_publisher(UInt8, "io/safety_mode", latched()).publish(UInt8(data=5))
    site.node.create_publisher(Bool, "io/robot_program_running", latched()).publish(Bool())
    site.connect()
    site.finds("safety stop (mode 5)")
    site.finds("its program is not running")
    assert site.controller.state.mode == "halted"


@pytest.mark.parametrize("site", ["mobile"], indirect=True)
@pytest.mark.parametrize(
    ("kind", "topic"), [("Twist", "cmd_vel"), ("TwistStamped", "wheels/cmd_vel")]
)
def test_a_base_of_either_type_is_found_and_is_sent_zero_on_a_stop(site, kind, topic):
    from geometry_msgs import msg

    speeds = site.serve_base(getattr(msg, kind), topic)
    site.connect()
    site.finds("base: ")
    site.finds("odometry: ")
    site.finds("joint states: ")
    result = site.run("(( (move #base_x [5]) (seconds 200) ))", lambda: speeds[-1] > 0.01)
    assert result.code == "stopped", result.message
    site.until(lambda: speeds[-1] == 0)


@pytest.mark.parametrize("site", ["mobile"], indirect=True)
def test_a_base_that_nothing_listens_to_is_complained_of(site):
    site.serve_base(None, "")
    site.connect()
    site.finds("odometry: ")
    site.finds("nothing listens on cmd_vel")
