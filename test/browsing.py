"""Headless Chromium, for the tests and the benchmark of the live page."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec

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
