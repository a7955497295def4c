"""Which controller drives which joints."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.robot import Robot
from agent_planner.ros.hardware import complaints
from agent_planner.ros.hardware.base import Base
from agent_planner.ros.hardware.config import Config
from agent_planner.ros.hardware.hand import Hand
from agent_planner.ros.hardware.joints import Joints
from agent_planner.ros.hardware.lane import Lane
from agent_planner.ros.hardware.links import BaseLink, Clocks, GripperLink, TrajectoryLink


class Roster:
    """Discovery fills it. Controllers are chosen for each motion, as users may switch them."""

    def __init__(self, robot: Robot, config: Config, clocks: Clocks) -> None:
        self.robot, self.config, self.clocks = robot, config, clocks
        self.joints = Joints(robot, config)
        self.lanes: list[Lane] = []
        self.hands = {
            gripper.part: Hand(robot, gripper, self.joints, config, clocks)
            for gripper in robot.grippers
        }
        self.base: Base | None = None
        self.passed_over: dict[str, str] = {}
        """Why each of these actions is not used."""
        self.alarms: dict[str, str] = {}
        """What keeps the robot from moving, by the topic that says so."""
        self._known = robot.positions(robot.rest).keys()

    def add_controller(self, name: str, joints: Sequence[str], link: TrajectoryLink) -> Lane | None:
        if strangers := [joint for joint in joints if joint not in self._known]:
            self.passed_over[name] = f"the robot has no joint {strangers[0]}"
            return None
        self.lanes.append(Lane(self.robot, name, joints, link, self.clocks))
        return self.lanes[-1]

    def add_gripper(self, name: str, joint: str, link: GripperLink, part: str = "") -> None:
        """`joint` is the one that the action commands, if it says; `part` is the profile's word."""
        source = self.robot.carried_by(joint).source if joint in self._known else -1
        if part:
            fitting = [self.hands[part]]
        else:
            free = [hand for key, hand in self.hands.items() if key not in self.config.grippers]
            fitting = [hand for hand in free if not joint or source in hand.indices]
        if len(fitting) != 1:
            unknown = "it does not say which gripper it drives; name it under grippers"
            self.passed_over[name] = f"{joint} is no gripper's joint" if joint else unknown
        elif (hand := fitting[0]).link and hand.link.ready():
            self.passed_over[name] = f"{hand.action} drives the same gripper"
        else:
            hand.link, hand.action = link, name
            hand.joint = joint if source in hand.indices else hand.gripper.joints[0]

    def set_base(self, topic: str, link: BaseLink) -> None:
        self.base = Base(self.robot, topic, link, self.config.holonomic)

    def assign(self, moving: NDArray[np.bool_]) -> tuple[list[Lane], list[str]]:
        """The trajectory controllers that these joints need, and the joints that nothing drives."""
        wanted = moving.copy()
        for hand in self.hands.values():
            if hand.link and hand.link.ready():
                wanted[hand.indices] = False
        if self.base:
            wanted[:3] = False
        chosen, taken = [], np.zeros_like(wanted)
        for lane in sorted(self.lanes, key=_preference):
            if wanted[lane.sources].any() and not taken[lane.sources].any() and lane.link.ready():
                chosen.append(lane)
                taken[lane.sources] = True
        return chosen, [self.robot.joint_names[i] for i in np.flatnonzero(wanted & ~taken)]

    def lanes_for(self, moving: NDArray[np.bool_]) -> list[Lane]:
        """Raises if nothing drives one of the joints."""
        lanes, left = self.assign(moving)
        if left:
            raise complaints.undriven(left)
        return lanes

    def mask(self, joints: Sequence[str]) -> NDArray[np.bool_]:
        return np.isin(self.robot.joint_names, joints)


def _preference(lane: Lane) -> tuple[bool, bool, bool, str]:
    """A UR has three for the same joints. While its program is stopped, none is active."""
    return (not lane.active, "scaled" not in lane.name, "passthrough" in lane.name, lane.name)
