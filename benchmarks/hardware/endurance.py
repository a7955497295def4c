"""Each node is killed while `mock-arm` moves; then many orders, with joint states at 500 Hz.

python -m benchmarks.hardware.endurance [--kills 3] [--orders 1000]
"""

import argparse
import signal
import time
from collections import Counter

import numpy as np

from benchmarks.hardware.cell import cell

NUDGES = ("raise your hand by 1 mm", "lower your hand by 1 mm")


def kill(running, role):
    """Seconds until the arm is at rest for good, and until orders are carried out again."""
    running.under_way("wave")
    killed = running.signal(role, signal.SIGKILL)
    running.wait(1.5)
    running.until_rejoined()
    rested, back = running.moving_times()[-1] - killed, time.time() - killed
    outcome = running.do("go home")
    assert outcome.code == "done", outcome
    return rested, back


def orders(running, count):
    running.forget()
    start, outcomes, before, moved = time.time(), Counter(), running.heard, 0
    for n in range(count):
        running.forget()
        outcome = running.do(NUDGES[n % 2])
        outcomes[outcome.code if outcome.code == "done" else outcome.message] += 1
        moved += bool(running.moving_times().size)
    seconds, states = time.time() - start, running.heard - before
    print(f"{count} orders in {seconds:.0f} s, with states at {states / seconds:.0f} Hz:", end=" ")
    print(f"{dict(outcomes)}; the arm moved for {moved}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=3)
    parser.add_argument("--orders", type=int, default=1000)
    args = parser.parse_args()
    with cell("arm", agent=["--robot", "arm"]) as running:
        print("| Killed | At rest after, worst | Back after, worst |\n|---|---|---|")
        for role in ("command", "planner", "controller") if args.kills else ():
            rested, back = np.max([kill(running, role) for _ in range(args.kills)], axis=0)
            print(f"| {role} | {rested:.2f} s | {back:.1f} s |", flush=True)
        orders(running, args.orders)


if __name__ == "__main__":
    main()
