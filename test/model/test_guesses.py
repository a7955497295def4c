"""What is worked out for real robots. The expected values come from their makers' data."""

import numpy as np
import pytest
from oracle import Oracle
from robot_builder import chain, joint, link, urdf
from robot_catalogue import BUNDLED, BY_NAME, SHARED

from agent_planner import Robot, Scene

# name: base, the number of joints in each part, and the widest opening of a gripper.
TWO_ARMS = {"left_arm": 7, "right_arm": 7}
TWO_GRIPPERS = {"left_gripper": 1, "right_gripper": 1}
LEGS = {"left_leg": 6, "right_leg": 6}
ANATOMY = {
    "panda": ("fixed", {"arm": 7, "gripper": 1}, 0.08),
    "ur5": ("fixed", {"arm": 6, "gripper": 1}, 0.09),
    "tiago": ("wheels", {"torso": 1, "head": 2, "arm": 7, "gripper": 1}, 0.09),
    "so101_upstream": ("fixed", {"arm": 5, "gripper": 1}, 0.084),
    "ur5e": ("fixed", {"arm": 6}, None),
    "franka_fr3": ("fixed", {"arm": 7, "gripper": 1}, 0.08),
    "kinova_gen3": ("fixed", {"arm": 7, "gripper": 1}, 0.085),
    "turtlebot3_manipulation": ("wheels", {"arm": 4, "gripper": 1}, 0.08),
    "human_ros4hri": (
        "fixed",
        {"torso": 1, "head": 3, "left_arm": 4, "right_arm": 4, "left_leg": 4, "right_leg": 4},
        None,
    ),
    "example_pr2": ("fixed", {"torso": 1, "head": 2, **TWO_ARMS, **TWO_GRIPPERS}, 0.09),
    "example_talos_full_v2": (
        "fixed",
        {"torso": 2, "head": 2, **TWO_ARMS, **TWO_GRIPPERS, **LEGS},
        0.092,
    ),
    "example_tiago_pro": ("wheels", {"torso": 1, "head": 2, **TWO_ARMS, **TWO_GRIPPERS}, 0.08),
    "example_b1-z1": (
        "fixed",
        {"arm": 6, "gripper": 1, "leg_1": 3, "leg_2": 3, "leg_3": 3, "leg_4": 3},
        0.07,
    ),
    "example_xarm7": ("fixed", {"arm": 7}, None),
}
AWKWARD = ["example_icub", "example_baxter", "example_alex_nub_hands"]
"""Drawn in contact at zero. benchmarks/model/loading.py checks all the others."""


def load(name):
    if BY_NAME[name].missing:
        pytest.skip(BY_NAME[name].missing)
    return BY_NAME[name].load()


@pytest.mark.parametrize("name", ANATOMY)
def test_parts(name):
    robot, (base, parts, opening) = load(name), ANATOMY[name]
    assert robot.base == base
    assert {n: len(part.joints) for n, part in robot.parts.items() if n != "base"} == parts
    for arm in robot.arms:
        assert (arm.gripper and arm.gripper.gaps[-1]) == pytest.approx(opening, abs=0.003)
        if arm.side:
            assert (robot.link_pose(robot.rest, arm.tool)[1, 3] > 0) == (arm.side == "left")


@pytest.mark.parametrize("name", [entry.name for entry in BUNDLED + SHARED] + AWKWARD)
def test_a_robot_rests_free_and_moves_as_pinocchio_says(name):
    robot = load(name)
    oracle = Oracle(robot)
    assert robot.arms
    assert (robot.limits.lower <= robot.rest).all() and (robot.rest <= robot.limits.upper).all()
    assert oracle.collisions(robot.rest, robot.default_scene and Scene.load(name)) == []
    q = robot.rest + np.random.default_rng(0).uniform(-0.5, 0.5, len(robot.rest))
    for frame in (robot.links[-1].name, *(arm.tool for arm in robot.arms)):
        assert robot.link_pose(q, frame) == pytest.approx(oracle.link_pose(q, frame), abs=1e-9)


@pytest.mark.parametrize(
    ("name", "makers_frame"), [("panda", "panda_hand_tcp"), ("franka_fr3", "fr3_hand_tcp")]
)
def test_the_tool_frame_is_the_makers(name, makers_frame):
    robot = load(name)
    tool = robot.link_pose(robot.rest, robot.arms[0].tool)
    assert tool == pytest.approx(robot.link_pose(robot.rest, makers_frame), abs=0.003)


