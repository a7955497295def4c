import numpy as np
import pytest
from rig import oracle_of
from stepping import Stepped

from agent_planner.chains.protocol import EditScene

TURN = "(((move #shoulder_pan [2.8])))"


def ball_on_the_way(run, angle):
    q = run.robot.configuration({"shoulder_pan": angle})
    hand = run.robot.link_pose(q, run.robot.arms[0].tool)[:3, 3]
    run.put(name="ball", shape="sphere", radius=0.03, position=hand.tolist())


@pytest.mark.parametrize("speed", [0.3, 1, 3])
@pytest.mark.parametrize("angle", [1.7, 2.8])
def test_it_brakes_short_of_a_new_obstacle(angle, speed):
    run = Stepped(speed=speed).execute(TURN)
    run.wait(0.4)
    ball_on_the_way(run, angle)
    result = run.finish()
    assert result.code == "blocked" and "ball" in result.names
    assert oracle_of(run.robot).first_collision(run.path[::5], run.controller.scene) is None


def test_an_obstacle_that_crosses_far_ahead_changes_nothing():
    calm, crossed = Stepped().execute(TURN), Stepped().execute(TURN)
    crossed.wait(0.2)
    ball_on_the_way(crossed, 2.7)
    crossed.wait(0.5)
    crossed.send(EditScene(remove=("ball",)))
    assert calm.finish().code == crossed.finish().code == "done"
    assert np.array_equal(calm.path, crossed.path)


def test_it_brakes_for_an_obstacle_that_drifts_toward_it():
    run = Stepped().execute(TURN)
    while run.controller.busy:
        ball_on_the_way(run, 2.6 - 0.2 * run.now)
        assert not oracle_of(run.robot).collisions(run.controller.q, run.controller.scene)
        run.wait(0.02)
    assert run.results[-1].code == "blocked"


def test_it_looks_out_for_what_it_carries():
    run = Stepped()
    x, y, z = run.robot.link_pose(run.robot.rest, run.robot.arms[0].tool)[:3, 3].tolist()
    rod = {"shape": "box", "size": [0.02, 0.02, 0.3], "movable": True}
    run.put(name="rod", position=[x, y, z - 0.14], **rod)
    run.execute("(((grasp rod #gripper)) ((move #shoulder_pan [2.8])))").wait(0.3)
    run.put(name="ball", shape="sphere", radius=0.03, position=[-y, x, z - 0.25])
    assert run.finish().names == ("rod", "ball") and run.results[-1].code == "blocked"


def test_contact_halts():
    run = Stepped().execute(TURN)
    run.wait(0.8)
    ball_on_the_way(run, run.track("shoulder_pan")[-1] + 0.2)
    assert run.finish().code == "halted" and "touched ball" in run.controller.state.latched


def test_an_obstacle_in_a_later_stage_is_seen_before_that_stage_starts():
    run = Stepped().execute(
        "(((move #shoulder_pan [-0.5]) (dwell 0.2)) ((move #shoulder_pan [2])))"
    )
    run.wait(0.1)
    ball_on_the_way(run, 1.5)
    result = run.finish()
    assert (result.code, result.chains_done) == ("blocked", 1)


def test_a_bad_edit_changes_nothing():
    run = Stepped()
    ball_on_the_way(run, 2)
    run.send(EditScene(remove=("ball", "moon")))
    assert "moon" in run.outputs[-1].error and "ball" in run.controller.scene
