"""Perception, frames, RViz and diagnostics."""

from xml.etree import ElementTree

import numpy as np
import pytest
import yaml
from ros_graph import Probe
from ros_rig import SLOW_MOVE
from scenarios import do, keeps_still, outcome, position, tool_position, under_way

from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Mesh
from agent_planner.ros.rviz import rviz_configuration
from agent_planner.ros.settings import described


def ball(name="ball", position=(0.0, 0.6, 0.6), **more):
    from agent_planner_interfaces import msg

    keys = {"shape": "sphere", "radius": 0.02, **more}
    return msg.SceneObject(name=name, position=position, **keys)


def click(frame, x, y, z):
    from geometry_msgs.msg import Point, PointStamped
    from std_msgs.msg import Header

    return PointStamped(header=Header(frame_id=frame), point=Point(x=x, y=y, z=z))


def goal(frame, x, y, z):
    from geometry_msgs.msg import Pose, PoseStamped

    place = click(frame, x, y, z)
    return PoseStamped(header=place.header, pose=Pose(position=place.point))


def hand(rig):
    rig.wait(rig.latency)
    return tool_position(rig, position(rig))


def test_perception_at_30_hz_during_a_move(rig):
    from agent_planner_interfaces.msg import SceneEdit

    order = rig.order("reach for the tray")
    rig.publish("agent/edit_scene", SceneEdit(put=[ball()]))
    for step in range(30):
        rig.publish("agent/edit_scene", SceneEdit(move=[ball(position=(-0.01 * step, 0.6, 0.6))]))
        rig.wait(1 / 30)
    assert outcome(rig, order).code == "done"
    rig.until(lambda: rig.scene["ball"].position == (-0.01 * 29, 0.6, 0.6))
    rig.publish("agent/edit_scene", SceneEdit(remove=["ball"]))
    rig.until(lambda: "ball" not in rig.scene)


@pytest.mark.parametrize(
    ("request_of", "cause"),
    [
        (lambda: {"remove": ["unicorn"]}, "unicorn"),
        (lambda: {"move": [ball("unicorn")]}, "unicorn"),
        (lambda: {"frame_id": "camera"}, "camera"),
        (lambda: {"move": [ball("cup", position=(np.nan, 0.0, 0.0))]}, "position"),
        (lambda: {"move": [ball("cup", quaternion_xyzw=[0.0] * 4)]}, "zeros"),
        (lambda: {"put": [ball(), ball("cone", shape="cone")]}, "cone"),
        (lambda: {"put": [ball(shape="mesh", radius=0.0, file="gone.stl")]}, "gone.stl"),
        (lambda: {"remove": ["cup"] * 1001}, "limit"),
        (lambda: {"put": [ball(grip_link="tool")]}, "grip"),
    ],
)
def test_a_bad_edit_is_refused_whole(connected, request_of, cause):
    response = connected.edit(**{"put": [ball()], **request_of()})
    assert not response.success and cause in response.message
    connected.wait(0.03)
    assert "ball" not in connected.scene


def test_an_edit_in_a_camera_frame_and_a_frame_gone_stale(rig):
    from geometry_msgs.msg import TransformStamped
    from tf2_msgs.msg import TFMessage

    camera = TransformStamped(child_frame_id="lens")
    camera.header.frame_id, camera.transform.translation.z = "base_link", 1.0
    camera.transform.rotation.z, camera.transform.rotation.w = 15.0, 15.0  # a quarter turn
    rig.publisher(TFMessage, "/tf", readers=3).publish(TFMessage(transforms=[camera]))
    rig.wait(rig.latency)
    assert rig.edit(frame_id="lens", put=[ball(position=(0.7, 0.0, 0.0))]).success
    rig.until(lambda: "ball" in rig.scene)
    assert np.allclose(rig.scene["ball"].position, (0, 0.7, 1))
    rig.remove("ball")
    rig.wait(2.0)
    assert "has not been on /tf" in rig.edit(frame_id="lens", put=[ball()]).message


def test_a_goal_in_the_tool_frame_is_fixed_on_receipt(rig):
    """The goal waits in the queue while the tool moves away."""
    start = hand(rig)
    rig.say("wait for 0.5 seconds, then move your hand 10 cm to the left")
    rig.publish("agent/goal_pose", goal("tool", 0.0, 0.0, 0.05))
    rig.until(lambda: len(rig.replies) == 2)
    expected = rig.robot.link_pose(rig.robot.rest, "tool") @ (0, 0, 0.05, 1)
    assert np.allclose(hand(rig), expected[:3], atol=0.01)
    assert np.linalg.norm(hand(rig) - start) > 0.04


def test_an_empty_frame_is_the_scene_and_an_unknown_one_is_refused_by_name(rig):
    for topic, message in (("agent/goal_pose", goal), ("clicked_point", click)):
        rig.publish(topic, message("map", 0.4, 0.0, 0.3))
        assert "'map'" in rig.next_reply()
        rig.publish(topic, message("world", np.nan, 0.0, 0.3))
        assert "finite" in rig.next_reply()
    assert keeps_still(rig, 0.1)
    rig.publish("agent/goal_pose", goal("", 0.4, 0.1, 0.3))
    rig.next_reply()
    assert np.allclose(hand(rig), (0.4, 0.1, 0.3), atol=0.01)


