"""`mock-arm` and `up --hardware` as real processes. Use it inside test/ros_isolation.py."""

import os
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
from ros_graph import PATIENCE, Probe, Running

UR5E = """<robot name="ur5e" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:include filename="$(find ur_description)/urdf/ur.urdf.xacro"/>
  <xacro:include filename="{parts}/solids.xacro"/>
  <xacro:include filename="{parts}/gripper.xacro"/>
  <xacro:mounted_gripper parent="tool0"/>
</robot>"""
UR5E_PROFILE = """
urdf: ur5e.urdf.xacro
package_paths: ["{package}"]
xacro_args: {{ur_type: ur5e, name: ur5e}}
rest: {{shoulder_pan_joint: -0.25, shoulder_lift_joint: -1.75, elbow_joint: 1.55,
        wrist_1_joint: -1.37, wrist_2_joint: -1.57, wrist_3_joint: -0.25}}
"""


def ur5e_with_gripper(folder, shared_data):
    """Writes the profile of Universal Robots' description with our gripper on its flange."""
    parts = Path(__file__).resolve().parents[1] / "urdf" / "parts"
    (folder / "ur5e.urdf.xacro").write_text(UR5E.format(parts=parts))
    (folder / "ur5e.yaml").write_text(UR5E_PROFILE.format(package=shared_data / "robots" / "ur5e"))
    return folder / "ur5e.yaml"


class Cell(ExitStack):
    """`times` and `path` fill with the mock's joint states; `names` are their columns."""

    def __init__(self, mock, agent, namespace="cell"):
        from sensor_msgs.msg import JointState

        from agent_planner.ros.client import Client
        from agent_planner.ros.process import ros_context

        super().__init__()
        self.namespace, self.times, self.path, self.names = namespace, [], [], []
        self._agent, self.heard = agent, 0
        with ExitStack() as stack:
            self.mock = stack.enter_context(Running("mock-arm", "--namespace", namespace, *mock))
            self.mock.wait_ready()
            stack.callback(lambda: self.up.end())
            self.start_agent()
            self.probe = stack.enter_context(Probe(namespace))
            self._take = self.probe.polled(JointState, "joint_states")
            stack.enter_context(ros_context([]))
            self.client = stack.enter_context(closing(Client(namespace)))
            self.client.connect(PATIENCE)
            self.until(lambda: self.path)
            self.push(stack.pop_all())

    def start_agent(self):
        self.up = Running("up", "--hardware", "--namespace", self.namespace, *self._agent)
        self.up.wait_ready()

    def until(self, condition, seconds=PATIENCE):
        def heard():
            for state in self._take():
                self.names, self.heard = state.name, self.heard + 1
                self.times.append(state.header.stamp.sec + state.header.stamp.nanosec / 1e9)
                self.path.append(np.array(state.position))
            return condition()

        return self.probe.until(heard, seconds)

    def wait(self, seconds):
        end = time.time() + seconds
        self.until(lambda: self.times[-1] > end)

    def forget(self):
        self.wait(0)
        del self.times[:-1], self.path[:-1]

    def do(self, order, seconds=2 * PATIENCE):
        outcome = self.client.submit(order)
        self.until(outcome.done, seconds)
        return outcome.result()

    def under_way(self, order, distance=0.1):
        """The future outcome, once a joint has moved that far."""
        self.forget()
        outcome = self.client.submit(order)
        self.until(lambda: np.abs(self.path[-1] - self.path[0]).max() > distance or outcome.done())
        assert not outcome.done(), outcome.result()
        return outcome

    def moving_times(self):
        """The stamps of the states that differ from the one before."""
        return np.array(self.times[1:])[np.abs(np.diff(self.path, axis=0)).max(axis=1) > 1e-9]

    def signal(self, role, number):
        """Returns when it was sent."""
        os.kill(self.up.pid_of(role), number)
        return time.time()

    def until_rejoined(self):
        from agent_planner.messages import Action3D

        def serves():
            outcome = self.client.submit([Action3D("wait", seconds=0.01)])
            self.wait(0.3)
            return outcome.done() and outcome.result().code == "done"

        self.until(serves, 2 * PATIENCE)

    def set_fault(self, **faults):
        from rcl_interfaces.srv import SetParameters
        from rclpy.parameter import Parameter

        service = self.probe.node.create_client(SetParameters, "mock_arm/set_parameters")
        self.until(service.service_is_ready)
        values = [Parameter(name, value=value).to_parameter_msg() for name, value in faults.items()]
        answer = self.probe.result(service.call_async(SetParameters.Request(parameters=values)))
        self.probe.node.destroy_client(service)
        return [result.reason for result in answer.results if not result.successful]
