"""Sound goes in; stops and orders come out. It has no clock but the sound's own."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from math import inf
from typing import Literal

import numpy as np

from agent_planner.errors import BadInput
from agent_planner.messages import LANGUAGES, Action3D, Epoch, Language
from agent_planner.speech.activity import FRAME
from agent_planner.speech.attention import Attention
from agent_planner.speech.audio import Samples
from agent_planner.speech.comprehension import Comprehension
from agent_planner.speech.reader import Transcript
from agent_planner.speech.recogniser import Recogniser
from agent_planner.speech.segments import MAX_SECONDS, PAUSE, Segmenter, Utterance
from agent_planner.speech.spoken import spoken, words_of
from agent_planner.speech.spotter import Spotter
from agent_planner.speech.whisper import Whisper

MODELS = ("openai/whisper-base", "openai/whisper-small")
STOP_MODEL = "openai/whisper-base"

_HESITATION = 1.0  # a pause shorter than this may be in the middle of a sentence
_SHORTEST_ORDER = 0.6  # seconds, of one that holds something like a stop
_LONGEST_JOINED = 8.0  # each piece of it costs a hearing of the whole
_REPEATED_STOP = 1.0
_STALE = 8.0
_MIN_VOICED = 0.03

Kind = Literal["stop", "words", "unsure", "ignored"]


@dataclass(frozen=True)
class Heard:
    kind: Kind
    """A stop and words go to the agent; "unsure" has a `remark` to reply with."""
    seconds: float
    """When in the stream it was recognised."""
    text: str
    verbs: tuple[str, ...] = ()
    epoch: Epoch | None = None
    """The controller's, when the utterance began."""
    remark: str = ""
    language: Language = "en"

    @property
    def order(self) -> str | list[Action3D]:
        """What to give the agent. A stop goes as an action: its words may be half a sentence."""
        return [Action3D("stop", language=self.language)] if self.kind == "stop" else self.text


@dataclass
class _Turn:
    """What happened while one utterance was spoken."""

    epoch: Epoch | None
    stops: int = 0
    flaw: str = ""
    """Why some of its words may be missing. They could be "don't"."""


