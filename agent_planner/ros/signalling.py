"""Stop, halt and reset from the command line. Sending them needs no message of ours."""

import os
import time

from rclpy.duration import Duration
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from std_msgs.msg import Empty

from agent_planner.errors import AgentPlannerError
from agent_planner.ros import topics
from agent_planner.ros.bootstrap import prepare
from agent_planner.ros.build import OURS
from agent_planner.ros.settings import absolute_namespace

_REST_SECONDS = 5.0


class NoAnswer(AgentPlannerError):
    """The nodes were not found, or did not confirm."""

    exit_status = 1


def client_node(namespace: str) -> Node:
    return Node(
        f"agent_client_{os.getpid()}",
        namespace=absolute_namespace(namespace),
        enable_rosout=False,
        start_parameter_services=False,
    )


def no_agent(node: Node, seconds: float) -> NoAnswer:
    found = node.get_node_names_and_namespaces()
    others = {space for name, space in found if name == topics.node_name("controller")}
    others.discard(node.get_namespace())
    hint = f"there is one in {', '.join(sorted(others))} (see --namespace)"
    return NoAnswer(
        f"no agent answered in the namespace {node.get_namespace()} within {seconds:g} s; "
        + (hint if others else "start one with `agent-planner up`, on the same ROS_DOMAIN_ID")
    )


def signal_controller(node: Node, topic: str, seconds: float) -> None:
    """Returns once the controller has it. Another subscriber, such as a recorder, does not do."""
    publisher = node.create_publisher(Empty, topic, 10)
    deadline, served = time.monotonic() + seconds, 0
    while time.monotonic() < deadline:
        matched = publisher.get_subscription_count()
        if matched > served:
            publisher.publish(Empty())
        served = matched
        readers = node.get_subscriptions_info_by_topic(publisher.topic_name)
        if any(reader.node_name == topics.node_name("controller") for reader in readers):
            if matched < len(readers):
                publisher.publish(Empty())  # one of them will never match, or has yet to
            if matched and publisher.wait_for_all_acked(Duration(seconds=0.5)):
                return
        time.sleep(0.002)
    raise no_agent(node, seconds)


def settled_state(node: Node, modes: tuple[str, ...]) -> tuple[str, str]:
    """Waits for the controller to be in one of these modes. Gives it, and any cause of a halt."""
    prepare(OURS)
    from agent_planner_interfaces.msg import State

    states: list[State] = []
    node.create_subscription(State, topics.STATE, states.append, 1)
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    deadline = time.monotonic() + _REST_SECONDS
    while time.monotonic() < deadline:
        executor.spin_once(0.1)
        if len(states) > 1 and states[-1].mode in modes:  # the first may be from before the signal
            return states[-1].mode, states[-1].latched
    how = f"is still {states[-1].mode}: {states[-1].latched}" if states else "did not answer"
    raise NoAnswer(f"the controller {how.removesuffix(': ')}")
