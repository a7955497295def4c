"""Plans random free-to-free queries among boxes on every known robot; coal judges each motion."""

import argparse

import numpy as np
from motion_judge import faults
from oracle import Oracle
from random_robots import free_values, random_values
from robot_catalogue import ALL, BY_NAME

from agent_planner import MotionPlanner, NoPath, Scene
from benchmarks.motion.problems import timed

SAMPLES = 300


def boxes_around(planner, random, count):
    """Where the last link can go, and far from the first, so that they wall nothing off."""
    robot, scene = planner.robot, Scene()
    link = robot.carried_by(planner.joints[-1]).name
    points = [
        robot.link_pose(planner.whole(free_values(planner, scene, random)), link)[:3, 3]
        for _ in range(20)
    ]
    shoulder = robot.link_pose(robot.rest, robot.carried_by(planner.joints[0]).name)[:3, 3]
    points.sort(key=lambda point: -np.linalg.norm(point - shoulder))
    size, things = [np.ptp(points, axis=0).max() / 10] * 3, []
    for index, point in enumerate(points):
        box = {"name": f"box{index}", "shape": "box", "size": size, "position": point.tolist()}
        if planner.checker.free(Scene.from_dict({"objects": [box]}), [robot.rest])[0]:
            things.append(box)
    return Scene.from_dict({"objects": things[:count]})


def disagreements(robot, oracle, scene, random):
    """Random values of all the joints that we call free, and coal does not."""
    planner = MotionPlanner(robot, robot.joint_names)
    values = np.array([random_values(planner, random) for _ in range(SAMPLES)])
    values = robot.rest + (values - robot.rest) * random.uniform(size=(SAMPLES, 1))
    return sum(
        bool(oracle.collisions(q, scene)) for q in values[planner.checker.free(scene, values)]
    )


def report(entry, queries):
    robot, random = entry.load(), np.random.default_rng(0)
    planner, oracle = MotionPlanner(robot), Oracle(robot)
    boxes = 4 if len(planner.joints) > 3 else 0  # fewer joints cannot go round them
    scene, seconds, faulty = boxes_around(planner, random, boxes), [], 0
    planner.plan(scene, *[robot.rest[list(planner.indices)]] * 2)  # warm up
    for _ in range(queries):
        start, goal = (free_values(planner, scene, random) for _ in range(2))
        try:
            path, took = timed(planner.plan, scene, start, goal)
        except NoPath:
            continue
        seconds.append(took * 1e3)
        faulty += bool(faults(oracle, planner, scene, planner.trajectory(scene, path)))
    missed = disagreements(robot, oracle, scene, random)
    print(
        f"| {entry.name} | {len(planner.joints)} of {len(robot.joint_names)} "
        f"| {len(seconds)} of {queries} | {faulty} | {missed} of {SAMPLES} "
        f"| {np.median(seconds):.2f} ms | {max(seconds):.1f} ms |",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="ROBOT", help="all of them by default")
    parser.add_argument("--queries", type=int, default=20)
    options = parser.parse_args()
    print("| Robot | Joints | Solved | Faulty | Missed | Median | Slowest |")
    print("|---|---|---|---|---|---|---|")
    for entry in [BY_NAME[name] for name in options.names] or ALL:
        if entry.missing:
            print(f"| {entry.name} | left out: {entry.missing} |")
        else:
            report(entry, options.queries)
