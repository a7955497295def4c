"""Run by test_listen.py in a network namespace: plays three sounds to running nodes."""

import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from ros_graph import Probe, Running

from agent_planner.ros.bootstrap import prepare_nodes


def main(overheard, order, stop):
    from agent_planner_interfaces.msg import State
    from std_msgs.msg import String

    from agent_planner.ros.topics import latched

    options = ("--speech", "--microphone", "pulse", "--language", "en", "--wake-word", "robot")
    with Running("up", "--robot", "mobile", "--silence", 10, *options) as up, Probe() as probe:
        replies, heard = (probe.record(String, f"agent/{name}") for name in ("reply", "heard"))
        states = probe.record(State, "agent/state", latched())
        up.wait_ready()
        probe.until(lambda: states and probe.node.count_publishers("agent/heard"))
        subprocess.run(["paplay", overheard], check=True)
        probe.until(lambda: any("not said to me" in line for line in up.lines))
        subprocess.run(["paplay", order], check=True)
        probe.until(lambda: states[-1].q[0] < -0.05)
        subprocess.run(["paplay", stop], check=True)
        probe.until(lambda: "Stopped." in [reply.data for reply in replies] and len(heard) > 1)
        assert states[-1].epoch.count == states[0].epoch.count + 1
        assert heard[0].data.lower().startswith("move back"), heard


if __name__ == "__main__":
    prepare_nodes()
    main(*sys.argv[1:])
