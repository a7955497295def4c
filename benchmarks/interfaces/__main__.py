"""Times every feature through every interface, on a usual input and on one ten times larger.

Give words to keep only the rows that have them all: `stop`, `ROS go`, `Python "first motion"`.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, redirect_stderr
from importlib import import_module
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from ros_isolation import isolated

from agent_planner.errors import AgentPlannerError
from agent_planner.files import cache_folder
from benchmarks.interfaces.features import FEATURES
from benchmarks.interfaces.needs import why_left_out

MODULES = {"Python": "in_python", "CLI": "on_command_line", "ROS": "over_ros", "page": "in_page"}


def measure(interface, args):
    """Prints a line of JSON for each row and size."""
    from benchmarks.interfaces.inputs import Inputs

    cases = import_module(f"{__package__}.{MODULES[interface]}").CASES
    for size in (1, args.larger):
        with TemporaryDirectory() as folder, redirect_stderr(StringIO()), ExitStack() as stack:
            inputs = Inputs(size, args.seed, Path(folder), stack)
            for (feature, what), case in cases.items():
                if all(
                    word.lower() in f"{feature} {interface} {what}".lower() for word in args.words
                ):
                    try:
                        reason = why_left_out(interface, feature)
                        result = f"left out: {reason}" if reason else case(inputs)
                    except (AssertionError, AgentPlannerError, subprocess.SubprocessError) as error:
                        result = f"FAILED: {' '.join(str(error).split())[:200]}"
                    print(json.dumps([feature, interface, what, result]), flush=True)


def results(interface):
    """From a process of its own. It keeps bytecode, as an installed package has."""
    command = [sys.executable, "-m", __package__, *sys.argv[1:], "--only", interface]
    if interface == "ROS" and not why_left_out(interface, ""):
        command = isolated(*command)
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(cache_folder("bytecode"))}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | bytecode) as process:
        yield from (json.loads(line) for line in process.stdout if line.startswith(b'["'))
    if process.returncode:
        yield "start", interface, "the benchmark", f"FAILED: exit status {process.returncode}"


def duration(seconds):
    if seconds >= 0.9995:
        return f"{seconds:.2f} s"
    return f"{1e3 * seconds:.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def cell(result):
    return result if isinstance(result, str) else "{} ({})".format(*map(duration, result))


def print_table(rows, larger):
    print(f"| Feature | Usual input | Through | Timed | Wall (CPU) | {larger}x larger | Ratio |")
    print("|---" * 7 + "|")
    for feature, interface, what in sorted(rows, key=lambda row: list(FEATURES).index(row[0])):
        usual, large = (rows[feature, interface, what] * 2)[:2]
        timed = not (isinstance(usual, str) or isinstance(large, str))
        ratio = ""
        if timed:
            ratio = f"{large[0] / usual[0]:.1f} ({large[1] / usual[1]:.1f})"
        cells = feature, FEATURES[feature], interface, what, cell(usual), cell(large), ratio
        print(f"| {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", metavar="WORD")
    parser.add_argument("--seed", type=int, default=80_000, help="(default: %(default)s)")
    parser.add_argument("--larger", type=int, default=10, metavar="TIMES")
    parser.add_argument("--only", choices=MODULES, help=argparse.SUPPRESS)
    args, rows, began = parser.parse_args(), {}, time.monotonic()
    if args.only:
        return measure(args.only, args)
    for interface in MODULES:
        for *row, result in results(interface):
            rows.setdefault(tuple(row), []).append(result)
            print(
                f"{time.monotonic() - began:3.0f} s", *row, cell(result), sep=" | ", file=sys.stderr
            )
    if not rows:
        parser.error(f"no row has all of {args.words}; the features are: {'; '.join(FEATURES)}")
    print_table(rows, args.larger)
    seconds, load = time.monotonic() - began, os.getloadavg()[1]
    print(f"\nSeed {args.seed}; {seconds:.0f} s in all, at a load of {load:.1f}")
    return any("FAILED" in cell(result) for both in rows.values() for result in both)


if __name__ == "__main__":
    sys.exit(main())
