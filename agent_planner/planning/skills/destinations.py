"""What "on", "in", "next to" and the like mean for an object that is to be set down."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array, Bin, Mesh
from agent_planner.motion.extents import bounds, extent, outlines
from agent_planner.planning.skills.kinds import is_person
from agent_planner.planning.skills.limbs import limbs_for
from agent_planner.planning.skills.solids import (
    UP,
    near,
    pile_under,
    shape_of,
    supports_of,
    turn_about_vertical,
)
from agent_planner.planning.skills.spots import FINGER_ROOM, Region, half_sizes, outline_distances
from agent_planner.planning.skills.surfaces import Surface, floor_around, hollow_of, surfaces_of
from agent_planner.planning.skills.targets import direction, located, middle, side_yaw
from agent_planner.planning.skills.world import Where, World

_BESIDE = ("next_to", "left_of", "right_of", "in_front_of", "behind")
_GAPS = (0.1, 0.3, 0.9)
"""The widest gap between neighbours: by choice, at most, and from a person to a table."""
_EXACTLY = 0.004
_SAME_LEVEL = 0.015
_ARMS_LENGTH = 0.45
_ROOM = 1.5
"""How far a named place extends, for a robot that travels."""


def is_anywhere(target: Where) -> bool:
    return not (target.name or target.point or target.members or target.speaker)


def regions_for(world: World, thing: SceneObject, target: Where) -> Iterator[Region]:
    """Where the object may go, the best first."""
    if is_anywhere(target):
        return _near_by(world, thing)
    place = located(world, target)
    if target.relation == "off":
        return _off(world, thing, place)
    if target.relation in _BESIDE or is_person(place):
        return _beside(world, thing, place, target.relation)
    if place.shape is None:
        return _at(world, thing, place)
    return _upon(world, thing, place, target.relation)


def is_there(world: World, thing: SceneObject, target: Where) -> bool:
    if thing.grip is not None:
        return False
    if is_anywhere(target):
        return not any(support.movable for support in supports_of(world.scene, thing))
    place = located(world, target)
    if target.relation == "off":
        pile = [*pile_under(world.scene, thing)]
        return place.name not in [under.name for under in pile]
    if place.shape is None or target.relation in _BESIDE or is_person(place):
        region, foot = next(regions_for(world, thing, target)), _foot(thing)
        return bool(
            np.linalg.norm((foot - region.anchor)[:2]) <= region.within
            and any(abs(surface.height - foot[2]) < _SAME_LEVEL for surface in region.surfaces)
            and (region.cost is None or np.isfinite(region.cost(foot[None])[0]))
        )
    under = pile_under if _is_container(place, target.relation) else supports_of
    return any(support.name == place.name for support in under(world.scene, thing))


def _foot(thing: SceneObject) -> Array:
    return np.array([*middle(thing)[:2], bounds(thing)[0, 2]])


def _is_container(place: SceneObject, relation: str) -> bool:
    return isinstance(place.shape, Bin) or (isinstance(place.shape, Mesh) and relation == "in")


def _upon(world: World, thing: SceneObject, place: SceneObject, relation: str) -> Iterator[Region]:
    is_container = _is_container(place, relation)
    surfaces = hollow_of(place) if is_container else surfaces_of(place)
    if not surfaces:
        return
    if isinstance(place.shape, Mesh) and relation == "to":
        surfaces = (*surfaces, *hollow_of(place)[-1:])
    anchor = np.append(surfaces[0].centre, surfaces[0].height)
    corners = surfaces[0].edges[:, 0]
    arm_length = max(limb.length for limb in limbs_for(world, list(world.robot.arms)))
    if np.ptp(corners, axis=0).max() > min(
        0.6, 0.9 * arm_length
    ):  # furniture: the near part of it will do
        anchor = np.append(
            np.clip(middle(thing)[:2], corners.min(axis=0), corners.max(axis=0)), anchor[2]
        )
    elif world.waiting:  # leave room for the rest of the set
        anchor = np.append(
            corners[np.linalg.norm(corners - world.base[:2], axis=1).argmax()], anchor[2]
        )
    elbow_room = FINGER_ROOM
    if world.waiting is not None:
        area = np.ptp(corners @ turn_about_vertical(surfaces[0].yaw)[:2, :2], axis=0).prod()
        pitch = np.sqrt(area / (1 + len(world.waiting) + len(_contents(world, place))))
        elbow_room = float(np.clip(pitch - 3 * half_sizes(thing).max(), 0, FINGER_ROOM))
    yield Region(surfaces, anchor, may_overhang=not is_container, elbow_room=elbow_room)
    if is_container:  # on what is in it, while that is below its rim
        others = [load for load in _contents(world, place) if load.name != thing.name]
        tops = [
            top
            for load in others
            for top in surfaces_of(load)[:1]
            if top.height < bounds(place)[1, 2]
        ]
        yield Region(tuple(tops), anchor, may_overhang=True, elbow_room=0.0)


def _contents(world: World, place: SceneObject) -> list[SceneObject]:
    """The loose things whose middles are over it and that stand on it or in it."""
    low, high = bounds(place)
    loose = [t for t in near(world.scene, low, high + 0.01 * UP) if t.movable and t != place]
    if not loose:
        return []
    is_over = outline_distances(place, np.array([middle(t)[:2] for t in loose])) <= 0
    return [thing for thing, over in zip(loose, is_over, strict=True) if over]


def _beside(
    world: World, thing: SceneObject, place: SceneObject, relation: str
) -> Iterator[Region]:
    half, centre = half_sizes(thing), middle(place)
    pile = [under for under in pile_under(world.scene, place) if under.movable and under != thing]
    levels = [bounds(one)[0, 2] for one in (place, *pile[-1:])]
    side = side_yaw(world, place, relation)
    toward = side if side is not None else np.arctan2(*(middle(thing) - centre)[1::-1])
    outward = direction(toward)
    aside = np.array([-outward[1], outward[0], 0.0])
    low, high = extent(shape_of(place), place.pose, np.array([outward, aside]))
    anchor = centre + outward * (high[0] - outward @ centre + half.max() + 0.03)
    span = float(np.linalg.norm(np.ptp(bounds(place), axis=0)[:2]) + 2 * half.max())

    def region(gap: float, surfaces: Iterable[Surface]) -> Region:
        def cost(points: Array) -> Array:
            gaps = outline_distances(place, points[:, :2]) - half.max()
            allowed = (gaps <= gap) & (gaps > -half.max())
            if side is not None:
                beyond = points @ outward - high[0]
                astray = np.abs(points @ aside - (low[1] + high[1]) / 2) - (high[1] - low[1]) / 2
                allowed &= (beyond > half.min()) & (astray < beyond / 2)
            return np.where(allowed, np.maximum(gaps, 0), np.inf)

        return Region(tuple(s for s in surfaces if s.support != place), anchor, span + gap, cost)

    around = _surfaces(world, centre, span + _GAPS[-1])
    around += [surface for under in pile for surface in hollow_of(under)[:1]]
    for gap in _GAPS[:2]:
        yield region(
            gap, (s for s in around if any(abs(s.height - z) < _SAME_LEVEL for z in levels))
        )
    if not place.movable and world.robot.mobile:  # the floor beside it may be too low
        yield region(_GAPS[2], (s for s in around if s.height > levels[0] + _SAME_LEVEL))


def _at(world: World, thing: SceneObject, place: SceneObject) -> Iterator[Region]:
    point = np.array(place.position)
    surfaces = _surfaces(world, point, _ROOM)
    if place.name and world.robot.mobile and point[2] < _SAME_LEVEL:
        yield from _in_room(world, point, surfaces)
        return
    loose = [
        t
        for t in near(world.scene, point - _SAME_LEVEL - 0.3 * UP, point + _SAME_LEVEL)
        if t.movable
    ]
    trays = [
        t
        for t in loose
        if t.name != thing.name and half_sizes(t).min() > 2 * half_sizes(thing).max()
    ]
    surfaces += [surface for tray in trays for surface in hollow_of(tray)[:1]]
    below = [
        s
        for s in surfaces
        if s.height < point[2] + _SAME_LEVEL and s.margins(point[None, :2])[0] > 0
    ]
    highest = tuple(sorted(below, key=lambda surface: -surface.height)[:1])
    for within in (0.05, 0.15) if place.name else (_EXACTLY,):
        yield Region(
            highest,
            point,
            within,
            cost=lambda points: 10 * np.linalg.norm((points - point)[:, :2], axis=1),
        )


def _in_room(world: World, point: Array, surfaces: list[Surface]) -> Iterator[Region]:
    """On the furniture that is nearest to the place, or else on the floor."""
    heights = [limb.heights(world.robot) for limb in limbs_for(world, list(world.robot.arms))]
    highest = max((high for _, high in heights), default=0.0)
    raised = tuple(surface for surface in surfaces if _SAME_LEVEL < surface.height < highest)
    nearest = min((-surface.margins(point[None, :2])[0] for surface in raised), default=np.inf)
    if nearest < _ROOM:
        yield Region(raised, point, max(nearest, 0.0) + _ARMS_LENGTH)
    yield Region(tuple(s for s in surfaces if s.height <= _SAME_LEVEL), point, _ARMS_LENGTH)


def _near_by(world: World, thing: SceneObject) -> Iterator[Region]:
    foot = _foot(thing)
    for within in (0.5, 2.0, 10.0)[: 3 if world.robot.mobile else 2]:
        surfaces = _surfaces(world, foot, within)
        raised = [s for s in surfaces if not world.robot.mobile or s.height > _SAME_LEVEL]
        yield Region(
            tuple(raised), foot, within, lambda points: 0.2 * np.abs(points[:, 2] - foot[2])
        )
    if world.robot.mobile:
        yield Region(tuple(s for s in surfaces if s.height <= _SAME_LEVEL), foot, 2.0)


def _off(world: World, thing: SceneObject, place: SceneObject) -> Iterator[Region]:
    """Beside a tray or a bin; for a table, in a bin and then anywhere else."""
    regions = [
        replace(r, surfaces=tuple(s for s in r.surfaces if s.support != place))
        for r in _near_by(world, thing)
    ]
    base = bounds(place)[0, 2]

    def kinds(surface: Surface) -> tuple[bool, bool, bool]:
        is_bin = surface.support is not None and isinstance(surface.support.shape, Bin)
        return (
            surface.support is not None and abs(surface.height - base) < _SAME_LEVEL,
            is_bin,
            True,
        )

    for kind in range(3):
        for region in regions:
            yield replace(
                region, surfaces=tuple(s for s in region.surfaces if kinds(s).index(True) == kind)
            )


def _surfaces(world: World, point: Array, within: float) -> list[Surface]:
    """Those of the furniture round a point, and the floor where the scene does not list it."""
    span = np.array([within, within, np.inf])
    fixed = [
        t
        for t in near(world.scene, point - span, point + span)
        if not t.movable and not is_person(t)
    ]
    found = [s for t in fixed for s in (hollow_of if isinstance(t.shape, Bin) else surfaces_of)(t)]
    if any(abs(surface.height) < _SAME_LEVEL for surface in found):
        return found
    # A fixed arm may be mounted at any height: it has a ground only if things stand on one.
    has_floor = (
        world.robot.mobile or not found or (np.abs(outlines(world.scene)[2][:, 0, 2]) < 0.001).any()
    )
    return [*found, floor_around(point)] if has_floor else found
