"""URDF, xacro and SRDF files, as people save them and as they get them wrong."""

import re

import numpy as np
import pytest
from hardware_rig import Rig
from robot_builder import chain, joint, link, mesh_file, urdf

from agent_planner import Robot, Scene
from agent_planner.errors import BadInput
from agent_planner.motion.checker import Checker, Contact

ARM = urdf(*chain(3), name="bras_é")
XACRO = """<?xml version="1.0" encoding="utf-8"?>
<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <!-- note: a colon once broke launch files -->
  <xacro:arg name="prefix" default=""/>
  <xacro:include filename="$(find my_parts)/parts.xacro"/>
  <xacro:two_links reach="$(arg reach)"/>
</robot>"""
PARTS = f"""<root xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:macro name="two_links" params="reach">
    {link("épaule")}{link("b", '<mesh filename="package://my_parts/box.stl"/>')}
    {joint("j", "épaule", "b", xyz="${2 * reach} 0 0")}
  </xacro:macro>
</root>"""
SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "blank lines": lambda text: ("\n\n" + text).encode(),
}


def saved(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def package(folder, save=str.encode):
    saved(folder, "package.xml", "<package><name>my_parts</name></package>")
    saved(folder, "parts.xacro", save(PARTS))
    saved(folder, "box.stl", mesh_file("stl"))


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_urdf_however_saved(tmp_path, form):
    robot = Robot.load(saved(tmp_path, "mon bras é.URDF", SAVED_AS[form](ARM)))
    assert robot.name == "bras_é"
    assert robot.link_pose(np.zeros(3), "l3")[:3, 3] == pytest.approx((0, 0, 0.6))


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_xacro_however_saved(tmp_path, form):
    package(tmp_path / "src/any name", SAVED_AS[form])
    path = saved(tmp_path, "far/r.urdf.xacro", SAVED_AS[form](XACRO))
    robot = Robot.load(path, package_paths=[tmp_path / "src"], xacro_args={"reach": 0.25})
    assert robot.links[0].name == "épaule"
    assert robot.link_pose([0], "b")[0, 3] == 0.5
    assert Robot.load(robot.urdf, package_paths=[tmp_path / "src"]).joint_names == ("j",)


def test_packages_are_found_in_a_ros_install(tmp_path, monkeypatch):
    package(tmp_path / "install/share/my_parts")
    path = saved(tmp_path, "far/r.xacro", XACRO)
    with pytest.raises(BadInput, match=r"no package 'my_parts' in .*far.*--package-path"):
        Robot.load(path, xacro_args={"reach": 1})
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path / "install"))
    assert len(Robot.load(path, xacro_args={"reach": 1}).collisions) == 1
    with pytest.raises(BadInput, match=r"argument reach.*--xacro-arg.*its arguments are: prefix"):
        Robot.load(path)


def test_xacro_in_text_is_never_expanded():
    with pytest.raises(BadInput, match="expanded only in files"):
        Robot.load(XACRO)


def test_numbers_as_a_french_exporter_writes_them():
    elements = link("a"), link("b"), joint("j", "a", "b", xyz="0,25 -1,5E-02 5e-2")
    assert Robot.load(urdf(*elements)).links[1].origin[:3, 3].tolist() == [0.25, -0.015, 0.05]


@pytest.mark.parametrize(
    "reference",
    ["meshes/pièce 1.stl", "../meshes/pièce 1.stl", "package://kit/meshes/pi%C3%A8ce%201.stl",
     "package:///kit/meshes/pièce 1.stl", "..\\Meshes\\PIÈCE 1.STL", "meshes/pie\u0300ce 1.stl",
     "file://{root}/kit/meshes/pièce 1.stl"],
)  # fmt: skip
def test_mesh_references(tmp_path, reference):
    saved(tmp_path, "kit/meshes/pièce 1.stl", mesh_file("stl"))
    mesh = f'<mesh filename="{reference.format(root=tmp_path)}"/>'
    robot = Robot.load(saved(tmp_path, "kit/urdf/r.urdf", urdf(link("a", mesh))))
    assert len(robot.collisions[0].shape.triangles) == 12


def test_a_missing_collision_mesh_is_an_error_and_a_missing_visual_is_not(tmp_path):
    gone = '<mesh filename="gone.stl"/>'
    with pytest.raises(BadInput, match=rf"link 'a': cannot find gone.stl; tried: {tmp_path}"):
        Robot.load(saved(tmp_path, "r.urdf", urdf(link("a", gone))))
    text = ARM.replace("</link>", f"<visual><geometry>{gone}</geometry></visual></link>")
    robot = Robot.load(saved(tmp_path, "r.urdf", text))
    assert robot.visuals == robot.collisions


def test_missing_geometry_is_made_good_or_named():
    drawn = Robot.load(ARM.replace("collision>", "visual>"))
    assert len(drawn.collisions) == 4
    assert not Robot.load(urdf(link("a"), link("b"), joint("j", "a", "b"))).has_geometry


def with_drawn_tool(geometry, kind):
    tool = link("tool", geometry, tag="visual")
    return Robot.load(urdf(*chain(2), tool, joint("mount", "l2", "tool", kind, xyz="0 0 0.3")))


