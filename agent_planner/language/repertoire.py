"""What a robot can be asked for by name, besides the stock verbs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

from agent_planner.language.lexicon import Phrases
from agent_planner.language.tokens import PUNCTUATION, words_of
from agent_planner.messages import SLOT

if TYPE_CHECKING:
    from agent_planner.model.robot import Robot

_NOT_GESTURES = ("walk", "idle")


class TaskWords(Protocol):
    """A user's task. In a phrase, "?cup" stands for the object that the variable "cup" gets."""

    @property
    def task(self) -> str: ...
    @property
    def variables(self) -> tuple[str, ...]: ...
    @property
    def phrases(self) -> tuple[str, ...]: ...


class Pattern(NamedTuple):
    task: str
    items: tuple[str | int, ...]
    """Words and, for each slot, the place of its variable."""


@dataclass(frozen=True)
class Repertoire:
    poses: tuple[str, ...] = ()
    gestures: tuple[str, ...] = ()
    tasks: tuple[TaskWords, ...] = ()
    mobile: bool | None = None
    """None when the robot is not known."""

    @staticmethod
    def of(robot: "Robot", tasks: Iterable[TaskWords] = ()) -> "Repertoire":
        gestures = tuple(name for name in robot.activities if name not in _NOT_GESTURES)
        return Repertoire(tuple(robot.poses), gestures, tuple(tasks), robot.mobile)

    @cached_property
    def patterns(self) -> list[Pattern]:
        patterns = []
        for task in self.tasks:
            for phrase in task.phrases:
                items: list[str | int] = []
                for place, piece in enumerate(SLOT.split(phrase)):
                    words = [word for word in words_of(piece) if word not in PUNCTUATION]
                    items += [task.variables.index(piece)] if place % 2 else words
                patterns.append(Pattern(task.task, tuple(items)))
        return sorted(patterns, key=lambda pattern: -len(pattern.items))

    @cached_property
    def phrases(self) -> Phrases:
        phrases = Phrases()
        for pose in filter(words_of, self.poses):
            phrases.add(words_of(pose), "pose", pose)
        for gesture in filter(words_of, self.gestures):
            phrases.add(words_of(gesture), "verb", f"gesture {gesture}")
            phrases.add(words_of(gesture), "activity", gesture)
        for pattern in self.patterns:
            phrases.words.update(item for item in pattern.items if isinstance(item, str))
        return phrases