@pytest.mark.parametrize("name", ["ur5e", "example_ur10_robot", "franka_fr3", "kinova_gen3"])
def test_an_arm_rests_clear_of_its_table(name):
    robot = load(name)
    top = {"name": "top", "shape": "box", "size": [1, 2, 0.1], "position": [0.75, 0, 0.1]}
    assert Oracle(robot).collisions(robot.rest, Scene.from_dict({"objects": [top]})) == []


def test_twin_arms_rest_as_mirror_images():
    robot = load("example_pr2")
    first, second = (robot.link_pose(robot.rest, arm.tool)[:3, 3] for arm in robot.arms)
    assert first * (1, -1, 1) == pytest.approx(second, abs=1e-6)


def test_one_value_for_each_named_joint():
    robot = load("kinova_gen3")
    assert len(robot.rest) == 8
    assert np.isinf(robot.limits.upper).sum() == 4
    positions = robot.positions(robot.configuration({"robotiq_85_left_knuckle_joint": 0.3}))
    assert len(positions) == 13
    assert positions["robotiq_85_right_knuckle_joint"] == pytest.approx(-0.3)
    assert np.isinf(load("ur3e").limits.upper).tolist() == [False] * 5 + [True]


def test_links_that_never_met_in_sampling_are_still_checked():
    robot = Robot.load(urdf(*chain(4)))
    assert robot.exempt == {frozenset((f"l{i}", f"l{i + 1}")) for i in range(4)}


def test_a_zero_pose_in_contact_is_left_not_exempted():
    post = link("post", '<box size="0.05 0.05 0.05"/>', "0 0 0.75")
    robot = Robot.load(urdf(*chain(3), post, joint("mount", "l0", "post", "fixed")))
    assert Oracle(robot).collisions(np.zeros(3)) == [("l3", "post")]
    assert Oracle(robot).collisions(robot.rest) == []


def test_neighbours_that_are_drawn_to_rub_are_exempt():
    assert frozenset(("link2", "base_scan")) in load("turtlebot3_manipulation").exempt


def test_a_hundred_joints():
    robot = Robot.load(urdf(*chain(100, 0.08, 0.01)))
    assert len(robot.arms[0].joints) == 100
    assert robot.warnings == ()


def test_twin_arms_on_a_table_rest_above_it():
    arms = [
        element.replace('"l', f'"{side}_l').replace('"j', f'"{side}_j')
        + (joint(side, "table", f"{side}_l0", "fixed", f"0 {y} 0") if i == 0 else "")
        for side, y in (("left", 0.4), ("right", -0.4))
        for i, element in enumerate(chain(6))
    ]
    robot = Robot.load(urdf(link("table"), *arms))
    assert [arm.side for arm in robot.arms] == ["left", "right"]
    assert robot.link_poses(robot.rest)[:, 2, 3].min() >= 0


def test_fingers_that_swing_and_carry_tags_round_a_marked_grasp_point():
    hand = [
        link("centre", '<sphere radius="0.002"/>'),
        joint("c", "l4", "centre", "fixed", "0 0 0.29"),
    ]
    for name, y in (("a", 1), ("b", -1)):
        hand += [
            link(f"finger_{name}", '<box size="0.02 0.01 0.1"/>', "0 0 0.05"),
            joint(f"finger_{name}", "l4", f"finger_{name}", xyz=f"0 {y * 0.005} 0.2",
                  axis=f"{-y} 0 0", span=(0, 0.5)),
            link(f"tag_{name}", '<box size="0.01 0.001 0.01"/>'),
            joint(f"tag_{name}", f"finger_{name}", f"tag_{name}", "fixed", f"0 {y * 0.006} 0.02"),
        ]  # fmt: skip
    robot = Robot.load(urdf(*chain(4), *hand))
    gripper, tool = robot.arms[0].gripper, robot.link_pose(np.zeros(6), robot.arms[0].tool)
    assert tool[2, 3] == pytest.approx(1.08, abs=0.012)
    assert gripper.gaps[[0, -1]] == pytest.approx((0, 2 * 0.07 * np.tan(0.5)), abs=0.008)
