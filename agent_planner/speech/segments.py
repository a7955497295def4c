"""Cuts a stream of sound into utterances, at the pauses."""

from collections import deque
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice

import numpy as np

from agent_planner.speech.activity import FRAME_SECONDS, Activity, ActivityDetector
from agent_planner.speech.audio import Samples

PAUSE = 0.5
"""The seconds of quiet that end an utterance."""
MAX_SECONDS = 20.0
"""Talk that goes on for longer is no order."""

_LEAD = 0.4  # kept from before the onset, which soft consonants precede
_ONSET_FRAMES = 3
# As shares of the utterance's loud level: echoes and distant talk are below the first, and most
# clatter is below the second.
_FAINTEST_VOICE = 10**-2.5
_FAINTEST_SOUND = 10**-1.2
_FAINTEST_HISS = 10**-2
_LONGEST_HISS = 0.25


@dataclass(frozen=True)
class Utterance:
    start: float
    end: float
    """Where the speech ends. Both are seconds into the stream."""
    samples: Samples
    voiced: float
    """The seconds in which a voice's pitch was heard."""

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def too_long(self) -> bool:
        return self.seconds > MAX_SECONDS


class Segmenter:
    def __init__(self) -> None:
        self.start: float | None = None
        """When the utterance under way began, if one is."""
        self.last_speech = 0.0
        self._last_vowel = 0.0
        self._detector = ActivityDetector()
        self._count = 0
        self._frames: deque[Samples] = deque(maxlen=_frames(_LEAD + MAX_SECONDS + PAUSE))
        self._levels: deque[float] = deque(maxlen=_frames(1.5))
        self._sounding = 0
        self._voiced = 0

    @property
    def time(self) -> float:
        return self._count * FRAME_SECONDS

    @property
    def about_to_end(self) -> bool:
        return _frames(self.time - self.last_speech) == _frames(PAUSE) - 1

    def feed(self, frame: Samples) -> Utterance | None:
        """Takes `FRAME` samples, and gives the utterance that they complete."""
        self._count += 1
        self._frames.append(frame)
        activity, level = self._detector.judge(frame), self._detector.level
        self._sounding = self._sounding + 1 if activity else 0
        if self.start is None:
            if self._sounding < _ONSET_FRAMES:
                return None
            self.start = self.time - _ONSET_FRAMES * FRAME_SECONDS
            self._levels.clear()
            self._voiced = 0
            self.last_speech = self.time
        self._levels.append(level)
        loud = nlargest(5, self._levels)[-1]  # a knock is shorter than that
        faintest = _FAINTEST_VOICE if activity is Activity.VOICE else _FAINTEST_SOUND
        if self._sounding > 1 and level >= faintest * loud:
            self.last_speech = self._last_vowel = self.time
            self._voiced += activity is Activity.VOICE
        elif activity and self._detector.hiss >= _FAINTEST_HISS * loud:
            self.last_speech = max(
                self.last_speech, min(self.time, self._last_vowel + _LONGEST_HISS)
            )
        if _frames(self.time - self.last_speech) < _frames(PAUSE):
            return None
        voiced = self._voiced * FRAME_SECONDS
        utterance = Utterance(self.start, self.last_speech, self.since(0), voiced)
        self.start, self._sounding = None, 0
        return utterance

    def since(self, time: float) -> Samples:
        """The sound of the utterance under way, from that time on."""
        count = _frames(self.time - max(time, (self.start or 0) - _LEAD))
        return np.concatenate(list(islice(reversed(self._frames), count))[::-1])


def _frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)
