"""One Whisper model: from sound to likely texts, and how likely a given text is."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import ctranslate2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from agent_planner.messages import Language
from agent_planner.speech.audio import RATE, Samples
from agent_planner.speech.models import prepared
from agent_planner.speech.tokens import Tokens

_FFT, _HOP = 400, 160
_QUIETEST_PEAK = 0.1  # the model was trained on recordings of an ordinary level
_MAX_PROMPT_TOKENS = 220
_TOKENS_PER_SECOND = 9  # above the fastest speech; it cuts short a model that repeats itself


@dataclass(frozen=True)
class Encoded:
    states: Any
    seconds: float


@dataclass(frozen=True)
class Guess:
    text: str
    score: float
    """The logarithm of its probability."""


class Whisper:
    """Calls to one instance are served one at a time, on one core, without holding the GIL."""

    def __init__(self, name: str) -> None:
        folder = prepared(name)
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
        self._tokens = _tokens((folder / "vocabulary.json").read_bytes())

    def encode(self, samples: Samples, window: float) -> Encoded:
        """Silence fills the `window`, in seconds. The cost grows with it; Whisper's own is 30."""
        peak = max(float(np.abs(samples).max(initial=0)), 1e-4)
        samples = samples * np.float32(np.clip(peak, _QUIETEST_PEAK, 1) / peak)
        features = _log_mel(samples, window, self._model.n_mels)[np.newaxis]
        states = self._model.encode(ctranslate2.StorageView.from_array(features))
        return Encoded(states, len(samples) / RATE)

    def likely_languages(
        self, sound: Encoded, languages: Sequence[Language], share: float
    ) -> list[Language]:
        """Those that have at least this share of the odds between them, likeliest first."""
        if len(languages) == 1:
            return list(languages)
        [ranked] = self._model.detect_language(sound.states)
        odds = {code: dict(ranked)[f"<|{code}|>"] for code in languages}
        likely = [code for code in languages if odds[code] >= share * sum(odds.values())]
        return sorted(likely, key=lambda code: -odds[code])

    def no_speech(self, sound: Encoded) -> float:
        """The probability that nobody spoke. It is asked with no prompt, which would hide it."""
        start = [*self._start("en", ""), self._tokens.special["notimestamps"]]
        [result] = self._model.generate(
            sound.states, [start], beam_size=1, max_length=len(start), return_no_speech_prob=True
        )
        return float(result.no_speech_prob)

    def transcribe(
        self, sound: Encoded, language: str, prompt: str = "", beams: int = 1
    ) -> list[Guess]:
        """The likeliest texts, best first."""
        start = [*self._start(language, prompt), self._tokens.special["notimestamps"]]
        longest = 4 + round(_TOKENS_PER_SECOND * sound.seconds)
        [result] = self._model.generate(
            sound.states,
            [start],
            beam_size=beams,
            num_hypotheses=beams,
            length_penalty=0,
            max_length=min(448, longest + max(len(start), longest)),  # half of it at most is text
            return_scores=True,
        )
        return [
            Guess(self._tokens.decode(ids), score)
            for ids, score in zip(result.sequences_ids, result.scores, strict=True)
        ]

    def score(
        self, sound: Encoded, language: str, texts: Sequence[str], prompt: str = ""
    ) -> list[float]:
        """The logarithm of the probability that the speech starts with each text."""
        start = self._start(language, prompt)
        results = (
            self._model.align(
                sound.states, start, [self._tokens.encode(text)], 2, median_filter_width=1
            )
            for text in texts
        )
        return [float(np.log(np.add(one.text_token_probs, 1e-30)).sum()) for [one] in results]

    def _start(self, language: str, prompt: str) -> list[int]:
        start = [
            self._tokens.special[name] for name in ("startoftranscript", language, "transcribe")
        ]
        if not prompt:
            return start
        return [
            self._tokens.special["startofprev"],
            *self._tokens.encode(prompt)[:_MAX_PROMPT_TOKENS],
            *start,
        ]


@cache
def _tokens(vocabulary: bytes) -> Tokens:
    """Models of all sizes share theirs."""
    return Tokens(json.loads(vocabulary))


def _log_mel(samples: Samples, window: float, bands: int) -> Samples:
    """The model's input, of shape (bands, 100 * window), as its authors define it."""
    padded = np.pad(samples, (_FFT // 2, _FFT))
    frames = sliding_window_view(padded, _FFT)[::_HOP][: round(window * RATE / _HOP)]
    power = np.abs(np.fft.rfft(frames * np.hanning(_FFT + 1)[:-1])) ** 2
    # einsum stays on this thread, where BLAS would wake one per core for so small a product
    mel = np.einsum("bf,tf->bt", _mel_filters(bands), power.astype(np.float32))
    levels = np.full((bands, round(window * RATE / _HOP)), -10, np.float32)
    levels[:, : len(frames)] = np.log10(np.maximum(mel, 1e-10))
    return (np.maximum(levels, levels.max() - 8) + 4) / 4


@cache
def _mel_filters(bands: int) -> Samples:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mels)."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, np.newaxis]
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low), np.float32)
