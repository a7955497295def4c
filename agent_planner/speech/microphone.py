"""Feeds a listener from a sound device, in threads of its own."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any

import av
import numpy as np

from agent_planner.errors import BadInput
from agent_planner.speech.activity import FRAME_SECONDS
from agent_planner.speech.audio import Resampler, Samples
from agent_planner.speech.listener import Listener

logger = logging.getLogger(__name__)

_LOST_SECONDS = 3.0
_MUTE_SECONDS = 5.0


class Microphone:
    """One thread finds utterances and stops; another transcribes, so that no stop waits for it."""

    def __init__(self, device: str = "") -> None:
        """`device` is a number, or part of a name; by default the system's own choice."""
        self._blocks: SimpleQueue[tuple[Samples, bool]] = SimpleQueue()
        self._closing = Event()
        self._transcriber = ThreadPoolExecutor(1, "transcription")
        self._thread: Thread | None = None
        self._stream, self.name = _open(device, self._on_block)

    def start(self, listener: Listener, on_deaf: Callable[[str], None]) -> None:
        """`on_deaf` is told why, if listening ends by itself: a spoken stop no longer works."""

        def check(job: Future[None]) -> None:
            if not job.cancelled() and (error := job.exception()):
                on_deaf(f"transcription failed: {error!r}")

        def listen() -> None:
            try:
                self._feed(listener)
            except Empty:
                on_deaf(f"no more sound comes from the microphone ({self.name})")
            except Exception as error:
                on_deaf(f"listening failed: {error!r}")

        listener.defer = lambda job: self._transcriber.submit(job).add_done_callback(check)
        self._stream.start()
        self._thread = Thread(target=listen, name="listening", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._blocks.put((np.zeros((1, 1), np.float32), False))
        if self._thread:
            self._thread.join()
        self._transcriber.shutdown(cancel_futures=True)
        self._stream.close()

    def _on_block(self, block: Samples, count: int, times: Any, status: Any) -> None:
        self._blocks.put((block.T.copy(), bool(status.input_overflow)))

    def _feed(self, listener: Listener) -> None:
        resample, rate, mute = Resampler(), round(self._stream.samplerate), True
        while True:
            block, overflowed = self._blocks.get(timeout=_LOST_SECONDS)
            if self._closing.is_set():
                return
            if overflowed:
                listener.sound_was_lost()
            mute = mute and not block.any()
            if mute and listener.time > _MUTE_SECONDS:
                logger.warning("The microphone (%s) gives only silence; is it muted?", self.name)
                mute = False
            frame = av.AudioFrame.from_ndarray(block, "flt", "mono")
            frame.sample_rate = rate
            listener.feed(resample(frame), behind=self._blocks.qsize() > 1)


def _open(device: str, callback: Callable[..., None]) -> tuple[Any, str]:
    try:
        import sounddevice
    except OSError:
        raise BadInput(
            "the microphone needs PortAudio; on Debian and Ubuntu: sudo apt install libportaudio2"
        ) from None
    try:
        chosen = int(device) if device.isdecimal() else device or None
        found = sounddevice.query_devices(chosen, "input")
        rate = found["default_samplerate"]
        stream = sounddevice.InputStream(
            rate, round(rate * FRAME_SECONDS), chosen, 1, "float32", callback=callback
        )
    except (sounddevice.PortAudioError, ValueError) as error:
        inputs = [one for one in sounddevice.query_devices() if one["max_input_channels"]]
        listed = "; ".join(f"{one['index']}: {one['name']}" for one in inputs) or "none"
        raise BadInput(
            f"cannot open the microphone{f' {device!r}' if device else ''}: {error}. "
            f"This machine has: {listed}"
        ) from None
    return stream, found["name"]
