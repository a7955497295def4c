"""The three nodes, on a physical robot whose ros2_control driver is already running."""

from agent_planner.ros.launching import launch_description


def generate_launch_description():
    return launch_description(hardware=True)
