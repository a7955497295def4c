"""Stops, faults of the robot, and our own death."""

import numpy as np
import pytest
from hardware_rig import Rig, StrangeRig

from agent_planner.control.controller import TICK
from agent_planner.ros.mock.spline import JointTrajectory, Point

FAR = "(( (move #shoulder_pan [2.4]) (move #wrist_roll [-1.2]) ))"
NEAR = "(( (move #shoulder_pan [0.1]) ))"


def moving(seconds=0.6, kind=Rig, **options):
    rig = kind(**{"speed": 1.0, **options})
    rig.begin(FAR)
    rig.wait(seconds)
    return rig


@pytest.mark.parametrize("seconds", [0.03, 0.12, 0.41, 0.6])
@pytest.mark.parametrize("options", [{}, {"lag": 0.05}, {"splice": True}], ids=str)
def test_a_stop_brakes_along_the_path_within_the_limits(seconds, options):
    rig = moving(seconds, max_acceleration=6.3, **options)
    rig.agent.stop()
    stopped_at = rig.now
    assert rig.finish().code == "stopped" and rig.speed() < 0.02
    assert not rig.plant.trip and not rig.arm.cancels
    assert rig.now - stopped_at < 0.6 + 4 * options.get("lag", 0)
    path = np.array(rig.commands)
    assert np.abs(path[:, 0] + 2 * path[:, 6]).max() < 1e-9


def test_a_cancel_at_speed_would_trip_that_mock():
    rig = moving(max_acceleration=6.3)
    rig.arm.tickets[-1].cancel()
    rig.wait(0.1)
    assert "shoulder_pan" in rig.plant.trip
    assert rig.finish().code == "halted"


@pytest.mark.parametrize("failure", ["rejected", "lost"])
def test_cancel_is_the_fallback_for_a_braking_goal(failure):
    rig = moving()
    if failure == "rejected":
        rig.arm.controller.objection = lambda *_: "no"
    else:
        rig.arm.delay = 60.0
    rig.agent.stop()
    rig.wait(0.15)
    assert rig.arm.cancels and rig.speed() == 0
    assert rig.finish().code == "stopped"


def test_a_stop_before_acceptance_cancels_the_goal_when_it_is_accepted():
    rig = moving(0.05, accept_delay=0.3)
    assert len(rig.arm.sent) == 1
    rig.agent.stop()
    assert rig.finish().code == "stopped"
    assert rig.arm.tickets[0].status == "canceled" and rig.stays()
    assert abs(rig.value("shoulder_pan")) < 1e-4


def test_a_goal_that_is_never_answered_halts_and_is_cancelled_if_it_ever_is():
    rig = moving(0.05, accept_delay=5.5)
    assert "did not answer" in rig.finish().message
    rig.wait(5.7 - rig.now)
    assert rig.arm.tickets[0].status == "canceled" and abs(rig.value("shoulder_pan")) < 1e-4


def test_a_stop_during_a_pause_leaves_nothing_to_resume():
    rig = moving()
    rig.set(speed_scale=0.0)
    rig.wait(0.1)  # too soon for the pause to be known
    rig.agent.stop()
    assert rig.finish().code == "stopped"
    rig.set(speed_scale=1.0)
    assert rig.stays()


def test_a_joint_moved_during_a_pause_drops_the_goal_and_needs_a_new_order():
    rig = moving()
    rig.set(speed_scale=0.0)
    rig.wait(0.2)
    rig.plant.push({"elbow": -0.5})
    outcome = rig.finish()
    assert outcome.code == "halted" and "elbow" in outcome.message
    rig.set(speed_scale=1.0)
    assert rig.stays() and rig.do(NEAR).code == "halted"
    rig.reset()
    assert rig.stays() and rig.do(NEAR).code == "done"
    assert rig.value("elbow") == pytest.approx(rig.path[0][3] - 0.5)


def test_a_safety_stop_that_only_pauses_drops_the_goal():
    rig = moving()
    rig.set(speed_scale=0.0)
    rig.roster.alarms["safety_mode"] = "it is in a safety stop"
    assert "safety stop" in rig.finish().message
    rig.set(speed_scale=1.0)
    rig.roster.alarms["safety_mode"] = ""
    assert rig.stays() and rig.modes[-1] == "halted"


