"""Sorts a robot's joints into wheels, head, legs, arms, grippers and torso.

Names settle what they can; the shape of the tree settles the rest. A joint is given by the index
of the link that it carries.
"""

from itertools import pairwise

import numpy as np

from agent_planner.model.guess.structure import (
    mentions,
    moving_chain,
    solids_of,
    subtree,
    vertices,
    words,
)
from agent_planner.model.profile import PartSpec, gripper_name
from agent_planner.model.robot import Robot

_FINGER = "finger|fingertip|jaw|claw|thumb|knuckle|pinky"
_LEG = "leg|hip|knee|ankle|foot|thigh|calf|shank|shin|toe|haa|hfe|kfe"
_WRIST = "wrist|roll|pitch|yaw|rotate|rotation"
_MAX_HAND_LENGTH = 0.35
_MAX_HAND_SHARE = 0.6
"""Of the length of the arm that carries it."""


def find_wheels(robot: Robot) -> list[int]:
    """Joints that turn without end about a level axis, and carry no other joint."""
    poses = robot.link_poses(robot.rest)
    spans = robot.limits.upper - robot.limits.lower
    wheels, floor = [], None
    for i, link in enumerate(robot.links):
        if link.kind != "revolute" or spans[link.source] < 20:
            continue
        carried = subtree(robot, i)
        if abs(poses[i, 2, :3] @ link.axis) > 0.5 or len(_moving(robot, carried)) > 1:
            continue
        if mentions("wheel|tire|tyre|roue", link.joint, link.name):
            wheels.append(i)
        elif len(moving_chain(robot, i)) <= 2 and (tyre := solids_of(robot, carried)):
            floor = floor or vertices(robot, robot.collisions, poses)[:, 2].min()
            if vertices(robot, tyre, poses)[:, 2].min() < floor + 0.02:
                wheels.append(i)
    return wheels if len(wheels) >= 2 else []


def find_parts(robot: Robot) -> dict[str, PartSpec]:
    """Only their joints; frames come later."""
    places = robot.link_poses(robot.rest)[:, :3, 3]
    rolling = {i for wheel in find_wheels(robot) for i in moving_chain(robot, wheel)}
    joints = set(_moving(robot, range(len(robot.links))))
    neck = _neck(robot, joints)
    face = {i for first in neck[:1] for i in subtree(robot, first)}
    fingers = _fingers(robot, joints - face - rolling, places)
    arms, legs = _arms_and_legs(robot, joints - face - fingers, neck, rolling)
    paths = [*arms, *legs, *([moving_chain(robot, neck[-1])] if neck else [])]
    shared = {i for i in joints if sum(i in path for path in paths) > 1}
    torso = shared | {i for arm in arms for i in _own_torso(robot, arm, shared)}
    parts = {"torso": sorted(torso), "head": [i for i in neck if i not in torso]}
    for kind, limbs in (("arm", arms), ("leg", legs)):
        own = [[i for i in limb if i not in torso] for limb in limbs]
        for name, limb in zip(_limb_names(robot, kind, own, places), own, strict=True):
            parts[name] = limb
            if kind == "arm":
                parts[gripper_name(name)] = sorted(fingers.intersection(subtree(robot, limb[-1])))
    named = {name: _independent(robot, part) for name, part in parts.items()}
    return {name: PartSpec(part) for name, part in named.items() if part}


def _moving(robot: Robot, links: range | list[int]) -> list[int]:
    return [i for i in links if robot.links[i].kind != "fixed"]


def _independent(robot: Robot, joints: list[int]) -> tuple[str, ...]:
    """Their names, without mimics and joints that their limits lock."""
    links, spans = [robot.links[i] for i in joints], robot.limits.upper - robot.limits.lower
    leaders = [link for link in links if robot.joint_names[link.source] == link.joint]
    return tuple(link.joint for link in leaders if spans[link.source] > 0)


def _is(robot: Robot, joint: int, pattern: str) -> bool:
    return mentions(pattern, robot.links[joint].joint, robot.links[joint].name)


