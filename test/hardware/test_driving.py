"""A wheeled base, by velocity commands and odometry."""

import numpy as np
import pytest
from hardware_rig import Rig
from oracle import Oracle

from agent_planner import Scene

PILLAR = {"name": "pillar", "shape": "cylinder", "radius": 0.1, "length": 2, "position": [1, 0, 1]}
DOCK = {"name": "dock", "position": [2, 0, 0]}


def test_a_lagging_slipping_base_goes_round_an_obstacle_and_then_falls_silent():
    scene = Scene.from_dict({"objects": [PILLAR, DOCK]})
    rig = Rig("mobile", scene, speed=0.6, lag=0.08)
    rig.traction = 0.95
    assert rig.do("go to the dock").code == "done"
    assert rig.path[-1][:2] == pytest.approx([2, 0], abs=0.03)
    assert Oracle(rig.robot).first_collision(rig.path[::25], scene) is None
    rig.wait(0.2)
    sent = len(rig.base.sent)
    assert rig.stays() and len(rig.base.sent) == sent and rig.base.sent[-1] == (0, 0, 0)


def test_the_heading_is_unwrapped():
    rig = Rig("mobile", speed=1.0, start={"base_yaw": 3.0})
    assert rig.do("turn left 45 degrees").code == "done"
    assert rig.value("base_yaw") == pytest.approx(3.0 + np.pi / 4, abs=0.01)


def test_a_stop_ramps_the_base_down_to_zero():
    rig = Rig("mobile", speed=1.0)
    rig.begin("go forward 2 meters")
    rig.wait(1.0)
    rig.agent.stop()
    assert rig.finish(0.7).code == "stopped"
    forward = np.array(rig.base.sent)[:, 0]
    assert forward.max() > 0.3 and forward[-1] == 0 and np.abs(np.diff(forward)).max() < 0.06


def test_a_base_that_nothing_listens_to_is_named():
    rig = Rig("mobile")
    rig.base.up = False
    assert "nothing listens on /cmd_vel" in rig.do("go forward 1 meter").message


def test_a_blocked_base_halts_and_is_not_raced():
    rig = Rig("mobile")
    rig.traction = 0.0
    assert "tracking error: base_x" in rig.do("go forward 1 meter").message
    assert np.array(rig.base.sent)[:, 0].max() < 0.25 and rig.base.sent[-1] == (0, 0, 0)


def test_a_differential_base_is_not_asked_to_slide():
    rig = Rig("mobile")
    assert "sideways" in rig.do("(( (move #base_y [0.3]) ))").message and not rig.base.sent
