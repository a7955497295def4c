"""Many orders beside a 500 Hz `joint_states`; then each node is killed in the middle of a move.

python -m benchmarks.ros.endurance [--orders 1000] [--kills 3]
"""

import argparse
import os
import signal
import time
from collections import Counter

import numpy as np
from ros_graph import Probe, chatter
from ros_rig import SLOW_MOVE, OnRos
from scenarios import STILL, do, path, under_way

from agent_planner.messages import Action3D
from benchmarks.ros.graph import nodes

NUDGES = ("raise your hand by 1 mm", "lower your hand by 1 mm")


def orders(count, at_once):
    from sensor_msgs.msg import JointState
    from std_msgs.msg import String

    with Probe() as probe, chatter({"joint_states": JointState()}) as rounds:
        replies, start = probe.record(String, "agent/reply"), time.monotonic()
        probe.until(lambda: probe.node.count_publishers("agent/reply") == 2)
        probe.wait(0.5)
        for n in range(count):
            probe.publish("agent/order", String(data=NUDGES[n % 2]))
            probe.until(lambda n=n: at_once or len(replies) > n)
        probe.until(lambda: len(replies) >= count, seconds=count)
        probe.wait(0.5)
        seconds = time.monotonic() - start
    how = "at once" if at_once else "in turn"
    rate, answers = len(rounds) / seconds, dict(Counter(reply.data for reply in replies))
    print(f"{count} orders {how}, beside {rate:.0f} Hz, in {seconds:.0f} s: {answers}", flush=True)


def kill(up, rig, role):
    """Seconds until the arm is at rest, and until the node carries out orders again."""
    rig.refresh()
    under_way(rig, SLOW_MOVE, distance=0.1)
    os.kill(up.pid_of(role), signal.SIGKILL)
    killed, answers = time.time(), []
    rig.wait(1.5)
    while "done" not in [answer.code for answer in answers]:
        order = rig.order([Action3D("wait", seconds=0.01)])
        rig.wait(0.2)
        answers = rig.outcomes(order)
    back = time.time() - killed
    moving = np.flatnonzero(np.abs(np.diff(path(rig, 0), axis=0)).max(axis=1) > STILL)
    rested = max(rig.samples[moving[-1]][0] - killed, 0)
    assert do(rig, "go home").code == "done"
    return rested, back


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=3)
    args = parser.parse_args()
    with nodes() as up:
        orders(args.orders, at_once=False)
        orders(args.orders, at_once=True)
        with OnRos() as rig:
            print("| Killed | At rest after, worst | Back after, worst |\n|---|---|---|")
            for role in ("command", "planner", "controller"):
                rested, back = np.max([kill(up, rig, role) for _ in range(args.kills)], axis=0)
                print(f"| {role} | {rested:.2f} s | {back:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
