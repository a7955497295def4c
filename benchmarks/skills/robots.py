"""Tells every robot in the catalogue to raise its hand by 5 cm, and judges it with Pinocchio."""

import argparse

import numpy as np
from oracle import Oracle
from robot_catalogue import ALL, BY_NAME

from agent_planner import Agent, Scene


def raising(robot):
    """What went wrong, if anything."""
    agent, oracle, tools = Agent(robot, Scene()), Oracle(robot), [arm.tool for arm in robot.arms]
    agent.submit("raise your hand by 5 centimeters")
    motion = [agent.q]
    while agent.busy:
        agent.step(0.04)
        motion.append(agent.q)
    if agent.outcomes[-1].code != "done":
        return agent.outcomes[-1].message
    if hit := oracle.first_collision(motion):
        return f"collides: {hit}"
    moves = [oracle.link_pose(agent.q, tool) - oracle.link_pose(robot.rest, tool) for tool in tools]
    error = min(np.linalg.norm(move[:3, 3] - (0, 0, 0.05)) for move in moves)
    return "" if error < 0.001 else f"{error * 1000:.0f} mm off"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("robots", nargs="*", default=[e.name for e in ALL if not e.missing])
    raised = total = 0
    for name in parser.parse_args().robots:
        robot = BY_NAME[name].load()
        problem = raising(robot)
        raised, total = raised + (not problem), total + 1
        print(f"{name} ({len(robot.joint_names)} joints): {problem or 'raised'}", flush=True)
    print(f"{raised} of {total} robots raised a hand by 5 cm, to within 1 mm")


if __name__ == "__main__":
    main()
