"""Finds the robot's controllers on the ROS graph, and enrols them in a roster."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from control_msgs import action as actions
from geometry_msgs.msg import Twist, TwistStamped
from rcl_interfaces.srv import GetParameters
from rclpy.action import get_action_server_names_and_types_by_node
from rclpy.exceptions import NameValidationException
from rclpy.expand_topic_name import expand_topic_name
from rclpy.node import Node
from std_msgs.msg import Bool

from agent_planner.errors import BadInput
from agent_planner.ros.frames import root_link
from agent_planner.ros.hardware.lane import Lane
from agent_planner.ros.hardware.ros_links import GripperAction, TrajectoryAction, VelocityTopic
from agent_planner.ros.hardware.roster import Roster
from agent_planner.ros.topics import DESCRIPTION, latched

_TRAJECTORY = "control_msgs/action/FollowJointTrajectory"
_GRIPPERS = {f"control_msgs/action/{n}": n for n in ("GripperCommand", "ParallelGripperCommand")}
_TWISTS = {f"geometry_msgs/msg/{kind.__name__}": kind for kind in (Twist, TwistStamped)}
_SAFETY_MODE = "ur_dashboard_msgs/msg/SafetyMode"
_SAFE_MODES = (1, 2)  # normal and reduced
_VELOCITY_NAMES = ("cmd_vel", "cmd_vel_unstamped", "reference", "reference_unstamped")
_NAMING_SECONDS = 2.0
"""How long a server gets to name its joints."""
_USUAL_EFFORTS = {"prismatic": 20.0, "revolute": 1.0}


@dataclass(eq=False)
class _Server:
    name: str
    link: TrajectoryAction | GripperAction
    seen_at: float = field(default_factory=time.monotonic)
    parameters: dict[str, Any] = field(default_factory=dict)
    lane: Lane | None = None
    enrolled: bool = False


class Discovery:
    """Call `survey` from time to time. Only names at most one level below our namespace are
    found by themselves: those deeper down, or beside another description, may be another robot's.
    """

    def __init__(self, node: Node, roster: Roster) -> None:
        self._node, self._roster, config = node, roster, roster.config
        self._namespace = node.get_namespace().rstrip("/")
        self._controllers = {
            self._trajectory_action(name): joints
            for name, joints in (config.controllers or {}).items()
        }
        self._grippers = {self.absolute(name): part for part, name in config.grippers.items()}
        self._robots: set[str] = set()
        """The namespaces that have a robot_description."""
        self._servers: dict[str, _Server] = {}
        self._questions: list[tuple[_Server, Any, list[str], list[Any]]] = []
        self.odometry = self.absolute(config.odom) if config.odom else ""
        self.doubts: dict[str, str] = {}
        """What could not be decided, with the fix."""

    @property
    def settled(self) -> bool:
        return all(server.enrolled for server in self._servers.values())

    @property
    def absent(self) -> list[str]:
        """The actions that the profile names and nothing serves."""
        return [name for name in (*self._controllers, *self._grippers) if name not in self._servers]

    def absolute(self, name: str) -> str:
        try:
            return str(expand_topic_name(name, self._node.get_name(), self._namespace or "/"))
        except (NameValidationException, ValueError):
            raise BadInput(f"the profile's hardware section: {name!r} is not a ROS name") from None

    def survey(self) -> None:
        topics = dict(self._node.get_topic_names_and_types())
        described = (name.rpartition("/") for name in topics)
        self._robots = {space for space, _, name in described if name == DESCRIPTION}
        for owner, name, kind in self._actions():
            if name not in self._servers and (link := self._link(name, kind)):
                self._servers[name] = server = _Server(name, link)
                self._ask(server, owner)
        self._hear_answers()
        for server in self._servers.values():
            if not server.enrolled:
                self._enrol(server)
        self._watch_safety(topics)
        if self._roster.robot.base == "wheels":
            self._find_base(topics)

    def _trajectory_action(self, name: str) -> str:
        """The profile may name the controller, or its action."""
        name = self.absolute(name)
        return name if name.endswith("joint_trajectory") else f"{name}/follow_joint_trajectory"

    def _near(self, name: str) -> bool:
        space = name.rpartition("/")[0]
        below = space.rpartition("/")[0] == self._namespace and space not in self._robots
        return space == self._namespace or below

    def _actions(self) -> Iterator[tuple[str, str, str]]:
        """The node, name and type of each action that is served."""
        for name, namespace in self._node.get_node_names_and_namespaces():
            with suppress(RuntimeError):  # the node has just left
                served = get_action_server_names_and_types_by_node(self._node, name, namespace)
                for action, kinds in served:
                    yield f"{namespace.rstrip('/')}/{name}", action, kinds[0]

    def _link(self, name: str, kind: str) -> TrajectoryAction | GripperAction | None:
        roster = self._roster
        if kind == _TRAJECTORY:
            chosen = self._near(name) if not self._controllers else name in self._controllers
            if not chosen:
                roster.passed_over[name] = "to use it, name it under controllers"
            return TrajectoryAction(self._node, name) if chosen else None
        if kind not in _GRIPPERS:
            return None
        if not (self._near(name) or name in self._grippers):
            roster.passed_over[name] = "to use it, name it under grippers"
        elif not hasattr(actions, _GRIPPERS[kind]):
            roster.passed_over[name] = f"this control_msgs has no {_GRIPPERS[kind]}; upgrade it"
        else:
            return GripperAction(self._node, getattr(actions, _GRIPPERS[kind]), name, self._effort)
        return None

    def _effort(self, joint: str) -> float:
        return _USUAL_EFFORTS[self._roster.robot.carried_by(joint).kind]

    def _ask(self, server: _Server, owner: str) -> None:
        arm = isinstance(server.link, TrajectoryAction)
        names = ["joints", "allow_trajectory_replacement"] if arm else ["joint", "joint_names"]
        client: Any = self._node.create_client(GetParameters, f"{owner}/get_parameters")
        self._questions.append((server, client, names, []))

    def _hear_answers(self) -> None:
        """One request for each name, as an undeclared one empties the whole answer."""
        for question in list(self._questions):
            server, client, names, futures = question
            if not futures and client.service_is_ready():
                futures += [client.call_async(GetParameters.Request(names=[n])) for n in names]
            answered = bool(futures) and all(future.done() for future in futures)
            for name, future in zip(names, futures if answered else (), strict=False):
                for value in future.result().values:
                    found = list(value.string_array_value) or value.string_value or value.bool_value
                    server.parameters[name] = found
            if answered or time.monotonic() - server.seen_at > 5 * _NAMING_SECONDS:
                self._questions.remove(question)
                self._node.destroy_client(client)
            if server.lane:
                server.lane.splices = bool(server.parameters.get("allow_trajectory_replacement"))

    def _enrol(self, server: _Server) -> None:
        roster, link, given = self._roster, server.link, server.parameters
        overdue = time.monotonic() - server.seen_at > _NAMING_SECONDS
        if isinstance(link, GripperAction):
            joint = given.get("joint") or next(iter(given.get("joint_names") or ()), "")
            part = self._grippers.get(server.name, "")
            asked = all(question[0] is not server for question in self._questions)
            if joint or overdue or asked:
                roster.add_gripper(server.name, joint, link, part)
                server.enrolled = True
            return
        state = link.reference()
        joints = self._controllers.get(server.name) or given.get("joints")
        joints = joints or (state.joints if state else ()) or (self._sole_arm() if overdue else ())
        if joints:
            roster.passed_over.pop(server.name, None)
            server.lane = roster.add_controller(server.name, joints, link)
        elif overdue:
            roster.passed_over[server.name] = (
                "it does not name its joints; list them under controllers"
            )
        if server.lane:
            server.lane.splices = bool(given.get("allow_trajectory_replacement"))
        server.enrolled = bool(joints) or overdue

    def _sole_arm(self) -> tuple[str, ...]:
        """One server and one arm must go together; a server rejects joints that it lacks."""
        arms, servers = self._roster.robot.arms, self._servers.values()
        count = sum(isinstance(server.link, TrajectoryAction) for server in servers)
        return arms[0].joints if len(arms) == count == 1 else ()

    def _watch_safety(self, topics: dict[str, list[str]]) -> None:
        """A UR resumes its trajectory after a safeguard stop, unless the goal is dropped."""
        for name, kinds in topics.items():
            if name in self._roster.alarms or not self._near(name):
                continue
            if name.endswith("/robot_program_running") and "std_msgs/msg/Bool" in kinds:
                self._alarm(Bool, name, lambda m: "" if m.data else "its program is not running")
            elif _SAFETY_MODE in kinds:
                try:
                    self._alarm(import_module("ur_dashboard_msgs.msg").SafetyMode, name, _stopped)
                except ImportError:
                    self.doubts[name] = (
                        f"{name} cannot be read, so a safeguard stop counts as a pause; "
                        "install ur_dashboard_msgs"
                    )

    def _alarm(self, kind: Any, topic: str, read: Callable[[Any], str]) -> None:
        alarms = self._roster.alarms
        alarms[topic] = ""
        self._node.create_subscription(
            kind, topic, lambda m: alarms.update({topic: read(m)}), latched()
        )

    def _find_base(self, topics: dict[str, list[str]]) -> None:
        node, config = self._node, self._roster.config
        if not self.odometry:
            sources = [
                n for n, k in topics.items() if "nav_msgs/msg/Odometry" in k and self._near(n)
            ]
            self.odometry = self._one([n for n in sources if node.count_publishers(n)], "odom")
        if self._roster.base:
            return
        names = [n for n in topics if self._near(n) and n.rpartition("/")[2] in _VELOCITY_NAMES]
        listeners = {
            name: {each.topic_type for each in node.get_subscriptions_info_by_topic(name)}
            & {*_TWISTS}
            for name in ([self.absolute(config.cmd_vel)] if config.cmd_vel else names)
        }
        topic = self._one([name for name, kinds in listeners.items() if kinds], "cmd_vel")
        if topic and config.stamped is None and len(listeners[topic]) > 1:
            self.doubts["cmd_vel"] = f"both kinds of Twist are expected on {topic}; set stamped"
        elif topic:
            stamped = config.stamped
            if stamped is None:
                stamped = _TWISTS[listeners[topic].pop()] is TwistStamped
            frame = root_link(self._roster.robot)
            self._roster.set_base(topic, VelocityTopic(node, topic, stamped, frame))

    def _one(self, names: list[str], usual: str) -> str:
        """The topic of the usual name, which a multiplexer has if there is one, or the only one."""
        self.doubts.pop(usual, None)
        if self.absolute(usual) in names:
            return self.absolute(usual)
        if len(names) > 1:
            self.doubts[usual] = f"{usual} could be any of {', '.join(sorted(names))}; set {usual}"
        return names[0] if len(names) == 1 else ""


def _stopped(message: Any) -> str:
    return "" if message.mode in _SAFE_MODES else f"it is in a safety stop (mode {message.mode})"
