"""What a driver and robot_state_publisher would publish, for the simulated robot."""

from array import array

import numpy as np
from geometry_msgs.msg import TransformStamped
from rclpy.node import Node
from sensor_msgs.msg import JointState
from std_msgs.msg import String
from tf2_msgs.msg import TFMessage

from agent_planner.model.robot import BASE_JOINTS, Robot
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import inverse
from agent_planner.ros import topics
from agent_planner.ros.description import for_rviz
from agent_planner.ros.frames import frame_prefix, write_pose


class SimulatedJoints:
    """Publishes what a driver would: the description, and the state of each moving joint."""

    def __init__(self, node: Node, robot: Robot) -> None:
        moving = [link for link in robot.links if link.source >= 0]
        moving = [link for link in moving if not (robot.mobile and link.joint in BASE_JOINTS)]
        self._sources = [link.source for link in moving]
        self._multipliers = np.array([link.multiplier for link in moving])
        self._offsets = np.array([link.offset for link in moving])
        self._message = JointState(name=[link.joint for link in moving])
        self._clock = node.get_clock()
        self._publisher = node.create_publisher(JointState, topics.JOINT_STATES, 100)
        self._description = node.create_publisher(String, topics.DESCRIPTION, topics.latched())
        self._description.publish(String(data=for_rviz(robot)))

    def publish(self, q: Array, velocity: Array) -> None:
        message = self._message
        message.header.stamp = self._clock.now().to_msg()
        positions = q[self._sources] * self._multipliers + self._offsets
        message.position = array("d", positions.tobytes())
        message.velocity = array("d", (velocity[self._sources] * self._multipliers).tobytes())
        self._publisher.publish(message)


class Broadcaster:
    """Does the work of robot_state_publisher for the simulated robot, and adds its base."""

    def __init__(self, node: Node, robot: Robot, scene_frame: str) -> None:
        self._robot = robot
        self._clock = node.get_clock()
        prefix = frame_prefix(node)
        first = robot.root
        self._moving: list[tuple[int, int, TransformStamped]] = []
        fixed = []
        for index, link in enumerate(robot.links[first:], first):
            parent = link.parent if link.parent >= first else -1
            edge = TransformStamped(child_frame_id=prefix + link.name)
            edge.header.frame_id = prefix + robot.links[parent].name if parent >= 0 else scene_frame
            if link.kind != "fixed" or parent != link.parent:
                self._moving.append((index, parent, edge))
            elif edge.child_frame_id != edge.header.frame_id:  # a root that is called "world"
                write_pose(link.origin, edge.transform.translation, edge.transform.rotation)
                fixed.append(edge)
        self._static = node.create_publisher(TFMessage, "/tf_static", topics.latched())
        self._static.publish(TFMessage(transforms=fixed))
        self._publisher = node.create_publisher(TFMessage, "/tf", 100)
        self._message = TFMessage(transforms=[edge for *_, edge in self._moving])
        self._q = np.empty(0)

    def publish(self, q: Array) -> None:
        if not np.array_equal(q, self._q):
            self._q, poses = q, self._robot.link_poses(q)
            for index, parent, edge in self._moving:
                pose = poses[index] if parent < 0 else inverse(poses[parent]) @ poses[index]
                write_pose(pose, edge.transform.translation, edge.transform.rotation)
        stamp = self._clock.now().to_msg()
        for edge in self._message.transforms:
            edge.header.stamp = stamp
        self._publisher.publish(self._message)
