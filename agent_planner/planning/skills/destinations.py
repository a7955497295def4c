"""What "on", "in", "next to" and the like mean for an object that is to be set down."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array, Bin, Mesh
from agent_planner.motion.extents import bounds, extent
from agent_planner.planning.skills.solids import (
    is_person,
    loads_on,
    near,
    pile_under,
    shape_of,
    supports_of,
)
from agent_planner.planning.skills.spots import Region, half_sizes, outline_distances
from agent_planner.planning.skills.surfaces import Surface, floor_around, hollow_of, surfaces_of
from agent_planner.planning.skills.targets import direction, located, middle, side_yaw
from agent_planner.planning.skills.world import Where, World

_BESIDE = ("next_to", "left_of", "right_of", "in_front_of", "behind")
_GAPS = (0.1, 0.3)
"""How wide the gap between neighbours may be: by choice, and at most."""
_EXACTLY = 0.004
_SAME_LEVEL = 0.015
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
        return _at(world, place)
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
    if np.ptp(corners, axis=0).max() > 0.6:  # furniture: the near part of it will do
        anchor = np.append(
            np.clip(middle(thing)[:2], corners.min(axis=0), corners.max(axis=0)), anchor[2]
        )
    elif world.placed is not None:  # leave room for the rest of the set
        anchor = np.append(
            corners[np.linalg.norm(corners - world.base[:2], axis=1).argmax()], anchor[2]
        )
    yield Region(surfaces, anchor, may_overhang=not is_container)
    if is_container:
        contents = [load for load in loads_on(world.scene, place) if load.name != thing.name]
        for load in contents:
            contents += [
                top for top in loads_on(world.scene, load) if top not in (*contents, thing)
            ]
        rim = bounds(place)[1, 2]
        tops = [top for load in contents for top in surfaces_of(load)[:1] if top.height < rim]
        yield Region(tuple(tops), anchor, may_overhang=True)


def _beside(
    world: World, thing: SceneObject, place: SceneObject, relation: str
) -> Iterator[Region]:
    half, centre = half_sizes(thing), middle(place)
    level = min(
        bounds(t)[0, 2] for t in (place, *pile_under(world.scene, place)) if t is place or t.movable
    )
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

    around = _surfaces(world, centre, span + _ROOM)
    for gap in _GAPS:
        yield region(gap, (s for s in around if abs(s.height - level) < _SAME_LEVEL))
    if not place.movable and world.robot.mobile:  # the floor beside it may be too low
        yield region(_ROOM, (s for s in around if s.height > level + _SAME_LEVEL))


def _at(world: World, place: SceneObject) -> Iterator[Region]:
    point = np.array(place.position)
    surfaces = _surfaces(world, point, _ROOM)
    if place.name and world.robot.mobile and point[2] < _SAME_LEVEL:  # a room: on its furniture
        yield Region(tuple(s for s in surfaces if s.height > _SAME_LEVEL), point, _ROOM)
        yield Region(tuple(s for s in surfaces if s.height <= _SAME_LEVEL), point, _ROOM)
        return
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
    has_floor = (
        any(abs(surface.height) < _SAME_LEVEL for surface in found) if world.robot.mobile else found
    )
    if not world.robot.mobile:  # a bare scene has things standing on a ground that it leaves out
        has_floor = any(surface.height < 0.001 for surface in found)
        standing = [t for t in world.scene if t.shape and abs(bounds(t)[0, 2]) < 0.001]
        has_floor = has_floor or (bool(found) and not standing)
    return found if has_floor else [*found, floor_around(point)]
