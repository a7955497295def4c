"""Drops an obstacle on the path, beyond braking distance. coal judges every executed motion."""

import argparse
import sys
import time
from collections import Counter

import numpy as np
from obstacle_drops import drop

from agent_planner import Robot


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--robot", default="panda")
    parser.add_argument("--drops", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the first of the seeds")
    args = parser.parse_args()
    robot, drops, seed = Robot.load(args.robot), [], args.seed
    while len(drops) < args.drops:
        if result := drop(robot, seed):
            drops.append(result)
            if result.contact or result.missed_route:
                print(
                    f"seed {seed}: contact {result.contact}; {result.outcome.message}", flush=True
                )
        seed += 1
    replans = 1e3 * np.array([seconds for result in drops for seconds in result.replans])
    contacts, missed = sum(r.contact for r in drops), sum(r.missed_route for r in drops)
    print(f"{robot.name}: {len(drops)} drops, {dict(Counter(r.outcome.code for r in drops))}")
    print(f"contacts by coal: {contacts}; unfinished though a route remained: {missed}")
    median, p95 = np.percentile(replans, [50, 95])
    print(f"{len(replans)} replans: median {median:.1f} ms, p95 {p95:.1f} ms of CPU")
    print(f"{time.process_time():.0f} s of CPU in all")
    return bool(contacts or missed)


if __name__ == "__main__":
    sys.exit(main())
