"""What the back end sends, and what a controller makes of it."""

import numpy as np
import pytest
from hardware_rig import Rig, StrangeRig, Wire
from scipy.spatial import KDTree

from agent_planner.control.controller import TICK
from agent_planner.ros.hardware.config import Config

SWING = "(( (move #shoulder_pan [0.5]) (move #wrist_roll [-0.25]) ))"
CORNERS = """(( (move #shoulder_pan [0.2]) (blend 0.1) PUIS (move #wrist_roll [0.2]) (blend 0.1)
               PUIS (move #wrist_roll [0]) PUIS (move #shoulder_pan [0]) ))"""
ARM = slice(0, 7)


def off_the_line(rig):
    """How far the commands strayed from SWING's straight line."""
    commands = np.array(rig.commands) - rig.commands[0]
    pan, roll = (commands[:, rig.robot.index(j)] for j in ("shoulder_pan", "wrist_roll"))
    return np.abs(pan + 2 * roll).max()


def within_limits(rig, slack=1.05):
    return rig.peak(2, ARM) <= slack * rig.robot.limits.acceleration[ARM].max()


@pytest.mark.parametrize(
    "options", [{}, {"lag": 0.1}, {"noise": 5e-4}, {"splice": True}, {"accept_delay": 0.3}], ids=str
)
def test_horizons_join_into_the_planned_curve(options):
    rig = Rig(**options)
    assert rig.do(SWING).code == "done"
    assert rig.value("shoulder_pan") == pytest.approx(0.5, abs=0.005)
    assert len(rig.arm.sent) > 2 and not rig.arm.rejections and not rig.arm.cancels
    assert off_the_line(rig) < 1e-9 + 10 * options.get("noise", 0)
    assert within_limits(rig)


def test_it_starts_at_a_quarter_of_the_speed():
    slow, fast = Rig(), Rig(speed=1.0)
    slow.do(SWING), fast.do(SWING)
    assert slow.peak(1) == pytest.approx(fast.peak(1) / 4, rel=0.02)


def test_what_the_controller_interpolates_is_the_proven_curve():
    rig, proven = Rig(speed=1.0), []
    follow = rig.driver.follow
    rig.driver.follow = lambda trajectory: (proven.append(trajectory.curve), follow(trajectory))
    assert rig.do(CORNERS).code == "done"
    curve = proven[0].at(np.linspace(0, proven[0].length, 40_000))
    assert KDTree(curve).query(rig.commands)[0].max() < 3e-5
    assert within_limits(rig)


def test_every_horizon_keeps_the_contract_and_ends_at_rest_within_a_second():
    rig = Rig(speed=1.0)
    rig.do(CORNERS)
    for horizon in rig.arm.sent:
        assert horizon.nanoseconds.dtype == np.int64 and (np.diff(horizon.nanoseconds) > 0).all()
        assert not horizon.states[1:, -1].any() and np.isfinite(horizon.states).all()
        assert horizon.nanoseconds[-1] < 1.1e9


@pytest.mark.parametrize("target", [0, 1e-9])
def test_a_null_move_sends_nothing(target):
    rig = Rig()
    assert rig.do(f"(( (move #shoulder_pan [{target:.9f}]) ))").code == "done"
    assert not rig.arm.sent and not rig.gripper.sent


def test_a_tiny_move_and_joined_segments_are_accepted():
    rig = Rig()
    steps = " PUIS ".join(f"(move #shoulder_pan [{x:.5f}])" for x in (1e-5, 1e-5, 0.02, 0.02, 0.03))
    assert rig.do(f"(( {steps} ))").code == "done"
    assert not rig.arm.rejections and rig.value("shoulder_pan") == pytest.approx(0.03)


def test_slow_and_paused_motion_is_followed_by_its_progress():
    rig = Rig(speed=1.0, speed_scale=0.1)
    rig.begin(SWING)
    rig.wait(2.0)
    assert "paused" not in rig.modes[-200:] and 0.05 < rig.value("shoulder_pan") < 0.2
    rig.set(speed_scale=0.0)
    rig.wait(5.0)
    assert rig.modes[-1] == "paused" and rig.agent.busy
    controller = rig.agent.controller
    watched_from = controller._execution.stage.curve.at(np.array([controller._body.reading.place]))
    assert watched_from[0] == pytest.approx(rig.path[-1], abs=0.01)
    rig.set(speed_scale=1.0)
    assert rig.finish().code == "done"
    assert rig.value("shoulder_pan") == pytest.approx(0.5) and off_the_line(rig) < 1e-9
    assert np.diff(np.array(rig.commands)[:, 0]).min() > -1e-3


def test_seams_stay_smooth_under_speed_scaling():
    rig = Rig(speed_scale=0.5)
    assert rig.do(SWING).code == "done"
    assert within_limits(rig)


