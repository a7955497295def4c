"""Free spots on which an object can be set down."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array, Bin, Mesh
from agent_planner.motion.extents import bounds, extent
from agent_planner.planning.skills.hand_shape import HandShape
from agent_planner.planning.skills.solids import (
    UP,
    fall,
    frame,
    is_round,
    near,
    neighbours,
    overlap,
    posed,
    shape_of,
    turn_about_vertical,
    yaw_of,
)
from agent_planner.planning.skills.surfaces import Surface, hollow_of

GAP = 0.0002
"""An object is let go this far above its support, so that rounding never sinks it in."""
FINGER_ROOM = 0.045
_STEADY = 0.004
_GRID = 12
_CRAMPED = 100.0
"""The cost of a spot where the hand seems not to fit. Outlines are rough, so a few are tried."""
_MOST_CRAMPED = 2

Cost = Callable[[Array], Array]
"""From (n, 3) positions to how unwelcome each is, in metres; infinite rules it out."""


@dataclass(frozen=True)
class Region:
    """Where an object should go: on one of these surfaces, as near to the anchor as may be."""

    surfaces: tuple[Surface, ...]
    anchor: Array
    within: float = np.inf
    """How far from the anchor, seen from above."""
    cost: Cost | None = None
    may_overhang: bool = False
    """What is wider than its support is still steady on the very middle of it."""
    elbow_room: float = FINGER_ROOM
    """The gap to leave from other things, where there is a choice."""


@dataclass(frozen=True, eq=False)
class Spot:
    surface: Surface
    position: Array
    """Under the middle of the object."""
    turn: float | None
    """The turn about the vertical that leaves the hand the most room, if the hand is known."""

    def __str__(self) -> str:
        return " ".join(f"{x:.3f}" for x in self.position)


@lru_cache(maxsize=1024)
def half_sizes(thing: SceneObject) -> Array:
    """Half its length and width along its own level axes."""
    low, high = extent(shape_of(thing), thing.pose, turn_about_vertical(yaw_of(thing)).T[:2])
    return (high - low) / 2


def free_spots(
    scene: Scene,
    thing: SceneObject,
    region: Region,
    effort: Cost,
    hand: HandShape | None = None,
    apart: float = 0.0,
) -> Iterator[Spot]:
    """Spots for a level object, the best first, and at least `apart` from one another.

    They are free for some yaw of the object, as far as outlines tell; `has_room` has the last word.
    """
    found = [_rated(scene, thing, surface, region, effort, hand) for surface in region.surfaces]
    if not found:
        return
    points, costs, turns = (np.concatenate(column) for column in zip(*found, strict=True))
    owners = np.repeat(np.arange(len(found)), [len(cost) for _, cost, _ in found])
    apart, given, cramped = max(apart, half_sizes(thing).max() / 2), 0, 0
    while len(costs) and np.isfinite(costs[best := int(costs.argmin())]):
        cramped += costs[best] >= _CRAMPED
        if cramped > _MOST_CRAMPED:
            return
        yield Spot(
            region.surfaces[owners[best]], points[best], float(turns[best]) if hand else None
        )
        # Where the best spots fail, their close neighbours are likely to fail too.
        given += 1
        costs[np.linalg.norm(points - points[best], axis=1) < apart * (1 + given / 3)] = np.inf


def settled(thing: SceneObject, spot: Spot, turn: float) -> SceneObject | None:
    """The level object at rest on the spot, turned about the vertical; None if it cannot rest."""
    turned = posed(thing, frame(np.zeros(3), turn_about_vertical(turn) @ thing.pose[:3, :3]))
    axes = turn_about_vertical(yaw_of(turned))
    low, high = extent(shape_of(turned), turned.pose, axes.T)
    base = axes @ (*(low + high)[:2] / 2, low[2])
    placed = posed(thing, frame(spot.position - base + GAP * UP, turned.pose[:3, :3]))
    if spot.surface.relief and spot.surface.support:
        depth = fall(placed, spot.surface.support, spot.surface.relief + GAP)
        if depth is None or depth < spot.surface.least_fall:
            return None
        placed = posed(thing, frame(placed.position - (depth - GAP) * UP, placed.pose[:3, :3]))
    return placed


def has_room(scene: Scene, thing: SceneObject) -> bool:
    return not any(overlap(thing, other) for other in neighbours(scene, thing, 0))


def _rated(
    scene: Scene,
    thing: SceneObject,
    surface: Surface,
    region: Region,
    effort: Cost,
    hand: HandShape | None,
) -> tuple[Array, Array, Array]:
    """Points (n, 3) of the surface where the object may fit, their costs and their best turns."""
    half, height = half_sizes(thing), float(np.ptp(bounds(thing)[:, 2]))
    width, radius = float(half.min()), float(half.max() if is_round(thing) else np.hypot(*half))
    flat = _grid(surface, region, radius)
    margins = surface.margins(flat)
    overhangs = region.may_overhang and _STEADY < margins[0] < width
    distances = np.hypot(*(flat - region.anchor[:2]).T)
    kept = (margins >= (margins[0] if overhangs else width) - 1e-6) & (distances <= region.within)
    points = np.column_stack([flat[kept], np.full(kept.sum(), surface.height)])
    if not len(points):
        return points, points[:, 0], points[:, 0]
    costs = distances[kept] + 3 * np.maximum(radius + region.elbow_room / 2 - margins[kept], 0)
    costs += effort(points) + (region.cost(points) if region.cost else 0)
    spread = max(radius + FINGER_ROOM, hand.radius if hand else 0.0)
    low = points.min(axis=0) - np.array([spread, spread, -0.001])
    high = points.max(axis=0) + np.array([spread, spread, height + spread])
    others = [
        t for t in near(scene, low, high) if bounds(t)[1, 2] >= low[2] and t.name != thing.name
    ]
    room = np.full(len(points), np.inf)
    for other in others:
        if other != surface.support and bounds(other)[0, 2] < surface.height + height:
            gaps = outline_distances(other, points[:, :2])
            if isinstance(other.shape, Bin):  # the spot may be on something that lies in it
                gaps = np.where(gaps > 0, gaps, _depths(other, points))
            elif isinstance(other.shape, Mesh):  # it may be hollow: unwelcome, but not ruled out
                gaps = np.maximum(gaps, width + 0.002)
            room = np.minimum(room, gaps)
    costs += 3 * np.maximum(radius + region.elbow_room - room, 0)
    kept = (room > width + 0.001) & np.isfinite(costs)
    points, costs = points[kept], costs[kept]
    if hand is None or not len(points):
        return points, costs, np.zeros(len(points))
    turns = hand.turns(surface.yaw)
    clearances = hand.clearances(points, turns, others)
    extra = np.where(
        clearances > 0, 2 * np.maximum(0.012 - clearances, 0), _CRAMPED - 10 * clearances
    )
    extra += 0.01 * np.arange(len(turns))[:, None]
    return points, costs + extra.min(axis=0), turns[extra.argmin(axis=0)]


def _depths(container: SceneObject, points: Array) -> Array:
    """How far inside a bin each of (n, 3) points is; 0 if it is not above the bin's bottom."""
    bottoms = hollow_of(container)
    if not bottoms or points[0, 2] < bottoms[0].height:
        return np.zeros(len(points))
    return bottoms[0].margins(points[:, :2])


