"""A mobile robot beside the arm: in a namespace, on two hosts, and on a simulated clock."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from ros_graph import Probe, Running, chatter
from ros_isolation import ADDRESS as HERE
from ros_rig import ENDLESS_RULES, OnRos
from scenarios import do, keeps_still, outcome, path, position, under_way

from .conftest import SILENCE

THERE = "192.0.2.2"
"""The far end of a link between two network namespaces, neither of which has a way out."""


def shell(command, prefix=()):
    subprocess.run([*prefix, "sh", "-c", command], check=True)


@pytest.fixture(scope="module")
def other_host():
    """The prefix that runs a command on it."""
    if not (shutil.which("ip") and shutil.which("nsenter")):
        pytest.skip("a second host needs `ip` and `nsenter`")
    setup = "mount -t tmpfs tmpfs /dev/shm && ip link set lo up && echo && exec cat"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["unshare", "-nm", "sh", "-c", setup], **pipes) as host:
        assert host.stdout.readline()
        prefix = ["nsenter", f"--target={host.pid}", "--net", "--mount", f"--wd={Path.cwd()}"]
        shell(f"ip link add here type veth peer name there netns {host.pid}")
        shell(f"ip link set here up && ip route add {THERE} dev here src {HERE}")
        shell(f"ip address add {THERE}/24 dev there && ip link set there up", prefix)
        yield prefix


@pytest.fixture(scope="module")
def hosts(other_host, tmp_path_factory):
    """The controller runs on the other host."""
    rules = tmp_path_factory.mktemp("règles # 1") / "rules.py"
    rules.write_text(ENDLESS_RULES)
    options = ("up", "--robot", "mobile", "--namespace", "fleet/rover", "--use-sim-time")
    options += ("--rules", rules, "--silence", SILENCE, "--nodes")
    with ExitStack() as stack:
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("ROS_STATIC_PEERS", THERE)
        near = stack.enter_context(Running(*options, "planner,command"))
        peers = {**os.environ, "ROS_STATIC_PEERS": HERE}
        far = stack.enter_context(Running(*options, "controller", prefix=other_host, env=peers))
        yield near.wait_ready(), far.wait_ready()


@pytest.fixture(scope="module")
def rover(hosts):
    with OnRos("mobile", "fleet/rover") as rig:
        yield rig


def complaints(rover):
    from diagnostic_msgs.msg import DiagnosticArray

    take = rover.polled(DiagnosticArray, "/diagnostics")
    ours = "/fleet/rover/agent_command"
    return lambda: " ".join(s.message for report in take() for s in report.status if s.name == ours)


def test_a_goal_pose_sends_it_there_and_leaves_the_other_agent_alone(rig, rover):
    from geometry_msgs.msg import PoseStamped

    goal = PoseStamped()
    goal.header.frame_id, goal.pose.position.x = "fleet/rover/agent_scene", 0.3
    goal.pose.orientation.z, goal.pose.orientation.w = np.sin(0.2), np.cos(0.2)
    rover.publish("agent/goal_pose", goal)
    rover.until(lambda: rover.state.mode == "moving")
    rig.stop()
    rover.next_reply()
    rover.wait(rover.latency)
    assert np.allclose(position(rover)[:3], (0.3, 0, 0.4), atol=0.01)
    rig.wait(rig.latency)
    assert not rig.replies and not np.ptp(path(rig, 0), axis=0).any()


def test_a_clicked_point_turns_its_head(rover):
    from geometry_msgs.msg import PointStamped
    from visualization_msgs.msg import MarkerArray

    from agent_planner.ros.frames import read_pose

    point = PointStamped()
    point.header.frame_id, point.point.x, point.point.y = "base_link", 2.0, -1.0
    base = rover.robot.link_pose(position(rover), "base_link")
    rover.publish("clicked_point", point)
    rover.next_reply()
    rover.wait(rover.latency)
    eye = rover.robot.link_pose(position(rover), rover.robot.head.eye)
    towards = (base @ (2, -1, 0, 1))[:3] - eye[:3, 3]
    assert eye[:3, 0] @ towards / np.linalg.norm(towards) > 0.99
    with Probe("fleet/rover") as rviz:
        arrays = rviz.record(MarkerArray, "agent/markers")
        (gaze,) = rviz.until(lambda: [m for a in arrays[:1] for m in a.markers if m.ns == "gaze"])
    assert gaze.header.frame_id == "fleet/rover/world"
    assert np.allclose(read_pose(gaze.pose.position, gaze.pose.orientation), eye, atol=1e-6)


def test_a_wrong_clock_is_named_with_its_fix(rover):
    from rosgraph_msgs.msg import Clock

    said, clock = complaints(rover), Clock()
    rover.until(lambda: "nothing has come on /clock" in said())
    clock.clock.sec = 250
    rover.publisher(Clock, "/clock", readers=3).publish(clock)
    rover.until(lambda: rover.stamp == 250)


def test_a_stop_works_while_the_clock_is_paused_or_reset(rover):
    from rosgraph_msgs.msg import Clock

    order, clock = under_way(rover, "turn around slowly", distance=0.05), Clock()
    clock.clock.sec = 1
    rover.publish("/clock", clock)
    rover.until(lambda: rover.stamp == 1)
    assert rover.state.mode == "moving"
    rover.stop()
    assert outcome(rover, order).code == "stopped" and keeps_still(rover)


def test_a_stop_interrupts_planning_beside_a_busy_clock(rover):
    from rosgraph_msgs.msg import Clock
    from sensor_msgs.msg import JointState

    rover.wait(0.3)
    before = position(rover)
    with chatter({"/clock": Clock(), "/fleet/rover/joint_states": JointState()}):
        order = rover.order("ponder, then turn around")
        rover.wait(0.7)
        assert not rover.outcomes(order)
        rover.stop()
        assert outcome(rover, order).code == "stopped"
    assert keeps_still(rover) and np.array_equal(position(rover), before) and not order.plans
    assert do(rover, "look down").code == "done"  # so the search has ended


def test_a_broken_link_brakes_and_nothing_resumes_when_it_is_back(other_host, hosts, rover):
    order = under_way(rover, "turn around very slowly, twice", distance=0.05)
    shell("ip link set there down", other_host)
    rover.until(lambda: any("planner node was lost" in line for line in hosts[1].lines))
    assert outcome(rover, order).code == "failed"
    shell("ip link set there up", other_host)
    rover.until(lambda: rover.state.mode == "idle")
    rover.wait(0.5)
    assert keeps_still(rover, 0.5)
    assert do(rover, "look up").code == "done"


def test_signalling_up_brakes_first(hosts, rover):
    order = under_way(rover, "turn around slowly", distance=0.05)
    hosts[0].process.send_signal(signal.SIGINT)
    assert hosts[0].end(signal.SIGTERM) == 0
    assert keeps_still(rover) and rover.state.mode == "idle"
    assert outcome(rover, order).code == "stopped"
    assert not any("Traceback" in line for host in hosts for line in host.lines)
