"""The live page in headless Chromium, which draws without a GPU. CPU is the server's alone."""

import time
from contextlib import closing, contextmanager
from functools import partial

import numpy as np
from browsing import Visit, browser_tab
from rig import robot_named

from agent_planner import Agent
from agent_planner.viewer.page.page import Page
from benchmarks.interfaces.inputs import ERRANDS, WALKER
from benchmarks.interfaces.measuring import Stopwatch

_POLL_SECONDS = 0.005


@contextmanager
def _visit(inputs):
    agent = Agent(robot_named(WALKER), inputs.rooms.scene)
    agent.do("nod")
    with browser_tab() as tab:
        watch = Stopwatch()
        with closing(Page(agent, port=0)) as page:
            agent.observers.append(page)
            agent.step(0.1)
            visit = Visit(tab, page, agent)
            tab.screenshot()  # waits for the 3D view to be drawn
            visit.opened = watch.read()
            yield visit


def _until(visit, condition):
    """The agent keeps pace with the clock meanwhile."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, visit.agent.outcomes[-1:]
        time.sleep(_POLL_SECONDS)
        visit.agent.step(_POLL_SECONDS)


def _order(name, inputs):
    visit = inputs.shared(_visit)
    visit.agent.stop()
    visit.agent.step(3.0)
    running = visit.tab.locator(".line.current")
    _until(visit, lambda: not running.count())
    visit.tab.locator("form input").first.fill(inputs.errands[name].order)
    watch = Stopwatch()
    visit.tab.keyboard.press("Enter")
    _until(visit, lambda: visit.agent.busy and running.count())
    return watch.read()


def _stop(inputs):
    _order("go", inputs)
    visit = inputs.shared(_visit)
    button = visit.tab.get_by_role("button", name="Stop").element_handle()
    epoch, watch = visit.agent.controller.epoch, Stopwatch()
    button.dispatch_event("click")
    _until(visit, lambda: visit.agent.controller.epoch != epoch)
    return watch.read()


def _drag(inputs):
    visit = inputs.shared(_visit)
    crate, mouse = visit.agent.scene["crate_0"], visit.tab.mouse
    mouse.move(*visit.pixel(np.array(crate.position)))
    mouse.down()
    beside, before = visit.pixel(np.add(crate.position, (0.3, 0, 0))), list(visit.agent.scene)
    watch = Stopwatch()
    mouse.move(*beside, steps=2)
    mouse.up()
    _until(visit, lambda: list(visit.agent.scene) != before)
    return watch.read()


CASES = {
    ("start", "serve, open and draw"): lambda i: i.shared(_visit).opened,
    **{(name, "Enter, to the plan shown running"): partial(_order, name) for name in ERRANDS},
    ("stop", "the button, to braking"): _stop,
    ("move an object", "a drag, to the scene's change"): _drag,
}
