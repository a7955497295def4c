import numpy as np
import pytest

from agent_planner import Agent
from agent_planner.behavior.protocol import Planned
from agent_planner.viewer.page.pointer import first_hit, order_for
from agent_planner.viewer.page.preview import path_segments

DOWN = np.array([0.0, 0.0, -1.0])


def from_above(agent, x, y):
    return first_hit(agent.scene, 0.0, np.array([x, y, 5.0]), DOWN)


def test_a_click_means_the_nearest_thing():
    agent = Agent("mobile")
    cube, table = (
        from_above(agent, *agent.scene["red_cube"].position[:2]),
        from_above(agent, 3.9, 0),
    )
    assert (cube.thing.name, cube.point[2]) == ("red_cube", pytest.approx(0.81))
    assert [order_for(agent.robot, hit).verb for hit in (cube, table)] == ["reach", "go"]
    assert first_hit(agent.scene, 0.0, np.array([0, 0, 5.0]), -DOWN) is None


def test_a_click_on_the_floor_goes_there_along_the_line_shown():
    agent, events, visited = Agent("mobile"), [], []
    agent.observers.append(events.append)
    agent.submit([order_for(agent.robot, from_above(agent, 2.7, 0.1))])
    while agent.busy:
        agent.step(0.1)
        visited.append(agent.q[:2])
    assert visited[-1] == pytest.approx((2.7, 0.1), abs=0.01)
    [plan] = [event for event in events if isinstance(event, Planned)]
    line = path_segments(agent.robot, plan.chains, plan.q)[..., :2].reshape(-1, 2)
    assert np.linalg.norm(np.array(visited)[:, None] - line, axis=2).min(axis=1).max() < 0.03
