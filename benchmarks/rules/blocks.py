"""Plans random blocks worlds beside GTPyhop (`pip install gtpyhop`), with the same strategy.

Ours reads the strategy from blocks.hddl, and its time includes reading and compiling. Every plan
is replayed through GTPyhop's own actions.
"""

import argparse
import contextlib
import gc
import io
import random
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from agent_planner.planning.engine import firing
from agent_planner.planning.hddl import Problem
from benchmarks.rules.towers import DOMAIN, problem_text, towers

with contextlib.redirect_stdout(io.StringIO()):  # it prints banners
    import gtpyhop
    from gtpyhop.examples.blocks_htn import actions

    gtpyhop.set_verbose_level(0)
    gtpyhop.set_recursive_planning("iterative_greedy")  # its fastest: it keeps no alternatives


def state_of(start):
    covered = set(start.values())
    clear = {block: block not in covered for block in start}
    return gtpyhop.State("start", pos=dict(start), clear=clear, holding={"hand": False})


def theirs(start, goal, _):
    state, wanted = state_of(start), gtpyhop.Multigoal("goal", pos=goal)
    return lambda: gtpyhop.find_plan(state, [("achieve", wanted)])


def ours(start, goal, file):
    file.write_text(problem_text(start, goal))
    firing._code.cache_clear()  # so that every run compiles, as a first one does

    def plan():
        problem = Problem.load(DOMAIN, file)
        steps = (node.problem for node in problem.actions(problem.solve()))
        return [step for step in steps if not step[0].startswith("settle")]

    return plan


def reaches(start, plan, goal):
    state = state_of(start)
    applied = all(getattr(actions, name)(state, *arguments) for name, *arguments in plan)
    return applied and state.pos == goal


def race(count, seeds, file):
    seconds, lengths = {theirs: [], ours: []}, {theirs: [], ours: []}
    for seed in range(seeds):
        rng = random.Random(seed)
        start, goal = towers(count, rng), towers(count, rng)
        for entrant in seconds:
            run = entrant(start, goal, file)
            gc.collect()
            began = time.process_time()
            plan = run()
            seconds[entrant].append(time.process_time() - began)
            lengths[entrant].append(len(plan))
            assert reaches(start, plan, goal), f"a plan of {entrant.__name__} is wrong"
    ratio = median(a / b for a, b in zip(seconds[theirs], seconds[ours], strict=True))
    print(
        f"| {count} | {median(seconds[theirs]) * 1e3:.1f} ms | {median(seconds[ours]) * 1e3:.1f} ms"
        f" | {ratio:.1f} | {mean(lengths[theirs]):.0f} | {mean(lengths[ours]):.0f} |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", type=int, nargs="+", default=[10, 100, 1000])
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    print("| Blocks | GTPyhop | Ours | Ratio | Its actions | Our actions |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for count in options.blocks:
            race(count, options.seeds, Path(folder) / "problem.hddl")
