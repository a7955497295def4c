"""The thread of a conversation: what "it" means, and the question that awaits its answer."""

from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from agent_planner.language.answers import after_no, answer_to, means_all
from agent_planner.language.lexicon import lexicon
from agent_planner.language.reading import Context, Refusal, Tie
from agent_planner.language.repertoire import Repertoire
from agent_planner.language.stops import is_objection, is_stop
from agent_planner.language.understanding import Meaning, meaning_of, readings
from agent_planner.messages import Action3D, Vec3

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
        self.may_be_moving = False
        """Whether it has been given any order. If so, an unasked "no" is a stop."""
        self._question: _Question | None = None

    def forget_question(self) -> None:
        self._question = None

    def preview(
        self, text: str, scene: "Scene", now: float, pose: Vec3, typed: bool
    ) -> Meaning | None:
        """What `hear` would give, with no effect. None if it would ask a new question."""
        trial = copy(self)
        pending, trial.context = trial._question, replace(trial.context, typed=typed)
        try:
            return trial.hear(text, scene, now, pose)
        except Refusal:
            if trial._question is None or trial._question is pending:
                raise
        return None

    def hear(self, text: str, scene: "Scene", now: float, pose: Vec3) -> Meaning:
        """Actions that are beyond doubt, or talk; or a `Refusal`, which may be a question."""
        question, self._question = self._question, None
        if question and (abs(now - question.time) > PATIENCE or is_stop(text)):
            question = None
        context = replace(self.context, pose=pose)
        self.context = replace(self.context, just_clicked=False)
        try:
            meaning = self._reply(question, text, scene, context, now)
        except Refusal as refusal:
            # The next "it" may be something of this utterance, so it is nothing older.
            self.context = replace(self.context, language=refusal.language, mentions=())
            if self.may_be_moving and not (question or self._question) and is_objection(text):
                stop = Action3D("stop", language=refusal.language, text=text[:80].strip())
                return Meaning(refusal.language, (stop,))
            if self._question or not (question and question.tie):
                raise
            self._question = question  # a choice stays open; a "yes" must come at once
            raise Refusal(f"{refusal} {question.tie}", refusal.language) from None
        self.may_be_moving |= any(action.verb != "stop" for action in meaning.actions)
        mentions = meaning.mentions or self.context.mentions
        last = next((a for a in reversed(meaning.actions) if a.verb != "stop"), self.context.last)
        last = None if meaning.talk and meaning.talk.kind == "where" else last
        self.context = replace(
            self.context, language=meaning.language, mentions=mentions, last=last
        )
        return meaning

    def _reply(
        self, question: _Question | None, text: str, scene: "Scene", context: Context, now: float
    ) -> Meaning:
        if question and (rest := after_no(readings(text, scene, self.repertoire, context))):
            text, question = rest, question if question.tie else None
        if question and (tie := question.tie):
            for reading in readings(text, scene, self.repertoire, context):
                whole = {tie.key} if means_all(reading) else set()
                if names := tie.candidates if whole else answer_to(reading, tie):
                    answers = {**question.context.answers, tie.key: names}
                    answered = replace(
                        question.context,
                        answers=answers,
                        taken_whole=question.context.taken_whole | whole,
                    )
                    return self._meaning(question.text, scene, answered, now)
        meaning = self._meaning(text, scene, context, now)
        answer = meaning.talk and meaning.talk.kind
        if answer == "yes" and question and question.doubted:
            certain = tuple(replace(action, doubt=None) for action in question.doubted.actions)
            return replace(question.doubted, actions=certain)
        if answer == "yes" or (answer == "no" and not question):
            raise Refusal(lexicon(meaning.language).say("unasked"), meaning.language)
        return meaning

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
