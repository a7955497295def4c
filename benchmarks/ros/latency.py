"""From an order to motion, and from a stop to braking, as a plain rclpy client sees them.

python -m benchmarks.ros.latency [--orders 30] [--stops 200] [--objects 100]
"""

import argparse
import gc
import time
from itertools import count, cycle, islice

import numpy as np

from benchmarks.ros.graph import nodes

ORDERS = {
    "arm": ("reach for the tray", "reach for the cup", "go home"),
    "humanoid": ("go to the table and look at the cup", "go to the door", "look at me"),
}


class Client:
    """It blocks in the executor, so each message is timed as it arrives."""

    def __init__(self):
        import rclpy
        from agent_planner_interfaces.action import ExecutePlan
        from agent_planner_interfaces.msg import SceneEdit, State
        from rclpy.action import ActionClient
        from rclpy.executors import SingleThreadedExecutor
        from std_msgs.msg import Empty, String

        rclpy.init()
        self.node = node = rclpy.create_node("client", start_parameter_services=False)
        self.executor = SingleThreadedExecutor()
        self.executor.add_node(node)
        self.state, self.replies = State(), []
        node.create_subscription(State, "agent/state", lambda m: setattr(self, "state", m), 10)
        node.create_subscription(String, "agent/reply", self.replies.append, 10)
        orders = node.create_publisher(String, "agent/order", 10)
        stops = node.create_publisher(Empty, "agent/stop", 10)
        self.say = lambda text: orders.publish(String(data=text))
        self.stop = lambda: stops.publish(Empty())
        self.edits = node.create_publisher(SceneEdit, "agent/edit_scene", 10)
        self.plans = ActionClient(node, ExecutePlan, "agent/execute_plan")
        self.until(lambda: self.state.mode and self.plans.server_is_ready())
        self.wait(1.0)
        gc.freeze()

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.replies[-3:]
            self.executor.spin_once()

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def close(self):
        import rclpy

        self.plans.destroy()
        self.node.destroy_node()
        rclpy.shutdown()


def first_motion(client, order):
    """Until a message on `joint_states` differs from the one before the order."""
    from sensor_msgs.msg import JointState

    seen = []
    reader = client.node.create_subscription(JointState, "joint_states", seen.append, 10)
    client.until(lambda: seen)
    client.wait(0.3 + np.random.uniform(0, 0.05))
    rest, answered, start = seen[-1].position, len(client.replies), time.perf_counter()
    client.say(order)
    client.until(lambda: seen[-1].position != rest)
    seconds = time.perf_counter() - start
    client.node.destroy_subscription(reader)
    client.until(lambda: len(client.replies) > answered)
    return seconds


def braking(client, stuck):
    """Until `agent/state` says so. The swing is sent as a plan, to leave the planner free."""
    from agent_planner_interfaces.action import ExecutePlan
    from agent_planner_interfaces.msg import Chain, Operator

    if stuck:
        client.wait(0.25)
        client.say("ponder")
    swing = [Operator(joints=["wrist_roll"], targets=[angle]) for angle in (1.0, -1.0)]
    chains = [Chain(operators=swing, loop=[0])]
    client.plans.send_goal_async(ExecutePlan.Goal(epoch=client.state.epoch, chains=chains))
    client.until(lambda: client.state.mode == "moving")
    client.wait(0.1)
    time.sleep(np.random.uniform(0, 0.004))  # or stops would always follow a tick
    start = time.perf_counter()
    client.stop()
    client.until(lambda: client.state.mode != "moving")
    seconds = time.perf_counter() - start
    client.until(lambda: client.state.mode == "idle")
    return seconds


def perceive(client, objects):
    """Add a shelf of boxes, and move one of them at 30 Hz."""
    from agent_planner_interfaces.msg import SceneEdit, SceneObject

    def box(n, lift=0.0):
        place = [-1.0, 0.03 * (n % 40), 0.03 * (n // 40) + lift]
        return SceneObject(name=f"box_{n}", shape="box", size=[0.02] * 3, position=place)

    client.edits.publish(SceneEdit(put=[box(n) for n in range(objects)]))
    client.wait(1.0)
    lifts = (1e-5 * step for step in count())
    client.node.create_timer(
        1 / 30, lambda: client.edits.publish(SceneEdit(move=[box(0, next(lifts))]))
    )


def row(name, seconds):
    median, p99, worst = 1e3 * np.percentile(seconds, [50, 99, 100])
    print(f"| {name} | {len(seconds)} | {median:.1f} | {p99:.1f} | {worst:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=int, default=30)
    parser.add_argument("--stops", type=int, default=200)
    parser.add_argument("--objects", type=int, default=100)
    parser.add_argument("--robots", nargs="+", default=list(ORDERS), choices=list(ORDERS))
    args = parser.parse_args()
    for robot in args.robots:
        with nodes(robot):
            if robot == args.robots[0]:
                print("| From | Runs | Median, ms | p99 | Worst |\n|---|---|---|---|---|")
            client = Client()
            orders = islice(cycle(ORDERS[robot]), args.orders // (1 if robot == "arm" else 3))
            row(f"Order to motion, `{robot}`", [first_motion(client, text) for text in orders])
            if robot == "arm":
                runs = range(args.stops)
                row("Stop to braking", [braking(client, False) for _ in runs])
                row("The same, planner stuck", [braking(client, True) for _ in runs])
                perceive(client, args.objects)
                name = f"The same, {args.objects} objects edited at 30 Hz"
                row(name, [braking(client, False) for _ in runs])
            client.close()


if __name__ == "__main__":
    main()
