"""The room that a hand and its load need to come down. It suggests spots, and proves nothing."""

from functools import lru_cache
from itertools import product

import numpy as np

from agent_planner.model.meshes import triangulate
from agent_planner.model.robot import Arm, Robot
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array, Bin, Mesh
from agent_planner.model.transforms import inverse, transformed
from agent_planner.motion.extents import extent
from agent_planner.planning.skills.solids import shape_of, turn_about_vertical, yaw_of
from agent_planner.planning.skills.world import World

_MOST_POINTS = 150
"""Of one solid of the hand."""
_OPENING = 0.003
_QUARTER = np.pi / 2
_CORNERS = np.array(list(product((0, 1), repeat=3)), bool)

Block = tuple[float, Array, Array]
"""An upright box: its yaw, and its least and greatest corner along its own axes."""


class HandShape:
    """`thing` is what the arm holds, levelled. `natural` is the turn that suits the arm best."""

    def __init__(
        self, world: World, arm: Arm, thing: SceneObject, natural: float, is_free: bool
    ) -> None:
        self._natural, self._is_free = natural, is_free
        """Whether the arm can choose the turn."""
        robot, grip = world.robot, world.scene[thing.name].grip
        assert grip is not None
        tool = thing.pose @ inverse(grip.pose)
        poses = tool @ inverse(world.pose(arm.tool)) @ robot.link_poses(world.q)
        self._yaw = float(np.arctan2(tool[1, 1], tool[0, 1]))
        axes = turn_about_vertical(self._yaw)
        low, high = extent(shape_of(thing), thing.pose, axes.T)
        hand = [
            transformed(poses[link], points) @ axes for link, points in _hand_points(robot, arm)
        ]
        foot = np.append((low + high)[:2] / 2, low[2])
        points = np.vstack([np.where(_CORNERS, high, low), *hand]) - foot
        points[len(_CORNERS) :, 0] += _OPENING * np.sign(points[len(_CORNERS) :, 0])
        points = points[points[:, 2].argsort()]
        self._heights = points[:, 2]
        self._lows = np.minimum.accumulate(points[:, :2])
        self._highs = np.maximum.accumulate(points[:, :2])
        """With `_lows`, the rectangle round all that is no higher than each of `_heights`."""
        self.radius = float(np.hypot(*points[:, :2].T).max())

    def turns(self, surface_yaw: float) -> Array:
        """Those that leave the fingers square to a surface, the easiest first."""
        if not self._is_free:
            return np.array([self._natural])
        askew = (surface_yaw - self._yaw - self._natural + _QUARTER / 2) % _QUARTER - _QUARTER / 2
        return self._natural + askew - np.copysign(_QUARTER, askew) * np.array([0, 1, -1, 2])

    def clearances(self, points: Array, turns: Array, others: list[SceneObject]) -> Array:
        """(turns, n): about how far it is from the others, on (n, 3) points of one level."""
        level = points[0, 2]
        blocks = [
            block for other in others for block in _blocks(other) if block[2][2] > level + 0.001
        ]
        blocks = [block for block in blocks if block[1][2] < level + self._heights[-1]]
        if not blocks:
            return np.ones((len(turns), len(points)))
        yaws, lows, highs = map(np.array, zip(*blocks, strict=True))
        below = np.searchsorted(self._heights, highs[:, 2] - level + 0.001) - 1
        theirs, ours = (
            _axes(yaws),
            _axes(self._yaw + turns)[:, None],
        )  # (blocks, 2, 2), (turns, 1, 2, 2)
        # Two rectangles are apart if they are so along an axis of one of them.
        axes = np.concatenate(np.broadcast_arrays(theirs, ours), axis=-2)
        middle, half = 0.0, 0.0
        for sign, own, low, high in (
            (-1, theirs, lows[:, :2], highs[:, :2]),
            (1, ours, self._lows[below], self._highs[below]),
        ):
            cosines = axes @ own.swapaxes(-1, -2)
            middle = middle + sign * cosines @ ((low + high) / 2)[..., None]
            half = half + np.abs(cosines) @ ((high - low) / 2)[..., None]
        gaps = (axes.reshape(-1, 2) @ points[:, :2].T).reshape(*axes.shape[:3], -1)
        gaps += middle
        np.abs(gaps, out=gaps)
        gaps -= half
        return gaps.max(axis=2).min(axis=1)  # type: ignore[no-any-return]


def _axes(yaws: Array) -> Array:
    cos, sin = np.cos(yaws), np.sin(yaws)
    return np.array([[cos, sin], [-sin, cos]]).transpose(2, 0, 1)


@lru_cache(maxsize=1024)
def _blocks(thing: SceneObject) -> list[Block]:
    """The box round an object, or the walls of a bin. A large mesh may be hollow: it has none."""
    shape, yaw = shape_of(thing), yaw_of(thing)
    low, high = extent(shape, thing.pose, turn_about_vertical(yaw).T)
    if not isinstance(shape, Mesh) or (
        not isinstance(shape, Bin) and (high - low)[:2].max() < 0.12
    ):
        return [(yaw, low, high)]
    if not isinstance(shape, Bin):
        return []
    sides = np.eye(3, dtype=bool)[:2]
    walls = [(yaw, low, np.where(side, low + shape.wall, high)) for side in sides]
    return walls + [(yaw, np.where(side, high - shape.wall, low), high) for side in sides]


@lru_cache(maxsize=64)
def _hand_points(robot: Robot, arm: Arm) -> list[tuple[int, Array]]:
    """For each solid of the gripper, its link and some of its vertices in that link's frame."""
    found = []
    for solid in robot.collisions:
        if arm.gripper and solid.link in arm.gripper.links:
            vertices = triangulate(solid.shape).vertices
            points = vertices[:: len(vertices) // _MOST_POINTS + 1]
            found.append((robot.link_index(solid.link), transformed(solid.pose, points)))
    return found
