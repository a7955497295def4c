"""A whole pick and place on `mock-arm`; then the time from an order to motion, and from a stop.

python -m benchmarks.hardware.pick_and_place [--robots panda ur5e] [--trials 10]
"""

import argparse
import time

import numpy as np

from benchmarks.hardware.cell import cell

WHOLE = "could you put the red cube on the tray, please"
ORDERS = (
    "put the blue cube on the tray",
    "put the green cube in the bin",
    "put the cup on the tray",
)


def trial(running, order):
    """Seconds from the order to any motion and to a plain one, and from a stop to rest."""
    running.forget()
    ordered = time.time()
    outcome = running.under_way(order, 0.05)
    first = running.moving_times()[0] - ordered
    seen = np.abs(np.array(running.path) - running.path[0]).max(axis=1) > 1e-3
    plain = running.times[seen.argmax()] - ordered
    stopped = time.time()
    running.client.stop()
    running.until(outcome.done)
    assert outcome.result().code == "stopped", outcome.result()
    return first, plain, running.moving_times()[-1] - stopped


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--robots", nargs="+", default=["panda", "ur5e"])
    parser.add_argument("--trials", type=int, default=10)
    args = parser.parse_args()
    for robot in args.robots:
        with cell(robot) as running:
            running.forget()
            ordered = time.time()
            outcome = running.do(WHOLE)
            first, whole = running.moving_times()[:1] - ordered, time.time() - ordered
            print(f"{robot}: {outcome.code} ({outcome.message}) in {whole:.1f} s", end="; ")
            print(f"first motion after {first.sum() * 1e3:.0f} ms", flush=True)
            trials = [trial(running, ORDERS[n % len(ORDERS)]) for n in range(args.trials)]
            for name, times in zip(
                ("order to motion", "order to 1 mrad or mm", "stop to rest"),
                np.transpose(trials),
                strict=True,
            ):
                middle, worst = np.median(times) * 1e3, times.max() * 1e3
                print(f"  {name}: median {middle:.0f} ms, worst {worst:.0f} ms", flush=True)


if __name__ == "__main__":
    main()
