"""Plans the MotionBenchMaker problems beside roboplan and VAMP, each if it can be imported."""

import argparse

import numpy as np
from peers import Ours, Roboplan, Vamp
from problems import length, load, timed

from agent_planner import Scene

STEP = 0.005  # radians between the configurations that coal judges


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


def collides(judge, planner, problem, path):
    scene = Scene.from_dict({"objects": problem["objects"]})
    return judge.first_collision(planner.whole(path), scene, step=STEP) is not None


def race(runners, problems, seeds):
    """{label: {(problem, seed): (seconds, path)}}, for the problems that each one solved."""
    results, labels = {label: {} for label in runners}, list(runners)
    for runner in runners.values():
        runner.prepare(problems[0], 0)()  # warm up
    random = np.random.default_rng(0)
    for seed in range(seeds):
        for index, problem in enumerate(problems):
            for label in random.permutation(labels):  # no one always finds the caches cold
                result, seconds = timed(runners[label].prepare(problem, seed))
                if result is not None:
                    results[label][index, seed] = seconds, runners[label].waypoints(result)
    return results


def report(name, options):
    from oracle import Oracle

    planner, problems = load(name)
    problems, judge = problems[:: options.every], Oracle(planner.robot)
    results = race(entrants(name, planner, options), problems, options.seeds)
    print(f"\n{name}: ratios are to ours, on the problems that both solved\n")
    print("| Planner | Solved | Median | Mean | Median ratio | Mean ratio | Length | Collide |")
    print("|---|---|---|---|---|---|---|---|")
    for label, solved in results.items():
        both = [key for key in solved if key in results["ours"]]
        theirs, ours = (np.array([r[key][0] for key in both]) for r in (solved, results["ours"]))
        judged = [key for key in solved if key[1] == 0] if options.judge else []
        hits = sum(collides(judge, planner, problems[key[0]], solved[key][1]) for key in judged)
        print(
            f"| {label} | {len(solved)} of {len(problems) * options.seeds} "
            f"| {np.median(theirs) * 1e3:.3f} ms | {theirs.mean() * 1e3:.3f} ms "
            f"| {np.median(theirs) / np.median(ours):.2f} | {theirs.mean() / ours.mean():.2f} "
            f"| {np.mean([length(solved[key][1]) for key in both]):.2f} "
            f"(ours {np.mean([length(results['ours'][key][1]) for key in both]):.2f}) "
            f"| {f'{hits} of {len(judged)}' if judged else 'not judged'} |"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--robots", nargs="+", default=["panda", "ur5"], choices=["panda", "ur5"])
    parser.add_argument("--peers", nargs="*", default=["VAMP", "roboplan"], choices=["VAMP", "roboplan"])
    parser.add_argument("--every", type=int, default=1, help="take one problem in this many")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--effort", type=int, default=0, help="also run ours at this effort")
    parser.add_argument("--no-judge", dest="judge", action="store_false", help="skip coal's verdict")
    options = parser.parse_args()
    for name in options.robots:
        report(name, options)
