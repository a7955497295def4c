"""The geometric functions that the preconditions of HDDL rules can call, on objects' names."""

from contextlib import suppress

import numpy as np

from agent_planner.errors import NoPlan
from agent_planner.motion.extents import bounds
from agent_planner.planning.skills.destinations import is_there
from agent_planner.planning.skills.picking import can_be_picked, is_held
from agent_planner.planning.skills.reach import reachable_pose
from agent_planner.planning.skills.solids import loads_on, supports_of
from agent_planner.planning.skills.spots import half_sizes
from agent_planner.planning.skills.world import Where, World

_NEAR = 0.3


def hand_empty(world: World) -> bool:
    return any(arm.gripper and not world.load_of(arm) for arm in world.robot.arms)


def on(world: World, thing: str, support: str) -> bool:
    it = world.thing(thing)
    return not it.grip and world.thing(support) in supports_of(world.scene, it)


def inside(world: World, thing: str, container: str) -> bool:
    return thing != container and is_there(
        world, world.thing(thing), Where(container, relation="in")
    )


def clear(world: World, thing: str) -> bool:
    return not loads_on(world.scene, world.thing(thing))


def movable(world: World, thing: str) -> bool:
    return world.thing(thing).movable


def graspable(world: World, thing: str) -> bool:
    with suppress(NoPlan):
        return can_be_picked(world, thing)
    return False


def reachable(world: World, thing: str) -> bool:
    """From where the robot stands."""
    with suppress(NoPlan):
        return bool(reachable_pose(world.apart(), Where(thing)))
    return False


def near(world: World, thing: str, other: str) -> bool:
    first, second = bounds(world.thing(thing)), bounds(world.thing(other))
    gaps = np.maximum(np.maximum(first[0] - second[1], second[0] - first[1]), 0)
    return bool(np.linalg.norm(gaps) < _NEAR)


def smaller(world: World, thing: str, other: str) -> bool:
    """Seen from above."""
    return bool(
        half_sizes(world.thing(thing)).prod() < half_sizes(world.thing(other)).prod() - 1e-9
    )


def has_color(world: World, thing: str, color: str) -> bool:
    return world.thing(thing).color == color.lower()


FUNCTIONS = {"holding": is_held} | {
    function.__name__: function
    for function in (
        hand_empty,
        on,
        inside,
        clear,
        movable,
        graspable,
        reachable,
        near,
        smaller,
        has_color,
    )
}
