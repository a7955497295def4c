import gc
import threading

import numpy as np
import pytest
from interleavings import check
from obstacle_drops import drop
from rig import oracle_of, robot_named
from scenarios import BRAKING_SECONDS

from agent_planner import Agent, BadInput
from agent_planner.behavior.agenda import MAX_WAITING_ORDERS
from agent_planner.planning.engine import Rule


def test_the_humanoid_walks_round_the_crate_and_looks_at_the_cup():
    agent, path = Agent(robot_named("humanoid")), []
    agent.submit("go to the table and look at the cup")
    while agent.busy:
        agent.step(0.06)
        path.append(agent.positions)
    (outcome,) = agent.outcomes
    assert outcome.code == "done" and outcome.plan.count("BOUCLE") >= 2
    judge = oracle_of(agent.robot)
    assert judge.first_collision(path, agent.scene) is None and path[-1]["base_x"] > 2.5
    eye = judge.link_pose(path[-1], agent.robot.head.eye)
    ray = agent.scene["cup"].position - eye[:3, 3]
    assert eye[:3, 0] @ ray / np.linalg.norm(ray) > 0.999


def test_the_printed_plan_repeats_the_motion():
    first, second = Agent(robot_named("arm")), Agent(robot_named("arm"))
    assert second.play(first.do("put the red cube in the bin").plan).code == "done"
    assert second.positions == first.positions
    assert second.scene["red_cube"].position == first.scene["red_cube"].position


@pytest.mark.parametrize("share", np.linspace(0, 0.95, 14).round(2))
def test_continue_finishes_a_pick_and_place_from_any_phase(share):
    order = "put the red cube on the tray"
    whole, agent = Agent(robot_named("arm")), Agent(robot_named("arm"))
    whole.do(order)
    agent.submit(order)
    agent.step(share * whole.time)
    held = len(agent.scene.held)
    agent.halt()
    agent.step(BRAKING_SECONDS)
    assert not agent.busy and len(agent.scene.held) == held
    agent.reset()
    assert agent.do("continue").code == "done" and not agent.scene.held
    offset = np.subtract(agent.scene["red_cube"].position, agent.scene["tray"].position)
    assert (np.abs(offset) < (0.15, 0.13, 0.04)).all()


@pytest.mark.parametrize("route", ["stop", "halt", "spoken"])
def test_a_stop_from_another_thread_ends_planning_that_would_never_end(route):
    stuck = threading.Event()

    def for_ever(world):
        stuck.set()
        while True:
            world.search.cancel.check()

    rule = Rule("ponder", "", when=[for_ever], words="ponder")
    agent = Agent(robot_named("arm"), rules=[rule])
    stop = {"stop": agent.stop, "halt": agent.halt, "spoken": lambda: agent.submit("stop!")}[route]
    stopper = threading.Thread(target=lambda: stuck.wait(60) and stop())
    stopper.start()
    assert agent.do("ponder").code == ("halted" if route == "halt" else "stopped")
    stopper.join()
    agent.reset()
    assert (agent.q == agent.robot.rest).all() and agent.do("reach for the cup").code == "done"


def test_an_utterance_that_began_before_a_stop_does_not_move_the_robot():
    agent = Agent(robot_named("arm"))
    began = agent.controller.epoch
    agent.stop()
    assert agent.finish(agent.submit("reach for the cup", began)).code == "stopped"
    assert (agent.q == agent.robot.rest).all()


def test_a_stop_and_an_order_in_one_utterance_have_one_outcome():
    agent = Agent(robot_named("arm"))
    first = agent.submit("reach for the bin")
    agent.step(0.4)
    second = agent.submit("stop and go home")
    agent.step(5)
    assert not agent.busy and sorted(o.order_id for o in agent.outcomes) == [first, second]


def test_an_endless_order_is_stopped_after_the_time_given():
    agent = Agent(robot_named("arm"))
    assert agent.do("wave until I say stop", seconds=3).code == "stopped"
    assert 3 <= agent.time <= 3.5 and not agent.busy


def test_the_queue_has_a_limit():
    agent = Agent(robot_named("arm"))
    for _ in range(MAX_WAITING_ORDERS + 1):
        agent.submit("wave")
    agent.step()
    agent.stop()
    agent.step(0.5)
    codes = [outcome.code for outcome in agent.outcomes]
    assert codes == ["refused", *["stopped"] * MAX_WAITING_ORDERS]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda agent: agent.step(-1),
        lambda agent: agent.step(float("nan")),
        lambda agent: agent.remove("moon"),
        lambda agent: agent.put({"name": "x", "shape": "blob"}),
        lambda agent: agent.hear("voice", (1, 2)),
        lambda agent: agent.do(None),
        lambda agent: agent.do(["wave"]),
        lambda agent: agent.finish("order-9"),
    ],
)
def test_a_bad_argument_is_refused_and_leaves_nothing_pending(mistake):
    agent = Agent(robot_named("arm"))
    with pytest.raises(BadInput):
        mistake(agent)
    assert not agent.busy


@pytest.mark.parametrize("seed", range(40))
def test_interleaved_orders_stops_and_late_messages(seed):
    assert check(seed)


@pytest.mark.parametrize(("name", "seeds"), [("arm", 16), ("mobile", 4)])
def test_obstacles_dropped_on_the_path_are_never_touched(name, seeds):
    drops = [result for seed in range(seeds) if (result := drop(robot_named(name), seed))]
    assert any(result.outcome.code == "done" and result.replans for result in drops)
    assert not any(result.contact or result.missed_route for result in drops)


def test_orders_leave_nothing_behind():
    agent, counts = Agent(robot_named("arm")), []
    for _ in range(4):
        for number in range(5):
            agent.submit("reach for the cup")
            agent.step(0.2)
            agent.stop()
            agent.put({"name": f"spot_{number}", "position": [1, 0, 0]})
            assert [agent.do(text).code for text in ("continue", "go home")] == ["done"] * 2
            agent.remove(f"spot_{number}")
        agent.outcomes.clear()
        gc.collect()
        counts.append(len(gc.get_objects()))
    assert counts[-1] - counts[1] < 10
