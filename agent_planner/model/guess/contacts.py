"""Self-contact on the exact geometry, and the pairs of links to exempt from it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Any

import numpy as np

from agent_planner.model.coal_shapes import coal_shape
from agent_planner.model.guess.structure import body_of, finite_range
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array, Shape, local_bounds

Pair = tuple[str, str]
"""Two links' names, sorted."""
JOINED = "fixed or joined to each other"
_TOUCHING = 5e-4
_SAMPLES, _FIRST_LOOK = 200, 6
_MOSTLY, _ALWAYS = 0.5, 0.95


def pair_of(first: str, second: str) -> Pair:
    return (first, second) if first < second else (second, first)


class SelfContact:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._links = np.array([robot.link_index(solid.link) for solid in robot.collisions], int)
        self._poses = np.array([solid.pose for solid in robot.collisions]).reshape(-1, 4, 4)
        corners = np.array([local_bounds(s.shape) for s in robot.collisions]).reshape(-1, 2, 3)
        self._centres, self._halves = corners.mean(axis=1), np.diff(corners, axis=1)[:, 0] / 2
        self._shapes: dict[Shape, Any] = {}

    def pairs(self, q: Array, exempt: Iterable[Pair], margin: float = _TOUCHING) -> Iterator[Pair]:
        """The pairs of links that are within `margin` of each other."""
        poses, found = self._placed(q), set(exempt)
        centres = np.einsum("nij,nj->ni", poses[:, :3, :3], self._centres) + poses[:, :3, 3]
        halves = np.einsum("nij,nj->ni", np.abs(poses[:, :3, :3]), self._halves) + margin
        near = (np.abs(centres[:, None] - centres) <= halves[:, None] + halves).all(axis=2)
        solids = self._robot.collisions
        for a, b in np.argwhere(near & (self._links[:, None] < self._links)).tolist():
            pair = pair_of(solids[a].link, solids[b].link)
            if pair not in found and self._touch(a, b, poses, margin):
                found.add(pair)
                yield pair

    def touches(self, q: Array, pair: Pair) -> bool:
        poses = self._placed(q)
        first, second = (np.flatnonzero(self._links == self._robot.link_index(n)) for n in pair)
        return any(
            self._touch(a, b, poses, _TOUCHING) for a in first.tolist() for b in second.tolist()
        )

    def _placed(self, q: Array) -> Array:
        return self._robot.link_poses(q)[self._links] @ self._poses

    def _touch(self, a: int, b: int, poses: Array, margin: float) -> bool:
        import coal

        placed = []
        for i in (a, b):
            shape = self._robot.collisions[i].shape
            if shape not in self._shapes:
                self._shapes[shape] = coal_shape(shape)
            placed += [self._shapes[shape], coal.Transform3s(poses[i, :3, :3], poses[i, :3, 3])]
        request = coal.CollisionRequest()
        request.security_margin, request.enable_contact = margin, False
        return bool(coal.collide(*placed, request, coal.CollisionResult()))


def exempt_pairs(robot: Robot, contact: SelfContact, given: Mapping[Pair, str]) -> dict[Pair, str]:
    """Those given, and those that the design puts in contact, each with its reason.

    A pair is never exempted because sampling saw no hit.
    """
    solid = sorted({robot.link_index(solid.link) for solid in robot.collisions})
    bodies = {i: body_of(robot, i) for i in solid}
    solid_bodies = set(bodies.values())
    joined = {(a, b) for a, b in combinations(solid, 2) if bodies[a] == bodies[b]}
    neighbours: set[tuple[int, int]] = set()
    for i in solid:
        if above := [j for j in robot.kinematics.chains[i][:-1] if j in bodies]:
            joined.add((above[-1], i))
        # Its body's neighbour is the nearest above that has any geometry.
        chain = [0, *robot.kinematics.chains[bodies[i]][:-1]]
        nearest = [j for j in chain if j in solid_bodies and j != bodies[i]]
        neighbours.update((body, bodies[i]) for body in nearest[-1:])
    exempt = dict(given)
    exempt |= {pair_of(robot.links[a].name, robot.links[b].name): JOINED for a, b in joined}
    samples = np.random.default_rng(0).uniform(*finite_range(robot), (_SAMPLES, len(robot.rest)))
    at_zero = set(contact.pairs(robot.rest, exempt))
    for pair in at_zero.union(*(contact.pairs(q, exempt) for q in samples[:_FIRST_LOOK])):
        adjacent = tuple(sorted(bodies[robot.link_index(name)] for name in pair)) in neighbours
        if adjacent and pair in at_zero:
            exempt[pair] = JOINED
        elif _touch_often(
            contact, pair, samples, _MOSTLY if adjacent or pair in at_zero else _ALWAYS
        ):
            exempt[pair] = "drawn overlapping in most poses"
    return exempt


def _touch_often(contact: SelfContact, pair: Pair, samples: Array, share: float) -> bool:
    misses = 0
    for q in samples:
        misses += not contact.touches(q, pair)
        if misses > (1 - share) * len(samples):
            return False
    return True
