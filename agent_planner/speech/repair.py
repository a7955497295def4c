"""What else a transcript may have been, in words that the agent knows."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from agent_planner.messages import Language
from agent_planner.speech.decoding import Allows
from agent_planner.speech.spoken import WORD, sound_of, words_of

_MAX_SPAN = 3
_MAX_EDITS = 8
_ELISIONS = {"en": (), "fr": ("l'", "d'")}
_LETTERS = re.compile(r"[^\W\d]+")
_HALF_A_LETTER = "\ufffd"  # a token may hold only the first byte of one


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def only_known(names: Iterable[str], knows: Callable[[str, bool], bool]) -> Allows:
    """Keeps a search to the words of the `names`, and those that the agent `knows`."""
    named = set(words_of(" ".join(names)))
    begun = {word[:end] for word in named for end in range(len(word))} | named

    def allows(text: str, ended: bool) -> bool:
        *before, last = _LETTERS.findall(text.lower())[-2:] or [""]
        whole = ended or not text.rstrip(_HALF_A_LETTER)[-1:].isalpha()
        last_fits = not last or last in (named if whole else begun) or knows(last, whole)
        return last_fits and all(word in named or knows(word, True) for word in before)

    return allows


def respelt(text: str, language: Language, words: Iterable[str]) -> Iterator[str]:
    """The text with one or two stretches replaced by one of `words` that sounds just the same."""
    edits = list(_edits(text, language, words))[:_MAX_EDITS]
    for chosen in (*combinations(edits, 1), *combinations(edits, 2)):
        if len(chosen) == 1 or chosen[0].end <= chosen[1].start:
            changed = text
            for edit in reversed(chosen):
                changed = changed[: edit.start] + edit.text + changed[edit.end :]
            yield same_case(text, changed)


def same_case(model: str, text: str) -> str:
    """With the same case of first letter, on which Whisper's score depends."""
    return (str.upper if model[:1].isupper() else str.lower)(text[:1]) + text[1:]


def said_once(text: str) -> str:
    """Whisper sometimes repeats a short utterance, and the order would be carried out twice."""
    found = list(WORD.finditer(text))
    words = [word[0].lower() for word in found]
    for length in range(1, len(words) // 2 + 1):
        if words[length:] == words[:-length]:
            return said_once(text[: found[length - 1].end()] + ".")
    return text


def _edits(text: str, language: Language, words: Iterable[str]) -> Iterator[_Edit]:
    by_sound: dict[str, list[str]] = {}
    for word in _with_elisions(words, language):
        by_sound.setdefault(sound_of(words_of(word), language), []).append(word)
    found = list(WORD.finditer(text))
    for first in range(len(found)):
        for last in range(first, min(first + _MAX_SPAN, len(found))):
            start, end = found[first].start(), found[last].end()
            span = words_of(text[start:end])
            for word in by_sound.get(sound_of(span, language), ()):
                if not set(words_of(word)) <= set(span):
                    yield _Edit(start, end, word)


def _with_elisions(words: Iterable[str], language: Language) -> Iterator[str]:
    """ "L'évier" is heard as one word."""
    for word in words:
        yield word
        if word[0] in "aeéèiouh":
            yield from (article + word for article in _ELISIONS[language])