def test_a_link_that_was_slow_causes_no_jump_once_it_is_quick():
    rig = Rig(accept_delay=0.3)
    assert rig.do("(( (move #elbow [1.3]) ))").code == "done"
    rig.set(accept_delay=0.0, speed_scale=0.5)
    assert rig.do("(( (move #elbow [1.6]) ))").code == "done"
    assert within_limits(rig)


def test_an_obstacle_is_braked_for_where_a_slowed_robot_really_is():
    rig = Rig(speed=1.0, speed_scale=0.3)
    rig.begin("(( (move #shoulder_pan [2.5]) ))")
    rig.wait(2.5)  # at full rate it would be past the ball
    q = rig.robot.configuration({"shoulder_pan": 2.2})
    place = rig.robot.link_pose(q, rig.robot.arms[0].tool)[:3, 3].tolist()
    rig.agent.put({"name": "ball", "shape": "sphere", "radius": 0.03, "position": place})
    outcome = rig.finish()
    assert outcome.code == "blocked" and "ball" in outcome.message
    assert rig.value("shoulder_pan") < 2.1


def test_a_long_pause_drops_the_goal():
    rig = Rig(config=Config(max_pause=1.0))
    rig.begin(SWING)
    rig.wait(0.5)
    rig.set(speed_scale=0.0)
    assert "paused" in rig.finish().message
    rig.set(speed_scale=1.0)
    assert rig.stays()


STRANGERS = {
    "feedback only": {},
    "no word of its progress": {"feedback": 0},
    "a clock that is ahead": {"skew": 0.8},
    "a clock that is behind": {"skew": -0.08},
    "a jittery link": {"jitter": 0.03},
    "late states": {"delay": 0.15},
    "sagging joints": {"sag": 0.004, "always": True},
    "three controllers": {"split": 3, "jitter": 0.01},
    "two on another clock": {"split": 4, "skew": 0.3},
    "no word, on another clock": {"feedback": 0, "skew": 0.5},
}


@pytest.mark.parametrize("habits", STRANGERS.values(), ids=STRANGERS)
def test_a_controller_with_other_habits_moves_and_stops_smoothly(habits):
    rig = StrangeRig(**habits)
    assert rig.do(SWING).code == "done"
    assert rig.value("shoulder_pan") == pytest.approx(0.5, abs=0.005)
    assert off_the_line(rig) < 1e-6 + 4 * habits.get("sag", 0)
    rig.begin("(( (move #shoulder_pan [-1]) ))")
    rig.wait(0.7)
    rig.agent.stop()
    stopped_at = rig.now
    assert rig.finish().code == "stopped" and rig.speed() == 0 and rig.now - stopped_at < 0.6
    assert not any(link.cancels for link in rig.links) and within_limits(rig)


def test_a_controller_that_only_gives_feedback_is_followed_when_slowed():
    rig = StrangeRig(speed=1.0)
    rig.links[0].standin.scale = 0.25
    assert rig.do(SWING).code == "done"
    assert np.diff(np.array(rig.commands)[:, 0]).max() / TICK < 0.5


def test_controllers_start_together_though_one_is_slow_to_answer():
    rig = StrangeRig(split=4)
    rig.links[1].delay = 0.1
    assert rig.do(SWING).code == "done"
    assert off_the_line(rig) < 1e-6 and within_limits(rig)


def test_a_motion_that_nothing_drives_is_refused_by_name():
    rig = Rig(gripper="none")
    outcome = rig.do("(( (move #shoulder_pan [0.2]) PUIS (move #finger [0.01]) ))")
    assert outcome.code == "failed" and "no controller drives finger" in outcome.message
    assert not rig.arm.sent


def test_of_two_controllers_for_the_same_joints_the_active_one_is_used():
    rig = Rig()
    idle = Wire(rig)
    rig.roster.add_controller(
        "/scaled_joint_trajectory_controller", rig.arm.controller.joints, idle
    )
    assert rig.do("(( (move #shoulder_pan [0.05]) ))").code == "done" and not idle.sent


@pytest.mark.parametrize("seed", range(3))
def test_stalls_of_ours_and_a_moving_slider_never_make_a_to_and_fro_motion_jump(seed):
    random, rig = np.random.default_rng(seed), Rig(speed=1.0, lag=0.03, splice=seed == 2)
    rig.begin("(( (goal (passes 2)) BOUCLE (move #elbow [1.4]) PUIS (move #elbow [1.65]) ))")
    while rig.agent.busy:
        assert rig.now < 20
        rig.dead = True
        rig.wait(random.uniform(0.02, 0.25))
        rig.dead = False
        rig.set(speed_scale=random.choice([1.0, 0.6, 0.3]))
        rig.wait(random.uniform(0.2, 0.4))
    assert rig.agent.outcomes[-1].code == "done" and rig.peak(1) < 1.5
