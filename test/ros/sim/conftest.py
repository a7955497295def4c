"""One simulated arm, in the root namespace, serves all the tests of this folder."""

import numpy as np
import pytest
from ros_graph import Running
from ros_rig import OnRos
from scenarios import after_a_stop, do, position

SILENCE = 1.5
"""Longer than the default, so that a loaded machine does not look like a lost node."""


@pytest.fixture(scope="package")
def up():
    with Running("up", "--robot", "arm", "--silence", SILENCE) as running:
        yield running.wait_ready()
        assert running.end() == 0
        assert not any("Traceback" in line for line in running.lines)


@pytest.fixture(scope="package")
def connected(up):
    with OnRos() as rig:
        yield rig


@pytest.fixture
def rig(connected):
    """The arm is at home and at rest, however the last test left it."""
    rig = connected
    rig.refresh()
    if rig.state.mode != "idle" or np.abs(position(rig) - rig.robot.rest).max() > 1e-3:
        rig.stop()
        rig.reset()
        rig.until(lambda: rig.state.mode == "idle")
        after_a_stop(rig)
        assert do(rig, "go home").code == "done"
        rig.refresh()
    rig.until(lambda: rig.state.epoch_age > 0.3)
    return rig
