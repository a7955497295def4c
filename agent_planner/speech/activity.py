"""Voice activity: sound that stands above the steady noise, and has the pitch of a voice."""

from enum import IntEnum

import numpy as np

from agent_planner.speech.audio import RATE, Samples

FRAME = 320
FRAME_SECONDS = FRAME / RATE

_WINDOW = np.hanning(2 * FRAME)
_FFT = 1024
_HERTZ = np.fft.rfftfreq(_FFT, 1 / RATE)
_SPEECH_BAND = (_HERTZ > 120) & (_HERTZ < 6000)
_HARMONICS_BAND = (_HERTZ > 120) & (_HERTZ < 2500)
_PERIODS = slice(RATE // 450, RATE // 70)
_NOISE_FRAMES = 75  # speech pauses at each frequency within 1.5 s; a fan or a motor does not
_UNSTEADY_FRAMES = 4
_OPENING_FRAMES = 12  # a recording may start with a word, so its first sound is not taken for noise
_SMOOTHING = 0.75
_MINIMUM_BIAS = 2.5  # the mean of a steady noise's power over its recent minimum
_QUIETEST = 1e-6  # about the rounding of 16-bit samples
_MIN_EXCESS = 0.35
_MIN_PERIODICITY = 0.25


class Activity(IntEnum):
    QUIET = 0
    SOUND = 1
    """A consonant, or a clatter."""
    VOICE = 2


class ActivityDetector:
    """Judges frames one after another. It does not depend on the microphone's gain."""

    def __init__(self) -> None:
        self.level = 0.0
        """The last frame's power above the noise where vowels are, in no particular unit."""
        self.hiss = 0.0
        """The same at higher frequencies, where "s" and "ch" are."""
        self._previous: Samples | None = None
        self._smoothed = np.zeros(len(_HERTZ))
        self._history = np.full((_NOISE_FRAMES, len(_HERTZ)), np.inf)
        self._count = 0

    def judge(self, frame: Samples) -> Activity:
        previous, self._previous = self._previous, frame
        if previous is None:
            return Activity.QUIET
        both = np.concatenate((previous, frame))
        power = np.abs(np.fft.rfft((both - both.mean()) * _WINDOW, _FFT)) ** 2
        noise = self._follow_noise(power)
        above = np.maximum(power - 2 * noise, 0)
        self.level = float(above[_HARMONICS_BAND].sum())
        self.hiss = float(above[_HERTZ >= 2500].sum())
        ratio = np.maximum(power / noise, 1)[_SPEECH_BAND]
        # The log-likelihood ratio of signal against noise alone (Sohn, Kim and Sung, 1999)
        if np.mean(ratio - 1 - np.log(ratio)) < _MIN_EXCESS:
            return Activity.QUIET
        # With magnitudes, not powers, it takes several harmonics to look periodic.
        correlation = np.fft.irfft(np.sqrt(above) * _HARMONICS_BAND)
        periodic = correlation[_PERIODS].max() > _MIN_PERIODICITY * correlation[0]
        return Activity.VOICE if periodic else Activity.SOUND

    def _follow_noise(self, power: np.ndarray) -> np.ndarray:
        self._count += 1
        self._smoothed += (power - self._smoothed) * max(1 - _SMOOTHING, 1 / self._count)
        if self._count > _UNSTEADY_FRAMES:
            self._history[self._count % _NOISE_FRAMES] = self._smoothed
        if self._count < _OPENING_FRAMES:
            return np.full_like(power, _QUIETEST)
        return np.maximum(_MINIMUM_BIAS * self._history.min(axis=0), _QUIETEST)
