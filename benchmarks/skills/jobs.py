"""Seeded random pick-and-place jobs, from their words to the end of the motion, judged by coal."""

import argparse
import time

import numpy as np
from job_judge import Judge, is_done
from jobs import SPOILERS, fetch, impossible, tabletop
from oracle import Oracle
from robot_catalogue import BY_NAME

from agent_planner import Agent, NoPlan, understand
from agent_planner.planning.planner import Planner

ROBOTS = ("panda", "example_panda", "arm", "so101", "humanoid", "mobile", "tiago")
"""Names in the catalogue of robots. The second is the Panda's bare URDF."""
SMALL = {"scale": 0.45, "ring": (0.14, 0.27)}


def job_for(robot, seed):
    if robot.mobile:
        return fetch(seed)
    return tabletop(seed, **(SMALL if "so10" in robot.name else {}))


def planned(planner, job):
    """Seconds of CPU from the words to the chains, and the refusal if there is one."""
    start = time.thread_time()
    try:
        planner.plan(understand(job.order, job.scene), job.scene, planner.robot.rest)
    except NoPlan as error:
        return time.thread_time() - start, str(error)
    return time.thread_time() - start, ""


def measure(robot, seeds, runs):
    planner, oracle = Planner(robot), Oracle(robot)
    planned(planner, job_for(robot, 10**6))
    times, done, faulty = [], 0, 0
    for seed in seeds:
        job = job_for(robot, seed)
        seconds, problem = planned(planner, job)
        times.append(seconds)
        if runs and not problem:
            judge = Judge(Agent(robot, job.scene), oracle)
            outcome = judge.do(job.order)
            faulty += bool(judge.faults)
            problem = "; ".join(sorted(set(judge.faults)))
            if outcome.code != "done" or not is_done(job, judge.agent.scene):
                problem += f" not done: {outcome.message}"
        done += not problem
        if problem:
            print(f"  seed {seed}, {job.order} ({seconds:.2f} s): {problem}", flush=True)
    refused, spoilt = 0, seeds[: 20 * runs]
    for seed in spoilt:
        job = impossible(job_for(robot, seed), SPOILERS[seed % len(SPOILERS)])
        judge = Judge(Agent(robot, job.scene), oracle)
        if judge.do(job.order).code == "failed" and not judge.moved:
            refused += 1
        else:
            print(f"  seed {seed}, {SPOILERS[seed % len(SPOILERS)]}: not refused", flush=True)
    median, worst = 1000 * np.percentile(times, [50, 95])
    counts = f"{done}/{len(seeds)} | {faulty} | {refused}/{len(spoilt)}"
    return f"{counts} | {median:.1f} ms | {worst:.0f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("robots", nargs="*", default=ROBOTS)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, help="by default 200, or 50 for a robot that travels")
    parser.add_argument("--plan-only", action="store_true", help="neither run nor judge the plans")
    options = parser.parse_args()
    print("| Robot | Done | With a fault | Impossible, refused | Median | 95th percentile |")
    print("|---|---|---|---|---|---|")
    for name in options.robots:
        robot = BY_NAME[name].load()
        seeds = range(
            options.first, options.first + (options.count or (50 if robot.mobile else 200))
        )
        print(f"| {name} | {measure(robot, seeds, not options.plan_only)} |", flush=True)


if __name__ == "__main__":
    main()
