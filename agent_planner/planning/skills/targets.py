"""Where the target of an order is. Positions are read in the simulated world."""

import numpy as np

from agent_planner.errors import NoPlan
from agent_planner.messages import Target
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array
from agent_planner.motion.extents import bounds
from agent_planner.motion.routes import wrapped
from agent_planner.planning.skills.kinds import is_person
from agent_planner.planning.skills.solids import UP, pile_under, yaw_of
from agent_planner.planning.skills.wording import Slot
from agent_planner.planning.skills.world import World

FAR = 100.0
"""A direction is aimed at as a point this far away."""
_SIDES = {"behind": 0.0, "left_of": np.pi / 2, "in_front_of": np.pi, "right_of": -np.pi / 2}


def located(world: World, target: Target) -> SceneObject:
    """The object that is meant; a bare point is a place with no name."""
    if target.name is not None:
        return world.thing(target.name)
    if target.point is not None:
        return SceneObject("", target.point)
    if target.members:
        x, y, z = np.mean([world.thing(name).position for name in target.members], axis=0).tolist()
        return SceneObject("", (x, y, z))
    if target.speaker:
        raise NoPlan(
            'I do not know where you are: put a "person" in the scene',
            french="je ne sais pas où vous êtes : ajoutez une « personne » à la scène",
        )
    raise NoPlan("the order does not say where", french="l'ordre ne dit pas où")


def called(thing: SceneObject) -> Slot:
    return thing.name or ("that point", "ce point")


def middle(thing: SceneObject) -> Array:
    return bounds(thing).mean(axis=0)


def sight_of(thing: SceneObject) -> Array:
    """The point to look at: its middle, or a person's face."""
    return middle(thing) + (0.42 * np.ptp(bounds(thing)[:, 2]) * UP if is_person(thing) else 0)


def direction(yaw: float, pitch: float = 0.0) -> Array:
    """`pitch` is above level."""
    return np.array([np.cos(yaw) * np.cos(pitch), np.sin(yaw) * np.cos(pitch), np.sin(pitch)])


def bearing_of(world: World, point: Array) -> float:
    """How far the base must turn to face the point."""
    x, y, yaw = world.base
    return wrapped(float(np.arctan2(point[1] - y, point[0] - x)) - yaw)


def grain(world: World, thing: SceneObject) -> float:
    """The yaw of the furniture that the thing is, or stands on."""
    if not thing.movable:
        return yaw_of(thing)
    return yaw_of(next((t for t in pile_under(world.scene, thing) if not t.movable), thing))


def side_yaw(world: World, thing: SceneObject, relation: str) -> float | None:
    """The direction from the thing that "left of" and the like mean; None for other relations.

    They are as the agent sees them. One that travels sees a table square on, from its near side.
    """
    if relation not in _SIDES:
        return None
    x, y, view = world.viewpoint
    if world.robot.mobile:
        sight, square = (
            np.arctan2(thing.position[1] - y, thing.position[0] - x),
            grain(world, thing),
        )
        view = square + np.pi / 2 * round((sight - square) / (np.pi / 2))
    return view + _SIDES[relation]
