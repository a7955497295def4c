"""Finds a stop, in either language, however it is spelt and whatever surrounds it."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from agent_planner.language.lexicon import Lexicon, Phrases, lexicon, spellings
from agent_planner.language.tokens import PUNCTUATION, is_number, tidy, words_of
from agent_planner.language.typos import one_slip_apart
from agent_planner.messages import LANGUAGES, Language

MAX_CHARACTERS = 2000
"""The longest utterance that is read in full."""
_REPEATS = re.compile(r"(.)\1+")
_DIGIT_FOR_LETTER = re.compile(r"(?<=st)0+(?=p)", re.IGNORECASE)
_DRAWN_OUT = re.compile(r"(.)\1{3,}")
_EDGE = 200
_PADDING = ("filler", "please", "opener", "greeting", "negation")
_ORDERING = ("verb", "unable", "opener", "please", "greeting")
_AFTER_WAIT = ("about", "number", "article", "fraction", "amount", "slightly", "link", "until")


def _squeezed(word: str) -> str:
    return _REPEATS.sub(r"\1", word)


def _swaps(word: str) -> list[str]:
    return [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)]


class _Stops:
    """The stops of one language. Their letters are never doubled: "stoooop" is "stop"."""

    def __init__(self, language: Lexicon) -> None:
        self.lexicon, self.phrases = language, Phrases()
        for kind in ("always", "without_thing", "alone", "whole", "opening", "objection"):
            for words in map(words_of, spellings(language.stops[kind])):
                self.phrases.add([_squeezed(word) for word in words], kind)
                for slip in _swaps(words[0]) if len(words) == 1 and len(words[0]) > 3 else ():
                    if not (_is_known(slip) or _is_known(_squeezed(slip))):
                        self.phrases.add([_squeezed(slip)], "whole")
        self.misspelt = [_squeezed(w) for w in words_of(language.stops["misspelt"]) if w != ","]
        self.never = frozenset(words_of(language.stops["never"]))
        self.stems = spellings(language.stops["stems"])

    def found_in(self, words: Sequence[str], finished: bool) -> bool:
        bare = [word for word in words if word not in PUNCTUATION]
        squeezed = [_plain(word) for word in bare]
        for start, word in enumerate(bare):
            if self._is_misspelt(word):
                return True
            for end, senses in self.phrases.starting(squeezed, start):
                if ("always", None) in senses and word not in self.never:
                    return True
                if ("without_thing", None) in senses and not self._thing_at(bare, end):
                    return finished or end + 1 < len(bare)
        return finished and (
            self._is_alone(bare, ("alone", "whole"))
            or any(self._is_alone(one, ("alone",)) or self._warns(one) for one in _stretches(words))
        )

    def leading(self, words: Sequence[str], kind: str) -> list[int]:
        """The ends of the phrases of that kind with which the words start, fillers aside."""
        start = 0
        while start < len(words) and self.lexicon.phrases.values(words[start], "filler"):
            start += 1
        squeezed = [_plain(word) for word in words]
        found = self.phrases.starting(squeezed, start) if words[start:] else ()
        return [end for end, senses in found if (kind, None) in senses]

    def _warns(self, words: Sequence[str]) -> bool:
        """Whether they start as "wait that's wrong" does, and not as "wait five seconds"."""
        known = self.lexicon.phrases
        for end in self.leading(words, "opening"):
            if end < len(words):
                following = [sense for _, found in known.starting(words, end) for sense in found]
                goes_on = any(
                    kind in _AFTER_WAIT or value in ("here", "there") for kind, value in following
                )
                return not (goes_on or is_number(words[end]) or words[end] == "…")
        return False

    def _is_misspelt(self, word: str) -> bool:
        return _resembles(self, word) and word not in self.never and not _is_known(word)

    def _thing_at(self, words: Sequence[str], start: int) -> bool:
        """The agent's own limbs are not things: "don't move your arm" is a stop."""
        values = self.lexicon.phrases.values
        article, *rest = words[start : start + 3] or [""]
        if not rest or any(values(rest[0], kind) for kind in _PADDING):  # "cancel that, please"
            return False
        return bool(values(article, "determiner")) and not any(values(w, "part") for w in rest)

    def _is_alone(self, words: Sequence[str], kinds: tuple[str, ...]) -> bool:
        """Whether the words are nothing but stops and padding."""
        squeezed = [_plain(word) for word in words]
        reached = {0: False}
        for start in range(len(words)):
            if start in reached:
                for end, senses in self.lexicon.phrases.starting(words, start):
                    if any(kind in _PADDING for kind, _ in senses):
                        reached[end] = reached.get(end, False) or reached[start]
                for end, senses in self.phrases.starting(squeezed, start):
                    if any(kind in kinds for kind, _ in senses):
                        reached[end] = True
        return reached.get(len(words), False)


