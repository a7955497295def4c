"""What `up` and the launch files make of their arguments, and of a broken installation."""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
import yaml
from ros_graph import PATIENCE, START_PATIENCE, Probe, Running, cli

from agent_planner.errors import BadInput
from agent_planner.files import share_folder
from agent_planner.ros.rviz import rviz_configuration
from agent_planner.ros.settings import Settings, absolute_namespace, roles

XACRO = """<robot name="lever" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <!-- note: x -->
  <xacro:arg name="joint" default="unnamed"/>
  <link name="base"/>
  <link name="tip"><collision><geometry><sphere radius="0.1"/></geometry></collision></link>
  <joint name="$(arg joint)" type="revolute">
    <parent link="base"/><child link="tip"/><limit lower="-1" upper="1" velocity="1" effort="1"/>
  </joint>
</robot>"""


def test_xacro_arguments_get_through_and_no_node_outlives_up(tmp_path):
    from sensor_msgs.msg import JointState
    from std_msgs.msg import String

    from agent_planner.ros.topics import latched

    file = tmp_path / "levier: é.xacro"
    file.write_text(XACRO)
    options = ("--nodes", "controller", "--namespace", "lever", "--xacro-arg", "joint:=à_1")
    with Running("up", "--robot", file, *options) as up, Probe("lever") as probe:
        descriptions = probe.record(String, "robot_description", latched())
        joints = probe.polled(JointState, "joint_states")
        probe.until(lambda: descriptions or up.process.poll(), seconds=600)
        assert 'name="à_1"' in descriptions[0].data, up.lines
        assert probe.until(joints)[0].name == ["à_1"]
        up.end(signal.SIGKILL)
        probe.until(lambda: not probe.node.count_publishers("joint_states"))


def test_a_planner_for_simulation_does_not_join_a_physical_robot():
    """It would run its own schedules on it."""
    where = ("--robot", "arm", "--namespace", "mixed")
    with Running("mock-arm", *where) as mock:
        mock.wait_ready()
        with (
            Running("up", "--hardware", "--nodes", "controller", *where),
            Running("up", "--nodes", "planner", *where) as planner,
        ):
            assert planner.process.wait(START_PATIENCE) == 2
    assert "the controller drives a physical robot" in planner.lines[-1]


def test_a_bad_file_is_named_once():
    refused = cli("up", "--robot", "nowhere.urdf", "--namespace", "bad")
    assert refused.returncode == 2 and not refused.stdout
    assert len(refused.stderr.splitlines()) == 1 and "nowhere.urdf" in refused.stderr


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Settings(on_click="poke"), "poke.*look, reach"),
        (lambda: Settings(silence=float("nan")), "silence"),
        (lambda: Settings(xacro_args="prefix").xacro_values, "KEY=VALUE"),
        (lambda: Settings(xacro_args="a=1 :=2").xacro_values, ":=2.*KEY=VALUE"),
        (lambda: Settings(xacro_args="a='1").xacro_values, "quotation"),
        (lambda: roles("planner,brain"), "brain.*controller"),
        (lambda: absolute_namespace("robot-1"), "robot-1"),
    ],
)
def test_a_bad_setting_names_the_choices(attempt, cause):
    with pytest.raises(BadInput, match=cause):
        attempt()


def test_a_ros_that_cannot_be_imported_is_explained(tmp_path):
    """As when ROS was built for another Python or NumPy."""
    (tmp_path / "sensor_msgs").mkdir()
    (tmp_path / "sensor_msgs" / "__init__.py").write_text("import os; os.abort()")
    options = {"env": {**os.environ, "PYTHONPATH": str(tmp_path)}, "cwd": share_folder()}
    refused = cli("up", "--nodes", "controller", **options)
    assert refused.returncode == 2 and "Traceback" not in refused.stderr
    assert "sensor_msgs" in refused.stderr and "NumPy" in refused.stderr


def test_wheels_and_a_sourced_ros_are_not_mixed(tmp_path):
    pytest.importorskip("ros_wheels_bootstrapper")
    (tmp_path / "rclpy.py").touch()
    refused = cli("stop", env={**os.environ, "PYTHONPATH": str(tmp_path)}, cwd=share_folder())
    assert refused.returncode == 2 and "two ROS 2 installations" in refused.stderr


def test_a_driver_on_another_clock_is_named_with_the_fix():
    from builtin_interfaces.msg import Time

    from agent_planner.ros.clocks import clock_problem

    with Probe() as probe:
        problem = clock_problem(probe.node, "joint_states", Time(sec=250))
        assert "stamped 250 s" in problem and "set use_sim_time to true" in problem
        assert not clock_problem(probe.node, "joint_states", probe.node.get_clock().now().to_msg())


@pytest.mark.parametrize(("hardware", "prefix"), [(False, "fleet/rover"), (True, "")])
def test_rviz_follows_the_namespace(hardware, prefix):
    manager = yaml.safe_load(rviz_configuration("/fleet/rover", hardware))["Visualization Manager"]
    assert manager["Global Options"]["Fixed Frame"] == "fleet/rover/agent_scene"
    assert manager["Displays"][1]["TF Prefix"] == prefix


def test_rosdep_and_the_manual_bring_every_library(pytestconfig):
    def text(name):
        return (pytestconfig.rootpath / name).read_text()

    required = text("setup.py").partition("install_requires=[")[2].partition("]")[0]
    keys = {"pin": "pinocchio", "pyyaml": "python3-yaml", "xacro": "xacro"}
    libraries = re.findall(r'"([\w-]+)(>=[\d.]+)', required)
    assert libraries
    for name, version in libraries:
        by_rosdep = f">{keys.get(name, f'python3-{name}')}<" in text("package.xml")
        assert by_rosdep or f'"{name}{version}' in text("docs/ros.md"), name


@pytest.mark.skipif(not shutil.which("ros2"), reason="`ros2 launch` is in no wheel")
def test_ros2_launch():
    command = ["ros2", "launch", "agent_planner", "sim.launch.py", "robot:=arm", "namespace:=ws"]
    with subprocess.Popen(command, stdout=sys.stderr) as launch:
        try:
            sent = cli("send", "close the gripper", "--namespace", "ws", "--wait", PATIENCE - 10)
        finally:
            launch.send_signal(signal.SIGINT)
    assert (sent.returncode, launch.returncode) == (0, 0), sent.stderr