def _neck(robot: Robot, joints: set[int]) -> list[int]:
    """The joints named after a head, or else a short branch of its own that aims a camera."""
    turning = [i for i in sorted(joints) if robot.links[i].kind == "revolute"]
    named = [i for i in turning if _is(robot, i, "head|neck|tete|cou|ptu|cervical")]
    named = [i for i in named if not _is(robot, i, "eye|eyelid|lid|jaw|ear|lidar|laser|hokuyo")]
    necks = [[i for i in moving_chain(robot, last) if i in named] for last in named]
    # At the end of a single chain, a "head" is a tool.
    necks = [neck for neck in necks if not _ends_only_arm(robot, joints, neck)]
    for last in turning if not necks else ():
        chain, carried = moving_chain(robot, last), subtree(robot, last)
        own = [
            i
            for i in chain
            if len(_moving(robot, subtree(robot, i))) == len(chain[chain.index(i) :])
        ]
        names = [robot.links[i].name for i in carried]
        if 2 <= len(own) <= 3 and len(own) < len(joints) and mentions("camera|cam|head", *names):
            necks.append(own)
    return max(necks, key=len, default=[])


def _ends_only_arm(robot: Robot, joints: set[int], neck: list[int]) -> bool:
    above = moving_chain(robot, neck[0])[:-1]
    return len(above) >= 3 and joints <= {*above, *subtree(robot, neck[0])}


def _fingers(robot: Robot, joints: set[int], places: np.ndarray) -> set[int]:
    """Joints named after a hand, and the short branches at the end of a long chain."""

    def length(chain: list[int]) -> float:
        return sum(float(np.linalg.norm(places[a] - places[b])) for a, b in pairwise(chain))

    def named(i: int) -> bool:
        joint = robot.links[i].joint
        if mentions(_WRIST, joint) and not mentions(_FINGER, joint):
            return False
        return _is(robot, i, _FINGER) or mentions("gripper|grip|pince", joint)

    fingers: set[int] = set()
    for i in sorted(joints):
        if i in fingers:
            continue
        chain, below = moving_chain(robot, i), _moving(robot, subtree(robot, i))[1:]
        if len(chain) > 2 and named(i) and not named(chain[0]):
            fingers.update([i, *below])
        elif len(chain) > 2:
            branches = [moving_chain(robot, j)[len(chain) - 1 :] for j in below]
            most = min(_MAX_HAND_LENGTH, _MAX_HAND_SHARE * length(chain))
            firsts = [robot.links[branch[1]] for branch in branches if len(branch) == 2]
            slides = all(link.kind == "prismatic" for link in firsts) and len(firsts) == len(below)
            if len(firsts) > 1 and (slides or max(map(length, branches)) < most):
                fingers.update(below)
    return fingers


def _arms_and_legs(
    robot: Robot, joints: set[int], neck: list[int], rolling: set[int]
) -> tuple[list[list[int]], list[list[int]]]:
    """Each as its joints from the root. Longer chains go first, so a twig never splits a limb."""
    chains = [moving_chain(robot, i) for i in sorted(joints)]
    inner = {i for chain in chains for i in chain[:-1]}
    tips = [chain for chain in chains if chain[-1] not in inner]
    taken = set(moving_chain(robot, neck[-1])) if neck else set()
    arms: list[list[int]] = []
    legs: list[list[int]] = []
    for chain in sorted(tips, key=lambda chain: -len(_independent(robot, chain))):
        own = [i for i in chain if i not in taken]
        count = len(_independent(robot, own))
        if chain[-1] in rolling or count < (3 if arms or legs or rolling or neck else 1):
            continue
        is_leg = len(tips) > 1 and any(_is(robot, i, _LEG) for i in own[-3:])
        (legs if is_leg else arms).append(chain)
        taken.update(chain)
    return sorted(arms), sorted(legs)


def _own_torso(robot: Robot, arm: list[int], shared: set[int]) -> list[int]:
    """The joints named after a torso at the start of a long arm, which shares them with nothing."""
    own = [i for i in arm if i not in shared]
    count = 0
    while len(own) - count > 5 and mentions("torso|trunk|spine", robot.links[own[count]].joint):
        count += 1
    return own[:count]


def _limb_names(robot: Robot, kind: str, limbs: list[list[int]], places: np.ndarray) -> list[str]:
    if len(limbs) != 2:
        return [kind] if len(limbs) == 1 else [f"{kind}_{i + 1}" for i in range(len(limbs))]

    def leftness(limb: list[int]) -> tuple[int, float]:
        said = words(*(robot.links[i].joint for i in limb))
        left, right = (bool(said & {side, side[0], side[0] + kind}) for side in ("left", "right"))
        return left - right, float(places[limb, 1].mean())

    names = [f"left_{kind}", f"right_{kind}"]
    return names if leftness(limbs[0]) >= leftness(limbs[1]) else names[::-1]
