"""Plans the MotionBenchMaker problems beside roboplan and VAMP, each if it can be imported."""

import argparse

import numpy as np
from motion_judge import STEP, faults
from oracle import Oracle

from benchmarks.motion.peers import Ours, Roboplan, Vamp
from benchmarks.motion.problems import length, load, scene_of, timed

BATCH = 25
"""Planners take turns at this many problems, so that each one meets the same machine."""


def entrants(name, planner, options):
    found = {"ours": Ours(planner)}
    if options.effort:
        found[f"ours, effort {options.effort}"] = Ours(planner, options.effort)
    makers = {"VAMP": lambda: Vamp(name), "roboplan": lambda: Roboplan(name, planner.joints)}
    for peer in options.peers:
        try:
            found[peer] = makers[peer]()
        except ImportError:
            print(f"{peer} cannot be imported: left out")
    return found


def is_faulty(runner, oracle, planner, problem, path):
    """Ours is judged on its timed trajectory, limits included; a peer on its path."""
    scene = scene_of(problem)
    if isinstance(runner, Ours):
        return bool(faults(oracle, planner, scene, planner.trajectory(scene, path)))
    return oracle.first_collision(planner.whole(path), scene, step=STEP) is not None


def race(runners, problems, seed):
    """{label: {problem: (seconds, path)}}, for the problems that each one solved."""
    results, random = {label: {} for label in runners}, np.random.default_rng(seed)
    for runner in runners.values():
        runner.prepare(problems[0], 0)()  # warm up
    for first in range(0, len(problems), BATCH):
        for label in random.permutation(list(runners)):
            for index, problem in enumerate(problems[first : first + BATCH], first):
                result, seconds = timed(runners[label].prepare(problem, seed))
                if result is not None:
                    results[label][index] = seconds, runners[label].waypoints(result)
    return results


def report(name, options):
    planner, problems = load(name)
    problems, oracle = problems[:: options.every], Oracle(planner.robot)
    runners = entrants(name, planner, options)
    results = race(runners, problems, options.seed)
    print(f"\n{name}: ratios are to ours, on the problems that both solved\n")
    print("| Planner | Solved | Median | Mean | Median ratio | Mean ratio | Length | Collide |")
    print("|---|---|---|---|---|---|---|---|")
    for label, solved in results.items():
        both = [key for key in solved if key in results["ours"]]
        theirs, ours = (np.array([r[key][0] for key in both]) for r in (solved, results["ours"]))
        judged = list(solved) if options.judge else []
        hits = sum(
            is_faulty(runners[label], oracle, planner, problems[key], solved[key][1])
            for key in judged
        )
        print(
            f"| {label} | {len(solved)} of {len(problems)} "
            f"| {np.median(theirs) * 1e3:.3f} ms | {theirs.mean() * 1e3:.3f} ms "
            f"| {np.median(theirs) / np.median(ours):.1f} | {theirs.mean() / ours.mean():.1f} "
            f"| {np.mean([length(solved[key][1]) for key in both]):.2f} "
            f"| {f'{hits} of {len(judged)}' if judged else 'not judged'} |",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    robots, peers = ["panda", "ur5"], ["VAMP", "roboplan"]
    parser.add_argument("--robots", nargs="+", default=robots, choices=robots)
    parser.add_argument("--peers", nargs="*", default=peers, choices=peers)
    parser.add_argument("--every", type=int, default=1, help="take one problem in this many")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--effort", type=int, default=0, help="also run ours at this effort")
    parser.add_argument("--no-judge", dest="judge", action="store_false", help="skip coal")
    options = parser.parse_args()
    for name in options.robots:
        report(name, options)