def test_a_deactivated_controller_halts_and_nothing_moves_when_it_returns():
    rig = moving()
    rig.set(inactive=True)
    assert rig.finish().code == "halted"
    rig.plant.push({"shoulder_pan": 0.5})
    rig.wait(0.3)
    rig.reset()
    assert "rejected the goal" in rig.do(NEAR).message
    rig.set(inactive=False)
    assert rig.stays()
    rig.reset()
    assert rig.do(NEAR).code == "done"


@pytest.mark.parametrize("fault", [{"lag": 2.0}, {"frozen": True}], ids=str)
@pytest.mark.parametrize("angle", [0.04, 1.0])
def test_success_from_a_robot_that_did_not_arrive_is_not_believed(fault, angle):
    rig = Rig(speed=1.0, **fault)
    rig.begin(f"(( (move #shoulder_pan [{angle}]) PUIS (move #finger [0.01]) ))")
    rig.until(lambda: rig.gripper.sent or not rig.agent.busy)
    if rig.gripper.sent:
        assert rig.value("shoulder_pan") == pytest.approx(angle, abs=0.01)
    else:
        assert "tracking error: shoulder_pan" in rig.agent.outcomes[-1].message


@pytest.mark.parametrize("seconds", [0.5, 0.6], ids=["between horizons", "just before one"])
def test_when_one_controller_fails_the_others_stop(seconds):
    rig = moving(seconds, StrangeRig, split=4)
    failing = rig.links[0].standin
    failing.cancel(failing.on_end)
    failed_at = rig.now
    rig.until(lambda: rig.speed() == 0)
    assert rig.now - failed_at < 0.45
    assert rig.finish().code == "halted" and rig.stays()


def test_when_one_controller_refuses_none_moves():
    rig = StrangeRig(split=4)
    rig.links[0].standin.offer = lambda *_: False
    assert "rejected" in rig.do(FAR).message
    assert np.ptp(rig.commands, axis=0).max() == 0


def test_another_client_is_not_fought():
    rig = moving()
    hold = Point(0, rig.arm.controller.reference[0])
    rig.arm.controller.hear(JointTrajectory(rig.arm.controller.joints, [hold]), rig.stamp())
    sent = len(rig.arm.sent)
    assert rig.finish().code == "halted"
    assert len(rig.arm.sent) == sent and rig.stays()


@pytest.mark.parametrize("seconds", [0.1, 0.43, 0.6])
def test_the_arm_rests_on_its_path_within_about_a_second_of_our_death(seconds):
    rig = moving(seconds, max_acceleration=6.3)
    rig.dead = True
    rig.wait(1.0)
    assert rig.stays() and not rig.plant.trip and rig.value("shoulder_pan") < 2.0
    assert rig.value("shoulder_pan") == pytest.approx(-2 * rig.value("wrist_roll"))


@pytest.mark.parametrize(("stall", "code"), [(0.4, "done"), (0.8, "halted"), (3.0, "halted")])
def test_after_a_stall_of_ours_the_arm_goes_on_smoothly_or_not_at_all(stall, code):
    rig = moving(max_acceleration=6.3)
    rig.dead = True
    rig.wait(stall)
    rig.dead = False
    assert rig.finish().code == code
    assert not rig.plant.trip and rig.stays()


def test_stale_joint_states_brake_and_latch():
    rig = moving(max_acceleration=6.3)
    rig.set(silent=True)
    rig.wait(0.3 + 0.35)
    assert rig.speed() == 0 and not rig.plant.trip
    assert "stale" in rig.finish().message
    rig.set(silent=False)
    assert rig.stays() and rig.modes[-1] == "halted"


@pytest.mark.parametrize("robot", ["arm", "mobile"])
def test_a_paused_ros_clock_stops_no_watchdog(robot):
    rig = Rig(robot)
    rig.begin(FAR if robot == "arm" else "go forward 1 meter")
    rig.wait(0.6)
    rig.clock_paused_at = rig.stamp()
    rig.advance = lambda: None
    assert rig.finish(4.0).code == "halted"
    assert rig.arm.cancels if robot == "arm" else rig.base.sent[-1] == (0, 0, 0)


def test_a_robot_that_something_else_is_moving_is_not_commanded():
    rig = Rig()
    controller = rig.arm.controller
    points = [Point(0, controller.reference[0]), Point(10**9, controller.reference[0] - 0.3)]
    controller.hear(JointTrajectory(controller.joints, points), rig.stamp())
    rig.wait(50 * TICK)
    assert rig.do(NEAR).code != "done" and not rig.arm.sent
