"""The posture for travelling: free arms at rest, and loads close to the body and level."""

from contextlib import suppress

import numpy as np

from agent_planner.errors import NoPath
from agent_planner.model.robot import Arm
from agent_planner.motion.extents import bounds
from agent_planner.planning.skills.grasps import ToolGoal
from agent_planner.planning.skills.limbs import limbs_of
from agent_planner.planning.skills.motions import Motion
from agent_planner.planning.skills.solids import frame
from agent_planner.planning.skills.world import World

_ABOVE_WORK = 0.1
_EXTENSIONS = (0.42, 0.54, 0.66)
"""How far ahead of the shoulder a load may be carried, in arm's lengths."""


def drawn_in(world: World, height: float | None) -> Motion:
    """Loads are carried above `height`, the surface that they are bound for, where they can be.

    An arm that cannot be drawn in stays as it is: the route is proven for the body as it then is.
    """
    motion = Motion(world)
    for arm in sorted(world.robot.arms, key=lambda arm: world.load_of(arm) is not None):
        with suppress(NoPath):
            now = motion.world
            motion += _carried(now, arm, height) if now.load_of(arm) else _at_rest(now, arm)
    return motion


def _at_rest(world: World, arm: Arm) -> Motion:
    limb = limbs_of(world, arm)[0 if world.scene.held else -1]
    rest = world.robot.rest[world.robot.indices(limb.joints)]
    if np.abs(limb.values(world) - rest).max() < 0.05:
        return Motion(world)
    return limb.transit(world, world.with_joints(limb.joints, rest))


def _carried(world: World, arm: Arm, height: float | None) -> Motion:
    limbs, load = limbs_of(world, arm), world.load_of(arm)
    assert load is not None
    torso = limbs[-1].joints[: -len(arm.joints)]
    upright = world.with_joints(torso, world.robot.rest[world.robot.indices(torso)])
    tool, shoulder = world.pose(arm.tool), limbs[0].shoulder(upright)
    hanging = tool[2, 3] - bounds(world.thing(load.name))[0, 2]
    wanted = max(tool[2, 3], (height or 0.0) + _ABOVE_WORK + hanging)
    close = np.linalg.norm((tool[:3, 3] - shoulder)[:2]) < (_EXTENSIONS[0] + 0.03) * limbs[0].length
    if close and wanted < tool[2, 3] + 0.03 and np.allclose(upright.q, world.q, atol=0.05):
        return Motion(world)
    for z in dict.fromkeys(
        (wanted, max(tool[2, 3], wanted - 0.8 * _ABOVE_WORK), tool[2, 3], shoulder[2])
    ):
        for extension in _EXTENSIONS:
            point = shoulder + world.from_heading((extension * limbs[0].length, 0, z - shoulder[2]))
            with suppress(NoPath):
                goal = limbs[0].solve(upright, ToolGoal(frame(point, tool[:3, :3]), point))
                return limbs[-1].transit(world, goal)
    return Motion(world)
