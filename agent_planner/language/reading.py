"""What is known while one utterance is being understood, and the ways in which that fails."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Any

from agent_planner.errors import NotUnderstood
from agent_planner.language.catalogue import Catalogue
from agent_planner.language.naming import listed
from agent_planner.language.repertoire import Repertoire
from agent_planner.language.sentence import Sentence
from agent_planner.language.space import Space
from agent_planner.messages import Action3D, Language, Vec3

if TYPE_CHECKING:
    from agent_planner.model.scene import Scene


@dataclass(frozen=True)
class Context:
    """What an utterance may lean on besides the scene."""

    pose: Vec3 = (0.0, 0.0, 0.0)
    """The base's x, y and yaw."""
    click: Vec3 | None = None
    """What "there" means."""
    just_clicked: bool = False
    """Whether that click came after the last utterance."""
    typed: bool = True
    """A recogniser makes no typos, so its words are not repaired."""
    mentions: tuple[tuple[str, ...], ...] = ()
    """The objects of earlier orders, the latest first."""
    last: Action3D | None = None
    """The last action of the utterance before."""
    language: Language = "en"
    """Taken when the words could be either."""
    answers: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """The objects that were chosen in answer to a `Tie`, by its key."""
    taken_whole: frozenset[int] = frozenset()
    """The keys of those whose answer was "all of them"."""


class Role(Enum):
    AIM = "what is gone to, or looked at"
    TAKEN = "what is picked"
    PUT = "what is placed"
    PLACE = "where it is placed"


class Refusal(NotUnderstood):
    """Its message is in the language of the utterance."""

    def __init__(self, message: str, language: Language) -> None:
        super().__init__(message)
        self.language = language


class Misfit(Refusal):
    """The words of a clause do not suit its verb. Another reading of them might."""


class Tie(Refusal):
    """Several objects fit equally well."""

    key: int
    candidates: tuple[str, ...]
    after: str
    """The word before those that named them, which an answer may repeat: "in the left one"."""


class Reading:
    def __init__(
        self,
        sentence: Sentence,
        scene: "Scene",
        catalogue: Catalogue,
        repertoire: Repertoire,
        context: Context,
    ) -> None:
        self.sentence, self.scene, self.catalogue = sentence, scene, catalogue
        self.repertoire, self.context = repertoire, context
        self.language = sentence.lexicon.language
        self.mentions = [found for names in context.mentions if (found := self.indices(names))]
        """The latest first."""
        self.old_mentions = len(self.mentions)
        self.held = self.indices(thing.name for thing in scene.held)
        """What the agent will be holding when the clause being read starts."""
        self.last = context.last
        """The action before the clause being read."""
        self.travelled = False
        """Whether an earlier clause moves the base."""
        self.turned = False
        """Whether one was an order to go or turn, so that its left and right are not known."""
        self.placed: set[int] = set()
        """What earlier clauses put somewhere else than the scene says."""
        self.plurals: set[int] = set()
        """Single things that were named in the plural: "the keys"."""
        self.doubts: list[str] = []
        """Questions about the clause being read."""

    @cached_property
    def space(self) -> Space:
        return Space(self.scene, self.catalogue, self.context.pose, bool(self.repertoire.mobile))

    @property
    def fresh_mentions(self) -> list[list[int]]:
        """Those of this utterance."""
        return self.mentions[: len(self.mentions) - self.old_mentions]

    def note(self, action: Action3D) -> None:
        """Take account of it in reading the clauses that follow."""
        self.last = action
        self.travelled |= bool(action.go or action.face)
        self.turned |= action.verb in ("go", "face", "find", "follow")
        if action.verb == "place" and (thing := action.object):
            self.placed.update(self.indices([thing.name or "", *thing.members]))
        if action.verb in ("go", "find") and action.target:
            for index in self.indices([action.target.name or ""]):
                self.space.stand_at(index)

    def indices(self, names: Iterable[str]) -> list[int]:
        return [self.scene.index(name) for name in names if name in self.scene]

    def listed(self, indices: Iterable[int], conjunction: str = "and") -> str:
        return listed([self.scene.objects[i] for i in indices], self.language, conjunction)

    def say(self, key: str, about: Any = None, **slots: object) -> str:
        """`about` has the start and the end of the words that the message quotes."""
        word = {"word": self.sentence.quote(about.start, about.end)} if about else {}
        return self.sentence.lexicon.say(key, **word, **slots)

    def refusal(self, key: str, about: Any = None, **slots: object) -> Refusal:
        slots.setdefault("things", listed(self.scene.objects, self.language))
        return Refusal(self.say(key, about, **slots), self.language)

    def misfit(self, key: str, about: Any = None, **slots: object) -> Misfit:
        return Misfit(str(self.refusal(key, about, **slots)), self.language)
