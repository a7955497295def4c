"""Hours of orders, stops, sounds and scene edits in virtual time: memory and tick time by hour."""

import argparse
import gc
import resource
import time
from collections import Counter
from itertools import count

from agent_planner import Agent
from agent_planner.control.controller import TICK

SWING = "((BOUCLE (move #shoulder_pan [1]) (blend 9) PUIS (move #shoulder_pan [0]) (blend 9)))"
PROBE_SECONDS = 60


def one_round(agent, cube, number):
    visitor = {"name": f"visitor_{number}", "position": [1.5, 0, 1]}
    agent.submit("put the red cube in the bin")
    agent.step(0.5 + number % 5 / 2)
    agent.put(visitor)
    agent.stop()
    agent.do("continue")
    agent.do("go home")
    agent.put(cube)
    agent.hear("voice", visitor["position"])
    agent.do("juggle the moon")
    agent.step(1)
    agent.remove(visitor["name"])


def tick_seconds(agent):
    """The CPU time of one tick of the whole agent, over the same motion each time."""
    began = time.process_time()
    agent.play(SWING, PROBE_SECONDS)
    spent = time.process_time() - began
    agent.do("go home")
    return spent / (PROBE_SECONDS / TICK)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=int, default=8)
    agent, codes, numbers = Agent("arm"), Counter(), count()
    cube = agent.scene["red_cube"]
    print("| Hour | Orders so far | Peak memory | Python objects | Tick |\n|---|---|---|---|---|")
    for hour in range(1, parser.parse_args().hours + 1):
        while agent.time < hour * 3600:
            one_round(agent, cube, next(numbers))
        tick = tick_seconds(agent)
        codes.update(outcome.code for outcome in agent.outcomes)
        agent.outcomes.clear()  # the caller's record, which has a bound of its own
        gc.collect()
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"| {hour} | {codes.total()} | {megabytes:.1f} MiB | {len(gc.get_objects())} "
            f"| {tick * 1e6:.1f} µs |",
            flush=True,
        )
    print(f"\n{dict(codes)}")


if __name__ == "__main__":
    main()
