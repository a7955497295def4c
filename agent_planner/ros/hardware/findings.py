"""What was found of a robot and what is missing, each with its fix."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from agent_planner.model.robot import BASE_JOINTS
from agent_planner.ros.hardware import complaints
from agent_planner.ros.hardware.roster import Roster


@dataclass
class Findings:
    found: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """The robot cannot be driven at all."""
    warnings: list[str] = field(default_factory=list)
    """Some of it cannot."""
    alarms: list[str] = field(default_factory=list)
    """It cannot move for now."""


def examine(roster: Roster, state_topics: Sequence[str], odometry: str) -> Findings:
    findings = Findings(alarms=list(filter(None, roster.alarms.values())))
    _states(roster, ", ".join(state_topics), odometry, findings)
    _controllers(roster, findings)
    findings.found += [f"not used: {name}; {why}" for name, why in roster.passed_over.items()]
    return findings


def _states(roster: Roster, topics: str, odometry: str, findings: Findings) -> None:
    joints, base = roster.joints, BASE_JOINTS if roster.robot.mobile else ()
    missing = [name for name in joints.missing if name not in base]
    stale = [name for name in joints.stale if name not in (*missing, *base)]
    if missing:
        findings.problems.append(
            f"{topics} has no position for {', '.join(missing)}; start joint_state_broadcaster, "
            "or list the joint's topic under joint_states or the joint under ignore"
        )
    if stale:
        findings.problems.append(
            f"{topics} has stopped giving {', '.join(stale)}; check the driver"
        )
    if not missing and not stale:
        findings.found.append(f"joint states: {topics}")
    if set(base) & set(joints.stale):
        findings.problems.append(
            f"no odometry comes{f' on {odometry}' if odometry else ''}; start the base's "
            "controller, name its topic as odom, or set 'base: fixed'"
        )
    elif base:
        findings.found.append(f"odometry: {odometry}")
    if conflict := joints.conflict():
        findings.problems.append(complaints.conflict(*conflict).message)


def _controllers(roster: Roster, findings: Findings) -> None:
    robot = roster.robot
    in_parts = {joint for part in robot.parts.values() for joint in part.joints}
    lanes, left = roster.assign(roster.mask([*in_parts - {*roster.config.ignore}]))
    for lane in lanes:
        silent = "" if lane.active else "; it publishes no controller_state, so it may be inactive"
        findings.found.append(f"trajectories: {lane.name} ({', '.join(lane.joints)}){silent}")
        if lane.splices:
            findings.found.append(
                f"{lane.name} splices goals; with allow_trajectory_replacement false, "
                "it would join ours more smoothly"
            )
    for part, hand in roster.hands.items():
        if hand.link and hand.link.ready():
            findings.found.append(f"{part}: {hand.action} ({hand.joint})")
        elif set(hand.gripper.joints) & set(left):
            left = [joint for joint in left if joint not in hand.gripper.joints]
            findings.warnings.append(
                f"nothing drives the {part} ({', '.join(hand.gripper.joints)}), so it cannot pick; "
                "start its controller, or name its action under grippers"
            )
    rolls = roster.base is not None and roster.base.link.ready()
    if roster.base and rolls:
        findings.found.append(f"base: {roster.base.topic}")
    elif robot.base == "wheels":
        findings.warnings.append(
            f"nothing listens on {roster.base.topic if roster.base else 'cmd_vel'}; start the "
            "base's controller, or name its topic as cmd_vel"
        )
    if left := [joint for joint in left if not (robot.mobile and joint in BASE_JOINTS)]:
        (findings.warnings if lanes or rolls else findings.problems).append(
            f"no FollowJointTrajectory server drives {', '.join(left)}; start a "
            "joint_trajectory_controller, or name it under controllers"
        )
