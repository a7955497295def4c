"""The cost of a GIF, a recording and the live page: on a usual run, and on larger ones.

Each viewer is given the events of a run that is already over, so planning is not counted.
"""

import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from browsing import MISSING, browser_tab

from agent_planner import Agent, Scene
from agent_planner.behavior.protocol import Snapshot
from agent_planner.model.scene import SceneObject
from agent_planner.viewer.animation import Animation
from agent_planner.viewer.page.page import REFRESH_SECONDS, Page
from agent_planner.viewer.recording import Recording

ORDERS = ("put the green cube on the tray", "put the green cube on the table")
PAGE_REFRESHES = 60


def cluttered(scene, count):
    """With balls on the floor round the table, up to `count` objects."""
    rng = np.random.default_rng(0)
    angles = rng.uniform(0, 2 * np.pi, count - len(scene))
    places = np.column_stack([0.35 + 1.1 * np.cos(angles), 1.1 * np.sin(angles), 0 * angles])
    balls = [
        SceneObject.from_dict(
            {"name": f"ball_{i}", "shape": "sphere", "radius": 0.03, "position": p}
        )
        for i, p in enumerate(places)
    ]
    return Scene([*scene, *balls])


def finished_run(robot, repeats=1, objects=8):
    agent, events = Agent(robot, cluttered(Scene.load(robot), objects)), []
    agent.observers.append(events.append)
    for order in ORDERS * repeats:
        outcome = agent.do(order)
        assert outcome.code == "done", outcome
    return agent, events


def gif(agent, events, path):
    start, animation = time.process_time(), Animation(agent.robot)
    for event in events:
        animation(event)
    animation.save(path)
    return f"{time.process_time() - start:.2f} s, {path.stat().st_size / 1e6:.1f} MB"


def recording(agent, events, path):
    start = time.process_time()
    with closing(Recording(agent.robot, path)) as observer:
        for event in events:
            observer(event)
    return f"{time.process_time() - start:.2f} s, {path.stat().st_size / 1e3:.0f} kB"


def page(agent, events):
    """The server's CPU to set up, and for each refresh; then the browser's wait, on the clock."""
    snapshots = [event for event in events if isinstance(event, Snapshot)]
    start = time.process_time()
    with closing(Page(agent, port=0)) as observer:

        def show(snapshot):
            observer(snapshot)
            while observer.shown is not snapshot:
                time.sleep(REFRESH_SECONDS / 2)

        show(snapshots[0])
        ready = time.process_time()
        for snapshot in snapshots[1 :: len(snapshots) // PAGE_REFRESHES][:PAGE_REFRESHES]:
            show(snapshot)
        each = (time.process_time() - ready) / PAGE_REFRESHES
        return f"{ready - start:.2f} s | {1e3 * each:.1f} ms | {opening(observer.url)}"


def opening(url):
    if MISSING:
        return f"not run: {MISSING}"
    with browser_tab() as tab:
        start = time.perf_counter()
        tab.goto(url)
        tab.get_by_text("Schedule:").wait_for()
        tab.screenshot()  # waits for the 3D view to be drawn
        return f"{time.perf_counter() - start:.1f} s"


def main():
    inputs = {
        "`arm`, 2 orders, 8 objects": finished_run("arm"),
        "10x the orders": finished_run("arm", repeats=10),
        "10x the objects": finished_run("arm", objects=80),
        "100x the objects": finished_run("arm", objects=800),
        "`panda`, with its meshes": finished_run("panda"),
    }
    print("| Input | Lasts | GIF | Recording | Page: set-up | each refresh | opens in |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        picture, log = Path(folder, "run.gif"), Path(folder, "run.mcap")
        for name, (agent, events) in inputs.items():
            gif(agent, events[:9], picture)  # reads the meshes, and loads the kernels
            costs = gif(agent, events, picture), recording(agent, events, log), page(agent, events)
            print(f"| {name} | {agent.time:.0f} s | {' | '.join(costs)} |", flush=True)


if __name__ == "__main__":
    main()
