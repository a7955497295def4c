"""The names that the nodes talk on. They are relative, so that a namespace moves them all."""

from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile

ORDER = "agent/order"
REPLY = "agent/reply"
STOP = "agent/stop"
HALT = "agent/halt"
RESET = "agent/reset"
PERFORM = "agent/perform"
GOAL_POSE = "agent/goal_pose"
CLICKED_POINT = "clicked_point"
THERE = "agent/there"
HEARD = "agent/heard"
TALK = "agent/talk"
SOUND = "agent/sound"
EDIT_SCENE = "agent/edit_scene"
SCENE = "agent/scene"
STATE = "agent/state"
MARKERS = "agent/markers"
JOINT_STATES = "joint_states"
DESCRIPTION = "robot_description"

ACTIONS = "agent/actions"
OUTCOMES = "agent/outcomes"
EXECUTE_PLAN = "agent/execute_plan"
EVENTS = "agent/events"
PLAN = "agent/plan"
HEARTBEAT = "agent/heartbeat"
LAST_KNOWN = "agent/last_known"

BACKLOG = 1000
"""The depth of the queues whose every message counts."""


def latched(depth: int = 1) -> QoSProfile:
    """A late subscriber gets the last message."""
    return QoSProfile(depth=depth, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def deep_queues() -> dict[str, Any]:
    """For an action's server or client, which by default drop what is beyond ten requests."""
    services = ("goal", "result", "cancel")
    return {f"{name}_service_qos_profile": QoSProfile(depth=BACKLOG) for name in services}


def node_name(role: str) -> str:
    return f"agent_{role}"
