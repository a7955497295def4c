"""The thread of a conversation: what "it" means, and the question that awaits its answer."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from agent_planner.language.reading import Context, Refusal, Tie
from agent_planner.language.repertoire import Repertoire
from agent_planner.language.stops import is_stop
from agent_planner.language.talk import answer_to
from agent_planner.language.understanding import Meaning, meaning_of, readings
from agent_planner.messages import Vec3

if TYPE_CHECKING:
    from agent_planner.model.scene import Scene

PATIENCE = 60.0
"""Seconds after which a question is forgotten."""


@dataclass(frozen=True)
class _Question:
    text: str
    """The utterance that raised it."""
    context: Context
    time: float
    tie: Tie | None = None
    doubted: Meaning | None = None


class Dialogue:
    def __init__(self, repertoire: Repertoire) -> None:
        self.repertoire = repertoire
        self.context = Context()
        self._question: _Question | None = None

    def forget_question(self) -> None:
        self._question = None

    def hear(self, text: str, scene: "Scene", now: float, pose: Vec3) -> Meaning:
        """Actions that are beyond doubt, or talk; or a `Refusal`, which may be a question."""
        question, self._question = self._question, None
        context = replace(self.context, pose=pose)
        if question and (abs(now - question.time) > PATIENCE or is_stop(text)):
            question = None
        try:
            if (
                question
                and question.tie
                and (names := self._answer(text, scene, context, question.tie))
            ):
                meaning = self._resumed(question, names, scene, now)
            else:
                meaning = self._meaning(text, scene, context, now)
            if question and question.doubted and meaning.talk and meaning.talk.kind == "yes":
                certain = tuple(replace(action, doubt=None) for action in question.doubted.actions)
                meaning = replace(question.doubted, actions=certain)
        except Refusal as refusal:
            self.context = replace(self.context, language=refusal.language)
            raise
        mentions = meaning.mentions or self.context.mentions
        self.context = replace(self.context, language=meaning.language, mentions=mentions)
        return meaning

    def _answer(self, text: str, scene: "Scene", context: Context, tie: Tie) -> tuple[str, ...]:
        options = readings(text, scene, self.repertoire, context)
        return next(filter(None, (answer_to(reading, tie.candidates) for reading in options)), ())

    def _resumed(
        self, question: _Question, names: tuple[str, ...], scene: "Scene", now: float
    ) -> Meaning:
        assert question.tie is not None
        answers = {**question.context.answers, question.tie.key: names}
        return self._meaning(question.text, scene, replace(question.context, answers=answers), now)

    def _meaning(self, text: str, scene: "Scene", context: Context, now: float) -> Meaning:
        try:
            meaning = meaning_of(text, scene, self.repertoire, context)
        except Tie as tie:
            self._question = _Question(text, context, now, tie=tie)
            raise
        if doubts := [action.doubt for action in meaning.actions if action.doubt]:
            self._question = _Question(text, context, now, doubted=meaning)
            raise Refusal(" ".join(dict.fromkeys(doubts)), meaning.language)
        return meaning
