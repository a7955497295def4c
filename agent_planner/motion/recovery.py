"""The slow first move of a robot that starts slightly past a limit, or touching something."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from agent_planner.errors import NoPath
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.motion.contact import Collides, Contact
from agent_planner.motion.geometry.world import Contacts
from agent_planner.motion.group import JointGroup, segments
from agent_planner.motion.kernels.planning import LIMIT_NOISE
from agent_planner.motion.kernels.proof import ENDS, SEARCH

RECOVERY_SPEED = 0.1
"""As a share of the velocity limits."""
DEEPEST_CONTACT = 0.005
"""In metres. A robot that is farther into something is not moved."""

_DEPTH_STEP = 1e-4
_MOST_CONTACTS = 16
_TRIES = 256
_RADIANS = (0.005, 0.01, 0.02, 0.04, 0.08, 0.16)


@dataclass(frozen=True, eq=False)
class Recovery:
    """A straight move to `end`, at `RECOVERY_SPEED`, during which `contacts` may touch."""

    end: Array
    contacts: Contacts
    reason: str


class Recovering(JointGroup):
    def recovery(self, scene: Scene, start: ArrayLike) -> Recovery | None:
        """None if the start needs none. Past help, it raises `NoPath` naming the joint or pair.

        The move is proven free of all else, and never goes deeper into what it touches.
        """
        q = self.values(start, "the start")
        inside, reasons = self.within_limits(
            q, self.checker.rig.leeway[list(self.indices)], "start"
        )
        contacts = self._touching(scene, q)
        if not reasons and not contacts:
            return None
        reasons += [f"{first} touches {second}" for first, second in contacts]
        eased = self._eased(scene, q, contacts)
        random = np.random.default_rng(0)
        for radians in (0.0, *_RADIANS):
            moves = random.normal(size=(_TRIES if radians else 1, len(q)))
            moves *= radians / np.linalg.norm(moves, axis=1, keepdims=True)
            ends = (inside + moves).clip(*self.bounds)
            for end in ends[self._are_free(scene, ends)]:
                if self._escapes(scene, eased, contacts, np.array([q, end])):
                    return Recovery(end, contacts, " and ".join(reasons))
        if contacts:
            raise Collides("the start", "la position de départ", Contact(*contacts[0]))
        raise NoPath(
            f"{' and '.join(reasons)}, and the way back is blocked",
            french="une articulation dépasse sa butée, et le retour est bloqué",
        )

    def is_recovery(self, scene: Scene, move: Array) -> bool:
        """Whether the (2, joints) move starts in need of recovery. Raises if it is unsafe."""
        leeway = self.checker.rig.leeway[list(self.indices)]
        reasons, contacts = (
            self.within_limits(move[0], leeway, "start")[1],
            self._touching(scene, move[0]),
        )
        if not reasons and not contacts:
            return False
        if not self._escapes(scene, self._eased(scene, move[0], contacts), contacts, move):
            raise self.refusal(scene, "the path", "le trajet")
        return True

    @property
    def bounds(self) -> tuple[Array, Array]:
        limits, indices = self.robot.limits, list(self.indices)
        return limits.lower[indices], limits.upper[indices]

    def within_limits(self, q: Array, leeway: ArrayLike, what: str) -> tuple[Array, list[str]]:
        """The nearest values within limits, and the excesses in words. Raises past the leeway."""
        inside, reasons = q.clip(*self.bounds), []
        excess = np.abs(q - inside)
        for k in np.flatnonzero(excess > LIMIT_NOISE):
            joint, limit = self.joints[k], inside[k]
            reasons.append(f"{joint} is {excess[k]:.3g} past its limit of {limit:.4g}")
            if (excess > leeway)[k]:
                raise NoPath(
                    f"at the {what}, {reasons[-1]}",
                    french=f"{joint} dépasse de {excess[k]:.3g} sa butée de {limit:.4g}",
                )
        return inside, reasons

    def _are_free(self, scene: Scene, qs: Array) -> NDArray[np.bool_]:
        return self.world(scene).free(self.posture, qs, ENDS)

    def _touching(self, scene: Scene, q: Array) -> Contacts:
        contacts: Contacts = ()
        group = self
        while not group._are_free(scene, q[None])[0]:
            names = group.world(scene).culprits()
            if names is None or len(contacts) == _MOST_CONTACTS:
                raise group.refusal(scene, "the start", "la position de départ")
            contacts += (names,)
            group = self.given(contacts=self.contacts + contacts)
        return contacts

    def _eased(self, scene: Scene, q: Array, contacts: Contacts) -> Scene:
        """The scene with each thing that is touched moved just clear, the shortest way."""
        for name in dict.fromkeys(second for _, second in contacts):
            pair = next(pair for pair in contacts if pair[1] == name)
            others = tuple(other for other in contacts if other[1] != name)
            group = self.given(contacts=self.contacts + others)
            moved = group._moved_clear(scene, q, name) if name in scene else None
            if moved is None:
                raise Collides("the start", "la position de départ", Contact(*pair))
            scene = moved
        return scene

    def _moved_clear(self, scene: Scene, q: Array, name: str) -> Scene | None:
        pose = scene[name].pose
        diagonals = pose[:3, :2] @ np.array([[1, 1], [1, -1]]) / np.sqrt(2)
        directions = np.vstack([pose[:3, :3].T, diagonals.T])
        for depth in np.arange(1, round(DEEPEST_CONTACT / _DEPTH_STEP) + 2) * _DEPTH_STEP:
            self.check_cancel()
            for direction in (*directions, *-directions):
                moved = scene.moved(name, pose[:3, 3] + depth * direction)
                if self._are_free(moved, q[None])[0]:
                    return moved
        return None

    def _escapes(self, scene: Scene, eased: Scene, contacts: Contacts, move: Array) -> bool:
        touching = self.given(contacts=self.contacts + contacts)
        return (
            touching.blocked_at(scene, segments(move), SEARCH) is None
            and self.blocked_at(eased, segments(move), SEARCH) is None
        )
