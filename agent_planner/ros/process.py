"""The life of a node's process: start, say when ready, and come to rest before ending."""

import gc
import json
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib import import_module
from typing import Any

from agent_planner.errors import AgentPlannerError, BadInput
from agent_planner.ros.bootstrap import check_imports, prepare_nodes

READY = "ready"
REFUSAL = "refusal: "
WIND_DOWN_SECONDS = 4.0  # `ros2 launch` escalates after 5 s
_SWITCH_INTERVAL = 0.0005  # so that a busy worker thread delays a callback by 0.5 ms, not 5


@contextmanager
def ros_context(arguments: Sequence[str]) -> Iterator[None]:
    """rclpy, without its signal handlers: they end ROS before a last stop can be sent."""
    import rclpy
    from rclpy.signals import SignalHandlerOptions

    try:
        rclpy.init(args=list(arguments), signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise BadInput(f"ROS did not start: {str(error).partition(', at ')[0]}") from None
    try:
        yield
    finally:
        rclpy.shutdown()


def on_end_request(handler: Callable[[], Any]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: handler())


def end_requests() -> list[None]:
    """Empty until a signal comes. An Event's lock could deadlock two signals' handlers."""
    requests: list[None] = []
    on_end_request(lambda: requests.append(None))
    return requests


def serve(role: str) -> None:
    """Run one node until a signal asks it to end."""
    prepare_nodes()
    with ros_context(sys.argv):
        try:
            module = import_module(f"agent_planner.ros.{role}_node")
        except ImportError:
            check_imports()
            raise
        node = getattr(module, f"{role.title()}Node")()
        ending = end_requests()
        gc.freeze()  # or a full collection of all that was loaded would stall a tick
        sys.setswitchinterval(_SWITCH_INTERVAL)
        try:
            node.spin_until(lambda: ending or node.ready)
            if not ending:
                print(READY, flush=True)
            node.spin_until(lambda: ending)
        finally:
            with closing(node):
                node.come_to_rest(WIND_DOWN_SECONDS)


def main(role: str, supervised: bool = False) -> int:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("agent_planner").setLevel(logging.INFO)
    try:
        serve(role)
    except AgentPlannerError as error:
        if supervised:  # so that `up` says once what all three nodes find
            print(REFUSAL + json.dumps(str(error)), flush=True)
        else:
            print(f"{role} node: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:  # while loading: nothing moves yet
        pass
    return 0


def _end_with_parent() -> None:
    """`up` holds our stdin, which closes however it ends."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sys.exit(main(sys.argv[1], supervised=True))
