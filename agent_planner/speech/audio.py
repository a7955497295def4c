"""Sound as the recogniser takes it, from a file of any usual format and rate."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from agent_planner.errors import BadInput

RATE = 16_000
Samples = NDArray[np.float32]
"""One channel at `RATE`, from -1 to 1."""

# FFmpeg also reads playlists and scripts, which would have it open other files and addresses.
_FORMATS = "wav,w64,flac,ogg,mp3,aac,mov,matroska,aiff,caf,au,asf,amr,wv"


class Resampler:
    def __init__(self) -> None:
        self._resampler = av.AudioResampler("flt", "mono", RATE)

    def __call__(self, frame: Any) -> Samples:
        """`frame` is PyAV's; None gives what was held back."""
        blocks = [block.to_ndarray()[0] for block in self._resampler.resample(frame)]
        samples = np.concatenate([np.zeros(0, np.float32), *blocks])
        return np.nan_to_num(samples, posinf=0, neginf=0)


def read_audio(path: str | Path) -> Iterator[Samples]:
    """The file's sound, in short blocks: its length costs no memory."""
    try:
        with (
            Path(path).open("rb") as file,
            av.open(file, "r", options={"format_whitelist": _FORMATS}) as container,
        ):
            if not container.streams.audio:
                raise BadInput(f"{path}: it holds no sound")
            resample = Resampler()
            for frame in container.decode(audio=0):
                yield resample(frame)
            yield resample(None)
    except (av.FFmpegError, ValueError):
        raise BadInput(
            f"{path}: damaged, or not audio; use WAV, FLAC, MP3, Ogg, Opus, M4A, WebM or AIFF"
        ) from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
