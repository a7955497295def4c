"""An utterance, with everything that each stretch of it can mean in one language."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from agent_planner.language.lexicon import Lexicon, Phrases, lexicon
from agent_planner.language.tokens import Token, is_number, words_of
from agent_planner.language.typos import Likelihood, Repair, repairs
from agent_planner.messages import LANGUAGES

NOUNS = ("noun", "name", "foreign", "generic")
"""The kinds of phrase that can name a thing."""

Found = tuple[int, Any]
"""Where a phrase ends, and its value."""


class Words(NamedTuple):
    start: int
    end: int


@lru_cache(maxsize=4096)
def _repairs(word: str, language: Lexicon) -> list[Repair]:
    return repairs(word, language.phrases.by_initial.get(word[0], ()))


def _brevity(word: str) -> tuple[int, str]:
    return len(word), word


class Sentence:
    def __init__(
        self,
        text: str,
        tokens: Sequence[Token],
        language: Lexicon,
        extras: Sequence[Phrases],
        typed: bool,
    ) -> None:
        """`extras` are the words of the scene and of the robot. Only `typed` text has typos."""
        self.text, self.tokens, self.lexicon = text, tokens, language
        self._tables, self._typed = (language.phrases, *extras), typed
        self.words = [token.word for token in tokens]
        self.guesses: list[int] = []
        """The repairs that must be confirmed."""
        self.unknown: set[int] = set()
        for at, word in enumerate(self.words):
            if not is_number(word) and not any(word in table.words for table in self._tables):
                if typed and not any(word in lexicon(code).phrases.words for code in LANGUAGES):
                    self._repair(at)
                else:
                    self.unknown.add(at)
        self._senses = [self._senses_at(at) for at in range(len(self.words))] + [{}]
        self.all_kinds = set[str]().union(*self._senses)
        """A quick way to rule a reading out."""

    def __len__(self) -> int:
        return len(self.words)

    def reworded(self, tokens: Sequence[Token]) -> "Sentence":
        """The same text, read as other words."""
        return Sentence(self.text, tokens, self.lexicon, self._tables[1:], self._typed)

    def at(self, start: int, kind: str) -> Sequence[Found]:
        """The phrases of that kind that start there, longest first."""
        return self._senses[start].get(kind, ())

    def first(self, start: int, kind: str) -> Found | None:
        found = self._senses[start].get(kind)
        return found[0] if found else None

    def among(self, start: int, end: int, kind: str) -> Words | None:
        """The first phrase of that kind that starts in that stretch."""
        if kind not in self.all_kinds:
            return None
        found = (Words(at, stop) for at in range(start, end) for stop, _ in self.at(at, kind))
        return next(found, None)

    def kinds(self, start: int) -> dict[str, list[Found]]:
        return self._senses[start]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def skip(self, start: int, *kinds: str) -> int:
        """The end of the run of phrases of those kinds."""
        while not (here := self._senses[start]).keys().isdisjoint(kinds):
            start = max(here[kind][0][0] for kind in kinds if kind in here)
        return start

    def quote(self, start: int, end: int) -> str:
        """As it was typed."""
        start = min(start, len(self) - 1)
        return self.text[
            self.tokens[start].start : self.tokens[min(max(end, start + 1), len(self)) - 1].end
        ]

    def is_letter(self, at: int) -> bool:
        """Whether it is a lone capital amid lower case: the "A" of "put A on B" is no article."""
        typed = self.quote(at, at + 1)
        return at > 0 and len(typed) == 1 and "A" <= typed <= "Z" and not self.text.isupper()

    def _senses_at(self, start: int) -> dict[str, list[Found]]:
        found: dict[str, list[Found]] = {}
        matches = [match for table in self._tables for match in table.starting(self.words, start)]
        if full := self.lexicon.grammar["accented_nouns"].get(self.quote(start, start + 1).lower()):
            matches = [
                (end, tuple(sense for sense in senses if sense[0] in NOUNS))
                for end, senses in matches
            ]
            if not any(senses for _, senses in matches):
                matches = [(start + 1, self.lexicon.phrases.senses[" ".join(words_of(full))])]
        for end, senses in sorted(matches, key=lambda match: -match[0]):
            for kind, value in senses:
                if kind != "foreign" or value[1] != self.lexicon.language:
                    found.setdefault(kind, []).append((end, value))
        return found

    def _repair(self, at: int) -> None:
        typed = self.words[at]
        names = (word for table in self._tables[1:] for word in table.by_initial.get(typed[0], ()))
        found = {*_repairs(typed, self.lexicon), *repairs(typed, names)}
        best = max((repair.likelihood for repair in found), default=Likelihood.GUESS)
        words = sorted({word for likelihood, word in found if likelihood == best}, key=_brevity)
        words = [word for word in words if not self.lexicon.is_inert(word)] or words
        # Forms of one word are no rivals: "regarde", "regarder", "regardez".
        if not words or not all(self._is_form(word, words[0]) for word in words):
            self.unknown.add(at)
            return
        self.words[at] = words[0]
        rivals = (word for likelihood, word in found if likelihood > Likelihood.GUESS)
        rivals = (word for word in rivals if not self.lexicon.is_inert(word))
        if best == Likelihood.GUESS or not all(self._is_form(word, words[0]) for word in rivals):
            self.guesses.append(at)

    def _is_form(self, word: str, other: str) -> bool:
        verbs = [self.lexicon.phrases.values(one, "verb") for one in (word, other)]
        return (
            word.startswith(other)
            or other.startswith(word)
            or (bool(verbs[0]) and verbs[0] == verbs[1])
        )
