"""Catches a stop while the person still talks, by how likely each cry is in the last second."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import inf

import numpy as np

from agent_planner.messages import Language
from agent_planner.speech.decoding import Jury
from agent_planner.speech.segments import Segmenter
from agent_planner.speech.spoken import spoken
from agent_planner.speech.whisper import Sound, Whisper

_PERIOD = 0.16
_FIRST_LOOK = 0.3
_WINDOW = 1.2  # in more, Whisper follows the first voice and passes over one that breaks in
_CONTEXT = 2.6  # long enough for "jusqu'à ce que je dise stop"
_LONE_WORD = 0.8
_SILENCES = 64
_MAX_WORDS_BEFORE = 4
_MIN_LANGUAGE_SHARE = 0.1
_ENDS = (".", "!", " !")


class Spotter:
    """Amid talk the model has no prompt, with which it would hear a stop in any other word."""

    def __init__(
        self, model: Whisper, languages: Sequence[Language], is_stop: Callable[[str, bool], bool]
    ) -> None:
        self._model, self._languages, self._is_stop = model, languages, is_stop
        self._looked = self._spotted = -inf

    def look(self, stream: Segmenter) -> tuple[str, Language] | None:
        """Call it after each frame, or when there is time. Gives the cry that was heard."""
        if (start := stream.start) is None:
            return None
        short = stream.last_speech - start < _LONE_WORD and self._spotted < start
        lone = short and stream.about_to_end
        if not lone and not self._due(stream, start):
            return None
        self._looked = stream.time
        since = 0 if short else min(stream.time - _WINDOW, stream.last_speech + _PERIOD - _WINDOW)
        sound = self._model.hear(stream.since(max(since, self._spotted)), _SILENCES)
        odds = {language: sound.odds(language) for language in self._languages}
        for language in sorted(odds, key=lambda code: -odds[code]):
            likely = odds[language] >= _MIN_LANGUAGE_SHARE * sum(odds.values())
            cry = self._cry(sound, language, likely, lone)
            if cry and (short or not self._is_until(stream, language)):
                self._spotted = stream.time
                return cry, language
        return None

    def _due(self, stream: Segmenter, start: float) -> bool:
        unheard = self._looked < stream.last_speech + _PERIOD
        after = max(start + _FIRST_LOOK, self._spotted + _FIRST_LOOK, self._looked + _PERIOD)
        return unheard and stream.time + 1e-6 >= after

    def _cry(self, sound: Sound, language: Language, likely: bool, lone: bool) -> str | None:
        """Whisper may not write a cry that it half hears, so each is tried after each word.

        One word does not tell its language, so one that is not `likely` is tried as the first.
        """
        jury, data = Jury([sound.texts(language)]), spoken(language)
        words = jury.likeliest()[0].text.split()[:_MAX_WORDS_BEFORE] if likely else []
        starts = [" ".join(words[:count]) for count in range(len(words) + 1)]
        if (cry := _likely(jury, data.cries, starts, [""])) or not lone:
            return cry
        prompt = ", ".join(map(str.capitalize, data.lone_cries)) + "."
        return _likely(Jury([sound.texts(language, prompt)]), data.lone_cries, [""], _ENDS)

    def _is_until(self, stream: Segmenter, language: Language) -> bool:
        """Whether the stop is that of "until I say stop"."""
        samples = stream.since(max(stream.time - _CONTEXT, self._spotted))
        text = Jury([self._model.hear(samples).texts(language)]).likeliest()[0].text
        ends = re.search(spoken(language).until, text.lower())
        return bool(ends) and not self._is_stop(text, False)


def _likely(
    jury: Jury, cries: Mapping[str, str], starts: Sequence[str], ends: Sequence[str]
) -> str | None:
    """The first cry that is as likely as it need be after one of the `starts`."""
    texts = [
        f"{start} {spelt}{end}".lstrip()
        for start, cry in product(starts, cries)
        for spelt, end in product((cry.capitalize(), cry), ends)
    ]
    scores = np.reshape(jury.scores(texts, whole=False), (len(starts), len(cries), -1))
    before = np.array([0, *jury.scores(starts[1:], whole=False)])
    best = (np.logaddexp.reduce(scores, axis=2) - before[:, np.newaxis]).max(axis=0)
    return next(
        (cry for cry, score in zip(cries, best, strict=True) if score > float(cries[cry])), None
    )
