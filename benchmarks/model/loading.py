"""Loads and checks each robot from an empty cache, then again, and raises its hand; reads scenes.

Give parts of names to load only those robots. Times are of CPU, and kernels are compiled first.
"""

import json
import logging
import os
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import yaml
from oracle import Oracle
from robot_catalogue import ALL, BY_NAME

from agent_planner import Agent, Scene
from agent_planner.cli.findings import examine
from benchmarks.interfaces.measuring import empty_robot_cache

RAISE = "raise your hand by 5 centimeters"


def load_and_check(entry):
    """Seconds to load, seconds more to be ready to plan, and the problems."""
    start = time.process_time()
    robot = entry.load()
    loaded = time.process_time()
    scene = Scene.load(robot.default_scene) if robot.default_scene else Scene()
    problems = examine(robot, scene).problems
    return loaded - start, time.process_time() - loaded, problems


def raised_hand(entry):
    """The move of the hand that moved most, as Pinocchio measures it."""
    agent = Agent(entry.load())
    robot, oracle, outcome = agent.robot, Oracle(agent.robot), agent.do(RAISE)
    moves = [
        (oracle.link_pose(agent.q, arm.tool) - oracle.link_pose(robot.rest, arm.tool))[:3, 3]
        for arm in robot.arms
    ]
    error = np.linalg.norm(max(moves, key=np.linalg.norm) - (0, 0, 0.05))
    return f"{1e3 * error:.1f} mm off" if outcome.code == "done" else outcome.message


def in_a_new_process(job, entry):
    """So that nothing is remembered but what is on disk."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writer, json.dumps(job(entry)).encode())
        except Exception:
            logging.exception(entry.name)
        os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        result = pipe.read()
    os.waitpid(child, 0)
    return json.loads(result)


def robots(wanted):
    load_and_check(BY_NAME["arm"])
    Agent("arm").do(RAISE)
    print(
        "| Robot | First: load | + spheres and charts | Later: load | + ready | `check` | Raise |"
    )
    print("|---" * 7 + "|")
    for entry in ALL:
        if not entry.missing and any(part in entry.name for part in wanted):
            with empty_robot_cache():
                *first, _ = in_a_new_process(load_and_check, entry)
                *later, problems = in_a_new_process(load_and_check, entry)
                hand = in_a_new_process(raised_hand, entry)
            times = " | ".join(f"{seconds:.2f} s" for seconds in (*first, *later))
            verdict = "; ".join(problems) or "passes"
            print(f"| {entry.name} | {times} | {verdict} | {hand} |", flush=True)


def scenes():
    print("\n| Objects | YAML | JSON |\n|---|---|---|")
    cube = Scene.load("arm")["red_cube"]
    for count in (150, 1500, 15_000):
        data = Scene(replace(cube, name=f"cube_{i}") for i in range(count)).to_dict()
        times = []
        with tempfile.TemporaryDirectory() as folder:
            for name, dump in (("s.yaml", yaml.safe_dump), ("s.json", json.dumps)):
                Path(folder, name).write_text(dump(data), "utf-8")
                start = time.process_time()
                Scene.load(Path(folder, name))
                times.append(f"{1e3 * (time.process_time() - start):.1f} ms")
        print(f"| {count:,} | {' | '.join(times)} |")


if __name__ == "__main__":
    robots(sys.argv[1:] or [""])
    scenes()
