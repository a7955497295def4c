"""Names a mismatch between ROS clocks. Only stamps suffer: we time everything on a steady clock."""

from builtin_interfaces.msg import Time
from rclpy.node import Node

_TOLERANCE = 5.0  # seconds; far more than any delay, far less than a wrong clock


def clock_problem(node: Node, source: str, stamp: Time | None) -> str:
    """What is wrong and the fix, given the stamp of a recent message; empty if all is well."""
    ours = node.get_clock().now().nanoseconds / 1e9
    simulated = node.get_parameter("use_sim_time").value
    if simulated and not ours:
        return "use_sim_time is true but nothing has come on /clock; start it, or set it to false"
    theirs = stamp.sec + stamp.nanosec / 1e9 if stamp else 0.0
    if not theirs or abs(theirs - ours) < _TOLERANCE:
        return ""
    if simulated == (theirs < 1e9):
        fix = "synchronise the clocks"
    else:
        fix = f"set use_sim_time to {'false' if simulated else 'true'}"
    return f"{source} is stamped {theirs:.0f} s but this node's clock reads {ours:.0f} s; {fix}"
