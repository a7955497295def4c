"""Joins speech to language, for `listen` and the command node."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from agent_planner.errors import BadInput, NotUnderstood
from agent_planner.language import Interpreter, fold, is_stop, known_words, vocabulary
from agent_planner.messages import Action3D, Epoch, Language
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene

_EXTRA = ("av", "ctranslate2", "huggingface_hub", "safetensors", "sounddevice", "tiktoken")
_known_words = cache(known_words)


@dataclass(frozen=True)
class Situated:
    """The listener's `Comprehension`: an interpreter, and the present state of its agent."""

    interpreter: Interpreter
    robot: Robot
    scene: Callable[[], Scene]
    q: Callable[[], Sequence[float]]
    now: Callable[[], float]

    def is_stop(self, text: str, finished: bool) -> bool:
        return is_stop(text, finished)

    def meaning(self, text: str, exact: bool = True) -> tuple[Action3D, ...] | None:
        pose = self.robot.base_pose(self.q())
        try:
            return self.interpreter.preview(text, self.scene(), self.now(), pose, exact=exact)
        except NotUnderstood:
            return None

    def names(self, language: Language) -> list[str]:
        return vocabulary(self.scene(), language)

    def knows(self, word: str, language: Language) -> bool:
        return fold(word) in _known_words(language)

    def epoch(self) -> Epoch | None:
        return self.interpreter.utterance_epoch


@contextmanager
def needing_speech() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _EXTRA:
            raise
        raise BadInput(
            f"speech needs {error.name}; in the project's folder, run: pip install '.[speech]'"
        ) from None
