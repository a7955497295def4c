"""Grasps are judged from the measured fingers, whatever the gripper reports."""

import numpy as np
import pytest
from hardware_rig import Rig
from oracle import Oracle
from rig import robot_named

from agent_planner import Scene

OBJECTS = [
    {"name": "table", "shape": "box", "size": [1, 1, 0.04], "position": [0.7, 0, 0.18]},
    {"name": "cube", "shape": "box", "size": [0.05] * 3, "position": [0.45, 0, 0.225],
     "movable": True},
    {"name": "tray", "shape": "box", "size": [0.15, 0.15, 0.02], "position": [0.45, 0.2, 0.21]},
]  # fmt: skip


def at_table(**options):
    return Rig(scene=Scene.from_dict({"objects": OBJECTS}), speed=1.0, **options)


def holds(rig):
    return rig.plant.fingers[0].held == "cube" and [t.name for t in rig.agent.scene.held] == [
        "cube"
    ]


def test_a_whole_pick_and_place_on_a_lagging_noisy_arm_touches_nothing():
    rig = at_table(lag=0.03, noise=2e-4)
    assert rig.do("put the cube on the tray").code == "done"
    really = rig.plant.world.poses["cube"][:3, 3]
    assert really == pytest.approx(rig.agent.scene["cube"].position, abs=0.002)
    assert really == pytest.approx([0.45, 0.2, 0.245], abs=0.05) and really[2] < 0.25
    furniture = Scene.from_dict({"objects": [OBJECTS[0], OBJECTS[2]]})
    assert Oracle(rig.robot).first_collision(rig.path[::10], furniture) is None


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({}, "aborted"),
        ({"allow_stalling": True}, "succeeded"),
        ({"mute_gripper": True}, "accepted"),
    ],
)
def test_a_good_grasp_is_known_whatever_its_result(options, status):
    rig = at_table(**options)
    assert rig.do("pick up the cube").code == "done"
    assert holds(rig) and rig.gripper.tickets[-1].status == status


def test_fingers_on_a_trajectory_controller_keep_squeezing_while_the_arm_moves():
    rig = at_table(gripper="trajectory")
    assert rig.do("pick up the cube").code == "done" and holds(rig)
    assert rig.commands[-1][7] < rig.value("finger") - 0.005
    assert rig.do("put it down").code == "done" and not rig.plant.fingers[0].held


def test_a_cube_that_is_not_there_is_missed_though_the_gripper_succeeds():
    rig = at_table()
    rig.plant.world.furnish([])
    outcome = rig.do("pick up the cube")
    assert outcome.code not in ("done", "halted") and "cube" in outcome.message
    shut = [t for t, at in zip(rig.gripper.tickets, rig.gripper.sent, strict=True) if at < 1e-6]
    assert 1 <= len(shut) <= 4 and all(ticket.status == "succeeded" for ticket in shut)
    assert not rig.agent.scene.held


@pytest.mark.parametrize("kind", ["trajectory", "franka"])
def test_a_gentle_squeeze_goes_on_until_it_meets_something(kind):
    rig = at_table(gripper="trajectory" if kind == "trajectory" else "command")
    if kind == "franka":
        rig.roster.hands["gripper"].action = "/franka_gripper/gripper_action"
    rig.plant.world.furnish([])
    rig.begin("pick up the cube")
    rig.until(lambda: rig.value("finger") < 1e-3 or not rig.agent.busy)
    assert rig.agent.busy and not rig.agent.scene.held


def test_a_cube_that_slips_out_is_noticed():
    rig = at_table()
    rig.begin("put the cube on the tray")
    rig.until(lambda: rig.agent.scene.held)
    rig.wait(0.3)
    rig.set(slippery=True)
    rig.until(lambda: not rig.agent.scene.held, 0.2)
    outcome = rig.finish()
    assert outcome.code != "done" and "cube" in outcome.message


@pytest.mark.parametrize("when", ["squeezing", "carrying"])
def test_neither_a_stop_nor_a_halt_opens_the_hand(when):
    rig = at_table()
    rig.begin("put the cube on the tray")
    rig.until(lambda: 0 in rig.gripper.sent if when == "squeezing" else rig.agent.scene.held)
    rig.wait(0.2)
    rig.agent.stop()
    assert rig.finish().code == "stopped"
    rig.agent.halt()
    rig.wait(0.2)
    assert holds(rig) and rig.gripper.controller.command == 0 and not rig.gripper.cancels


def test_the_arm_and_the_fingers_wait_for_one_another():
    rig = Rig(speed=1.0)
    plan = "(move #elbow [1.5]) PUIS (move #finger [0.005]) PUIS (move #elbow [1.65])"
    assert rig.do(f"(( {plan} ))").code == "done"
    steps = np.abs(np.diff(rig.path, axis=0)) > 1e-9
    assert not (steps[:, 3] & steps[:, 7]).any() and rig.value("finger") == pytest.approx(0.005)


def test_the_arm_does_not_go_on_with_fingers_that_failed_to_open():
    rig = Rig(speed=1.0)
    rig.gripper.controller.accept = lambda *_: None
    outcome = rig.do("(( (move #finger [0.036]) PUIS (move #elbow [1.5]) ))")
    assert outcome.code == "halted" and "instead of" in outcome.message and not rig.arm.sent


def test_a_franka_hand_is_asked_for_widths_that_it_accepts():
    rig = at_table()
    rig.roster.hands["gripper"].action = "/franka_gripper/gripper_action"
    assert rig.do("(( (move #finger [0.044]) ))").code == "done"
    assert rig.do("pick up the cube").code == "done" and holds(rig)
    assert max(rig.gripper.sent) < robot_named("arm").limits.upper[7]
    assert 1e-4 < 2 * (rig.value("finger") - rig.gripper.sent[-1]) < 0.005
