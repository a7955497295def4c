"""What RViz shows beside the robot: labelled objects, the planned path, the gaze and the state."""

from collections.abc import Iterable
from concurrent.futures import Future
from functools import lru_cache
from zlib import crc32

import numpy as np
from agent_planner_interfaces import msg
from geometry_msgs.msg import Point, Vector3
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from agent_planner.messages import Vec3
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array, Box, Cylinder, Mesh, Sphere
from agent_planner.model.transforms import pose_matrix
from agent_planner.ros import topics
from agent_planner.ros.frames import write_pose
from agent_planner.ros.mirror import Mirror
from agent_planner.ros.node import AgentNode
from agent_planner.ros.wire.plans import read_plan
from agent_planner.ros.wire.scenes import ObjectCache
from agent_planner.viewer.bodies import body_of, outline_of
from agent_planner.viewer.page.preview import path_segments

REFRESH_SECONDS = 2.0
_MOST_TRIANGLES = 3000  # beyond them, RViz reads the mesh's file itself or gets a coarser mesh
_SOLIDS = {Box: Marker.CUBE, Cylinder: Marker.CYLINDER, Sphere: Marker.SPHERE}
_WHITE, _BLUE, _YELLOW, _RED = (1.0, 1.0, 1.0), (0.2, 0.6, 1.0), (1.0, 0.8, 0.2), (1.0, 0.3, 0.3)


def _marker(namespace: str, kind: int, pose: Array, size: Iterable[float], color: Vec3) -> Marker:
    (x, y, z), (red, green, blue) = map(float, size), color
    marker = Marker(
        ns=namespace,
        type=kind,
        scale=Vector3(x=x, y=y, z=z),
        color=ColorRGBA(r=red, g=green, b=blue, a=1.0),
    )
    write_pose(pose, marker.pose.position, marker.pose.orientation)
    return marker


def _points(points: Array) -> list[Point]:
    return [Point(x=x, y=y, z=z) for x, y, z in points.reshape(-1, 3).tolist()]


@lru_cache(maxsize=64)
def _surface(mesh: Mesh) -> list[Point]:
    """Its triangles' corners. The vertices of a large mesh are merged on an ever coarser grid."""
    vertices, triangles = mesh.vertices, mesh.triangles
    cell = np.ptp(vertices, axis=0).max() / 64 or 1.0
    while len(triangles) > _MOST_TRIANGLES:
        cells = np.ravel_multi_index(((vertices - vertices.min(0)) // cell).astype(int).T, [66] * 3)
        _, first, which = np.unique(cells, return_index=True, return_inverse=True)
        merged = first[which][triangles]
        triangles = np.unique(merged[(merged != np.roll(merged, 1, axis=1)).all(axis=1)], axis=0)
        cell *= 1.3
    return _points(vertices[triangles])


def _text(namespace: str, text: str, below: Array, height: float, color: Vec3) -> Marker:
    """Above the points `below`."""
    place = pose_matrix([*below[:, :2].mean(axis=0), below[:, 2].max() + 1.5 * height])
    marker = _marker(namespace, Marker.TEXT_VIEW_FACING, place, (0, 0, height), color)
    marker.text = text
    return marker


def object_markers(thing: SceneObject) -> list[Marker]:
    """The solid and its label."""
    body = body_of(thing)
    shape, pose = body.shape, thing.pose
    if not isinstance(shape, Mesh):
        size = 2 * np.array(shape.half_extents)
        solid = _marker("objects", _SOLIDS[type(shape)], pose, size, body.color)
    elif shape.file and len(shape.triangles) > _MOST_TRIANGLES:
        solid = _marker("objects", Marker.MESH_RESOURCE, pose, shape.scale, body.color)
        solid.mesh_resource = f"file://{shape.file}"
    else:
        solid = _marker("objects", Marker.TRIANGLE_LIST, pose, (1, 1, 1), body.color)
        solid.points = _surface(shape)
    label = _text("labels", thing.name, outline_of(thing), 0.04, _WHITE)
    solid.id = label.id = crc32(thing.name.encode()) >> 1
    return [solid, label]


class Markers:
    """Sends what changed, and everything now and then or when a subscriber joins.

    The drawing is done on the worker, so that no typed or spoken stop waits for it.
    """

    def __init__(self, owner: AgentNode, mirror: Mirror) -> None:
        self.plan: msg.Plan | None = None
        """The latest one."""
        self._owner, self._mirror = owner, mirror
        self._publisher = owner.node.create_publisher(MarkerArray, topics.MARKERS, topics.latched())
        self._subscribers = 0
        self._next_refresh = 0.0
        self._objects = ObjectCache(object_markers)
        self._traced: tuple[msg.Plan | None, list[Marker]] = (None, [])
        self._shown: dict[tuple[str, int], Marker] = {}

    def publish(self) -> None:
        owner, state = self._owner, self._mirror.state
        before, self._subscribers = self._subscribers, self._publisher.get_subscription_count()
        if self._subscribers != before:
            self._next_refresh = 0.0
        if not self._subscribers or state is None or owner.worker:
            return
        if whole := owner.now >= self._next_refresh:
            self._next_refresh = owner.now + REFRESH_SECONDS
        scene, agent = self._mirror.scene, self._of_agent(state)
        plan = self.plan if state.running else None
        owner.worker.submit(lambda: self._draw(scene, agent, plan, whole), Future.result)

    def _draw(self, scene: Scene, agent: list[Marker], plan: msg.Plan | None, whole: bool) -> None:
        markers = [marker for pair in self._objects(scene) for marker in pair]
        markers += agent + (self._path(plan) if plan else [])
        shown, self._shown = self._shown, {(each.ns, each.id): each for each in markers}
        gone = shown.keys() - self._shown
        changes = [Marker(ns=ns, id=number, action=Marker.DELETE) for ns, number in gone]
        if whole:
            changes, shown = [Marker(action=Marker.DELETEALL)], {}
        changes += [each for key, each in self._shown.items() if shown.get(key) is not each]
        for marker in changes:
            marker.header.frame_id = self._owner.frames.scene_frame  # a stamp of 0 suits any clock
        self._publisher.publish(MarkerArray(markers=changes))

    def _path(self, message: msg.Plan) -> list[Marker]:
        if self._traced[0] is not message:
            plan = read_plan(message)
            line = _marker("path", Marker.LINE_LIST, np.eye(4), (0.008, 0, 0), _BLUE)
            line.points = _points(path_segments(self._owner.robot, plan.chains, plan.q))
            self._traced = (message, [line] if line.points else [])
        return self._traced[1]

    def _of_agent(self, state: msg.State) -> list[Marker]:
        robot = self._owner.robot
        poses = robot.link_poses(self._mirror.q)
        doing = state.latched or self._owner.peers.activity("planner")
        text = "; ".join(self._owner.faults()) or f"{state.mode}: {doing}"
        color = _RED if state.latched or not self._owner.ready else _WHITE
        top = poses[robot.root :, :3, 3] + (0, 0, 0.15)
        markers = [_text("state", text, top, 0.07, color)]
        if robot.head:
            eye = poses[robot.link_index(robot.head.eye)]
            markers.append(_marker("gaze", Marker.ARROW, eye, (0.6, 0.01, 0.01), _YELLOW))
        return markers
