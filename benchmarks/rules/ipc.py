"""Runs `agent-planner solve` on total-order problems of the IPC 2020, each within a CPU limit.

The time is the whole process's: starting Python, reading, searching and printing.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from public_data import SHARED_DATA

from agent_planner.planning.hddl import Problem

DATA = SHARED_DATA / "hddl"
VERIFIER_SECONDS = 120
SOLVE = [sys.executable, "-m", "agent_planner", "solve", "--timeout", "inf"]


def chosen(options):
    """Each domain's name with its (domain file, problem file) pairs, smallest first."""
    if not DATA.is_dir():
        sys.exit(f"this benchmark needs the IPC 2020 problems in {DATA}")
    for name, pairs in json.loads((DATA / "manifest.json").read_text()).items():
        if name != "feature-tests" and (not options.domains or name in options.domains):
            usual = {0, len(pairs) // 2, len(pairs) - 1}
            indexes = range(len(pairs)) if options.all else sorted(usual)
            yield name, [[DATA / name / file for file in pairs[index]] for index in indexes]


def solve(files, seconds, plan):
    """The CPU seconds that it took, or None. The plan goes to that file."""
    with plan.open("w") as output:
        child = subprocess.Popen([*SOLVE, *files], stdout=output, stderr=subprocess.DEVNULL)
    resource.prlimit(child.pid, resource.RLIMIT_CPU, (seconds, seconds))
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    used = usage.ru_utime + usage.ru_stime
    return used if child.returncode == 0 and used <= seconds else None


def is_valid(verifier, files, plan):
    """None if the verifier needs too long."""
    command = [verifier, "-C", "--verify", *files, plan]
    try:
        verdict = subprocess.run(command, capture_output=True, timeout=VERIFIER_SECONDS)
    except subprocess.TimeoutExpired:
        return None
    return b"Plan verification result: true" in verdict.stdout


def reading_seconds(files):
    began = time.process_time()
    Problem.load(*files)
    return time.process_time() - began


def report(options, plan):
    print("| Domain | CPU seconds, smallest first | Slowest reading |\n|---|---|---|")
    verdicts, total = [], 0
    for name, problems in chosen(options):
        cells = []
        for files in problems:
            used = solve(files, options.seconds, plan)
            cells.append(f"{used:.2f}" if used else "unsolved")
            total += 1
            if used:
                verdicts.append(options.verifier and is_valid(options.verifier, files, plan))
                if options.verifier and not verdicts[-1]:
                    cells[-1] += " (unchecked)" if verdicts[-1] is None else " (INVALID)"
        reading = max(map(reading_seconds, problems))
        print(f"| {name} | {', '.join(cells)} | {reading * 1e3:.0f} ms |", flush=True)
    valid, invalid, unchecked = map(verdicts.count, (True, False, None))
    print(f"\n{len(verdicts)} of {total} solved within {options.seconds} s of CPU.")
    print(f"Plans: {valid} valid, {invalid} invalid, {unchecked} unchecked.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domains", nargs="*", help="only these domains")
    parser.add_argument("--all", action="store_true", help="not just smallest, middle and largest")
    parser.add_argument("--seconds", type=int, default=2)
    parser.add_argument("--verifier", metavar="FILE", help="pandaPIparser, to check each plan")
    with tempfile.TemporaryDirectory() as folder:
        report(parser.parse_args(), Path(folder) / "plan")
