"""Headless Chromium, for the tests and the benchmark of the live page."""

import shutil
import time
from contextlib import contextmanager
from importlib.util import find_spec
from io import BytesIO

import numpy as np
from PIL import Image

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
MISSING = None if CHROMIUM and find_spec("playwright") else "it needs Chromium and playwright"
# With no GPU, drawing without a pause would take every core.
_FEWER_FRAMES = """
const request = window.requestAnimationFrame.bind(window);
window.requestAnimationFrame = (draw) => setTimeout(() => request(draw), 250);
window.cancelAnimationFrame = clearTimeout;
"""


@contextmanager
def browser_tab(width=900, height=560):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=CHROMIUM, args=["--enable-unsafe-swiftshader"]
        )
        tab = browser.new_page(viewport={"width": width, "height": height})
        tab.set_default_timeout(120_000)
        tab.add_init_script(_FEWER_FRAMES)
        yield tab
        browser.close()


def until(condition, agent):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        agent.step(0)
        time.sleep(0.05)


class Visit:
    def __init__(self, tab, page, agent):
        self.tab, self.page, self.agent = tab, page, agent
        self.requests = []
        tab.on("request", lambda request: self.requests.append(request.url))
        tab.goto(page.url)
        tab.get_by_text("Schedule: idle").wait_for()
        tab.add_style_tag(content="[class*=Notification] { display: none }")

    def say(self, order):
        self.tab.locator("form input").first.fill(order)
        self.tab.keyboard.press("Enter")
        until(lambda: self.agent.busy, self.agent)

    def finish(self):
        while self.agent.busy:
            self.agent.step(0.1)
        return self.agent.outcomes[-1]

    def pixel(self, point):
        """Where the browser's camera shows a point of the scene."""
        [client] = self.page._server.get_clients().values()
        camera, box = client.camera, self.tab.locator("canvas").first.bounding_box()
        ahead = camera.look_at - camera.position
        right = np.cross(ahead, (0, 0, 1))
        axes = np.array([right, np.cross(ahead, right), ahead])
        x, y, z = axes / np.linalg.norm(axes, axis=1, keepdims=True) @ (point - camera.position)
        focal = box["height"] / 2 / np.tan(camera.fov / 2)
        return box["width"] / 2 + focal * x / z, box["height"] / 2 + focal * y / z

    def color_at(self, point):
        return Image.open(BytesIO(self.tab.screenshot())).getpixel(self.pixel(point))[:3]
