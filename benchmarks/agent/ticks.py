"""The cost of a controller tick, and how it brakes, on the Panda's MotionBenchMaker paths."""

import argparse
import time

import numpy as np

from agent_planner import NoPath, Scene
from agent_planner.chains.chain import Chain, Operator
from agent_planner.chains.protocol import EditScene, Execute, Stop
from agent_planner.control.controller import TICK, Controller
from agent_planner.control.simulator import Simulator
from benchmarks.motion.problems import load, scene_of

EDIT_PERIODS = {"never changes": 0, "changes at 25 Hz": 10, "changes on every tick": 1}


def started(planner, scene, path):
    radii = planner.blend(scene, path)
    moves = zip(path[1:].tolist(), radii[1:].tolist(), strict=True)
    chain = Chain(tuple(Operator(planner.joints, tuple(q), radius) for q, radius in moves))
    controller = Controller(planner.robot, scene, Simulator(planner.robot, planner.whole(path[0])))
    controller.step(0.0, [Execute("path", controller.epoch, (chain,))])
    return controller


def tick_seconds(controller, period):
    """An edit moves an object by a micrometre, so that the way ahead has to be proven again."""
    thing, seconds = controller.scene.objects[0], []
    x, y, z = thing.position
    while controller.busy:
        tick = len(seconds) + 1
        edit = EditScene(move=((thing.name, (x, y, z + tick % 3 * 1e-6), None),))
        inputs = [edit] if period and tick % period == 0 else []
        began = time.thread_time()
        controller.step(tick * TICK, inputs)
        seconds.append(time.thread_time() - began)
    return seconds


def braking(controller, when):
    """The CPU seconds of the step that takes the stop, and the seconds from there to rest."""
    for tick in range(1, when + 1):
        controller.step(tick * TICK)
    began = time.thread_time()
    controller.step(tick * TICK, [Stop()])
    spent = time.thread_time() - began
    while controller.busy:
        tick += 1
        controller.step(tick * TICK)
    return spent, (tick - when) * TICK


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="take one problem in this many")
    planner, problems = load("panda")
    ticks, stops, rng = {label: [] for label in EDIT_PERIODS}, [], np.random.default_rng(0)
    Controller(planner.robot, Scene()).warm_up()
    for problem in problems[:: parser.parse_args().every]:
        scene = scene_of(problem)
        try:
            path = planner.plan(scene, problem["start"], problem["goal"])
        except NoPath:
            continue
        for label, period in EDIT_PERIODS.items():
            ticks[label].append(tick_seconds(started(planner, scene, path), period))
        for when in rng.integers(2, len(ticks["never changes"][-1]), 3).tolist():
            stops.append(braking(started(planner, scene, path), when))
    print("| The scene | Ticks | Median | Mean | p99 |\n|---|---|---|---|---|")
    for label, runs in ticks.items():
        cost = 1e6 * np.concatenate(runs)
        figures = (np.median(cost), cost.mean(), np.percentile(cost, 99))
        print(f"| {label} | {len(cost)} | " + " | ".join(f"{x:.0f} µs" for x in figures) + " |")
    spent, lasting = np.transpose(stops)
    print(
        f"\n{len(stops)} stops: braking is laid out in {np.median(spent) * 1e3:.2f} ms "
        f"(worst {spent.max() * 1e3:.2f}); at rest after {np.median(lasting):.3f} s "
        f"(worst {lasting.max():.3f})"
    )


if __name__ == "__main__":
    main()
