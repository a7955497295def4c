"""`mock-arm` and the nodes with their default settings, in a network namespace of their own."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hardware_graph import Cell, ur5e_with_gripper
from public_data import SHARED_DATA
from ros_isolation import isolate_this_script

from agent_planner.ros.bootstrap import prepare_nodes


@contextmanager
def cell(robot, agent=()):
    """Enter it first: it starts the script again. `agent` has more options for `up`."""
    isolate_this_script()
    prepare_nodes(hardware=True)
    with TemporaryDirectory() as folder:
        source = ur5e_with_gripper(Path(folder), SHARED_DATA) if robot == "ur5e" else robot
        with Cell(["--robot", source, "--scene", "arm"], ["--scene", "arm", *agent]) as running:
            yield running
