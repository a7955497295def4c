"""Which reading of an utterance to act on, if any. It must hold its own against every other."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from math import inf

from rapidfuzz.distance import Levenshtein

from agent_planner.messages import Action3D, Language
from agent_planner.speech.spoken import negates, sound_of, spoken, words_of

# How far an order's log-probability may be below that of a reading which differs from it by:
_SPELLING = 10.0  # nothing that can be heard
_SLIP = 2.5  # a few sounds, and makes no sense
_UNLIKE = 0.7  # many sounds, and makes no sense
_WORD = 0.0  # a whole word, a number; or a name, which the prompt has favoured already
_RULED_OUT = -0.7  # a subject, a verb that the agent cannot carry out, or the need of a question
_NEGATION = -1.5
_MEANING = -1.5  # its meaning: "the bowl" and "the ball"
_WARY = -1.5  # on top of those, where a more careful hearing can follow


@dataclass(frozen=True)
class Reading:
    text: str
    score: float
    meaning: tuple[Action3D, ...] | None
    """None if it would be refused; empty if it is understood but orders nothing yet."""


@dataclass(frozen=True)
class Verdict:
    reading: Reading
    rival: Reading | None = None
    """What may as well have been said, if the person is to be asked."""


@dataclass(frozen=True)
class Judge:
    language: Language
    names: Collection[str]
    """The words by which the scene's things are known."""
    rules_out: Callable[[str], bool]

    def verdict(self, readings: Sequence[Reading], wary: bool = False) -> Verdict:
        """The likeliest that is understood, if it holds; else what was heard, to be refused.

        If `wary`, it must be well ahead of all that sounds different and does not mean the same.
        """
        ranked = sorted(readings, key=lambda reading: -reading.score)
        heard = ranked[0]
        order = next((one for one in ranked if one.meaning is not None), None)
        if order is None:
            return Verdict(heard)
        order = self._credited(order, ranked)

        def beats(other: Reading) -> bool:
            reach = self._reach(other, order)
            if wary and reach < _SPELLING:
                reach = _WARY + min(reach, 0)
            return order.score < other.score - reach

        if order.text != heard.text and beats(heard):
            return Verdict(heard)
        return Verdict(order, next(filter(beats, ranked), None) if order.meaning else None)

    def _credited(self, order: Reading, ranked: Sequence[Reading]) -> Reading:
        """With the score of its likeliest spelling: Whisper scorns "salue" beside "salut"."""
        sound = sound_of(words_of(order.text), self.language)
        twin = next(one for one in ranked if sound_of(words_of(one.text), self.language) == sound)
        return replace(order, score=twin.score) if twin.score < order.score + _SPELLING else order

    def _reach(self, other: Reading, order: Reading) -> float:
        if other.meaning and order.meaning:
            return inf if bare(other.meaning) == bare(order.meaning) else _MEANING
        if other.meaning is not None and order.meaning:
            return _RULED_OUT
        heard, meant = words_of(other.text), words_of(order.text)
        changes = SequenceMatcher(None, heard, meant, autojunk=False).get_opcodes()
        reaches = (
            self._change(heard[i:j], meant[k:m]) for kind, i, j, k, m in changes if kind != "equal"
        )
        return min(reaches, default=_SPELLING)

    def _change(self, heard: list[str], meant: list[str]) -> float:
        if negates(heard, self.language):
            return _NEGATION
        old, new = sound_of(heard, self.language), sound_of(meant, self.language)
        if old == new:
            return _SPELLING
        subject = spoken(self.language).subject
        if any(self.rules_out(word) or re.fullmatch(subject, word) for word in heard):
            return _RULED_OUT
        is_number = any(map(str.isdigit, heard)) and any(map(str.isdigit, meant))
        if not heard or not meant or is_number or any(word in self.names for word in meant):
            return _WORD
        near = Levenshtein.distance(old, new) <= (max(len(old), len(new)) + 1) // 2
        return _SLIP if near else _UNLIKE


def bare(meaning: tuple[Action3D, ...]) -> list[Action3D]:
    """What is to be done, whatever the words."""
    return [
        replace(action, text="", language="en", doubt=action.doubt and "?") for action in meaning
    ]
