"""The cost of building and editing a scene, of more obstacles, and of cancelling a search."""

import threading
import time

import numpy as np

from agent_planner import Cancel, Cancelled
from benchmarks.motion.problems import load, scene_of, timed


def microseconds(label, seconds):
    print(
        f"{label}: median {np.median(seconds) * 1e6:.0f} µs, mean {np.mean(seconds) * 1e6:.0f} µs"
    )


def edits(planner, problems):
    """Both figures include loading the scene into the kernel's tables."""
    built, moved = [], []
    for problem in problems:
        world, seconds = timed(lambda problem=problem: planner.world(scene_of(problem)))
        built.append(seconds)
        scene, name = world.scene, problem["objects"][0]["name"]
        moved.append(timed(lambda s=scene, n=name: planner.world(s.moved(n, (1, 1, 1))))[1])
    microseconds("building a scene", built)
    microseconds("moving one object", moved)


def with_pebbles(planner, problem, total, random):
    """2 cm cubes all round the robot, kept 5 cm clear of one path so that there is a way."""
    path = planner.plan(scene_of(problem), problem["start"], problem["goal"])
    motion = planner.whole(np.linspace(path[:-1], path[1:], 60).reshape(-1, path.shape[1]))
    things = list(problem["objects"])
    while len(things) < total:
        position = random.uniform([-1.2, -1.2, -0.2], [1.2, 1.2, 1.5]).tolist()
        pebble = {"name": f"pebble{len(things)}", "shape": "box", "position": position}
        if planner.checker.free(
            scene_of({"objects": [pebble | {"size": [0.12] * 3}]}), motion
        ).all():
            things.append(pebble | {"size": [0.02] * 3})
    return scene_of({"objects": things})


def scaling(planner, problems):
    random = np.random.default_rng(0)
    for total in (15, 150, 1500):
        queries = [
            (with_pebbles(planner, p, total, random), p["start"], p["goal"]) for p in problems
        ]
        seconds = [timed(planner.plan, *query, seed)[1] for seed in range(3) for query in queries]
        microseconds(f"planning among {total} obstacles", seconds)


def cancelling(planner, problem):
    delays = []
    for _ in range(100):
        cancel, when = Cancel(), []
        threading.Timer(
            0.01, lambda c=cancel, w=when: (c.set(), w.append(time.monotonic()))
        ).start()
        try:
            planner.given(cancel=cancel).plan(
                scene_of(problem), problem["start"], problem["goal"], effort=10**6
            )
        except Cancelled:
            delays.append(time.monotonic() - when[0])
    print(f"cancelling: median {np.median(delays) * 1e3:.2f} ms, worst {max(delays) * 1e3:.2f} ms")


if __name__ == "__main__":
    planner, problems = load("panda")
    planner.plan(scene_of(problems[0]), problems[0]["start"], problems[0]["goal"])  # warm up
    edits(planner, problems)
    scaling(planner, problems[::10])
    cancelling(planner, problems[200])
