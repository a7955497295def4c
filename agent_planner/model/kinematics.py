"""The tree of links, and where a configuration puts them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from agent_planner.model.shapes import Array


@dataclass(frozen=True, eq=False)
class Link:
    """A link, and the joint that carries it.

    Its pose is its parent's, times `origin`, times a motion about or along `axis` by
    `multiplier * q[source] + offset`. A mobile robot starts with three virtual links.
    """

    name: str
    parent: int
    """Index in `Robot.links`, always lower than its own; -1 is the scene's frame."""
    joint: str
    kind: Literal["fixed", "revolute", "prismatic"]
    origin: Array
    axis: Array
    source: int = -1
    multiplier: float = 1.0
    offset: float = 0.0


def joint_terms(links: tuple[Link, ...]) -> Array:
    """(links, 4, 4, 4). By Rodrigues' formula, a link's pose in its parent is the sum of its four
    matrices, times 1, sin, 1 - cos and the value of its joint."""
    terms = np.zeros((len(links), 4, 4, 4))
    terms[:, 0] = np.eye(4)
    for link, own in zip(links, terms, strict=True):
        if link.kind == "revolute":
            x, y, z = link.axis
            own[1, :3, :3] = (0, -z, y), (z, 0, -x), (-y, x, 0)
            own[2] = own[1] @ own[1]
        elif link.kind == "prismatic":
            own[3, :3, 3] = link.axis
        own[:] = link.origin @ own
    return terms


class Kinematics:
    """Links are given by their index. Poses are 4x4, in the scene's frame."""

    def __init__(self, links: tuple[Link, ...]) -> None:
        self._parents = [link.parent for link in links]
        self.chains: list[list[int]] = []
        """For each link, the links from the root down to it."""
        for i, parent in enumerate(self._parents):
            self.chains.append([*self.chains[parent], i] if parent >= 0 else [i])
        self._axes = np.array([link.axis for link in links])
        self._turns = np.array([link.kind == "revolute" for link in links])
        self._slides = np.array([link.kind == "prismatic" for link in links])
        self._sources = np.array([link.source for link in links])
        self._multipliers = np.array([link.multiplier for link in links])
        self._offsets = np.array([link.offset for link in links])
        self._terms = joint_terms(links).reshape(-1, 4, 16)

    def values(self, q: Array) -> Array:
        """The value of each link's joint; 0 if it is fixed."""
        return np.append(q, 0.0)[self._sources] * self._multipliers + self._offsets

    def _in_parents(self, q: Array) -> Array:
        values = self.values(q)
        weights = np.array([np.ones(len(values)), np.sin(values), 1 - np.cos(values), values])
        return (weights.T[:, None] @ self._terms).reshape(-1, 4, 4)

    def poses(self, q: Array) -> Array:
        poses = list(self._in_parents(q))
        for i, parent in enumerate(self._parents):
            if parent >= 0:
                poses[i] = poses[parent].dot(poses[i])
        return np.array(poses)

    def chain_poses(self, q: Array, link: int) -> list[Array]:
        """The poses of `chains[link]`."""
        poses = list(self._in_parents(q)[self.chains[link]])
        for i in range(1, len(poses)):
            poses[i] = poses[i - 1].dot(poses[i])
        return poses

    def jacobian(self, q: Array, link: int) -> Array:
        """(6, len(q)): the linear velocity of the link's origin, then its angular velocity."""
        chain, poses = self.chains[link], np.array(self.chain_poses(q, link))
        axes = np.einsum("nij,nj->ni", poses[:, :3, :3], self._axes[chain])
        angular = axes * self._turns[chain, None]
        linear = np.cross(angular, poses[-1, :3, 3] - poses[:, :3, 3])
        linear += axes * self._slides[chain, None]
        drives = self._sources[chain, None] == np.arange(len(q))
        return np.hstack([linear, angular]).T @ (drives * self._multipliers[chain, None])
