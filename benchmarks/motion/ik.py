"""Inverse kinematics to 1 mm on the Panda, beside roboplan if it can be imported."""

import numpy as np
from oracle import Oracle
from random_robots import free_values

from agent_planner import NoPath
from benchmarks.motion.peers import Roboplan
from benchmarks.motion.problems import load, scene_of, timed

FRAME = "panda_hand"


def ours(planner):
    def prepare(problem, pose):
        scene, start = scene_of(problem), np.array(problem["start"])

        def solve():
            try:
                return planner.solve_ik(scene, FRAME, pose, start)
            except NoPath:
                return None

        return solve

    return prepare


def roboplan(planner):
    from roboplan import simple_ik

    peer = Roboplan("panda", planner.joints)
    options = simple_ik.SimpleIkOptions("planned", max_time=0.05, max_restarts=50)

    def prepare(problem, pose):
        peer.load(problem)
        solver, solution = simple_ik.SimpleIk(peer.scene, options), peer.core.JointConfiguration()
        goal = peer.core.CartesianConfiguration("panda_link0", FRAME, np.asfortranarray(pose))
        start = peer.core.JointConfiguration(peer.joints, np.array(problem["start"]))
        return lambda: solution.positions if solver.solveIk(goal, start, solution) else None

    return prepare


def report(title, solvers, problems, planner):
    oracle = Oracle(planner.robot)
    poses = [oracle.link_pose(planner.whole(np.array(p["goal"])), FRAME) for p in problems]
    for label, prepare in solvers.items():
        prepare(problems[0], poses[0])()  # warm up
        runs = [
            timed(prepare(problem, pose)) for problem, pose in zip(problems, poses, strict=True)
        ]
        right = sum(
            q is not None
            and np.abs(oracle.link_pose(planner.whole(q), FRAME) - pose).max() < 1e-3
            and not oracle.collisions(planner.whole(q), scene_of(problem))
            for (q, _), problem, pose in zip(runs, problems, poses, strict=True)
        )
        micro = np.array([seconds for _, seconds in runs]) * 1e6
        print(
            f"| {title} | {label} | {right} of {len(problems)} "
            f"| {np.median(micro):.0f} µs | {micro.mean():.0f} µs |"
        )


if __name__ == "__main__":
    planner, problems = load("panda")
    solvers = {"ours": ours(planner)}
    try:
        solvers["roboplan"] = roboplan(planner)
    except ImportError:
        print("roboplan cannot be imported: left out")
    random, bare = np.random.default_rng(0), {**problems[0], "objects": []}
    anywhere = [bare | {"goal": free_values(planner, scene_of(bare), random)} for _ in range(1000)]
    print("| Poses | Solver | Solved and free | Median | Mean |\n|---|---|---|---|---|")
    report("the problems' goals", solvers, problems, planner)
    report("random, no obstacles", solvers, anywhere, planner)
