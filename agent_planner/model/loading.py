"""Puts a robot together from its description, its profile and what is worked out."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from agent_planner.errors import BadInput
from agent_planner.model import fields
from agent_planner.model.description import read_description, xml_text
from agent_planner.model.geometry import read_collisions
from agent_planner.model.guess.anatomy import Anatomy, work_out
from agent_planner.model.guess.frames import part_frame
from agent_planner.model.kinematics import Link
from agent_planner.model.limits import joint_limits
from agent_planner.model.locate import Locator
from agent_planner.model.profile import ARM_NAME, NO_OFFSET, Profile, gripper_name
from agent_planner.model.robot import BASE_JOINTS, Arm, Head, Part, Robot
from agent_planner.model.srdf import Semantics, read_srdf
from agent_planner.model.urdf import Tree, read_tree

_ROUNDING = 1e-3
"""How far past a limit a written joint value may be; it is then put on the limit."""


def load_with_anatomy(profile: Profile) -> tuple[Robot, Anatomy]:
    bare, tree = _bare_robot(profile)
    semantics = Semantics()
    if profile.srdf is not None:
        with fields.within(profile.srdf):
            semantics = read_srdf(profile.srdf, bare, profile)
    with fields.within(profile.origin):
        _check_profile(bare, profile)
        anatomy = work_out(bare, profile, semantics)
        robot = _with_parts(bare, anatomy)
        if anatomy.base != "fixed":
            robot = _on_virtual_base(robot, anatomy.base)
        robot = replace(robot, limits=joint_limits(tree, profile.limits, robot.mobile))
        with fields.within("limits"):
            robot.indices(profile.limits)
        poses = _poses(robot, profile, semantics)
    warnings = (*bare.warnings, *semantics.warnings, *anatomy.warnings)
    return replace(robot, poses=poses, warnings=warnings), anatomy


def _bare_robot(profile: Profile) -> tuple[Robot, Tree]:
    """The description alone: a fixed robot with no parts, at rest as near zero as it can be."""
    source = profile.urdf
    locator = Locator(
        Path.cwd() if isinstance(source, str) else source.parent, profile.package_paths
    )
    with fields.within(profile.origin if isinstance(source, str) else source):
        root = read_description(source, locator, profile.xacro_args)
        tree = read_tree(root)
        collisions, unseen, warnings = read_collisions(root, tree.links, locator)
    with fields.within(profile.origin):
        limits = joint_limits(tree, profile.limits, mobile=False)
    robot = Robot(
        name=profile.name or root.get("name") or "robot",
        urdf=xml_text(root),
        links=tree.links,
        joint_names=tuple(tree.joints),
        limits=limits,
        rest=np.clip(np.zeros(len(tree.joints)), limits.lower, limits.upper),
        collisions=collisions,
        exempt=frozenset(),
        parts={},
        arms=(),
        head=None,
        base="fixed",
        poses={},
        activities=profile.activities,
        default_scene=profile.scene,
        locator=locator,
        warnings=(*tree.warnings, *warnings),
        hardware=profile.hardware,
        unseen=unseen,
    )
    return robot, tree


def _check_profile(robot: Robot, profile: Profile) -> None:
    for name, part in (profile.parts or {}).items():
        with fields.within(f"parts: {name}"):
            robot.indices(part.joints)
            if part.link is not None:
                robot.link_index(part.link)
            for values in filter(None, (part.closed, part.open)):
                _within_limits(robot, zip(part.joints, values, strict=True))
    with fields.within("rest"):
        _within_limits(robot, profile.rest.items())
    with fields.within("exempt"):
        for link in (link for pair in profile.exempt for link in pair):
            robot.link_index(link)


def _within_limits(robot: Robot, values: Iterable[tuple[str, float]]) -> dict[str, float]:
    result = {}
    for joint, value in values:
        i = robot.index(joint)
        lower, upper = robot.limits.lower[i], robot.limits.upper[i]
        if not lower - _ROUNDING <= value <= upper + _ROUNDING:
            raise BadInput(f"{joint} is {value:g}, outside its limits [{lower:g}, {upper:g}]")
        result[joint] = float(np.clip(value, lower, upper))
    return result


def _with_parts(robot: Robot, anatomy: Anatomy) -> Robot:
    links, parts = list(robot.links), {}
    for name, spec in anatomy.parts.items():
        frame = str(spec.link)
        if (spec.position, spec.rpy) != (NO_OFFSET, NO_OFFSET):
            frame = _unused(f"{name}_{'eye' if name == 'head' else 'tool'}", links)
            parent, origin = part_frame(robot, spec)
            links.append(Link(frame, parent, f"{frame}_joint", "fixed", origin, np.zeros(3)))
        parts[name] = Part(spec.joints, frame)
    arms = []
    for name in filter(ARM_NAME.fullmatch, parts):
        side: Any = ARM_NAME.fullmatch(name)[2]  # type: ignore[index]
        gripper = anatomy.grippers.get(gripper_name(name))
        arms.append(Arm(name, parts[name].joints, parts[name].link, side, gripper))
    return replace(
        robot,
        links=tuple(links),
        rest=robot.configuration(anatomy.rest),
        exempt=frozenset(map(frozenset, anatomy.exempt)),
        parts=parts,
        arms=tuple(arms),
        head=Head("head", parts["head"].joints, parts["head"].link) if "head" in parts else None,
    )


def _unused(name: str, links: Iterable[Link]) -> str:
    taken = {link.name for link in links}
    while name in taken:
        name += "_frame"
    return name


def _on_virtual_base(robot: Robot, base: Any) -> Robot:
    """Three links carry the root: they slide along x and y, and turn about z."""
    if clash := [link.joint for link in robot.links if link.joint in BASE_JOINTS]:
        raise BadInput(f"a mobile robot cannot have a joint named {clash[0]}; set 'base: fixed'")
    kinds: Any = ("prismatic", "prismatic", "revolute")
    virtual = [
        Link(_unused(f"{joint}_link", robot.links), i - 1, joint, kinds[i], np.eye(4), axis, i)
        for i, (joint, axis) in enumerate(zip(BASE_JOINTS, np.eye(3), strict=True))
    ]
    carried = [
        replace(link, parent=link.parent + 3, source=link.source + 3 * (link.source >= 0))
        for link in robot.links
    ]
    return replace(
        robot,
        links=(*virtual, *carried),
        joint_names=(*BASE_JOINTS, *robot.joint_names),
        rest=np.concatenate([np.zeros(3), robot.rest]),
        parts={**robot.parts, "base": Part(BASE_JOINTS, robot.links[0].name)},
        base=base,
    )


def _poses(robot: Robot, profile: Profile, srdf: Semantics) -> dict[str, Mapping[str, float]]:
    """Going home leaves the base where it is, and never opens a hand."""
    arms = {arm.part for arm in robot.arms}
    kept = {"base", *map(gripper_name, arms)}
    moved = {joint for name in robot.parts.keys() - kept for joint in robot.parts[name].joints}
    rest = robot.positions(robot.rest)
    poses: dict[str, Mapping[str, float]] = {}
    for name, values in srdf.poses.items():
        q = np.clip(robot.configuration(values), robot.limits.lower, robot.limits.upper)
        poses[name] = {joint: float(q[robot.index(joint)]) for joint in values}
    poses["home"] = {joint: rest[joint] for joint in robot.joint_names if joint in moved}
    for name, given in profile.poses.items():
        with fields.within(f"poses: {name}"):
            poses[name] = _within_limits(robot, given.items())
    return poses
