import numpy as np
import pytest
from paths import load
from rig import robot_named
from stepping import Stepped

from agent_planner import Scene
from agent_planner.chains.protocol import EditScene, Stop
from agent_planner.control.controller import TICK
from agent_planner.control.simulator import Simulator

BLOCK = {"name": "block", "shape": "box", "size": [0.03] * 3, "movable": True}


def test_simultaneous_moves_go_together_and_the_next_waits_for_them():
    run = Stepped().execute(
        "(((move #shoulder_pan [1]) (move #wrist_roll [0.5]) PUIS (move #elbow [1])))"
    )
    assert run.finish().chains_done == 1
    pan, roll, elbow = map(run.track, ("shoulder_pan", "wrist_roll", "elbow"))
    assert np.allclose(pan, 2 * roll) and (pan[-1], elbow[-1]) == (1, 1)
    assert np.allclose(pan[elbow != elbow[0]], 1)


@pytest.mark.parametrize("blend", [0, 9])
@pytest.mark.parametrize("passes", [1, 4, 130])
def test_an_event_fires_exactly_once_a_pass(passes, blend):
    run = Stepped().execute(
        f"""(( (goal (passes {passes})) (event begin)
            BOUCLE (move #wrist_roll [0.004]) (event tick) (blend {blend})
            PUIS (move #elbow [1.65])
            PUIS (move #wrist_roll [0]) (event tock 1) (blend {blend}) ))"""
    )
    assert run.finish().code == "done"
    assert [event.name for event in run.events] == ["begin", *["tick", "tock"] * passes]


def test_an_event_fires_when_its_frame_is_reached():
    run = Stepped().execute("(((move #elbow [1]) (event there) PUIS (move #elbow [1.5])))")
    while not run.events:
        run.wait(TICK)
    assert run.track("elbow")[-1] == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("body", ["(move #elbow [1]) PUIS (move #elbow [1.5])", "(event idle)"])
def test_an_endless_loop_ends_only_on_a_stop(body):
    run = Stepped().execute(f"((BOUCLE {body}))")
    run.wait(0.1 if "event" in body else 6)
    assert run.controller.busy
    run.send(Stop())
    assert run.finish(0.5).code == "stopped"


def test_seconds_dwell_and_speed_slow_a_move():
    def seconds(forms):
        run = Stepped().execute(f"(((move #shoulder_pan [1]) {forms}))")
        run.finish()
        return run.now

    assert 3 <= seconds("(seconds 3)") < 3.3
    assert seconds("(dwell 1)") == pytest.approx(seconds("") + 1, abs=2 * TICK)
    assert seconds("(speed 0.5)") > 1.5 * seconds("")


def test_a_plan_that_would_collide_anywhere_does_not_start():
    run = Stepped(scene=Scene.load("arm"))
    result = run.execute("(((move #elbow [1.5])) ((move #shoulder_pitch [1.5])))").finish()
    assert result.code == "blocked" and "would hit" in result.message and len(run.path) == 1


def test_a_plan_made_from_elsewhere_does_not_start():
    run = Stepped()
    result = run.execute("(((move #elbow [1])))", start=tuple(run.robot.rest + 0.1)).finish()
    assert result.code == "moved" and len(run.path) == 1


@pytest.mark.parametrize(("excess", "code"), [(1e-7, "done"), (0.02, "done"), (0.5, "refused")])
def test_a_joint_beyond_its_limit_is_eased_back_or_refused(excess, code):
    robot = robot_named("arm")
    joint = robot.index("wrist_roll")
    q = robot.configuration({"wrist_roll": robot.limits.upper[joint] + excess})
    run = Stepped(backend=Simulator(robot, q))
    result = run.execute("(((move #elbow [1.5])))").finish()
    assert result.code == code
    if code == "done":
        assert run.controller.q[joint] < robot.limits.upper[joint] + 1e-6
    else:
        assert "wrist_roll is 0.5 beyond its limit" in result.message


def holding():
    robot = robot_named("arm")
    hand = robot.link_pose(robot.rest, robot.arms[0].tool)[:3, 3]
    run = Stepped(scene=Scene.from_dict({"objects": [{**BLOCK, "position": hand.tolist()}]}))
    return run.execute("(((grasp block #gripper)) ((move #shoulder_pan [1.5]) (release block)))")


def test_a_grasped_object_rides_on_the_hand_until_it_is_released():
    run = holding()
    assert run.finish().code == "done" and not run.controller.scene.held
    hand = run.robot.link_pose(run.controller.q, run.robot.arms[0].tool)[:3, 3]
    assert np.allclose(run.controller.scene["block"].position, hand)


def test_a_stop_keeps_the_grip_and_a_lost_load_brakes():
    stopped, robbed = holding(), holding()
    for run, message in ((stopped, Stop()), (robbed, EditScene(remove=("block",)))):
        run.wait(0.5)
        run.send(message)
    assert stopped.finish().code == "stopped" and stopped.controller.scene.held
    assert (robbed.finish().code, robbed.results[-1].names) == ("dropped", ("block",))
    assert robbed.track("shoulder_pan")[-1] < 1


def test_a_grasp_on_air_is_missed():
    run = Stepped(scene=Scene.load("arm")).execute("(((grasp cup #gripper)))")
    assert run.finish().code == "missed" and not run.controller.scene.held


def test_a_meanwhile_chain_runs_beside_the_others_on_its_own_joints():
    beside = "((meanwhile) (move #wrist_roll [0.3]) (event out) PUIS (move #wrist_roll [0]))"
    run = Stepped().execute(f"(((move #shoulder_pan [2])) {beside})")
    assert run.finish().chains_done == 2 and [event.name for event in run.events] == ["out"]
    assert 0.1 < run.track("shoulder_pan")[run.track("wrist_roll").argmax()] < 1.9
    assert load(np.array(run.path), TICK, run.robot.limits) <= 1
    around = "((move #wrist_roll [0.1]))"
    plan = f"({around} ((move #shoulder_pan [1.9])) {beside} {around})"
    assert run.execute(plan, "between").finish().code == "done"
    clash = run.execute(f"(((move #wrist_roll [1])) {beside})", "clash").finish()
    assert clash.code == "refused" and "wrist_roll is already in use" in clash.message
