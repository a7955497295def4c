"""The three nodes, on the kinematic simulator. `--show-args` lists the arguments."""

from agent_planner.ros.launching import launch_description


def generate_launch_description():
    return launch_description(hardware=False)
