"""Gathers the readings of one utterance in one language, and settles on one or on a doubt."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from agent_planner.messages import Action3D, Language
from agent_planner.speech.comprehension import Comprehension
from agent_planner.speech.decoding import Guess, Jury
from agent_planner.speech.repair import only_known, respelt, said_once, same_case
from agent_planner.speech.spoken import negates, sound_of, spoken, words_of
from agent_planner.speech.verdict import Judge, Reading

_BEAMS, _REPAIR_BEAMS = 5, 8
_MAX_RESPELT = 4
_MAX_REPAIRED_WORDS = 25
_LONE_WORD = re.compile(r"\S+[.,] ")
_MIN_CHARACTERS_PER_SECOND = 4  # of voice; ordinary speech has about 20
_MIN_LENGTH = 0.7  # in sounds, beside what is heard with no prompt
# Log-probabilities:
_STOP_REACH = 1.0  # how far below an order a stop may be, and win
_MAX_BIAS = {1: 1.5, 2: 6.0, 3: 9.0}  # by number of words: how much may be owed to the prompt alone
_LEAST, _LEAST_PER_WORD = -3.5, -0.7  # below this, the model is guessing


@dataclass(frozen=True)
class Transcript:
    text: str
    language: Language
    meaning: tuple[Action3D, ...] | None = None
    doubt: str = ""
    """Why it is not to be acted on, as a reply."""
    stops: bool = False


@dataclass(frozen=True)
class Reader:
    """The `prompted` jury knows what is likely to be said. The `plain` one keeps it honest."""

    prompted: Jury
    plain: Jury
    language: Language
    names: Sequence[str]
    voiced: float
    comprehension: Comprehension
    unaddressed: Callable[[str], str]

    def read(self, hasty: bool = False) -> Transcript:
        """A `hasty` reading repairs nothing, and doubts all that is not clear."""
        guesses = list(map(self._punctuated, self.prompted.likeliest(_BEAMS)))
        for text in (guesses[0].text, self._unbiased):
            if self.comprehension.is_stop(text, True):
                return self._stop(text)
        [score] = self.prompted.scores([self._unbiased])
        readings = self._readings([*guesses, Guess(self._unbiased, score)])
        best = max(readings, key=lambda reading: reading.score)
        if self._stops(best.text):
            return self._stop(best.text)
        if best.meaning is None and not hasty and len(words_of(best.text)) <= _MAX_REPAIRED_WORDS:
            readings += self._readings(self._repairs(best.text))
        data = spoken(self.language)
        named = set(words_of(" ".join(self.names))) - set(data.articles.split())
        rules_out = partial(self.comprehension.rules_out, language=self.language)
        verdict = Judge(self.language, named, rules_out).verdict(readings, hasty)
        text, meaning = verdict.reading.text, verdict.reading.meaning
        for one in readings if meaning else ():
            if one.score > verdict.reading.score - _STOP_REACH and self._stops(one.text):
                return self._stop(one.text)
        if not self._stands_without_prompt(verdict.reading):
            if meaning:
                return Transcript(text, self.language, doubt=data.unclear)
            return Transcript(
                self._unbiased if self._negates(self._unbiased) else "", self.language
            )
        if verdict.rival:
            texts = (one.rstrip(". !") for one in (text, verdict.rival.text))
            return Transcript(text, self.language, doubt=data.unsure.format(*texts))
        if self._is_unclear(verdict.reading, best.score):
            return Transcript(text, self.language, doubt=data.unclear)
        return Transcript(text, self.language, meaning)

    @cached_property
    def _unbiased(self) -> str:
        return said_once(self.plain.likeliest()[0].text)

    def _punctuated(self, guess: Guess) -> Guess:
        """The prompt's lone verbs lead to "Wait. Two minutes.", which would be a stop."""
        cut = _LONE_WORD.match(guess.text) and words_of(guess.text) == words_of(self._unbiased)
        return Guess(self._unbiased, guess.score) if cut else guess

    def _readings(self, guesses: Iterable[Guess]) -> list[Reading]:
        """But for those that end early, as "avance" for "avance de deux centimètres"."""
        shortest = _MIN_LENGTH * len(self._sound(self._unbiased))
        texts = ((said_once(guess.text), guess.score) for guess in guesses)
        return [
            Reading(text, score, None if self._stops(text) else self._meaning(text))
            for text, score in texts
            if len(self._sound(text)) >= shortest or any(map(str.isdigit, text))
        ]

    def _repairs(self, heard: str) -> list[Guess]:
        """The likeliest texts in known words, and other spellings, which Whisper may scorn."""

        def knows(word: str, whole: bool) -> bool:
            return self.comprehension.knows(word, self.language, whole)

        known = self.prompted.likeliest(_REPAIR_BEAMS, only_known(self.names, knows))
        words = dict.fromkeys(words_of(" ".join((*self.names, spoken(self.language).words))))
        spellings = list(filter(self._meaning, respelt(heard, self.language, words)))[:_MAX_RESPELT]
        return known + list(map(Guess, spellings, self.prompted.scores(spellings)))

    def _stands_without_prompt(self, reading: Reading) -> bool:
        """The prompt can make a few words out of any clatter."""
        text, count = reading.text, len(words_of(reading.text))
        if count not in (_MAX_BIAS if reading.meaning else (1,)):
            return True
        if self._sound(text) == self._sound(self._unbiased):
            return True
        texts = [one.rstrip(". !") for one in (same_case(self._unbiased, text), self._unbiased)]
        own, theirs = self.plain.scores(texts, whole=False)
        return own > theirs - _MAX_BIAS[count]

    def _is_unclear(self, reading: Reading, best_score: float) -> bool:
        if reading.meaning is None:  # the agent would forgive it as a typo, and the ear did not
            return bool(self.comprehension.meaning(self.unaddressed(reading.text), exact=False))
        guessed = best_score < _LEAST + _LEAST_PER_WORD * len(words_of(reading.text))
        cut_short = len(reading.text) < _MIN_CHARACTERS_PER_SECOND * self.voiced
        unnegated = self._negates(self._unbiased) and not self._negates(reading.text)
        return bool(reading.meaning) and (guessed or cut_short or unnegated)

    def _negates(self, text: str) -> bool:
        return negates(words_of(text), self.language)

    def _stop(self, text: str) -> Transcript:
        return Transcript(text, self.language, self._meaning(text), stops=True)

    def _stops(self, text: str) -> bool:
        """Some words, such as "no", are stops only to an agent that may be moving."""
        verbs = [action.verb for action in self._meaning(text) or ()]
        return "stop" in verbs or self.comprehension.is_stop(text, True)

    def _meaning(self, text: str) -> tuple[Action3D, ...] | None:
        return self.comprehension.meaning(self.unaddressed(text))

    def _sound(self, text: str) -> str:
        return sound_of(words_of(text), self.language)