def _grid(surface: Surface, region: Region, radius: float) -> Array:
    """(n, 2): the middle of the surface, the anchor, and a grid that is finer round the anchor."""
    axes = turn_about_vertical(surface.yaw)[:2, :2]
    outline, anchor = surface.edges[:, 0] @ axes, region.anchor[:2] @ axes
    low, high = outline.min(axis=0), outline.max(axis=0)
    points = [(low + high) / 2, anchor]
    middle = np.clip(anchor, low, high)
    for span in {min(region.within, 3.0), min(region.within, 8 * radius)}:
        start, end = np.maximum(low, middle - span), np.minimum(high, middle + span)
        x, y = np.meshgrid(*np.linspace(start, end, 2 * _GRID + 1).T)
        points.append(np.column_stack([x.ravel(), y.ravel()]))
    return np.vstack(points) @ axes.T


def outline_distances(other: SceneObject, points: Array) -> Array:
    """From (n, 2) points to an object's outline, seen from above."""
    if is_round(other):
        return np.linalg.norm(points - other.position[:2], axis=1) - shape_of(other).half_extents[0]
    axes = turn_about_vertical(yaw_of(other))
    low, high = extent(shape_of(other), other.pose, axes.T[:2])
    local = points @ axes[:2, :2]
    return np.linalg.norm(local - np.clip(local, low, high), axis=1)
