"""The simulated world that rules read and change."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache

import numpy as np

from agent_planner.cancel import Cancel
from agent_planner.chains.holding import carried
from agent_planner.errors import BadInput, NoPlan
from agent_planner.messages import Action3D, Language, Target
from agent_planner.model.robot import Arm, Robot
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array
from agent_planner.motion.checker import Contact
from agent_planner.planning.skills.wording import Naming, Slot, filled, plain_name, worded

MOST_TRIALS = 1500
"""How many motion queries one errand may make. Counting them, not seconds, makes plans repeat."""


class Exhausted(NoPlan):
    """An errand has had its share of trials."""

    def __init__(self) -> None:
        super().__init__(
            "I gave up after many tries", french="j'ai renoncé après de nombreux essais"
        )


@dataclass(frozen=True)
class Where(Target):
    """A target, as the decomposition tree shows it."""

    @staticmethod
    def of(target: Target | str | Sequence[float]) -> "Where":
        """From a target, the name of an object, or a point."""
        if isinstance(target, str):
            return Where(target)
        if not isinstance(target, Target):
            return Where.at(target)
        return Where(**{item.name: getattr(target, item.name) for item in fields(Target)})

    @staticmethod
    def at(point: Sequence[float] | Array, heading: float | None = None) -> "Where":
        x, y, z = map(float, point)
        return Where(point=(x, y, z), heading=heading)

    @property
    def shares(self) -> tuple[float, ...]:
        """How much of the offset will do, the most first."""
        return (1.0, 0.6, 0.3, 0.12) if self.vague else (1.0,)

    def __str__(self) -> str:
        numbers = [*(self.point or self.offset or ()), self.heading, self.angle]
        words = [self.relation if self.relation != "to" else "", self.name or ""]
        words += [f"{number:.2f}" for number in numbers if number is not None]
        return " ".join(filter(None, words)) or "anywhere"


@dataclass(frozen=True, eq=False)
class Search:
    """What all the worlds of one search share."""

    seed: int = 0
    cancel: Cancel = field(default_factory=Cancel)
    naming: Naming = plain_name
    poses: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """The robot's named poses, and those that it was taught."""
    is_thorough: bool = False
    """The second search, which is made before an order is refused."""
    trials: Counter[int] = field(default_factory=Counter)

    @property
    def attempts(self) -> int:
        """How many starting points inverse kinematics tries for one pose."""
        return 96 if self.is_thorough else 16


@dataclass(frozen=True, eq=False)
class World:
    """The robot and the scene at one point of a plan. Changes make a new world."""

    robot: Robot
    scene: Scene
    q: Array
    search: Search = field(default_factory=Search)
    order: Action3D = field(default_factory=lambda: Action3D("task"))
    """The order being planned: which hand it names, and where to look meanwhile."""
    gesture: Action3D | None = None
    """A gesture to make while the base travels."""
    viewpoint: tuple[float, float, float] = (0.0, 0.0, 0.0)
    """The base's pose when the order began, from which left and right are seen."""
    waiting: tuple[str, ...] | None = None
    """While a set is being placed, the members that have not had their turn."""
    lifted: float = 0.0
    """How far the order being planned has raised what it took."""
    errands: int = 0
    """How many errands have begun. Each has its own allowance of trials."""

    @property
    def base(self) -> tuple[float, float, float]:
        """x, y and yaw."""
        return self.robot.base_pose(self.q)

    def thing(self, name: str) -> SceneObject:
        """The object where it is now, in the hand or not."""
        if not isinstance(name, str):
            raise BadInput(f"a rule gave {name!r:.60} where the name of an object is needed")
        if name not in self.scene:
            raise self.refusal(
                "there is no {name} here; there is: {known}",
                "il n'y a pas de {name} ici ; il y a : {known}",
                name=(name, f"« {name} »"),
                known=listed(thing.name for thing in self.scene),
            )
        thing = self.scene[name]
        return carried(self.robot, self.scene, self.q)[name] if thing.grip else thing

    def load_of(self, arm: Arm) -> SceneObject | None:
        links = (arm.tool, *(arm.gripper.links if arm.gripper else ()))
        return next((t for t in self.scene.held if t.grip and t.grip.link in links), None)

    def holder(self, name: str) -> Arm:
        for arm in self.robot.arms:
            if (load := self.load_of(arm)) and load.name == name:
                return arm
        raise self.refusal(
            "I am not holding {name}", "je ne tiens pas {name}", name=self.thing(name).name
        )

    def pose(self, link: str) -> Array:
        """Read-only."""
        return _link_pose(self.robot, self.q.tobytes(), link)

    def with_joints(self, joints: Sequence[str], values: Sequence[float] | Array) -> "World":
        q = self.q.copy()
        q[self.robot.indices(joints)] = values
        return replace(self, q=q)

    def next_errand(self) -> "World":
        return replace(self, errands=self.errands + 1)

    def apart(self) -> "World":
        """For a question whose trials count against no errand."""
        return replace(self, search=replace(self.search, trials=Counter()))

    def from_heading(self, offset: Sequence[float]) -> Array:
        """Forward, left and up as the agent faces, in the scene's axes."""
        cos, sin = np.cos(self.base[2]), np.sin(self.base[2])
        forward, left, up = offset
        return np.array([forward * cos - left * sin, forward * sin + left * cos, up])

    def spend(self, trials: int = 1) -> None:
        """Count motion queries, and end the errand's search once it has had its share."""
        self.search.cancel.check()
        self.search.trials[self.errands] += trials
        if self.search.trials[self.errands] > MOST_TRIALS:
            raise Exhausted

    def phrase(self, english: str, french: str, **slots: Slot) -> tuple[str, str]:
        """Words whose {slots} name objects, links and lengths as a person would."""

        def text(template: str, language: Language) -> str:
            context = (language, self.robot, self.scene, self.search.naming)
            return filled(template, {key: worded(slot, *context) for key, slot in slots.items()})

        return text(english, "en"), text(french, "fr")

    def refusal(self, english: str, french: str, **slots: Slot) -> NoPlan:
        english, french = self.phrase(english, french, **slots)
        return NoPlan(english, french=french)

    def hindrance(
        self, english: str, french: str, cause: NoPlan | Contact, **slots: Slot
    ) -> NoPlan:
        """A refusal, followed by what a motion would hit or why else none was found."""
        contact = cause if isinstance(cause, Contact) else getattr(cause, "contact", None)
        if contact is None:
            assert isinstance(cause, NoPlan)
            why = (str(cause), cause.in_language("fr"))
            return self.refusal(english + ": {why}", french + " : {why}", why=why, **slots)
        return self.refusal(
            english + ": {first} would hit {second}",
            french + " : {first} heurterait {second}",
            first=contact.first,
            second=contact.second,
            **slots,
        )


@lru_cache(maxsize=256)
def _link_pose(robot: Robot, q: bytes, link: str) -> Array:
    pose = robot.link_pose(np.frombuffer(q).copy(), link)
    pose.flags.writeable = False
    return pose


def listed(names: Iterable[str]) -> tuple[str, str]:
    """A slot that gives the valid choices."""
    text = ", ".join(names)
    return text or "nothing", text or "rien"
