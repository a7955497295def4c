"""Our commands as real processes, and a plain rclpy node to talk to them with.

Use it only inside test/ros_isolation.py, and after `bootstrap.prepare_nodes()`.
"""

import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

PATIENCE = 60.0
START_PATIENCE = 600.0  # a first start compiles the kernels
COMMAND = (sys.executable, "-m", "agent_planner")
_numbers = count()


def cli(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)


class Running:
    """A command that prints `ready`, such as `up`. `lines` has all that it printed."""

    def __init__(self, *arguments, prefix=(), **options):
        self.lines = []
        self.process = subprocess.Popen(
            [*prefix, *COMMAND, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line.rstrip("\n"))
            sys.stderr.write(line)

    def wait_ready(self):
        deadline = time.monotonic() + START_PATIENCE
        while "ready" not in self.lines:
            assert self._reader.is_alive() and time.monotonic() < deadline, "\n".join(self.lines)
            time.sleep(0.02)
        return self

    def pid_of(self, role):
        """The process of one of the nodes that this `up` started."""
        own = self.process.pid
        for child in Path(f"/proc/{own}/task/{own}/children").read_text().split():
            if role in Path(f"/proc/{child}/cmdline").read_text().split("\0"):
                return int(child)
        raise AssertionError(f"there is no {role} node")

    def end(self, number=signal.SIGINT):
        """Its exit status."""
        self.process.send_signal(number)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self._reader.join(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.end()


class Probe:
    """A node with a context of its own. Its callbacks run only inside `until` and `wait`."""

    nap = 0.01

    def __init__(self, namespace=""):
        import rclpy
        from rclpy.executors import SingleThreadedExecutor
        from rclpy.node import Node

        self.context = rclpy.Context()
        self.context.init(args=[])
        self.node = Node(
            f"probe_{next(_numbers)}",
            namespace=f"/{namespace}",
            context=self.context,
            enable_rosout=False,
            start_parameter_services=False,
        )
        self._executor = SingleThreadedExecutor(context=self.context)
        self._executor.add_node(self.node)
        self._publishers = {}

    def record(self, kind, topic, qos=1000):
        """A list that fills with the topic's messages."""
        messages = []
        self.node.create_subscription(kind, topic, messages.append, qos)
        return messages

    def polled(self, kind, topic):
        """A function that takes the topic's new messages: far cheaper than callbacks."""
        from rclpy.callback_groups import MutuallyExclusiveCallbackGroup

        held = MutuallyExclusiveCallbackGroup()
        reader = self.node.create_subscription(
            kind, topic, lambda _: None, 5000, callback_group=held
        )
        held.beginning_execution(reader)  # so that the executor leaves it alone

        def take():
            with reader.handle:
                taken = iter(lambda: reader.handle.take_message(kind, False), None)
                return [message for message, _ in taken]

        return take

    def publisher(self, kind, topic, readers=1):
        """One that has found that many subscribers."""
        if topic not in self._publishers:
            publisher = self._publishers[topic] = self.node.create_publisher(kind, topic, 1000)
            self.until(lambda: publisher.get_subscription_count() >= readers)
        return self._publishers[topic]

    def publish(self, topic, message):
        self.publisher(type(message), topic).publish(message)

    def until(self, condition, seconds=PATIENCE):
        """What `condition` returns, once that is true."""
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, f"nothing happened for {seconds:g} s"
            self.spin()
        return result

    def spin(self):
        """Sleep a little, then run the callbacks that are due."""
        from rclpy.executors import TimeoutException

        time.sleep(self.nap)
        with suppress(TimeoutException):
            for _ in range(200):
                task, *_ = self._executor.wait_for_ready_callbacks(timeout_sec=0)
                task()
                task.result()

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() >= end, seconds + PATIENCE)

    def result(self, future):
        self.until(future.done)
        return future.result()

    def close(self):
        self._executor.shutdown()
        self.node.destroy_node()
        self.context.shutdown()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


@contextmanager
def chatter(messages, rate=500):
    """Publishes each topic's message at that rate. Yields a list with the time of each round."""
    quiet, rounds = threading.Event(), []

    def publish(publishers):
        start = time.monotonic()
        while not quiet.wait(start + len(rounds) / rate - time.monotonic()):
            for publisher, message in zip(publishers, messages.values(), strict=True):
                publisher.publish(message)
            rounds.append(time.monotonic())

    with Probe() as probe:
        publishers = [probe.publisher(type(m), topic, readers=0) for topic, m in messages.items()]
        thread = threading.Thread(target=publish, args=[publishers])
        thread.start()
        try:
            yield rounds
        finally:
            quiet.set()
            thread.join()