def test_a_clicked_point_is_reached_and_is_what_there_means(rig):
    rig.publish("clicked_point", click("agent_scene", 0.3, 0.25, 0.0))
    rig.next_reply()
    assert np.allclose(hand(rig)[:2], (0.3, 0.25), atol=0.01) and 0.02 < hand(rig)[2] < 0.2
    cube = rig.scene["blue_cube"]
    assert do(rig, "put the blue cube there").code == "done"
    rig.wait(rig.latency)
    assert np.allclose(rig.scene["blue_cube"].position, (0.3, 0.25, 0.025), atol=0.015)
    assert do(rig, "go home").code == "done"
    rig.put(cube.to_dict())


def test_an_rviz_that_starts_late_is_shown_everything(rig):
    from std_msgs.msg import String
    from tf2_msgs.msg import TFMessage
    from visualization_msgs.msg import Marker, MarkerArray

    from agent_planner.ros.topics import latched

    manager = yaml.safe_load(rviz_configuration("/", hardware=False))["Visualization Manager"]
    _, model, markers = manager["Displays"]
    under_way(rig, SLOW_MOVE, distance=0.01)
    with Probe() as rviz:
        arrays = rviz.record(MarkerArray, markers["Topic"]["Value"])
        descriptions = rviz.record(String, model["Description Topic"]["Value"], latched())
        static = rviz.record(TFMessage, "/tf_static", latched(100))
        moving = rviz.record(TFMessage, "/tf")

        def shown(kind):
            kept = {}
            for marker in (marker for array in arrays for marker in array.markers):
                if marker.action == Marker.DELETEALL:
                    kept.clear()
                elif marker.action == Marker.DELETE:
                    kept.pop((marker.ns, marker.id), None)
                else:
                    assert marker.header.frame_id == "world"
                    kept[marker.ns, marker.id] = marker
            return [marker for marker in kept.values() if marker.ns == kind]

        (line,) = rviz.until(lambda: descriptions and moving and len(static) > 1 and shown("path"))
        assert abs(line.points[-1].y - rig.scene["bin"].position[1]) < 0.15
        assert sorted(label.text for label in shown("labels")) == sorted(t.name for t in rig.scene)
        assert len(shown("objects")) == len(rig.scene) and "moving" in shown("state")[0].text
        frames = {edge.child_frame_id for m in (*static, moving[0]) for edge in m.transforms}
        root = ElementTree.fromstring(descriptions[0].data)
        links = {link.get("name") for link in root.iterfind("link")}
        assert links | {manager["Global Options"]["Fixed Frame"]} <= frames
        for tool in manager["Tools"][-2:]:
            assert rviz.node.count_subscribers(tool["Topic"]["Value"])
        rig.halt()
        rviz.until(lambda: not shown("path") and "halt" in shown("state")[0].text)


def test_a_large_mesh_with_no_file_is_drawn_coarser():
    from agent_planner.ros.markers import object_markers

    x, y = np.mgrid[:100, :100].reshape(2, -1)
    corners = np.flatnonzero((x < 99) & (y < 99))[:, None]
    triangles = np.concatenate([corners + np.array(each) for each in ([0, 100, 1], [1, 100, 101])])
    sheet = Mesh(np.column_stack([x, y, np.zeros(len(x))]) / 99, triangles)
    solid, _ = object_markers(SceneObject("sheet", (0, 0, 0), shape=sheet))
    a, b, c = np.array([(p.x, p.y, p.z) for p in solid.points]).reshape(-1, 3, 3).swapaxes(0, 1)
    assert len(a) <= 3000 and np.cross(b - a, c - a)[:, 2].sum() / 2 == pytest.approx(1, abs=0.06)


def test_diagnostics_tell_of_a_halt_and_of_a_refused_edit(rig):
    from agent_planner_interfaces.msg import SceneEdit
    from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

    take, latest = rig.polled(DiagnosticArray, "/diagnostics"), {}

    def status(role):
        latest.update({each.name: each for report in take() for each in report.status})
        return latest.get(f"/agent_{role}", DiagnosticStatus(level=DiagnosticStatus.STALE))

    rig.halt()
    rig.publish("agent/edit_scene", SceneEdit(remove=["unicorn"]))
    rig.until(lambda: "unicorn" in status("controller").message)
    assert status("controller").level == DiagnosticStatus.ERROR
    assert "halted until reset" in status("controller").message
    rig.until(lambda: status("planner").level == status("command").level == DiagnosticStatus.OK)


def test_parameters_are_declared_and_described(connected):
    from rcl_interfaces.srv import DescribeParameters

    client = connected.node.create_client(DescribeParameters, "agent_planner/describe_parameters")
    connected.until(client.service_is_ready)
    request = DescribeParameters.Request(names=[name for name, *_ in described()])
    descriptors = connected.result(client.call_async(request)).descriptors
    assert [each.description for each in descriptors] == [text for *_, text in described()]
