"""Routes of the base as motions: one for each leg, with the gait, the gaze and any gesture."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from agent_planner.chains.activities import activity
from agent_planner.chains.chain import BasePose, Chain, Goal
from agent_planner.errors import NoPath
from agent_planner.messages import Vec3
from agent_planner.model.robot import BASE_JOINTS
from agent_planner.model.scene import Grip, Scene, SceneObject
from agent_planner.model.shapes import Array, Box
from agent_planner.model.transforms import IDENTITY
from agent_planner.motion.extents import AXES, extent
from agent_planner.motion.floor_map import FLOOR_THICKNESS
from agent_planner.motion.routes import Leg, Router
from agent_planner.planning.skills.gestures import alongside
from agent_planner.planning.skills.kinds import is_person
from agent_planner.planning.skills.motions import Motion, rehearsed
from agent_planner.planning.skills.targets import FAR, located, sight_of
from agent_planner.planning.skills.world import World

_ROUTE_TRIALS = 20
_SHORT_STEPS = 0.55
"""The share of its swing that a leg keeps in the shortest steps that a walk falls back on."""
_STRIDE = "stride of the legs"


class Journeys:
    """Plans journeys from one world to places among (n, 2) `points`."""

    def __init__(self, world: World, points: Array, sight: SceneObject | None = None) -> None:
        self._world, self._points, self._sight = world, points, sight
        self._routers: dict[bool, Router] = {}

    def to(self, x: float, y: float, yaw: float | None) -> list[Motion]:
        """One motion for each leg, or `NoPath`."""
        self._world.spend(_ROUTE_TRIALS)
        legs = self._router(striding=False).route(x, y, yaw)
        try:
            return self._motions(legs)
        except NoPath as error:
            if _gait(self._world).operators:
                # The body passes where it stands still, but not a leg in mid stride.
                with suppress(NoPath):
                    return self._motions(self._router(striding=True).route(x, y, yaw))
            raise error

    def turn(self, yaw: float) -> list[Motion]:
        return self._motions(self._router(striding=False).turn(yaw))

    def _router(self, striding: bool) -> Router:
        if striding not in self._routers:
            world, scene = self._world, self._world.scene
            contacts = tuple((_STRIDE, thing.name) for thing in scene.held if striding)
            scene = Scene([*scene, _stride(world)]) if striding else scene
            cancel = world.search.cancel
            self._routers[striding] = Router(
                world.robot, scene, world.q, self._points, contacts, cancel
            )
        return self._routers[striding]

    def _motions(self, legs: list[Leg]) -> list[Motion]:
        world = self._world
        if not legs:
            return []
        gait = replace(_gait(world), gaze=self._gaze())
        chains = [replace(gait, goal=Goal(route=tuple(_poses(leg)))) for leg in legs]
        whole = rehearsed(world, [*chains, *alongside(world)])
        motions = [
            Motion(world.with_joints(BASE_JOINTS, leg.poses[-1]), (sub_plan,))
            for leg, sub_plan in zip(legs[:-1], whole.sub_plans, strict=False)
        ]
        return [
            *motions,
            Motion(replace(whole.world, gesture=None), whole.sub_plans[len(motions) :]),
        ]

    def _gaze(self) -> str | Vec3 | None:
        """What the order says to look at, else what the journey is for."""
        world, sight, asked = self._world, self._sight, self._world.order.look
        if world.robot.head is None:
            return None
        if asked and asked not in (world.order.target, world.order.object):
            if asked.offset is not None:
                way = world.from_heading(asked.offset) / max(math.hypot(*asked.offset), 1e-9)
                x, y, z = world.pose(world.robot.head.eye)[:3, 3] + FAR * way
                return float(x), float(y), float(z)
            sight = located(world, asked)
        if sight is None or sight.grip is not None:
            return None
        x, y, z = sight_of(sight).tolist()
        return sight.name if sight.name and not is_person(sight) else (x, y, z)


def _poses(leg: Leg) -> Iterator[BasePose]:
    for (x, y, yaw), radius in zip(leg.poses.tolist(), leg.radii.tolist(), strict=True):
        yield BasePose(x, y, yaw, radius)


def _gait(world: World, spared: Iterable[str] = ()) -> Chain:
    """The walk, without the arms that carry something; an empty chain on wheels."""
    robot = world.robot
    if robot.base != "legs" or "walk" not in robot.activities:
        return Chain()
    busy = [joint for arm in robot.arms if world.load_of(arm) for joint in arm.joints]
    return activity(robot, "walk", without=[*busy, *spared])[0]


def _stride(world: World) -> SceneObject:
    """A box that rides on the base and holds the legs throughout short steps."""
    robot = world.robot
    upper = [j for name, part in robot.parts.items() if "leg" not in name for j in part.joints]
    standing = world.with_joints(BASE_JOINTS, np.zeros(3))
    frames = [standing.with_joints(o.joints, o.targets) for o in _gait(world, upper).operators]
    short = [standing.q + _SHORT_STEPS * (frame.q - standing.q) for frame in (standing, *frames)]
    poses = np.array([robot.link_poses(q) for q in short])
    spans = [
        extent(geometry.shape, pose @ geometry.pose, AXES)
        for geometry in robot.collisions
        if np.ptp(swing := poses[:, robot.link_index(geometry.link)], axis=0).any()
        for pose in swing
    ] or [(np.zeros(3), np.full(3, 0.1))]
    low, high = np.min(spans, axis=(0, 1)) - 0.01, np.max(spans, axis=(0, 1)) + 0.01
    low[2], high[2] = FLOOR_THICKNESS + 0.005, 0.7 * high[2]  # the hips swing too little to matter
    x, y, z = ((low + high) / 2).tolist()
    grip = Grip(robot.links[2].name, (x, y, z), IDENTITY, tuple(link.name for link in robot.links))
    return SceneObject(_STRIDE, (x, y, z), shape=Box(tuple((high - low).round(3))), grip=grip)
