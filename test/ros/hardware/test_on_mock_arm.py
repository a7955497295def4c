"""The nodes and `mock-arm`, as separate processes. The watchdogs are slack, as the machine may be
busy; test/hardware has the timings, in virtual time."""

import json
import signal

import numpy as np
import pytest
from hardware_graph import Cell
from ros_graph import cli

SCENE = """objects:
- {name: table, shape: box, size: [0.6, 1, 0.04], position: [0.6, 0, 0.18]}
- {name: cube, shape: box, size: [0.05, 0.05, 0.05], position: [0.45, 0, 0.225], movable: true}
- {name: tray, shape: box, size: [0.15, 0.15, 0.02], position: [0.45, 0.2, 0.21]}
"""
HORIZON = 2.0
PROFILE = f"""
rest: {{shoulder_pitch: 0.05, elbow: 1.65, wrist_pitch: 1.44}}
activities:
  wave: "(( (move #shoulder_pan [-2.5]) (seconds 20) ))"
hardware: {{horizon: {HORIZON}, max_age: 3, max_lag: 3}}
"""


@pytest.fixture(scope="module")
def cell(tmp_path_factory):
    """The profile names no URDF: that comes from the mock's robot_description."""
    folder = tmp_path_factory.mktemp("cell")
    (folder / "scene.yaml").write_text(SCENE)
    (folder / "robot.yaml").write_text(PROFILE)
    scene = ["--scene", folder / "scene.yaml"]
    mock = [*scene, "--rate", 100, "--gripper", "parallel"]
    agent = [*scene, "--robot", folder / "robot.yaml", "--speed", 1, "--silence", 2]
    with Cell(mock, agent) as running:
        yield running


def test_check_says_what_it_found(cell):
    checked = cli("check", "--hardware", "--namespace", "cell", "--wait", 50, "--json")
    found = "\n".join(json.loads(checked.stdout)["hardware"])
    assert checked.returncode == 0, checked.stdout
    assert "/cell/arm_controller/follow_joint_trajectory (shoulder_pan," in found
    assert "gripper: /cell/gripper_controller/gripper_cmd (finger)" in found


def test_the_mock_rejects_replaces_and_cancels_for_an_ordinary_client(cell):
    from action_msgs.msg import GoalStatus
    from builtin_interfaces.msg import Duration
    from control_msgs.action import FollowJointTrajectory
    from rclpy.action import ActionClient
    from trajectory_msgs.msg import JointTrajectoryPoint

    probe, name = cell.probe, "arm_controller/follow_joint_trajectory"
    client = ActionClient(probe.node, FollowJointTrajectory, name)
    probe.until(client.server_is_ready)
    goal = FollowJointTrajectory.Goal()
    goal.trajectory.joint_names = cell.names[:7]
    assert not probe.result(client.send_goal_async(goal)).accepted, "it has no points"
    stay = JointTrajectoryPoint(
        positions=cell.path[-1][:7].tolist(), time_from_start=Duration(sec=600)
    )
    goal.trajectory.points = [stay]
    first, second = (probe.result(client.send_goal_async(goal)) for _ in range(2))
    probe.result(second.cancel_goal_async())
    ends = [probe.result(handle.get_result_async()) for handle in (first, second)]
    client.destroy()
    assert [(end.status, end.result.error_code) for end in ends] == [
        (GoalStatus.STATUS_ABORTED, -1),
        (GoalStatus.STATUS_CANCELED, 0),
    ]


def test_a_whole_pick_and_place(cell):
    outcome = cell.do("could you put the cube on the tray please")
    assert outcome.code == "done", outcome.message
    fingers = np.array(cell.path)[:, cell.names.index("finger")]
    assert 0.023 < fingers.min() < 0.025, "they stopped on the mock's cube"
    assert cell.do("go home").code == "done"


def test_a_pause_is_reported_and_a_stop_then_leaves_nothing_to_resume(cell):
    outcome = cell.under_way("wave", 0.02)
    assert cell.set_fault(speed_scale=-1.0)
    cell.set_fault(speed_scale=0)
    cell.until(lambda: cell.client.state.mode == "paused")
    cell.client.stop()
    cell.until(outcome.done)
    assert outcome.result().code == "stopped"
    cell.forget()
    cell.set_fault(speed_scale=1.0)
    cell.wait(0.3)
    assert not cell.moving_times().size


@pytest.mark.parametrize("role", ["command", "planner", "controller"])
def test_a_killed_node_leaves_the_arm_at_rest_on_its_path_and_rejoins(cell, role):
    cell.under_way("wave", 0.02)
    cell.signal(role, signal.SIGKILL)
    cell.until_rejoined()
    cell.wait(0.3)
    moved = np.abs(cell.path[-1] - cell.path[0])
    assert moved[0] < 1.0 and moved[1:].max() < 1e-9
    assert cell.moving_times()[-1] < cell.times[-1] - 0.25


def test_sigint_then_sigterm_brake_before_the_nodes_end(cell):
    cell.under_way("wave", 0.02)
    cell.signal("controller", signal.SIGINT)
    cell.up.process.send_signal(signal.SIGINT)
    assert cell.up.end(signal.SIGTERM) == 0
    cell.forget()
    cell.wait(0.3)
    assert not cell.moving_times().size, f"its last horizon of {HORIZON} s was left to play"
