"""Sound-alikes: what else a transcript may have been, in words that the agent knows."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from agent_planner.messages import Language
from agent_planner.speech.spoken import WORD, sound_of, spoken, words_of

_MAX_SPAN = 3
_MAX_EDITS = 10
_ELISIONS = {"en": (), "fr": ("l'", "d'")}


class Edit(NamedTuple):
    distance: int
    """In sounds."""
    start: int
    end: int
    text: str


def repairs(
    text: str, language: Language, words: Iterable[str], knows: Callable[[str], bool]
) -> Iterator[tuple[str, int]]:
    """The text with one or two stretches replaced by one of `words`, and the sounds changed.

    Words that the agent `knows` are only replaced by what sounds just the same.
    """
    edits = sorted(_edits(text, language, words, knows))[:_MAX_EDITS]
    for chosen in (*combinations(edits, 1), *combinations(edits, 2)):
        first, *others = ordered = sorted(chosen, key=lambda edit: -edit.start)
        if all(other.end <= first.start for other in others):
            repaired = text
            for edit in ordered:
                repaired = repaired[: edit.start] + edit.text + repaired[edit.end :]
            yield repaired, sum(edit.distance for edit in chosen)


def sounds_alike(heard: str, other: str, language: Language) -> bool:
    """Whether each difference is a slip of the ear. None may add, drop or un-negate a word."""
    before, after = words_of(heard), words_of(other)
    for kind, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind != "equal":
            old, new = sound_of(before[i:j], language), sound_of(after[k:m], language)
            near = Levenshtein.distance(old, new) <= max(1, (max(len(old), len(new)) + 1) // 2)
            if kind != "replace" or not near or negates(before[i:j], language):
                return False
    return True


def said_once(text: str) -> str:
    """Whisper sometimes repeats a short utterance, and the order would be carried out twice."""
    found = list(WORD.finditer(text))
    words = [word[0].lower() for word in found]
    for length in range(1, len(words) // 2 + 1):
        if words[length:] == words[:-length]:
            return text[: found[length - 1].end()] + "."
    return text


def _edits(
    text: str, language: Language, words: Iterable[str], knows: Callable[[str], bool]
) -> Iterator[Edit]:
    targets = {word: sound_of(words_of(word), language) for word in _with_elisions(words, language)}
    found = list(WORD.finditer(text))
    for first in range(len(found)):
        for last in range(first, min(first + _MAX_SPAN, len(found))):
            start, end = found[first].start(), found[last].end()
            span = words_of(text[start:end])
            if negates(span, language) or any(map(str.isdigit, span)):
                break
            sound = sound_of(span, language)
            allowed = 0 if all(map(knows, span)) else min(len(sound) // 3, 3)
            for _, distance, word in process.extract(
                sound, targets, scorer=Levenshtein.distance, score_cutoff=allowed, limit=3
            ):
                if not set(words_of(word)) <= set(span):
                    yield Edit(int(distance), start, end, word)


def _with_elisions(words: Iterable[str], language: Language) -> Iterator[str]:
    """ "L'évier" is heard as one word."""
    for word in words:
        yield word
        if word[0] in "aeéèiouh":
            yield from (article + word for article in _ELISIONS[language])


def negates(words: list[str], language: Language) -> bool:
    return any(re.fullmatch(spoken(language).negation, word) for word in words)
