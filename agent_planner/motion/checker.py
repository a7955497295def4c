"""Collision queries on a whole robot. Held objects count as part of it."""

import threading
from collections.abc import Iterable
from typing import ClassVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from agent_planner.errors import BadInput
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array, Mesh
from agent_planner.motion.contact import Blocked, Contact
from agent_planner.motion.geometry.charts import add_charts
from agent_planner.motion.geometry.floors import pieces_of
from agent_planner.motion.geometry.rig import Rig
from agent_planner.motion.geometry.solids import solid_of
from agent_planner.motion.geometry.world import MOST_DEGREE, Contacts, Grasps, World, solid_held
from agent_planner.motion.kernels.proof import CONTACT, ENDS, VERIFY
from agent_planner.motion.kernels.queries import prove_pieces

__all__ = ["Blocked", "Checker", "Contact"]

_MOST_WORLDS = 32


def numbers(given: ArrayLike) -> Array:
    """A copy in the one form that the kernels are compiled for; empty if it is not numbers."""
    try:
        return np.array(given, np.float64, order="C")
    except (TypeError, ValueError):
        return np.empty(0)


def count_of(given: int, what: str) -> int:
    """A plain integer that a kernel can take."""
    if not isinstance(given, int | np.integer) or not 0 <= given < 2**63:
        raise BadInput(f"{what} must be a whole number from 0 to 2**63 - 1, not {given!r}")
    return int(given)


def joint_values(given: ArrayLike, count: int, what: str, dimensions: int = 1) -> Array:
    """A finite array whose last axis is over `count` joints."""
    values = numbers(given)
    if values.ndim != dimensions or values.shape[-1] != count or not values.size:
        raise BadInput(
            f"{what} has numbers in the shape {values.shape}, but there are {count} joints"
        )
    if not np.isfinite(values).all():
        raise BadInput(f"{what} holds a value that is not a finite number")
    return values


class _Worlds(threading.local):
    def __init__(self) -> None:
        self.by_key: dict[tuple[tuple[int, ...], Grasps], World] = {}


class Checker:
    """Configurations are over all of `Robot.joint_names`. Any thread may call it.

    `contacts` are pairs of link or object names that may touch. Links that no joint moves are
    not checked against the scene, and a mobile robot may stand on a floor.
    """

    _known: ClassVar[WeakKeyDictionary[Robot, "Checker"]] = WeakKeyDictionary()
    _lock = threading.Lock()

    def __init__(self, robot: Robot) -> None:
        self.rig = Rig(robot)
        add_charts(self.rig)
        self._joints = tuple(range(len(robot.joint_names)))
        self._still = np.zeros(len(self.rig.joints))
        self._worlds = _Worlds()

    @classmethod
    def of(cls, robot: Robot) -> "Checker":
        """The robot's one checker."""
        with cls._lock:
            if robot not in cls._known:
                cls._known[robot] = cls(robot)
            return cls._known[robot]

    def prepare(self, things: Iterable[SceneObject]) -> None:
        """A large mesh's collision tree takes a second to build: never do it within a tick."""
        for thing in things:
            if isinstance(thing.shape, Mesh):
                for piece in pieces_of(thing, self.rig.floor_height):
                    solid_of(piece, is_link=False)

    def world(self, active: tuple[int, ...], scene: Scene, contacts: Contacts) -> World:
        """This thread's kernel memory for these active joints, loaded with the scene."""
        if not isinstance(scene, Scene):
            raise BadInput(f"a Scene is needed, as from Scene.load or Scene(), not {scene!r:.60}")
        grasps: Grasps = ()
        if scene.held:
            grasps = tuple((t.grip.link, t.grip.touching) for t in solid_held(scene) if t.grip)
        worlds = self._worlds.by_key
        world = worlds.get((active, grasps))
        if world is None:
            for link, _ in grasps:
                if link not in self.rig.link_indices:
                    raise BadInput(f"an object is held by {link!r}, which is no link of the robot")
            if len(worlds) == _MOST_WORLDS:
                del worlds[next(iter(worlds))]
            world = worlds[active, grasps] = World(self.rig, active, grasps, self.rig.pairs)
        world.load(scene, contacts)
        return world

    def _whole_world(self, scene: Scene, contacts: Iterable[tuple[str, str]]) -> World:
        world = self.world(self._joints, scene, tuple(contacts))
        if world.options is not None:  # a planner of all the joints shares it
            world.options = None
            world.fields["upright"]["body"] = 0
            world.obey(None)
        return world

    def contact(
        self, scene: Scene, q: ArrayLike, contacts: Iterable[tuple[str, str]] = ()
    ) -> Contact | None:
        """A pair that touches, to within float32 rounding, if there is one."""
        world = self._whole_world(scene, contacts)
        q = joint_values(q, len(self._joints), "the configuration")
        return None if world.free(self._still, q[None], CONTACT)[0] else contact_in(world)

    def free(
        self, scene: Scene, qs: ArrayLike, contacts: Iterable[tuple[str, str]] = ()
    ) -> NDArray[np.bool_]:
        """Which of the (n, joints) configurations are clear enough to plan from or to."""
        if not len(qs):  # type: ignore[arg-type]
            return np.zeros(0, bool)
        qs = joint_values(qs, len(self._joints), "the configurations", 2)
        return self._whole_world(scene, contacts).free(self._still, qs, ENDS)

    def prove(
        self, scene: Scene, pieces: ArrayLike, contacts: Iterable[tuple[str, str]] = ()
    ) -> Blocked | None:
        """None if the Bezier curve of (m, degree + 1, joints) control points is proven free."""
        pieces = joint_values(pieces, len(self._joints), "the curve", 3)
        if not 1 <= pieces.shape[1] - 1 <= MOST_DEGREE:
            raise BadInput(f"a curve's degree is from 1 to {MOST_DEGREE}")
        world = self._whole_world(scene, contacts)
        where = prove_pieces(world.address, self._still, pieces, VERIFY)
        return None if where < 0 else Blocked(where, contact_in(world))


def contact_in(world: World) -> Contact:
    names = world.culprits()
    assert names is not None
    return Contact(*names)
