"""The live page in a real browser. The test drives the agent's time, so nothing races."""

from contextlib import closing

import numpy as np
import pytest
import viser
from browsing import MISSING, Visit, browser_tab, until
from msgspec import msgpack
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from agent_planner import Agent
from agent_planner.viewer.page.page import Page

CAMERA = {
    "type": "ViewerCameraMessage", "wxyz": (1, 0, 0, 0), "position": (1, 1, 1), "fov": 1,
    "near": 0.1, "far": 9, "image_height": 9, "image_width": 9, "look_at": (0, 0, 0),
    "up_direction": (0, 0, 1),
}  # fmt: skip
MARKUP = '<img src=x onerror="window.ran=1">'


@pytest.fixture(scope="module")
def served():
    agent = Agent("arm")
    with closing(Page(agent, port=0)) as page:
        agent.observers.append(page)
        agent.step(0.1)
        yield page, agent


@pytest.fixture(scope="module")
def visit(served):
    if MISSING:
        pytest.skip(MISSING)
    with browser_tab() as tab:
        yield Visit(tab, *served)


def test_the_scene_is_drawn_where_it_is(visit):
    def is_green():
        red, green, blue = visit.color_at(
            np.add(visit.agent.scene["bottle"].position, (0, 0, 0.02))
        )
        return green > red + 25 and green > blue + 15

    until(is_green, visit.agent)
    assert all(url.startswith((visit.page.url, "data:", "blob:")) for url in visit.requests)


def test_an_order_shows_its_plan_and_the_button_stops_it(visit):
    visit.say("put the red cube in the bin")
    visit.agent.step(0.5)
    assert "(move #" in visit.tab.locator(".line.current").inner_text()
    assert "idle" not in visit.tab.locator(".schedule").inner_text()
    epoch = visit.agent.controller.epoch
    visit.tab.get_by_role("button", name="Stop").click()
    until(lambda: visit.agent.controller.epoch != epoch, visit.agent)
    outcome = visit.finish()
    assert outcome.code == "stopped"
    visit.tab.get_by_text(outcome.message).wait_for()


def test_a_click_reaches(visit):
    visit.tab.mouse.click(*visit.pixel(np.array([0.7, 0.3, 0.0])))
    until(lambda: visit.agent.busy, visit.agent)
    assert visit.finish().code == "done"
    hand = visit.agent.robot.link_pose(visit.agent.q, "tool")[:3, 3]
    assert hand == pytest.approx((0.7, 0.3, 0.1), abs=0.03)


def test_a_drag_slides_an_object(visit):
    start = np.array(visit.agent.scene["bottle"].position)
    visit.tab.mouse.move(*visit.pixel(start))
    visit.tab.mouse.down()
    visit.tab.mouse.move(*visit.pixel(start + np.array([0.2, 0, 0])), steps=3)
    visit.tab.mouse.up()
    until(lambda: visit.agent.scene["bottle"].position[0] > start[0] + 0.18, visit.agent)
    assert visit.agent.scene["bottle"].position == pytest.approx((0.72, -0.34, 0.1), abs=0.02)
    assert not visit.agent.busy


def test_orders_and_names_stay_text(visit):
    visit.agent.put({"name": MARKUP, "position": [0.8, 0, 0]})
    visit.agent.do(MARKUP)
    visit.tab.locator(".order").get_by_text(MARKUP).wait_for()
    assert visit.tab.locator("img[src=x]").count() == 0
    assert visit.tab.evaluate("window.ran") is None


def test_another_site_cannot_press_a_button(served):
    page, agent = served
    handles = page._server.gui._gui_input_handle_from_uuid
    [stop] = [uuid for uuid, handle in handles.items() if handle.label == "Stop"]
    press = msgpack.encode({"type": "GuiUpdateMessage", "uuid": stop, "updates": {"value": True}})
    hello = msgpack.encode(CAMERA)  # viser heeds no one before this
    address, protocols = page.url.replace("http", "ws"), [f"viser-v{viser.__version__}"]
    epoch = agent.controller.epoch
    with connect(address, origin="http://other.invalid", subprotocols=protocols) as socket:
        with pytest.raises(ConnectionClosed, match="only the page itself"):
            socket.send(hello)
            socket.send(press)
            list(iter(lambda: socket.recv(timeout=120), None))
        agent.step(0.1)
    assert agent.controller.epoch == epoch
    with connect(address, origin=page.url, subprotocols=protocols, max_size=None) as socket:
        socket.send(hello)
        socket.send(press)
        until(lambda: agent.controller.epoch != epoch, agent)
