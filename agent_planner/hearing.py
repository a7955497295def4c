"""Joins speech to language, for `listen` and the command node."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from agent_planner.errors import BadInput, NotUnderstood
from agent_planner.language import Interpreter, fold, is_stop, known_words, vocabulary
from agent_planner.language.lexicon import lexicon
from agent_planner.messages import Action3D, Epoch, Language
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene

_EXTRA = ("av", "huggingface_hub", "onnx", "onnxruntime", "safetensors", "sounddevice", "tiktoken")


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
        return vocabulary(self.scene(), language, articles=True)

    def knows(self, word: str, language: Language, whole: bool) -> bool:
        return fold(word) in _known(language, whole)

    def rules_out(self, word: str, language: Language) -> bool:
        return lexicon(language).is_inert(fold(word))

    def epoch(self) -> Epoch | None:
        return self.interpreter.utterance_epoch


@cache
def _known(language: Language, whole: bool) -> frozenset[str]:
    words = known_words(language)
    return words if whole else words | {word[:end] for word in words for end in range(len(word))}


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