@pytest.mark.parametrize(
    ("radius", "kind", "is_solid"),
    [(0.05, "fixed", True), (0.005, "revolute", True), (0.005, "fixed", False)],
)
def test_a_link_that_is_only_drawn_is_solid_unless_it_marks_a_frame(radius, kind, is_solid):
    robot = with_drawn_tool(f'<sphere radius="{radius}"/>', kind)
    ball = {"name": "ball", "shape": "sphere", "radius": 0.02, "position": [0.02, 0, 0.7]}
    contact = Checker.of(robot).contact(
        Scene.from_dict({"objects": [ball]}), np.zeros_like(robot.rest)
    )
    assert contact == (Contact("tool", "ball") if is_solid else None)
    assert robot.has_geometry


def test_a_link_of_unknown_shape_is_named_and_refused_on_hardware():
    robot = with_drawn_tool('<mesh filename="gone.stl"/>', "fixed")
    assert re.search(r"shapes of tool are unknown.*gone.stl", robot.warnings[0])
    outcome = Rig(robot).do("(( (move #j1 [0.1]) ))")
    assert outcome.code != "done" and "geometry of the robot is missing" in outcome.message


def test_an_absurd_size_is_named():
    assert "a is 20 m long" in Robot.load(urdf(link("a", '<box size="20 20 20"/>'))).warnings[0]


def test_mimics_follow_through_one_another():
    robot = Robot.load(
        urdf(
            *map(link, "abcd"),
            joint("second", "a", "c", more='<mimic joint="first" multiplier="-2" offset="0.1"/>'),
            joint("third", "a", "d", "prismatic", more='<mimic joint="second" multiplier="3"/>'),
            joint("first", "a", "b"),
        )
    )
    assert robot.joint_names == ("first",)
    assert robot.positions([0.5]) == pytest.approx({"first": 0.5, "second": -0.9, "third": -2.7})
    assert robot.limits.velocity[0] == pytest.approx(2 / 6)


def test_limits_that_the_urdf_leaves_out_or_inflates():
    wheel = joint("free", "a", "b", "continuous", span=None)
    exported = Robot.load(urdf(*map(link, "ab"), joint("j", "a", "b", span=(-1e16, 1e16))))
    assert exported.limits.upper.tolist() == [np.inf]
    fast = joint("fast", "b", "c").replace('velocity="2"', 'velocity="100"')
    limits = Robot.load(urdf(*map(link, "abc"), wheel, fast)).limits
    assert limits.upper.tolist() == [np.inf, 2]
    assert limits.velocity.tolist() == [1.5, 3.2]
    assert limits.acceleration.tolist() == [6, 6]


LAUGHS = '<!DOCTYPE r [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><robot name="&b;"/>'
AB = link("a"), link("b")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid XML"),
        (ARM[:300], "not valid XML"),
        ("<sdf/>", "starts with <sdf>"),
        (LAUGHS, "entities are not allowed"),
        ("<robot>" + "<a>" * 100_000, "limit of 64 levels"),
        (urdf(link("a"), link("a")), "duplicate name: 2 links are called 'a'"),
        (urdf(*AB), "no joint connects the links a, b"),
        (urdf(*AB, joint("j", "a", "c")), "joint 'j': unknown child link 'c'"),
        (urdf(*AB, joint("j", "a", "b"), joint("k", "b", "a")), "form a loop"),
        (urdf(*AB, joint("j", "a", "b", "revolut")), "did you mean 'revolute'"),
        (urdf(*AB, joint("j", "a", "b", xyz="0 nan 0")), "joint 'j': xyz must be a finite"),
        (urdf(*AB, joint("j", "a", "b", xyz="0 1e308 0")), "too large for a robot"),
        (urdf(*AB, joint("j", "a", "b", axis="0 0 0")), "axis is all zeros"),
        (urdf(*AB, joint("j", "a", "b", span=(1, -1))), "lower limit, 1, is above"),
        (urdf(*AB, joint("j", "a", "b", span=None)), "needs <limit"),
        (urdf(*AB, joint("j", "a", "b", more='<mimic joint="j"/>')), "mimics form a loop"),
        (urdf(link("a", '<sphere radius="-1"/>')), "link 'a': radius must be positive"),
        (urdf(link("a", '<cone radius="1"/>')), "unknown geometry 'cone'"),
        (urdf(link("a", '<mesh filename="https://example.org/a.stl"/>')), "only local files"),
        (urdf(*chain(301)), "the limit is 300"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_name_the_file_and_the_cause(tmp_path, text, cause):
    with pytest.raises(BadInput, match=rf"r\.urdf: .*{cause}"):
        Robot.load(saved(tmp_path, "r.urdf", text))


SRDF = """<?xml version="1.0" encoding="utf-8"?>
<robot name="r">
  <group_state name="ready"><joint name="j2" value="0.5"/><joint name="j3" value="1"/></group_state>
  <disable_collisions link1="l0" link2="l2"/>
  <disable_default_collisions link="l3"/>
  <enable_collisions link1="l3" link2="l0"/>
</robot>"""


@pytest.mark.parametrize("form", SAVED_AS)
def test_an_srdf_gives_pairs_and_poses(tmp_path, form):
    robot = Robot.load(ARM, saved(tmp_path, "r.srdf", SAVED_AS[form](SRDF)))
    assert robot.exempt - Robot.load(ARM).exempt == {
        frozenset(("l0", "l2")),
        frozenset(("l1", "l3")),
    }
    assert robot.poses["ready"] == {"j2": 0.5, "j3": 1}


def test_the_wrong_srdf_is_refused(tmp_path):
    with pytest.raises(BadInput, match="for another robot"):
        Robot.load(ARM, saved(tmp_path, "r.srdf", SRDF.replace('"l', '"other')))
    with pytest.raises(BadInput, match="a URDF, not an SRDF"):
        Robot.load(ARM, saved(tmp_path, "r.srdf", ARM))
