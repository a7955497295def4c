"""The nodes under measurement, in a network namespace of their own."""

from contextlib import contextmanager
from tempfile import NamedTemporaryFile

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