class Listener:
    def __init__(
        self,
        comprehension: Comprehension,
        on_heard: Callable[[Heard], None],
        *,
        language: str = "",
        wake_word: str = "",
        push_to_talk: bool = False,
        model: str = "",
        stop_model: str = "",
        load: Callable[[str], Whisper] = Whisper,
    ) -> None:
        """With no `language`, each utterance may be in either."""
        if language not in ("", *LANGUAGES):
            raise BadInput(f"the language is {language!r}; use one of: {', '.join(LANGUAGES)}")
        languages = [code for code in LANGUAGES if language in ("", code)]
        self.defer: Callable[[Callable[[], None]], object] = lambda job: job()
        """Runs each transcription, in order. By default `feed` waits for it."""
        self._comprehension, self._on_heard = comprehension, on_heard
        self._attention = Attention(wake_word, push_to_talk)
        load = cache(load)
        self._spotter = Spotter(load(stop_model or STOP_MODEL), languages, comprehension.is_stop)
        self._recogniser = Recogniser(
            [load(name) for name in ([model] if model else MODELS)],
            languages,
            comprehension,
            self._attention.wake_word,
            self._attention.unaddressed,
        )
        self._stream = Segmenter()
        self._rest = np.zeros(0, np.float32)
        self._turn: _Turn | None = None
        self._stopped = self._lost = -inf
        self._unfinished: tuple[Utterance, _Turn] | None = None

    @property
    def time(self) -> float:
        return self._stream.time

    def feed(self, samples: Samples, behind: bool = False) -> None:
        """If `behind`, more sound is already waiting, and stops are sought in its end only."""
        samples = np.concatenate((self._rest, samples))
        whole = len(samples) - len(samples) % FRAME
        self._rest = samples[whole:]
        for frame in samples[:whole].reshape(-1, FRAME):
            ended = self._stream.feed(frame)
            if ended is None and self._stream.start is None:
                continue
            turn = self._turn = self._turn or _Turn(self._comprehension.epoch())
            if ended:
                self._turn = None
                if self._lost > ended.start - PAUSE:
                    turn.flaw = "some of the sound was lost"
                self.defer(partial(self._conclude, ended, turn))
            elif not behind or self._stream.about_to_end:
                self._look_for_stop(turn)

    def press(self) -> None:
        """Push to talk. Like `said`, it may be called from any thread."""
        self._attention.open(self.time)

    def said(self, reply: str) -> None:
        self._attention.said(reply, self.time)

    def sound_was_lost(self) -> None:
        self._lost = self.time

    def _look_for_stop(self, turn: _Turn) -> None:
        if spotted := self._spotter.look(self._stream):
            turn.stops += 1
            if turn.stops == 1 or self.time - self._stopped >= _REPEATED_STOP:
                self._stop(*spotted)

    def _stop(self, text: str, language: Language) -> None:
        self._stopped = self.time
        self._on_heard(Heard("stop", self.time, text, ("stop",), language=language))

    def _conclude(self, utterance: Utterance, turn: _Turn) -> None:
        if utterance.voiced < _MIN_VOICED or (turn.stops and utterance.seconds < _SHORTEST_ORDER):
            return
        if utterance.too_long or self.time - utterance.end > _STALE:
            long = f"more than {MAX_SECONDS:g} s without a pause"
            turn.flaw = long if utterance.too_long else "this machine has fallen behind"
            self._drop("", utterance, turn)
            return
        transcript = self._recogniser.transcribe(utterance.samples, utterance.voiced)
        if transcript and not transcript.stops and (before := self._just_before(utterance)):
            utterance, turn = _joined(*before, utterance, turn)
            if not turn.flaw:
                transcript = self._recogniser.transcribe(utterance.samples, utterance.voiced)
        if transcript is None:
            return
        text, self._unfinished = transcript.text, None
        if transcript.stops and self._comprehension.is_stop(text, True):
            # A stop is answered with "Je ne bouge pas", whose echo would be the next, for ever.
            echo = len(words_of(text)) > 3 and self._attention.is_echo(text, utterance.start, True)
            if not turn.stops and not echo:
                self._stop(text, transcript.language)
        elif turn.flaw and not transcript.stops:
            self._drop(text, utterance, turn)
        elif turn.stops > 1 or (turn.stops and not self._explains_stop(transcript)):
            if transcript.meaning:
                self._ignore(text, "it sounded like a stop")
            else:
                self._unfinished = utterance, turn
        elif self._attention.is_echo(text, utterance.start):
            self._ignore(text, "my own words")
        else:
            self._pass_on(transcript, utterance, turn)

    def _just_before(self, utterance: Utterance) -> tuple[Utterance, _Turn] | None:
        before = self._unfinished
        return before if before and utterance.start - before[0].end <= _HESITATION else None

    def _drop(self, text: str, utterance: Utterance, turn: _Turn) -> None:
        """And with it whatever follows after a mere hesitation."""
        self._unfinished = utterance, turn
        self._ignore(text, turn.flaw)

    def _explains_stop(self, transcript: Transcript) -> bool:
        """Whether the spotter's stop was a word of an order: "until I say stop", "the freezer"."""
        cries = tuple(spoken(transcript.language).cries)
        words = words_of(transcript.text)
        return bool(transcript.meaning) and any(word.startswith(cries) for word in words)

    def _pass_on(self, transcript: Transcript, utterance: Utterance, turn: _Turn) -> None:
        attention, meaning = self._attention, transcript.meaning
        text = attention.unaddressed(transcript.text)
        if text and meaning is None:
            self._unfinished = utterance, turn
        if not attention.admits(transcript.text, utterance.start, utterance.end):
            self._ignore(text, "not said to me")
            return
        if meaning:
            attention.close(utterance.end)
        elif not text or meaning is not None:
            attention.open(utterance.end)
        if transcript.doubt:
            self._unfinished = None  # what comes next is the repetition that is asked for
            self._on_heard(Heard("unsure", self.time, text, remark=transcript.doubt))
        elif text:
            epoch = turn.epoch and replace(turn.epoch, count=turn.epoch.count + turn.stops)
            verbs = tuple(action.verb for action in meaning or ())
            self._on_heard(Heard("words", self.time, text, verbs, epoch))

    def _ignore(self, text: str, why: str) -> None:
        self._on_heard(Heard("ignored", self.time, text, remark=why))


def _joined(
    before: Utterance, first: _Turn, after: Utterance, turn: _Turn
) -> tuple[Utterance, _Turn]:
    """ "Don't... go to the door" is one sentence, and so is "put the cup... on the tray"."""
    flaw = first.flaw or turn.flaw
    if flaw or after.end - before.start > _LONGEST_JOINED:
        return after, replace(turn, flaw=flaw or "it ran on from other talk")
    samples = np.concatenate((before.samples, after.samples))
    joined = Utterance(before.start, after.end, samples, before.voiced + after.voiced)
    return joined, replace(first, stops=first.stops + turn.stops)
