"""Profiles, and the `check` command that writes them."""

import json

import numpy as np
import pytest
from robot_builder import chain, joint, link, urdf
from robot_catalogue import BY_NAME

from agent_planner import Robot
from agent_planner.cli.main import main
from agent_planner.errors import BadInput

PROFILE = """\
urdf: bras é.urdf
parts:
  arm: {joints: [j1, j2, j3], link: l3, position: [0, 0, 0.25]}
rest: {j1: 0, j2: 0.5, j3: 1}
poses:
  low: {j2: 1.5}
limits:
  j2: {lower: -0.5, velocity: 1, acceleration: 3}
exempt: [[l0, l2]]
"""


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "bras é.urdf").write_text(urdf(*chain(3)), "utf-8")

    def save(text, name="p.yaml", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return str(tmp_path / name)

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_profile_overrides_the_guesses(saved, encoding):
    robot = Robot.load(saved(PROFILE.replace("rest", "Rest"), encoding=encoding))
    assert robot.rest.tolist() == [0, 0.5, 1]
    assert robot.link_pose(np.zeros(3), robot.arms[0].tool)[2, 3] == pytest.approx(0.85)
    limits = robot.limits
    assert (limits.lower[1], limits.velocity[1], limits.acceleration[1]) == (-0.5, 1, 3)
    assert robot.poses == {"home": {"j1": 0, "j2": 0.5, "j3": 1}, "low": {"j2": 1.5}}
    assert frozenset(("l0", "l2")) in robot.exempt


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("limits", "limit", "unknown key 'limit' .did you mean 'limits'"),
        ("[j1,", "[j9,", "parts: arm: unknown joint 'j9'"),
        ("0.25]", "250]", "parts: arm: .*looks like millimetres"),
        ("link: l3", "link: hand", "parts: arm: unknown link 'hand'"),
        ("j3: 1}", "j3: 90}", "rest: j3 is 90, outside its limits"),
        ("j2: 0.5, j3: 1}", "j2: 0,5, j3: 1}", "rest.*decimal commas"),
        ("  j2: {lower", "  j4: {lower", "limits: unknown joint 'j4'"),
        ("lower: -0.5", "lower: -3", "the range must be within"),
        ("velocity: 1", "velocity: 9", "the URDF allows a velocity of 2 at most"),
        ("[[l0, l2]]", "[l0, l2]", "exempt lists pairs"),
        ("bras é", "other", "cannot find other.urdf"),
    ],
)
def test_faults_name_the_profile_and_the_cause(saved, old, new, message):
    with pytest.raises(BadInput, match=rf"p\.yaml: .*{message}"):
        Robot.load(saved(PROFILE.replace(old, new)))


def test_a_rest_pose_in_contact_is_refused(saved):
    post = link("post", '<box size="0.05 0.05 0.05"/>', "0 0 0.75")
    saved(urdf(*chain(3), post, joint("mount", "l0", "post", "fixed")), "post.urdf")
    with pytest.raises(BadInput, match="the rest pose puts l3 into post"):
        Robot.load(saved("urdf: post.urdf\nrest: {j1: 0, j2: 0, j3: 0}"))


def test_a_profile_for_a_driver_needs_no_urdf(saved):
    path = saved("rest: {j2: 0.5}\nhardware: {any: thing}")
    robot = Robot.load(path, description=lambda: urdf(*chain(2)))
    assert (robot.rest[1], robot.hardware) == (0.5, {"any": "thing"})
    with pytest.raises(BadInput, match="urdf is missing"):
        Robot.load(path)


def check(capsys, *arguments):
    status = main(["check", "--json", *arguments])
    return status, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("name", ["humanoid", "panda", "turtlebot3_manipulation"])
def test_a_written_profile_loads_as_the_same_robot(tmp_path, capsys, name):
    if BY_NAME[name].missing:
        pytest.skip(BY_NAME[name].missing)
    path = str(tmp_path / "mine.yaml")
    first = check(capsys, *BY_NAME[name].options(), "--write-profile", path)
    assert first[0] == 0 and first[1]["ok"]
    assert check(capsys, "--robot", path) == first


def test_an_edited_profile_is_never_overwritten(saved, capsys):
    path = saved("my edits")
    assert main(["check", "--robot", "arm", "--write-profile", path]) == 2
    assert "it exists" in capsys.readouterr().err
    with pytest.raises(BadInput, match="my edits"):
        Robot.load(path)


def test_check_prints_the_guesses(capsys):
    assert main(["check", "--robot", "mobile"]) == 0
    text = capsys.readouterr().out
    for part in ("on wheels", "head_pan, head_tilt", "opens from 2 to 90 mm", "No problem found"):
        assert part in text


def test_check_finds_what_is_wrong_with_a_scene(saved, capsys):
    scene = """objects:
    - {name: lamp, shape: sphere, radius: 0.05, position: [0.377, 0, 0.5]}
    - {name: melon, shape: sphere, radius: 0.1, position: [0.4, 0.4, 0.1], movable: true}
    - {name: pea, shape: sphere, radius: 0.01, position: [1.5, 0, 0], movable: true}"""
    status, summary = check(capsys, "--robot", "arm", "--scene", saved(scene))
    assert (status, summary["ok"]) == (1, False)
    assert summary["problems"] and all("touches lamp" in line for line in summary["problems"])
    assert summary["warnings"] == [
        "too wide for a gripper that opens 90 mm: melon",
        "out of reach: pea",
    ]


def test_check_finds_a_broken_activity(saved, capsys):
    profile = saved(PROFILE + "activities: {wave: '(( (move #tail [1]) ))'}")
    status, summary = check(capsys, "--robot", profile)
    assert status == 1
    assert "tail" in summary["problems"][0]
