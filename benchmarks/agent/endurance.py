"""Hours of orders, stops, sounds and scene edits in virtual time: memory and tick time by hour."""

import argparse
import gc
import resource
import time
from collections import Counter

from agent_planner import Agent
from agent_planner.control.controller import TICK

ROUND_SECONDS = 120


def one_round(agent, cube, number):
    end = agent.time + ROUND_SECONDS
    agent.submit("put the red cube in the bin")
    agent.step(1 + number % 5)
    agent.stop()
    agent.do("continue")
    agent.do("go home")
    agent.put(cube)
    agent.put({"name": f"visitor_{number}", "position": [1.5, 0, 1]})
    agent.hear("voice", (1.5, 0, 1))
    agent.do("do something impossible")
    agent.step(end - agent.time)
    agent.remove(f"visitor_{number}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=int, default=8)
    agent, codes = Agent("arm"), Counter()
    cube, rounds = agent.scene["red_cube"], 3600 // ROUND_SECONDS
    print("hour     peak MiB  Python objects  µs of CPU a tick, planning included")
    for hour in range(parser.parse_args().hours):
        start = time.process_time()
        for number in range(hour * rounds, (hour + 1) * rounds):
            one_round(agent, cube, number)
        per_tick = (time.process_time() - start) / (3600 / TICK)
        codes.update(outcome.code for outcome in agent.outcomes)
        agent.outcomes.clear()  # the caller's record, which has a bound of its own
        gc.collect()
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        objects = len(gc.get_objects())
        print(f"{hour + 1:4}  {megabytes:11.1f}  {objects:14}  {per_tick * 1e6:.2f}", flush=True)
    print(dict(codes))


if __name__ == "__main__":
    main()
