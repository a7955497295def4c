"""Free spots on which an object can be set down."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array, Bin, Mesh
from agent_planner.motion.extents import bounds, extent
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
from agent_planner.planning.skills.surfaces import Surface

GAP = 0.0002
"""An object is let go this far above its support, so that rounding never sinks it in."""
_FINGER_ROOM = 0.045
_STEADY = 0.004
_GRID = 12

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


@dataclass(frozen=True, eq=False)
class Spot:
    surface: Surface
    position: Array
    """Under the middle of the object."""

    def __str__(self) -> str:
        return " ".join(f"{x:.3f}" for x in self.position)


def half_sizes(thing: SceneObject) -> Array:
    """Half its length and width along its own level axes."""
    low, high = extent(shape_of(thing), thing.pose, turn_about_vertical(yaw_of(thing)).T[:2])
    return (high - low) / 2


def free_spots(
    scene: Scene, thing: SceneObject, region: Region, effort: Cost, apart: float = 0.0
) -> Iterator[Spot]:
    """Spots for a level object, the best first, and at least `apart` from one another.

    They are free for some yaw of the object, as far as outlines tell; `settled` has the last word.
    """
    half = half_sizes(thing)
    radius = float(half.max() if is_round(thing) else np.hypot(*half))
    found = [_rated(scene, thing, s, region, float(half.min()), radius) for s in region.surfaces]
    if not found:
        return
    points, costs = (np.concatenate(column) for column in zip(*found, strict=True))
    owners = np.repeat(np.arange(len(found)), [len(cost) for _, cost in found])
    costs += effort(points) + (region.cost(points) if region.cost else 0)
    apart, given = max(apart, radius / 2), 0
    while len(costs) and np.isfinite(costs[best := int(costs.argmin())]):
        yield Spot(region.surfaces[owners[best]], points[best])
        # Where the best spots fail, their close neighbours are likely to fail too.
        given += 1
        costs[np.linalg.norm(points - points[best], axis=1) < apart * (1 + given / 6)] = np.inf


def settled(scene: Scene, thing: SceneObject, spot: Spot, turn: float) -> SceneObject | None:
    """The level object at rest on the spot, turned about the vertical; None if it has no room."""
    turned = posed(thing, frame(np.zeros(3), turn_about_vertical(turn) @ thing.pose[:3, :3]))
    axes = turn_about_vertical(yaw_of(turned))
    low, high = extent(shape_of(turned), turned.pose, axes.T)
    base = axes @ (*(low + high)[:2] / 2, low[2])
    placed = posed(thing, frame(spot.position - base + GAP * UP, turned.pose[:3, :3]))
    if spot.surface.relief and spot.surface.support:
        depth = fall(placed, spot.surface.support, spot.surface.relief + GAP)
        if depth is None:
            return None
        placed = posed(thing, frame(placed.position - (depth - GAP) * UP, placed.pose[:3, :3]))
    return placed if has_room(scene, placed) else None


def has_room(scene: Scene, thing: SceneObject) -> bool:
    return not any(overlap(thing, other) for other in neighbours(scene, thing, 0))


def _rated(
    scene: Scene, thing: SceneObject, surface: Surface, region: Region, width: float, radius: float
) -> tuple[Array, Array]:
    """Points (n, 3) of the surface where the object may fit, and their costs."""
    flat = _grid(surface, region, radius)
    margins = surface.margins(flat)
    overhangs = region.may_overhang and _STEADY < margins[0] < width
    needed = (margins[0] if overhangs else width) - 1e-6
    distances = np.linalg.norm(flat - region.anchor[:2], axis=1)
    kept = (margins >= needed) & (distances <= region.within)
    flat, margins, distances = flat[kept], margins[kept], distances[kept]
    points = np.column_stack([flat, np.full(len(flat), surface.height)])
    if not len(points):
        return points, distances
    room = np.full(len(points), np.inf)
    spread = radius + _FINGER_ROOM
    low = points.min(axis=0) + (-spread, -spread, 0.001)
    high = points.max(axis=0) + (spread, spread, np.ptp(bounds(thing)[:, 2]))
    for other in near(scene, low, high):
        is_above = bounds(other)[1, 2] >= low[2] and bounds(other)[0, 2] <= high[2]
        if is_above and other.name != thing.name and other != surface.support:
            # A mesh may be hollow, so its outline makes a spot unwelcome without ruling it out.
            is_hollow = isinstance(other.shape, Mesh) and not isinstance(other.shape, Bin)
            least = width + 0.002 if is_hollow else -np.inf
            room = np.minimum(room, np.maximum(outline_distances(other, flat), least))
    walled = surface.support is not None and bounds(surface.support)[1, 2] > surface.height + 0.02
    edge = radius + (_FINGER_ROOM if walled else 0.02)
    crowding = np.maximum(spread - room, 0) + np.maximum(edge - margins, 0)
    costs = distances + 3 * crowding
    return points[room > width + 0.001], costs[room > width + 0.001]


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
