"""From an order's text to the first joint motion, in process, and a whole warm `run`."""

import resource
import subprocess
import sys
import time
from statistics import median

from agent_planner import Agent, Robot

ARM_ORDERS = ("reach for the cup", "raise your hand by 5 cm", "put the red cube in the bin")
MOBILE_ORDERS = ("go to the table and look at the cup", "look at the door", "pick up the cup")
ROBOTS = ("humanoid", "arm", "mobile", "panda", "ur5", "tiago", "so101")
REPEATS = 15


def until_motion(agent, order):
    rest = agent.q
    agent.submit(order)
    while agent.busy and (agent.q == rest).all():
        agent.step()
    assert agent.busy, agent.outcomes[-1].message


def first_motion(robot, order, seed):
    """Seconds of CPU, and of virtual time."""
    agent = Agent(robot, seed=seed)
    agent.step(0.1)
    start = time.process_time()
    until_motion(agent, order)
    return time.process_time() - start, agent.time - 0.1


def whole_run(name, order):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = spent()
    command = [sys.executable, "-m", "agent_planner", "run", order, "--robot", name]
    subprocess.run(command, check=True, capture_output=True)
    return spent() - start


def main():
    print(
        "| Robot | Order | First motion, CPU | virtual | Whole `run`, CPU |\n|---|---|---|---|---|"
    )
    for name in sys.argv[1:] or ROBOTS:
        robot = Robot.load(name)
        for order in MOBILE_ORDERS if robot.mobile else ARM_ORDERS:
            first_motion(robot, order, REPEATS)
            times = [first_motion(robot, order, seed) for seed in range(REPEATS)]
            cpu, virtual = (1e3 * median(column) for column in zip(*times, strict=True))
            whole = whole_run(name, order)
            print(
                f"| {name} | {order} | {cpu:.1f} ms | {virtual:.0f} ms | {whole:.2f} s |",
                flush=True,
            )


if __name__ == "__main__":
    main()
