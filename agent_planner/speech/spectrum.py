"""What Whisper is given of a sound: the logarithm of its power, by time and pitch."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from agent_planner.speech.audio import RATE, Samples

_FFT, _HOP = 400, 160


def log_mel(samples: Samples, length: int, bands: int) -> Samples:
    """As Whisper's authors define it, with silence up to that `length`, in samples."""
    padded = np.pad(samples, (_FFT // 2, _FFT))
    frames = sliding_window_view(padded, _FFT)[::_HOP][: length // _HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(_FFT + 1)[:-1])) ** 2
    # einsum stays on this thread, where BLAS would wake one per core for so small a product
    mel = np.einsum("bf,tf->bt", _mel_filters(bands), power.astype(np.float32))
    levels = np.full((bands, length // _HOP), -10, np.float32)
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
