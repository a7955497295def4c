"""Which utterances are meant for the agent: a wake word or a press, and not its own voice."""

import re
from collections import deque
from math import inf

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from agent_planner.errors import BadInput
from agent_planner.messages import LANGUAGES
from agent_planner.speech.spoken import WORD, sound_of, words_of

OPEN_SECONDS = 8.0
"""How long a press, a wake word said alone or a question lets the person speak."""

_GREETINGS = frozenset(("hey", "hi", "hello", "ok", "okay", "hé", "eh", "et", "dis", "bonjour"))
_ECHO_SECONDS = 30.0
_ECHO_LIKENESS = 85


class Attention:
    """Times are seconds into the stream. Stops never come here: they need no attention."""

    def __init__(self, wake_word: str = "", push_to_talk: bool = False) -> None:
        self.wake_word = wake_word.strip()
        self._wake = words_of(wake_word)
        if wake_word and not self._wake:
            raise BadInput(f"the wake word {wake_word!r} has no letters")
        self._guarded = bool(wake_word) or push_to_talk
        self._opened = -inf
        self._said: deque[tuple[float, str]] = deque(maxlen=64)

    def open(self, now: float) -> None:
        self._opened = now

    def close(self, end: float) -> None:
        """An order that ended then was taken. A press that came later is for the next one."""
        if self._opened < end:
            self._opened = -inf

    def admits(self, text: str, start: float, end: float) -> bool:
        in_time = end > self._opened and start < self._opened + OPEN_SECONDS
        return not self._guarded or in_time or self.unaddressed(text) != text

    def unaddressed(self, text: str) -> str:
        """The text without the wake word that it starts with."""
        found = list(WORD.finditer(text))
        words = [match[0].lower() for match in found]
        for first in (0, 1) if words and words[0] in _GREETINGS else (0,):
            for last in range(first, min(first + len(self._wake) + 1, len(words))):
                if self._wake and self._is_wake(words[first : last + 1]):
                    return text[found[last].end() :].lstrip(" ,.!?:;-")
        return text

    def said(self, reply: str, now: float) -> None:
        """Should the agent's replies be spoken aloud, they come back, whole or in parts."""
        for part in {reply, *re.split(r"[.:;!?]\s", reply)}:
            self._said.append((now, " ".join(words_of(part))))

    def is_echo(self, text: str, start: float, word_for_word: bool = False) -> bool:
        likeness = 100 if word_for_word else _ECHO_LIKENESS
        heard = " ".join(words_of(text))
        return any(
            0 <= start - when < _ECHO_SECONDS and fuzz.ratio(heard, part) >= likeness
            for when, part in tuple(self._said)
        )

    def _is_wake(self, words: list[str]) -> bool:
        for language in LANGUAGES:
            heard, wanted = sound_of(words, language), sound_of(self._wake, language)
            breathed = len(words) == len(self._wake) and heard in (f"{wanted}s", f"{wanted}z")
            if breathed or Levenshtein.distance(heard, wanted) <= len(wanted) // 6:
                return True
        return False
