"""From a new process to its first timed plan on the Panda, with a cold cache and a warm one."""

import os
import resource
import subprocess
import sys
import tempfile
import time


def first_plan():
    began = time.perf_counter()
    from benchmarks.motion.problems import load, scene_of

    imported = time.perf_counter()
    planner, [problem, *_] = load("panda")
    loaded, scene = time.perf_counter(), scene_of(problem)
    planner.trajectory(scene, planner.plan(scene, problem["start"], problem["goal"]))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"import {imported - began:.2f} s, robot and planner {loaded - imported:.2f} s, "
        f"first plan and trajectory {time.perf_counter() - loaded:.2f} s, {megabytes:.0f} MB"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        for label in ("cold", "warm"):
            print(label, end=": ", flush=True)
            code = "from benchmarks.motion.loading import first_plan; first_plan()"
            environment = os.environ | {"AGENT_PLANNER_CACHE": cache}
            subprocess.run([sys.executable, "-c", code], env=environment, check=True)
