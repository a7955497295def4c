"""A session that takes its orders from sound."""

import os
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from math import inf
from pathlib import Path
from select import select
from threading import Thread

import numpy as np

from agent_planner.cli.session import Session, opened
from agent_planner.errors import BadInput
from agent_planner.hearing import Situated
from agent_planner.messages import Outcome, Reply
from agent_planner.speech.activity import FRAME, FRAME_SECONDS
from agent_planner.speech.audio import RATE, Samples, read_audio
from agent_planner.speech.listener import Heard, Listener
from agent_planner.speech.microphone import Microphone
from agent_planner.speech.segments import PAUSE


def listen(args: Namespace) -> int:
    if args.push_to_talk and (args.audio is not None or not sys.stdin.isatty()):
        raise BadInput("--push-to-talk needs the microphone, and a terminal to press Enter in")
    with ExitStack() as stack:
        microphone = None
        if args.audio is None:
            microphone = stack.enter_context(closing(Microphone(args.microphone)))
        elif Path(args.audio).is_file():
            for _ in read_audio(args.audio):  # a damaged file is refused before anything moves
                pass
        session = stack.enter_context(opened(args))
        heard: list[dict[str, object]] = []
        ears = _Ears(session, args, heard)
        if microphone:
            ears.attend(microphone)
        else:
            ears.play(read_audio(args.audio))
    session.status = 0  # as at the prompt, each outcome was told to whoever spoke
    return session.report(heard=heard)


class _Ears:
    def __init__(self, session: Session, args: Namespace, heard: list[dict[str, object]]) -> None:
        self._session, self._args, self._heard = session, args, heard
        self._agent = agent = session.agent
        self._limit = inf if args.seconds is None else args.seconds
        self._orders: deque[str] = deque(maxlen=1000)  # far more than can be waiting
        self._deaf = ""
        situated = Situated(
            agent.interpreter,
            agent.robot,
            lambda: agent.scene,
            lambda: agent.q.tolist(),
            lambda: agent.time,
        )
        self._listener = Listener(
            situated,
            self._on_heard,
            language=args.language or "",
            wake_word=args.wake_word,
            push_to_talk=args.push_to_talk,
            model=args.speech_model,
            stop_model=args.stop_model,
        )
        agent.observers.append(self._observe)

    def play(self, blocks: Iterable[Samples]) -> None:
        """The file is the agent's clock, and recognition takes none of its time."""
        ending = np.zeros(round((PAUSE + 0.1) * RATE), np.float32)
        for block in chain(blocks, [ending]):
            for start in range(0, len(block), FRAME):
                if self._over:
                    return self._come_to_rest()
                self._listener.feed(block[start : start + FRAME])
                self._session.advance(max(self._listener.time - self._agent.time, 0))
        for order in self._orders:
            left = self._session.time_limit
            self._agent.finish(order, left and max(left - self._agent.time, 0))
        return self._session.linger()

    def attend(self, microphone: Microphone) -> None:
        self._session.real_time = True
        with _keys(self._on_key) as has_keys:
            microphone.start(self._listener, self._on_deaf)
            self._tell(f"Listening to {microphone.name}. {self._instructions(has_keys)}")
            while not self._over and not self._deaf:
                self._session.advance(FRAME_SECONDS)
            self._limit = 0  # what is still being transcribed is dropped
            self._come_to_rest()
        if self._deaf:
            raise BadInput(self._deaf)

    @property
    def _over(self) -> bool:
        return self._session.interrupted or self._agent.time >= self._limit

    def _come_to_rest(self) -> None:
        self._agent.stop()
        while self._agent.busy:
            self._session.advance(FRAME_SECONDS)

    def _instructions(self, has_keys: bool) -> str:
        talk = "Press Enter, then speak. " if self._args.push_to_talk else ""
        wake = f'Start orders with "{self._args.wake_word}". ' if self._args.wake_word else ""
        key = " or press Space" if has_keys else ""
        return f'{talk}{wake}Say "stop"{key} to brake; Ctrl-C leaves.'

    def _on_heard(self, heard: Heard) -> None:
        if self._over:
            return
        if heard.text and self._args.json:
            entry = {"seconds": round(heard.seconds, 3), "text": heard.text}
            self._heard.append({**entry, "verbs": list(heard.verbs)})
        if heard.kind == "ignored":
            self._tell(f"Ignored ({heard.remark}) {heard.text}".rstrip())
        elif heard.kind == "unsure":
            self._listener.said(heard.remark)
            self._tell(heard.remark)
        else:
            self._tell(f"> {heard.text}")
            self._orders.append(self._agent.submit(heard.order, heard.epoch))

    def _on_key(self, keys: bytes) -> None:
        if self._args.push_to_talk and not keys.strip(b"\r\n"):
            self._listener.press()
        else:
            self._agent.stop()

    def _on_deaf(self, why: str) -> None:
        self._deaf = why
        self._agent.stop()

    def _observe(self, event: object) -> None:
        if isinstance(event, Outcome | Reply):
            self._listener.said(event.text if isinstance(event, Reply) else event.message)

    def _tell(self, text: str) -> None:
        self._session.write(text, sys.stderr)


@contextmanager
def _keys(on_key: Callable[[bytes], None]) -> Iterator[bool]:
    """Each key is taken as it is pressed, in a thread, so that it also cuts planning short."""
    if not sys.stdin.isatty():
        yield False
        return
    import termios
    import tty

    terminal, reading = sys.stdin.fileno(), True

    def read() -> None:
        while reading:
            if select([terminal], [], [], 0.1)[0]:
                keys = os.read(terminal, 64)
                on_key(keys or b" ")
                if not keys:
                    return

    settings = termios.tcgetattr(terminal)
    tty.setcbreak(terminal)
    thread = Thread(target=read, name="keys", daemon=True)
    thread.start()
    try:
        yield True
    finally:
        reading = False
        thread.join()
        termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)
