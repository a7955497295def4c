"""From an order's words to its chains: every bundled robot, then one object against ten."""

import time
from statistics import median

import numpy as np
from jobs import box, cubes

from agent_planner import Robot, Scene, understand
from agent_planner.planning.planner import Planner

ROBOTS = ("arm", "panda", "ur5", "so101", "humanoid", "mobile", "tiago")
ORDERS = (
    "look at the cup",
    "raise your hand by 5 cm",
    "reach for the cup",
    "pick up the cup",
    "put the red cube in the bin",
    "go to the table and look at the cup",
)
REPEATS = 15


def milliseconds(robot, order, scenes):
    """The median of CPU time, with another seed each time. The first run only warms up."""
    planner, times = Planner(robot), []
    for planner.seed, scene in enumerate(scenes):
        start = time.thread_time()
        planner.plan(understand(order, scene), scene, robot.rest)
        times.append(time.thread_time() - start)
    return 1000 * median(times[1:])


def jittered(scene):
    """Copies in which loose things have moved a little, so that nothing is cached."""
    random = np.random.default_rng(0)
    for _ in range(REPEATS + 1):
        copy = scene
        for thing in scene:
            if thing.movable:
                copy = copy.moved(
                    thing.name, np.append(random.uniform(-3e-3, 3e-3, 2), 0) + thing.position
                )
        yield copy


def cluttered(scene, count):
    """With small obstacles on a dome beyond the arm's work."""
    random = np.random.default_rng(count)
    directions = random.normal(size=(count, 3))
    directions[:, 2] = np.abs(directions[:, 2])
    points = (
        directions
        / np.linalg.norm(directions, axis=1)[:, None]
        * random.uniform(1.1, 2, (count, 1))
    )
    return Scene([*scene, *(box(f"stone_{i}", [0.04] * 3, p) for i, p in enumerate(points))])


def main():
    print("| Robot |", " | ".join(ORDERS), "|\n|---|" + "---|" * len(ORDERS))
    for name in ROBOTS:
        robot = Robot.load(name)
        scene = Scene.load(robot.default_scene)
        orders = ORDERS if robot.mobile else ORDERS[:-1]
        cells = [f"{milliseconds(robot, order, jittered(scene)):.1f} ms" for order in orders]
        print(f"| {name} |", " | ".join(cells), "|" if robot.mobile else "| |", flush=True)
    panda = Robot.load("panda")
    print("\n| Panda | One cube | Ten cubes | Ratio |\n|---|---|---|---|")
    for target in ("in the bin", "on the tray"):
        one, ten = (
            milliseconds(panda, order, (cubes(count, seed) for seed in range(REPEATS + 1)))
            for count, order in ((1, f"put the cube {target}"), (10, f"put all the cubes {target}"))
        )
        print(f"| {target} | {one:.1f} ms | {ten:.0f} ms | {ten / one:.1f} |", flush=True)
    print("\n| Other objects in the scene | Put the red cube in the bin |\n|---|---|")
    for count in (0, 150, 1500):
        scenes = jittered(cluttered(Scene.load("arm"), count))
        print(f"| {count} | {milliseconds(panda, ORDERS[4], scenes):.1f} ms |")


if __name__ == "__main__":
    main()
