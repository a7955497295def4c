"""The prompt: it takes orders, "stop" among them, while the agent moves in real time."""

import readline
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import TextIOWrapper
from itertools import takewhile
from threading import Event, Thread
from typing import TextIO, cast

from platformdirs import user_state_path

from agent_planner.cli.session import Session
from agent_planner.language import vocabulary

PROMPT = "> "
LEAVING_WORDS = ("quit", "exit", "quitter")
HISTORY_LINES = 1000
GREETING = """\
Type an order in English or French. Tab completes the scene's names.
"stop" or Ctrl-C brakes; "halt" holds until "reset"; Ctrl-D leaves."""


def converse(session: Session) -> None:
    """Until Ctrl-D, or Ctrl-C on an empty line with nothing to stop."""
    agent = session.agent
    print(GREETING, file=sys.stderr)

    def terminate(*_: object) -> None:
        session.interrupted = True
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, terminate)
    line_editor = _LineEditor(session)
    with _history(), _in_real_time(session):
        while True:
            try:
                line = line_editor.read()
            except EOFError:
                break
            except KeyboardInterrupt:
                moving = agent.busy or agent.controller.busy
                agent.stop()
                if session.interrupted or not (moving or readline.get_line_buffer()):
                    break
                continue
            if line.lower() in LEAVING_WORDS:
                break
            if not _obey_command(session, line):
                agent.submit(line)
        agent.stop()
    session.status = 0  # each outcome has been seen, and dealt with, by whoever typed


def read_piped(session: Session) -> None:
    """Each line is carried out before the next is read; if watched, each is taken at once."""
    stream = cast(TextIOWrapper, sys.stdin)
    stream.reconfigure(encoding="utf-8-sig", errors="replace")
    orders = takewhile(lambda line: line.lower() not in LEAVING_WORDS, map(str.strip, stream))
    watched = session.real_time
    with _in_real_time(session) if watched else nullcontext():
        for order in orders:
            if not _obey_command(session, order):
                (session.agent.submit if watched else session.carry_out)(order)
            if session.interrupted:
                return


def _obey_command(session: Session, line: str) -> bool:
    """Whether the line was blank, or one of the commands that are not orders."""
    if line.lower() == "halt":
        session.agent.halt()
        session.write('Halted, until you type "reset".', sys.stderr)
    elif line.lower() == "reset":
        session.agent.reset()
        session.write("Ready.", sys.stderr)
    return line.lower() in ("", "halt", "reset")


@contextmanager
def _in_real_time(session: Session) -> Iterator[None]:
    """Time passes in a thread of its own, until the block is left and the last outcome is in."""
    leaving = Event()

    def live() -> None:
        session.agent.controller.warm_up()  # while the first order is being typed
        while not leaving.is_set() or session.agent.busy:
            session.advance(0.02)

    session.real_time = True
    thread = Thread(target=live, name="agent", daemon=True)
    thread.start()
    try:
        yield
    finally:
        leaving.set()
        thread.join()


@contextmanager
def _history() -> Iterator[None]:
    """A history that cannot be kept is no reason to refuse orders."""
    file = user_state_path("agent_planner") / "history"
    readline.set_history_length(HISTORY_LINES)
    with suppress(OSError):
        readline.read_history_file(file)
    try:
        yield
    finally:
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            readline.write_history_file(file)


class _LineEditor:
    def __init__(self, session: Session) -> None:
        self._agent = session.agent
        self._reading = False
        self._matches: list[str] = []
        session.write = self._write_above
        readline.set_completer(self._complete)
        readline.set_completer_delims(" '’,")
        libedit = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if libedit else "tab: complete")

    def read(self) -> str:
        self._reading = True
        try:
            return input(PROMPT if sys.stdout.isatty() else "").strip()
        except (EOFError, KeyboardInterrupt):
            print(file=sys.stderr)
            raise
        finally:
            self._reading = False

    def _write_above(self, text: str, stream: TextIO) -> None:
        """Keeps what is being typed whole, on the last line."""
        if self._reading and stream.isatty() and sys.stdout.isatty():
            stream.write(f"\r\x1b[K{text}\n{PROMPT}{readline.get_line_buffer().rstrip(chr(10))}")
        else:
            stream.write(f"{text}\n")
        stream.flush()

    def _complete(self, start: str, index: int) -> str | None:
        if index == 0:
            scene, language = self._agent.scene, self._agent.interpreter.language
            words = {*(thing.name for thing in scene), *vocabulary(scene, language)}
            self._matches = sorted(w for w in words if w.lower().startswith(start.lower()))
        return self._matches[index] if index < len(self._matches) else None
