"""The nodes under measurement, in a network namespace of their own."""

import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "test"))
from ros_graph import Running
from ros_isolation import isolate_this_script
from ros_rig import ENDLESS_RULES

from agent_planner.ros.bootstrap import prepare_nodes


@contextmanager
def nodes(robot="arm"):
    """Enter it first: it starts the script again, inside the namespace."""
    isolate_this_script()
    prepare_nodes()
    with NamedTemporaryFile("w", suffix=".py") as rules:
        rules.write(ENDLESS_RULES)
        rules.flush()
        with Running("up", "--robot", robot, "--rules", rules.name) as up:
            yield up.wait_ready()
