"""What spatial words say of a scene's objects, as the agent sees them."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from agent_planner.language.catalogue import Catalogue
from agent_planner.messages import Vec3

if TYPE_CHECKING:
    from agent_planner.model.scene import Scene

Floats = NDArray[np.float64]
Indices = list[int]

TOUCHING = 0.03
"""Metres between things that rest on one another."""
NEAR_SOLID = 0.2
NEAR_PLACE = 2.5
"""A named place has no extent: what is this close to it is at it."""
ROOM = 5.0
_SAME = 0.005
_SIDES = {"left_of": (1, 1), "right_of": (1, -1), "behind": (0, 1), "in_front_of": (0, -1)}
_WAYS = {"left": (1, 1), "right": (1, -1), "back": (0, 1), "forward": (0, -1)}
_BLOCK = 200_000
"""The most pairs that are compared in one go."""


class Space:
    def __init__(self, scene: "Scene", catalogue: Catalogue, pose: Vec3, mobile: bool) -> None:
        self._scene, self._catalogue, self._mobile = scene, catalogue, mobile
        self._origin, self._yaw = np.array(pose[:2]), pose[2]
        self._standpoint = self._origin
        self.centres = scene.table[:, 1:4].copy()
        self._turns, self._sizes = scene.table[:, 4:8], scene.table[:, 8:]
        self.solid = scene.table[:, 0] > 0
        if not self.solid.all():
            self._turns, self._sizes = self._turns.copy(), self._sizes.copy()
            absent = np.flatnonzero(~self.solid).tolist()
            self.centres[absent] = [scene.objects[i].position for i in absent]
            for thing in scene.held:
                if thing.shape is not None:
                    at = scene.index(thing.name)
                    self._turns[at], self._sizes[at] = (
                        thing.quaternion_xyzw,
                        thing.shape.half_extents,
                    )
                    self.solid[at] = True

    @cached_property
    def halves(self) -> Floats:
        """Of the boxes, along the scene's axes, that hold the objects."""
        vector, scalar = self._turns[:, :3], self._turns[:, 3]
        if not vector.any():
            return self._sizes
        skew = np.cross(np.eye(3), vector[:, None])
        rotations = np.eye(3) + 2 * (scalar[:, None, None] * skew + skew @ skew)
        return np.einsum("nij,nj->ni", np.abs(rotations), self._sizes)

    def stand_at(self, index: int) -> None:
        """In "go to the kitchen and get a cup", near is near the kitchen."""
        centre, half = self.centres[index, :2], self.halves[index, :2]
        self._standpoint = np.clip(self._standpoint, centre - half, centre + half)

    def distances(self, things: Indices) -> Floats:
        """From the agent, along the floor."""
        return np.linalg.norm(self.centres[things, :2] - self._standpoint, axis=1)

    def from_agent(self, things: Indices) -> Floats:
        """(n, 2): ahead and to the left."""
        return _seen(self.centres[things, :2] - self._origin, self._yaw)

    def _view(self, things: Indices) -> Floats:
        """The yaw from which each is seen. An agent that travels sees furniture square on."""
        x, y = (self.centres[things, :2] - self._origin).T
        square = np.pi / 2 * (np.round(np.arctan2(y, x) / (np.pi / 2)) % 4)
        return square if self._mobile else np.full(len(things), self._yaw)

    def gaps(self, things: Indices, anchors: Indices) -> Floats:
        """From each thing to the nearest anchor but itself, between their boxes."""
        gaps = np.full(len(things), np.inf)
        for block in _blocks(things, anchors):
            apart = np.abs(self.centres[things, None] - self.centres[block])
            apart = np.maximum(apart - self.halves[things, None] - self.halves[block], 0)
            between = np.where(np.equal.outer(things, block), np.inf, np.linalg.norm(apart, axis=2))
            gaps = np.minimum(gaps, between.min(axis=1))
        return gaps

    def related(self, relation: str, things: Indices, anchors: Indices) -> Indices:
        """The things that are in that relation to some anchor."""
        holds = np.zeros(len(things), bool)
        for block in _blocks(things, anchors):
            pairs = self._pairs(relation, things, block) & np.not_equal.outer(things, block)
            holds |= pairs.any(axis=1)
        return [things[i] for i in np.flatnonzero(holds)]

    def on_floor(self, things: Indices) -> Indices:
        """For a scene that lists no floor: those that rest on nothing, at a height of 0."""
        bottoms = self.centres[:, 2] - self.halves[:, 2]
        low = [i for i in things if self.solid[i] and abs(bottoms[i]) < TOUCHING]
        resting = self.related("on", low, np.flatnonzero(self.solid).tolist()) if low else []
        return sorted(set(low).difference(resting))

    def _pairs(self, relation: str, things: Indices, anchors: Indices) -> NDArray[np.bool_]:
        offset = self.centres[things, None] - self.centres[anchors]
        own, other = self.halves[things, None], self.halves[anchors]
        gap = np.linalg.norm(np.maximum(np.abs(offset) - own - other, 0)[..., :2], axis=2)
        if relation in _SIDES:
            axis, sign = _SIDES[relation]
            return sign * _seen(offset[..., :2], self._view(anchors))[..., axis] > _SAME
        solids = self.solid[things, None] & self.solid[anchors]
        at_place = ~solids & self._at_place(things, anchors, gap)
        rise, within = offset[..., 2], (np.abs(offset) <= other + _SAME)[..., :2].all(axis=2)
        clearance = rise - own[..., 2] - other[..., 2]
        inside = (
            within
            & (clearance < -_SAME)
            & (rise > -other[..., 2])
            & (own <= other)[..., :2].all(axis=2)
        )
        resting = within & (np.abs(clearance) < TOUCHING)
        match relation:
            case "on" | "in" | "from":  # a solid box may stand for a bowl, or a whole bookcase
                return at_place | (solids & (resting | inside))
            case "above":
                return (at_place | within) & (rise > _SAME)
            case "under":
                return at_place | (solids & (gap == 0) & (rise < -_SAME))
            case "with":
                return at_place | (solids & (gap < TOUCHING))
        reach = NEAR_SOLID + 2 * np.maximum(own, other)[..., :2].max(axis=2).clip(max=0.65)
        return at_place | (solids & (gap < reach))

    def _at_place(self, things: Indices, anchors: Indices, gap: Floats) -> NDArray[np.bool_]:
        """A thing is in the room that is nearest to it."""
        near = gap <= NEAR_PLACE
        is_room = np.array(
            [self._catalogue.kind(i) == "room" and not self.solid[i] for i in anchors]
        )
        if not is_room.any():
            return near
        rooms = [i for i in self._catalogue.rooms if not self.solid[i]]
        nearest = self.gaps(things, rooms)[:, None]
        return np.where(is_room, (gap <= ROOM) & (gap <= nearest + 0.5), near)

    def between(self, things: Indices, firsts: Indices, seconds: Indices) -> Indices:
        holds = np.zeros(len(things), bool)
        for first, second in [(a, b) for a in firsts[:30] for b in seconds[:30] if a != b]:
            span = self.centres[second, :2] - self.centres[first, :2]
            along, aside = _seen(
                self.centres[things, :2] - self.centres[first, :2], np.arctan2(span[1], span[0])
            ).T
            length = np.linalg.norm(span)
            holds |= (along > _SAME) & (along < length - _SAME) & (np.abs(aside) < length / 2)
        return [things[i] for i in np.flatnonzero(holds)]

    def merits(self, selector: str, things: Indices) -> Floats:
        """In metres: the more of it, the better a thing fits the word."""
        way, _, own = selector.partition(" ")
        sizes = self._sizes[things]
        if way in _WAYS or way == "middle":
            views = self._view(things)
            view = views[0] if not own and np.ptp(views) == 0 else self._yaw
            seen = _seen(self.centres[things, :2] - self._origin, view)
            if way == "middle":
                return -np.linalg.norm(seen - np.median(seen, axis=0), axis=1)
            axis, sign = _WAYS[way]
            if own and axis == 0:  # "behind you" is not "at the back"
                return -sign * seen[:, 0] / np.maximum(np.linalg.norm(seen, axis=1), _SAME)
            return sign * seen[:, axis]
        if way in ("big", "small", "medium"):
            bulk = 2 * np.cbrt(sizes.prod(axis=1))
            return {"big": bulk, "small": -bulk, "medium": -np.abs(bulk - np.median(bulk))}[way]
        if way in ("nearest", "farthest"):
            return self.distances(things) * (1 if way == "farthest" else -1)
        longest, height = 2 * sizes.max(axis=1), self.centres[things, 2]
        tallest = 2 * self.halves[things, 2]
        return {"tall": tallest, "long": longest, "short": -longest, "up": height, "down": -height}[
            way
        ]

    def best(self, merits: Floats, things: Indices, count: int | None = 1) -> Indices:
        """So many, with any that tie with the last. With no `count`, the better half."""
        bar = np.sort(merits)[-count:][0] if count else (merits.max() + merits.min()) / 2
        return [things[i] for i in np.flatnonzero(merits >= bar - _SAME)]


def _seen(offsets: Floats, yaw: float | Floats) -> Floats:
    x, y, cos, sin = offsets[..., 0], offsets[..., 1], np.cos(yaw), np.sin(yaw)
    return np.stack([cos * x + sin * y, cos * y - sin * x], axis=-1)


def _blocks(things: Indices, anchors: Indices) -> list[Indices]:
    size = max(_BLOCK // max(len(things), 1), 1)
    return [anchors[start : start + size] for start in range(0, len(anchors), size)]