_plain = lru_cache(maxsize=4096)(_squeezed)


@lru_cache(maxsize=4096)
def _resembles(stops: _Stops, word: str) -> bool:
    """One slip away from a stop, or run together with another word ("stopnow")."""
    word = _plain(word)
    return any(
        one_slip_apart(word, stop) or word.startswith(stop) or word.endswith(stop)
        for stop in stops.misspelt
    )


def _is_known(word: str) -> bool:
    return any(word in lexicon(language).phrases.words for language in LANGUAGES)


def _stretches(words: Sequence[str]) -> list[list[str]]:
    stretches: list[list[str]] = [[]]
    for word in words:
        if word in PUNCTUATION:
            stretches.append([])
        else:
            stretches[-1].append(word)
    return stretches


def _without_until(words: Sequence[str]) -> list[str]:
    """The one clause whose stop is not meant is "until I say stop"."""
    kept, start = [], 0
    while start < len(words):
        ends = [
            end
            for language in LANGUAGES
            for end, senses in lexicon(language).phrases.starting(words, start)
            if ("until", None) in senses
        ]
        kept.append("…" if ends else words[start])
        start = max(ends, default=start + 1)
    return kept


@cache
def _stops(language: Language) -> _Stops:
    return _Stops(lexicon(language))


def stop_languages(text: str, finished: bool = True) -> list[Language]:
    """The languages in which the text holds a stop."""
    if len(text) > MAX_CHARACTERS:
        lower = text.lower()
        found = [code for code in LANGUAGES if any(stem in lower for stem in _stops(code).stems)]
        return found or stop_languages(f"{text[:_EDGE]} … {text[-_EDGE:]}")
    words = words_of(_DIGIT_FOR_LETTER.sub("o", tidy(text)))
    bare = " ".join(word for word in words if word not in PUNCTUATION)
    if _DRAWN_OUT.sub(r"\1\1\1", bare) in _clipped():
        return ["en"] if finished else []
    if found := [code for code in LANGUAGES if _stops(code).found_in(words, finished)]:
        rest = _without_until(words)
        return [code for code in found if _stops(code).found_in(rest, finished)]
    return []


@cache
def _clipped() -> frozenset[str]:
    return frozenset(
        word for code in LANGUAGES for word in spellings(lexicon(code).stops["clipped"])
    )


def is_objection(text: str) -> bool:
    """Of what is no order: whether it starts as "no" and "not that one" do, or is a cry."""
    words = [word for word in words_of(text[:_EDGE]) if word not in PUNCTUATION]
    if text.rstrip().endswith("!") and words and not _tries_to_order(words):
        return True
    return any(_stops(code).leading(words, "objection") for code in LANGUAGES)


def _tries_to_order(words: Sequence[str]) -> bool:
    """Whoever cries "fetch the unicorn!" is better told why it is refused."""
    starts = (found for code in LANGUAGES for found in lexicon(code).phrases.starting(words, 0))
    return any(kind in _ORDERING for _, senses in starts for kind, _ in senses)


def is_stop(text: str, finished: bool = True) -> bool:
    """While the speaker has not `finished`, only what is a stop whatever follows counts."""
    return bool(stop_languages(text, finished))
