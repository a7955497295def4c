import numpy as np
import pytest
from paths import load
from scenarios import BRAKING_SECONDS, distance_to_path
from stepping import Stepped

from agent_planner.chains.protocol import CancelExecution, Halt, Heartbeat, Reset, Stop
from agent_planner.control.controller import MAX_WAITING, TICK

SWEEP = """(( (move #arm [1.5 0.3 0 1.2 0 1 1]) (blend 9)
    PUIS (move #arm [1 -0.4 1 1.5 0 0 -1]) (blend 0.3) PUIS (move #arm [-1 0 0 1 1 1 0]) ))"""


@pytest.fixture(scope="module")
def undisturbed():
    run = Stepped().execute(SWEEP)
    assert run.finish().code == "done"
    return np.array(run.path)


@pytest.mark.parametrize("share", np.linspace(0.02, 0.9, 12).round(2))
def test_a_stop_brakes_at_once_along_the_path_and_within_limits(share, undisturbed):
    run = Stepped().execute(SWEEP)
    run.wait(share * len(undisturbed) * TICK)
    asked, ticks = run.now, len(run.path)
    run.send(Stop())
    assert run.controller.state.mode == "braking" and not run.results
    assert run.finish().code == "stopped" and not run.controller.velocity.any()
    assert run.now - asked <= BRAKING_SECONDS
    run.wait(0.02)
    path = np.array(run.path)
    assert (path[ticks] != undisturbed[ticks]).any()
    assert load(path, TICK, run.robot.limits) <= 1
    assert distance_to_path(path[ticks:], undisturbed) < 1e-4


def test_a_stop_that_comes_while_the_plan_is_being_proven_prevents_all_motion():
    run = Stepped().execute(SWEEP)
    run.now += 0.08
    run.send(Stop())
    assert run.finish().code == "stopped" and (run.controller.q == run.robot.rest).all()


def test_a_stop_ends_what_waits_and_refuses_what_is_older_but_does_not_latch():
    run = Stepped().execute(SWEEP, "first").execute(SWEEP, "second")
    old = run.controller.epoch
    run.wait(0.3)
    run.send(Stop())
    run.execute(SWEEP, "late", epoch=old).execute("(((move #elbow [1])))", "new").finish()
    codes = {result.id: result.code for result in run.results}
    assert codes == {"first": "stopped", "second": "stopped", "late": "stopped", "new": "done"}
    assert len(run.results) == 4


def test_a_halt_latches_and_what_was_ordered_during_it_never_runs():
    run = Stepped().execute(SWEEP)
    run.wait(0.5)
    run.send(Halt())
    assert run.finish().code == "halted" and run.controller.state.mode == "halted"
    during = run.controller.epoch
    assert run.execute(SWEEP, "during").finish().code == "halted"
    run.send(Reset())
    assert run.execute(SWEEP, "late", epoch=during).finish().code == "stopped"
    assert run.execute(SWEEP, "after").finish().code == "done"


def test_a_cancel_that_overtakes_its_plan_is_remembered():
    run = Stepped()
    run.send(CancelExecution("plan"))
    assert run.execute(SWEEP).finish().code == "cancelled" and len(run.path) == 1


def test_it_brakes_when_the_planners_heartbeat_is_lost():
    run = Stepped(heartbeat_timeout=0.3).execute(SWEEP)
    for _ in range(4):
        run.wait(0.2)
        run.send(Heartbeat())
    assert run.controller.state.mode == "moving"
    assert run.finish(0.3 + BRAKING_SECONDS).code == "abandoned"


def test_the_queue_has_a_limit():
    run = Stepped()
    for number in range(MAX_WAITING + 2):
        run.execute(SWEEP, str(number))
    assert [result.code for result in run.results] == ["refused"]
