"""The shared scenarios; then orders and stops from plain ROS clients and from the command line."""

import json
import signal

import numpy as np
import pytest
from ros_graph import Running, cli
from ros_rig import SLOW_MOVE
from scenarios import (
    LONG_MOVE,
    SCENARIOS,
    STILL,
    do,
    keeps_still,
    outcome,
    path,
    position,
    under_way,
)

from agent_planner.messages import Action3D, Target


def has_moved(rig, first=0):
    return np.ptp(path(rig, first), axis=0).max() > STILL


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(rig, scenario):
    scenario(rig)


def test_text_on_the_topic_moves_the_joints_and_is_answered_in_its_language(rig):
    rig.say("ferme la pince")
    french = rig.next_reply()
    assert position(rig)[-1] < 0.01
    rig.say("open the gripper")
    assert rig.next_reply() != french
    rig.until(lambda: position(rig)[-1] > 0.029)


def test_the_action_gives_the_plan_and_a_status(rig):
    from action_msgs.msg import GoalStatus

    done = rig.order("raise your hand by 2 cm")
    assert [outcome(rig, done).plan] == rig.until(lambda: done.plans)
    refused = rig.order("reach for the unicorn")
    assert "unicorn" in outcome(rig, refused).message
    cancelled = under_way(rig, SLOW_MOVE, distance=0.01)
    rig.withdraw(cancelled)
    assert outcome(rig, cancelled).code == "stopped"
    assert [order.answers[0].status for order in (done, refused, cancelled)] == [
        GoalStatus.STATUS_SUCCEEDED,
        GoalStatus.STATUS_ABORTED,
        GoalStatus.STATUS_CANCELED,
    ]


@pytest.mark.parametrize(
    "order",
    [
        "",
        "reach " * 100_000,
        [Action3D("juggle")],
        [Action3D("reach")],
        [Action3D("reach", target=Target())],
        [Action3D("pick", object=Target("unicorn"))],
        [Action3D("gesture", name="wave", repeat=4_000_000_000)],
    ],
    ids=range(7),
)
def test_a_bad_goal_is_answered_and_moves_nothing(rig, order):
    answer = do(rig, order)
    assert answer.code in ("refused", "failed") and "Error" not in answer.message
    assert not has_moved(rig)


def test_an_order_of_an_older_epoch_never_moves(rig):
    epoch = rig.state.epoch
    rig.stop()
    rig.until(lambda: rig.state.epoch != epoch and rig.state.epoch_age > 0.3)
    assert outcome(rig, rig.order(LONG_MOVE, epoch=epoch)).code in ("stopped", "refused")
    assert not has_moved(rig)


def test_an_order_typed_right_after_a_stop_is_refused_with_a_reply(rig):
    moving = under_way(rig, SLOW_MOVE, distance=0.02)
    rig.say("stop")
    rig.say("go home")
    assert outcome(rig, moving).code == "stopped"
    rig.until(lambda: len(rig.replies) == 3)
    assert keeps_still(rig) and not np.allclose(position(rig), rig.robot.rest, atol=0.01)


def test_a_stop_also_voids_the_orders_that_are_queued_in_ros(rig):
    """Reading them takes far longer than the 200 ms for which text is refused after a stop."""
    for _ in range(500):
        rig.say("wait for 10 seconds, then reach for the bin, then reach for the tray")
    rig.stop()
    rig.until(lambda: len(rig.replies) == 500, seconds=9)
    assert not has_moved(rig)


def test_send_waits_for_the_outcome(rig):
    sent = cli("send", "raise your hand", "by 2 cm", "--json")
    (answer,) = json.loads(sent.stdout)["outcomes"]
    assert (sent.returncode, answer["code"]) == (0, "done") and "(move" in answer["plan"]
    refused = cli("send", "attrape la licorne")
    assert refused.returncode == 2 and "licorne" in refused.stderr


def test_ctrl_c_in_send_brakes(rig):
    with Running("send", "wave until I say stop") as sender:
        rig.until(lambda: rig.state.mode == "moving" or sender.process.poll())
        assert sender.end(signal.SIGINT) == 130
    rig.refresh()
    assert keeps_still(rig)


def test_the_commands_stop_halt_and_reset(rig):
    order = under_way(rig, [Action3D("gesture", name="wave", repeat=0)], distance=0.05)
    assert cli("stop").returncode == 0
    rig.refresh()
    assert keeps_still(rig) and outcome(rig, order).code == "stopped"
    halted = cli("halt")
    assert halted.returncode == 0 and "reset" in halted.stdout
    rig.refresh()
    assert do(rig, "go home").code == "halted"
    assert json.loads(cli("reset", "--json").stdout) == {"mode": "idle", "latched": ""}
    assert keeps_still(rig)


def test_a_stop_that_reaches_no_agent_says_so_and_where_one_is(up):
    lost = cli("stop", "--namespace", "nobody", "--wait", 2)
    assert lost.returncode == 1 and "/nobody" in lost.stderr and "one in / " in lost.stderr
