from dataclasses import replace

import numpy as np
import pytest
from paths import load
from rig import oracle_of, robot_named
from stepping import Stepped

from agent_planner.chains.activities import activity
from agent_planner.chains.chain import BasePose, Goal
from agent_planner.chains.protocol import Stop
from agent_planner.control.controller import TICK

HEEL_AND_TOE = np.array([[-0.065, 0, -0.07, 1], [0.155, 0, -0.07, 1]])


def walking(*route, **changes):
    (walk,) = activity(robot_named("humanoid"), "walk")
    goal = Goal(tuple(BasePose(*pose) for pose in route))
    return Stepped("humanoid").execute((replace(walk, goal=goal, **changes),))


def footing(run):
    """How far the stillest heel or toe on the floor slides in all, and the lowest one's heights."""
    judge, feet = oracle_of(run.robot), ("left_foot", "right_foot")
    poses = np.array([[judge.link_pose(q, foot) for foot in feet] for q in run.path[::5]])
    points = (poses @ HEEL_AND_TOE.T).swapaxes(2, 3).reshape(len(poses), 4, 4)
    slides = np.linalg.norm(np.diff(points[..., :2], axis=0), axis=2)
    on_floor = points[1:, :, 2] < 0.003
    return slides.min(axis=1, where=on_floor, initial=1).sum(), points[..., 2].min(axis=1)


@pytest.mark.parametrize(("distance", "speed"), [(3.2, 1), (2.1, 0.5), (-1.5, 1)])
def test_the_planted_foot_does_not_skate(distance, speed):
    run = walking((distance, 0, 0), speed=speed)
    assert run.finish().code == "done" and run.track("base_x")[-1] == distance
    assert np.allclose(run.controller.q[3:], run.robot.rest[3:])
    assert load(np.array(run.path), TICK, run.robot.limits) <= 1
    slip, lowest = footing(run)
    assert slip < 0.06 and np.abs(lowest).max() < 0.012


def test_each_step_fires_once_and_the_feet_alternate():
    run = walking((3.2, 0, 0))
    run.finish()
    feet = [event.arguments[0] for event in run.events]
    assert feet in (["right", "left"] * 4, ["left", "right"] * 4)


@pytest.mark.parametrize("when", [0.3, 1.0, 1.9, 2.6, 3.4])
def test_a_stop_also_stops_the_legs(when):
    run = walking((2, 0, 0, 0.5), (3, 1, 0.8))
    run.wait(when)
    run.send(Stop())
    assert run.finish(0.5).code == "stopped" and not run.controller.velocity.any()
    assert load(np.array(run.path), TICK, run.robot.limits) <= 1


def test_the_gaze_holds_its_target_while_the_body_walks():
    target = np.array([2.0, 2.0, 1.0])
    run = walking((2, 0, 0, 0.5), (3, 0.5, 0.8), gaze=tuple(target))
    assert run.finish().code == "done"
    for q in run.path[round(1.5 / TICK) :: 10]:
        eye = oracle_of(run.robot).link_pose(q, run.robot.head.eye)
        ray = target - eye[:3, 3]
        assert eye[:3, 0] @ ray / np.linalg.norm(ray) > np.cos(np.radians(2))
