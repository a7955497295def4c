"""Catches a stop while the person is still talking, with small models on the last two seconds."""

import re
from collections.abc import Callable, Sequence
from math import inf

import numpy as np

from agent_planner.messages import Language
from agent_planner.speech.audio import RATE, Samples
from agent_planner.speech.segments import Segmenter
from agent_planner.speech.spoken import spoken, words_of
from agent_planner.speech.whisper import Whisper

PERIOD = 0.16
_FIRST_LOOK = 0.3
_MEMORY = 2.0  # long enough for "jusqu'à ce que je dise stop"
_WINDOW = 3.0
_LONE_WORD = 1.0
_OUTBURST = 0.7
_OUTBURST_GAIN = 2.5  # in power, over the loudest that came before
_BLOCK = RATE // 20
_MIN_LANGUAGE_SHARE = 0.1


class Spotter:
    """The `quick` model hears every window; the `careful` one settles its near misses.

    Neither has a prompt, with which they would hear a stop in any other word.
    """

    def __init__(
        self,
        quick: Whisper,
        careful: Whisper,
        languages: Sequence[Language],
        is_stop: Callable[[str, bool], bool],
    ) -> None:
        self._quick, self._careful = quick, careful
        self._languages, self._is_stop = languages, is_stop
        self._looked = self._spotted = -inf

    def look(self, stream: Segmenter) -> tuple[str, Language] | None:
        """Call it after each frame, or when there is time. Gives the words that hold a stop."""
        if stream.start is None or not self._due(stream, stream.start):
            return None
        whole = self._looked <= stream.last_speech < stream.time
        self._looked = stream.time
        lone = stream.last_speech - stream.start < _LONE_WORD and self._spotted < stream.start
        samples = stream.since(max(stream.time - _MEMORY, self._spotted))
        found = self._hear(samples, lone, lone and whole)
        talked_over = stream.time - stream.start > _OUTBURST + _FIRST_LOOK
        if not found and talked_over and (outburst := _outburst(samples)) is not None:
            found = self._hear(outburst, lone=True, whole=False)
        if found:
            self._spotted = stream.time
        return found

    def _due(self, stream: Segmenter, start: float) -> bool:
        unheard = self._looked < stream.last_speech + PERIOD
        after = max(start + _FIRST_LOOK, self._spotted + _FIRST_LOOK, self._looked + PERIOD)
        return unheard and stream.time + 1e-6 >= after

    def _hear(self, samples: Samples, lone: bool, whole: bool) -> tuple[str, Language] | None:
        """A `lone` word that has just become `whole` always gets a second opinion."""
        sound = self._quick.encode(samples, _WINDOW)
        share = 0 if lone else _MIN_LANGUAGE_SHARE  # one word does not tell its language
        for language in self._quick.likely_languages(sound, self._languages, share):
            data, text = spoken(language), self._quick.transcribe(sound, language)[0].text
            words = " ".join(words_of(text))
            if self._holds(data.plain_stop, text):
                if re.search(data.until, words):  # "until I see stop"
                    again = self._second_opinion(samples, language)
                    if re.search(data.stop, again.lower()) and not self._is_stop(again, False):
                        return None
                return self._once(text), language
            near = f"{data.like_stop}|{data.like_lone_stop}" if lone else data.like_stop
            if whole or re.search(near, words):
                again = self._second_opinion(samples, language)
                invented = len(words_of(again)) > len(words.split()) + 2
                if self._holds(data.stop, again) and not invented:
                    return again, language
        return None

    def _second_opinion(self, samples: Samples, language: Language) -> str:
        sound = self._careful.encode(samples, _WINDOW)
        return self._once(self._careful.transcribe(sound, language)[0].text)

    def _holds(self, pattern: str, text: str) -> bool:
        """Half a word often sounds like one of the rarer stops, so those wait for the pause."""
        return bool(re.search(pattern, " ".join(words_of(text)))) and self._is_stop(text, False)

    def _once(self, text: str) -> str:
        """On a short window the model tends to say everything again."""
        first = re.sub(r"^(.{4,}?)\s+\1.*", r"\1", text)
        return first if self._is_stop(first, False) else text


def _outburst(samples: Samples) -> Samples | None:
    """The end of the sound, if a louder voice breaks in there: Whisper follows only the first."""
    samples = samples[len(samples) % _BLOCK :]
    power = np.square(samples).reshape(-1, _BLOCK).mean(axis=1)
    earlier = len(power) - round(_OUTBURST * RATE / _BLOCK)
    if earlier < 6 or not (loud := power > _OUTBURST_GAIN * power[:earlier].max()).any():
        return None
    return samples[(loud.argmax() - 4) * _BLOCK :]  # the "s" is quieter, and comes first
