"""Times the MotionBenchMaker paths beside Ruckig, which rests at each waypoint.

Both have the same limits. Ruckig is called state to state, so its moves may leave the path.
"Floor" is the ratio that the path would have at full speed throughout, with no time to accelerate.
"""

import argparse
from itertools import pairwise

import numpy as np
import ruckig
from oracle import Oracle

from agent_planner import NoPath
from benchmarks.motion.problems import load, scene_of, timed

STEP = 0.001
JUDGED_STEP = 0.005  # radians between the configurations that coal judges


def ruckig_seconds(path, bounds):
    joints = path.shape[1]
    generator, move = ruckig.Ruckig(joints), ruckig.Trajectory(joints)
    query, total = ruckig.InputParameter(joints), 0.0
    query.max_velocity, query.max_acceleration, query.max_jerk = bounds
    for query.current_position, query.target_position in pairwise(path):
        generator.calculate(query, move)
        total += move.duration
    return total


def limit_share(positions, bounds):
    """The largest share of a velocity, acceleration or jerk limit, by finite differences."""
    return max(
        (np.abs(np.diff(positions, order, axis=0)) / STEP**order / limit).max()
        for order, limit in enumerate(bounds, 1)
    )


def report(name, every, judged):
    planner, problems = load(name)
    judge, limits, joints = Oracle(planner.robot), planner.robot.limits, list(planner.indices)
    bounds = [values[joints] for values in (limits.velocity, limits.acceleration, limits.jerk)]
    rows, broken, hits = [], 0, 0
    for problem in problems[::every]:
        scene = scene_of(problem)
        try:
            path = planner.plan(scene, problem["start"], problem["goal"])
        except NoPath:
            continue
        if not rows:
            planner.trajectory(scene, path)  # loads the kernels
        trajectory, seconds = timed(planner.trajectory, scene, path)
        floor = (np.abs(np.diff(path, axis=0)) / bounds[0]).max(axis=1).sum()
        rows.append((seconds, trajectory.duration, ruckig_seconds(path, bounds), len(path), floor))
        positions = trajectory.sample(np.arange(-3 * STEP, trajectory.duration + 3 * STEP, STEP))
        outside = (positions < limits.lower[joints]) | (positions > limits.upper[joints])
        broken += limit_share(positions, bounds) > 1 or outside.any()
        if judged:
            sparse = positions[:: int(JUDGED_STEP / STEP / bounds[0].max())]
            hits += judge.first_collision(planner.whole(sparse), scene) is not None
    seconds, ours, theirs, waypoints, floor = np.transpose(rows)
    print(
        f"| {name} | {len(rows)} | {waypoints.mean():.1f} "
        f"| {np.median(seconds) * 1e3:.2f} ms | {np.percentile(seconds, 99) * 1e3:.2f} ms "
        f"| {ours.mean():.2f} s | {theirs.mean():.2f} s | {ours.sum() / theirs.sum():.3f} "
        f"| {np.median(ours / theirs):.3f} | {floor.sum() / theirs.sum():.3f} "
        f"| {broken} | {hits if judged else 'not judged'} |",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--robots", nargs="+", default=["panda", "ur5"], choices=["panda", "ur5"])
    parser.add_argument("--every", type=int, default=1, help="take one problem in this many")
    parser.add_argument("--no-judge", dest="judge", action="store_false", help="skip coal")
    options = parser.parse_args()
    print(
        "| Robot | Paths | Waypoints | `trajectory`, median | p99 | Mean duration | Ruckig's "
        "| Ratio of means | Median ratio | Floor | Break a limit | Collide |\n" + "|---" * 12 + "|"
    )
    for robot in options.robots:
        report(robot, options.every, options.judge)
