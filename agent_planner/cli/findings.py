"""What is wrong or doubtful in a robot and a scene that have both loaded."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from agent_planner.chains.activities import activity
from agent_planner.errors import AgentPlannerError
from agent_planner.model.fields import some_of
from agent_planner.model.robot import Arm, Robot
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Mesh
from agent_planner.motion.checker import Checker

_MOST_CONTACTS = 10


@dataclass
class Findings:
    problems: list[str]
    """Each keeps the robot from moving, or from doing what its profile promises."""
    warnings: list[str]


def examine(robot: Robot, scene: Scene) -> Findings:
    return Findings(
        problems=[*_contacts_at_rest(robot, scene), *_broken_activities(robot)],
        warnings=[*robot.warnings, *_things_not_to_be_had(robot, scene)],
    )


def _contacts_at_rest(robot: Robot, scene: Scene) -> Iterator[str]:
    """Judged by the planner's own checker, which this also makes ready."""
    if not robot.joint_names:
        yield "it has no joint that moves"
        return
    checker = Checker.of(robot)
    found: list[tuple[str, str]] = []
    while len(found) < _MOST_CONTACTS and (contact := checker.contact(scene, robot.rest, found)):
        found.append((contact.first, contact.second))
        remedy = "move it" if contact.second in scene else "list the pair under 'exempt'"
        yield (
            f"at rest, {contact.first} touches {contact.second}; "
            f"{remedy}, or set 'rest' in a profile"
        )


def _broken_activities(robot: Robot) -> Iterator[str]:
    for name in robot.activities:
        try:
            activity(robot, name)
        except AgentPlannerError as error:
            yield str(error)


def _things_not_to_be_had(robot: Robot, scene: Scene) -> Iterator[str]:
    movable = [(thing, thing.shape) for thing in scene if thing.movable and thing.shape]
    openings = [float(gripper.gaps[-1]) for gripper in robot.grippers]
    if movable and not openings:
        yield "the scene has movable objects, but the robot has no gripper to pick them with"
        return
    # A mesh may have a handle or a rim that is thinner than its bounds.
    solid = [(thing, shape) for thing, shape in movable if not isinstance(shape, Mesh)]
    if wide := [t.name for t, shape in solid if 2 * min(shape.half_extents) > max(openings)]:
        yield f"too wide for a gripper that opens {max(openings) * 1000:.0f} mm: {some_of(wide)}"
    spheres = [] if robot.mobile else [_reach(robot, arm) for arm in robot.arms]
    far = [
        thing.name
        for thing, shape in movable
        if all(
            np.linalg.norm(thing.position - centre) - np.linalg.norm(shape.half_extents) > radius
            for centre, radius in spheres
        )
    ]
    if spheres and far:
        yield f"out of reach: {some_of(far)}"


def _reach(robot: Robot, arm: Arm) -> tuple[np.ndarray, float]:
    """The centre and radius of a ball that the tool never leaves."""
    chain = robot.kinematics.chains[robot.link_index(arm.tool)]
    moving = [i for i in chain if robot.links[i].kind != "fixed"] + chain[-1:]
    places = robot.link_poses(robot.rest)[moving, :3, 3]
    slides = [robot.links[i] for i in moving if robot.links[i].kind == "prismatic"]
    spans = robot.limits.upper - robot.limits.lower
    travel = sum(abs(link.multiplier) * spans[link.source] for link in slides)
    return places[0], float(np.linalg.norm(np.diff(places, axis=0), axis=1).sum() + travel)
