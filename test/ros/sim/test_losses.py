"""Each node is ended in the middle of a move; `up` starts it again."""

import os
import signal

import numpy as np
import pytest
from ros_graph import cli
from ros_rig import SLOW_MOVE
from scenarios import BRAKING_SECONDS, STILL, ball, do, outcome, path, position, under_way

from .conftest import SILENCE

CRAWL = 0.02
"""No joint of the slow move goes further between two joint states, however late they are."""


def end_and_wait(up, rig, role, *signals):
    """Returns the time of the signals, once all have heard the node's successor."""
    from agent_planner_interfaces.msg import Heartbeat

    take, boots = rig.polled(Heartbeat, "agent/heartbeat"), []

    def heard():
        boots.extend(beat.boot for beat in take() if beat.role == role)
        return boots

    rig.until(heard)
    rig.wait(0.01)
    sent, pid = rig.samples[-1][0], up.pid_of(role)
    for number in signals:
        os.kill(pid, number)
    rig.until(lambda: heard()[-1] != boots[0] and boots.count(boots[-1]) > 5)
    return sent


def last_motion(rig):
    moving = np.flatnonzero(np.abs(np.diff(path(rig, 0), axis=0)).max(axis=1) > STILL)
    return rig.samples[moving[-1]][0]


@pytest.mark.parametrize("role", ["command", "planner"])
def test_a_killed_node_brings_the_arm_to_rest_and_rejoins(up, rig, role):
    order = under_way(rig, SLOW_MOVE, distance=0.02)
    killed = end_and_wait(up, rig, role, signal.SIGKILL)
    assert last_motion(rig) - killed < SILENCE + BRAKING_SECONDS + rig.latency
    if role == "planner":
        assert "planner node" in outcome(rig, order).message
    assert do(rig, "go home").code == "done"


def test_a_killed_controller_rejoins_with_its_pose_and_scene(up, rig):
    rig.put(ball((0, 0.6, 0.6)))
    order = under_way(rig, SLOW_MOVE, distance=0.1)
    killed = end_and_wait(up, rig, "controller", signal.SIGKILL)
    assert outcome(rig, order).code in ("stopped", "failed")
    assert last_motion(rig) - killed < BRAKING_SECONDS
    assert np.abs(np.diff(path(rig, 0), axis=0)).max() < CRAWL and "ball" in rig.scene
    rig.remove("ball")
    assert do(rig, "go home").code == "done"


def test_a_signalled_controller_brakes_before_it_ends(up, rig):
    order = under_way(rig, SLOW_MOVE, distance=0.1)
    end_and_wait(up, rig, "controller", signal.SIGINT, signal.SIGTERM)
    assert outcome(rig, order).code == "stopped" and "restart" not in outcome(rig, order).message
    steps = np.abs(np.diff(path(rig, 0), axis=0)).max(axis=1)
    assert steps[steps > 0][-1] < steps.max() / 2  # it slowed down; it was not cut off
    assert np.abs(position(rig) - rig.robot.rest).max() > 0.1


def test_a_second_agent_in_one_namespace_gives_way(up):
    second = cli("up", "--robot", "arm", "--nodes", "command")
    assert second.returncode == 2 and "another command node" in second.stderr
