"""The MotionBenchMaker problems, and what the motion benchmarks share."""

import json
import sys
import time

import numpy as np
from public_data import SHARED_DATA

from agent_planner import MotionPlanner, Robot, Scene

DATA = SHARED_DATA / "motion"


def load(name):
    """A planner for the robot, and its problems."""
    folder = DATA / name
    if not folder.is_dir():
        sys.exit(f"this benchmark needs the MotionBenchMaker problems in {folder}")
    problems = [json.loads(line) for line in (folder / "problems.jsonl").read_text().splitlines()]
    robot = Robot.load(folder / f"{name}.urdf", srdf=folder / f"{name}.srdf")
    return MotionPlanner(robot, joints=problems[0]["joints"]), problems


def scene_of(problem):
    return Scene.from_dict({"objects": problem["objects"]})


def timed(function, *arguments, **options):
    """The result, and this thread's CPU seconds, which other processes disturb the least."""
    began = time.thread_time()
    result = function(*arguments, **options)
    return result, time.thread_time() - began


def length(path):
    return float(np.linalg.norm(np.diff(path, axis=0), axis=1).sum())
