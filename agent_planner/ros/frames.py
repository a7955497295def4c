"""tf: where the frames named by goals are."""

import time
from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import TransformStamped
from rclpy.node import Node
from rclpy.serialization import deserialize_message
from tf2_msgs.msg import TFMessage

from agent_planner.errors import BadInput
from agent_planner.messages import Vec3
from agent_planner.model import fields
from agent_planner.model.objects import unit_quaternion
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import inverse, pose_matrix, quaternion_of, transformed
from agent_planner.ros.settings import ANCHOR_FRAME
from agent_planner.ros.topics import BACKLOG, latched

MAX_AGE = 2.0
"""Seconds after which a transform that is not static no longer tells where its frame is."""


def frame_prefix(node: Node) -> str:
    """tf has no namespaces, so each simulated agent's frames start with its own."""
    return f"{node.get_namespace()}/".lstrip("/")


def root_link(robot: Robot) -> str:
    return robot.links[robot.root].name


def read_pose(position: Any, rotation: Any) -> Array:
    """4x4, from a message's point or vector and its quaternion; `BadInput` if not finite."""
    place = fields.vector([position.x, position.y, position.z], "the position")
    return pose_matrix(place, unit_quaternion([rotation.x, rotation.y, rotation.z, rotation.w]))


def write_pose(pose: Array, position: Any, rotation: Any) -> None:
    position.x, position.y, position.z = pose[:3, 3].tolist()
    rotation.x, rotation.y, rotation.z, rotation.w = quaternion_of(pose)


@dataclass(frozen=True)
class _Edge:
    message: TransformStamped
    expires: float


class Frames:
    """The latest transform of each frame. Ages are on our own steady clock, never on stamps."""

    def __init__(self, node: Node, scene_frame: str) -> None:
        self.scene_frame = scene_frame
        self._prefix = frame_prefix(node)
        self._edges: dict[str, _Edge] = {}
        # Goals are rare and tf is not, so messages are only decoded when a frame is asked for.
        self._moving: deque[tuple[bytes, float]] = deque(maxlen=BACKLOG)
        self._static: deque[tuple[bytes, float]] = deque(maxlen=BACKLOG)
        node.create_subscription(TFMessage, "/tf", self._on_moving, 100, raw=True)
        node.create_subscription(TFMessage, "/tf_static", self._on_static, latched(100), raw=True)

    def _on_moving(self, data: bytes) -> None:
        self._moving.append((data, time.monotonic() + MAX_AGE))

    def _on_static(self, data: bytes) -> None:
        self._static.append((data, np.inf))

    def _decode(self) -> None:
        for received in (self._static, self._moving):
            while received:
                data, expires = received.popleft()
                if expires > time.monotonic():
                    for each in deserialize_message(data, TFMessage).transforms:
                        self._edges[each.child_frame_id.lstrip("/")] = _Edge(each, expires)

    def latest_stamp(self) -> Time | None:
        """That of the last message on /tf, if it is recent and has not been decoded yet."""
        data, expires = self._moving[-1] if self._moving else (b"", 0.0)
        message = deserialize_message(data, TFMessage) if expires > time.monotonic() else None
        return message.transforms[0].header.stamp if message and message.transforms else None

    def pose(self, frame: str) -> Array:
        """Where the frame is now, in the scene's frame. An empty name is the scene's frame."""
        frame = frame.strip().lstrip("/")
        if frame in ("", self.scene_frame, self._prefix + ANCHOR_FRAME):
            return np.eye(4)
        self._decode()
        parents = (edge.message.header.frame_id.lstrip("/") for edge in self._edges.values())
        known = {self.scene_frame, *self._edges, *parents}
        name = next((each for each in (self._prefix + frame, frame) if each in known), None)
        if name is None:
            french = f"le repère {frame[:100]!r} est inconnu"
            raise BadInput(str(fields.unknown("frame", frame, known)), french=french)
        theirs, ours = self._ancestry(name), self._ancestry(self.scene_frame)
        common = next((each for each in theirs if each in ours), None)
        if common is None:
            raise BadInput(f"tf does not connect the frame {name!r} to {self.scene_frame!r}")
        scene_pose = self._compose(ours[: ours.index(common)])
        return inverse(scene_pose) @ self._compose(theirs[: theirs.index(common)])

    def point(self, frame: str, position: Vec3) -> Vec3:
        """A point of that frame, in the scene's."""
        x, y, z = transformed(self.pose(frame), np.array(position)).tolist()
        return (x, y, z)

    def _ancestry(self, frame: str) -> list[str]:
        line = [frame]
        while edge := self._edges.get(line[-1]):
            parent = edge.message.header.frame_id.lstrip("/")
            if parent in line:
                raise BadInput(f"tf has a loop through the frame {parent!r}")
            line.append(parent)
        return line

    def _compose(self, line: list[str]) -> Array:
        pose = np.eye(4)
        for frame in line:
            edge = self._edges[frame]
            if time.monotonic() > edge.expires:
                raise BadInput(f"the frame {frame!r} has not been on /tf for over {MAX_AGE:g} s")
            with fields.within(f"the frame {frame!r}"):
                transform = edge.message.transform
                pose = read_pose(transform.translation, transform.rotation) @ pose
        return pose


def publish_anchor(node: Node, scene_frame: str) -> None:
    """Give the scene's frame a second name, the same on every robot, for RViz's fixed frame."""
    edge = TransformStamped(child_frame_id=frame_prefix(node) + ANCHOR_FRAME)
    edge.header.frame_id = scene_frame
    node.create_publisher(TFMessage, "/tf_static", latched()).publish(TFMessage(transforms=[edge]))
