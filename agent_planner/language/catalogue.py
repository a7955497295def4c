"""The words that each object of a scene answers to."""

import colorsys
import re
from collections import defaultdict
from collections.abc import Hashable
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from agent_planner.language.lexicon import (
    Concept,
    Lexicon,
    Noun,
    Phrases,
    Sense,
    general_concept,
    lexicon,
)
from agent_planner.language.tokens import PUNCTUATION, fold, is_number, words_of
from agent_planner.messages import LANGUAGES, Language

if TYPE_CHECKING:
    from agent_planner.model.scene import Scene

ADJECTIVES = ("colour", "selector", "quality")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=\d)[.,/](?=\d)")
_HEX = re.compile(r"#?([0-9a-f]{6})(?:[0-9a-f]{2})?")
_HUES = (
    (15, "red"), (42, "orange"), (70, "yellow"), (165, "green"), (195, "cyan"), (255, "blue"),
    (300, "purple"), (345, "pink"), (361, "red"),
)  # fmt: skip
_SPEAKER_WORDS = ("me", "moi", "user", "utilisateur")

Key = Hashable
"""A phrase, a `Concept`, or the kind and value of an adjective."""


class Rank(IntEnum):
    """How well a noun names an object."""

    SAME_WORD = 0
    SYNONYM = 1
    BROADER = 2
    """As "fruit" is for an apple, and "table" for a coffee table."""
    PART_OF_NAME = 3


class Label(NamedTuple):
    """A name without its numbers, or one of an object's `words`."""

    heads: dict[Key, Rank]
    traits: frozenset[Key]
    concept: Concept | None
    language: Language
    adjectives: tuple[Sense, ...] | None
    """Its colour and size, if it has no other words but its noun."""
    own_words: tuple[str, ...]
    """Those that mean nothing else."""


@lru_cache(maxsize=65536)
def name_words(name: str) -> tuple[str, ...]:
    words = (word for word in words_of(_CAMEL.sub(" ", name)) if word not in PUNCTUATION)
    return tuple(word.lstrip("0") or "0" if word.isdigit() else word for word in words)


def _nouns_in(words: tuple[str, ...], language: Lexicon) -> list[tuple[int, int, list[Noun]]]:
    found, start = [], 0
    while start < len(words):
        longest = (start, start + 1, list[Noun]())
        for end, senses in language.phrases.starting(words, start):
            if nouns := [value for kind, value in senses if kind == "noun"]:
                longest = (start, end, [noun for noun in nouns if not noun.plural] or nouns)
        found += [longest] if longest[2] else []
        start = longest[1]
    return found


def _adjectives(word: str) -> set[Sense]:
    tables = (lexicon(code).phrases.senses for code in LANGUAGES)
    return {s for table in tables for s in table.get(word, ()) if s[0] in ADJECTIVES}


def head_of_compound(noun: Noun, language: Lexicon) -> list[Noun]:
    """A coffee table is a table, but a "pomme de terre" is not a "pomme"."""
    words = noun.singular.split()
    heads = language.phrases.values(words[0 if language.head_first else -1], "noun")
    return [head for head in heads if len(words) > 1 and head.concept.kind == noun.concept.kind]


def _own_words(words: tuple[str, ...]) -> list[str]:
    """Those that have no other use in an order: "widget", and the "lock" of "green_lock"."""
    languages = [lexicon(code) for code in LANGUAGES]
    # No name starts with a preposition or ends with an article: "dé_rouge", "block_a".
    accented = {fold(noun) for one in languages for noun in one.grammar["accented_nouns"]}
    at_ends = [w for w in words[:1] if w in accented] + [w for w in words[-1:] if len(w) == 1]
    return [
        word
        for word in words
        if word in at_ends
        or all(word not in one.phrases.senses or one.is_inert(word) for one in languages)
    ]


@lru_cache(maxsize=16384)
def label(words: tuple[str, ...]) -> Label:
    readings = [(lexicon(code), _nouns_in(words, lexicon(code))) for code in LANGUAGES]
    language, spans = max(readings, key=lambda one: sum(end - start for start, end, _ in one[1]))
    own = _own_words(words)
    heads: dict[Key, Rank] = dict.fromkeys(words, Rank.PART_OF_NAME)
    for _, _, nouns in spans:
        heads |= {key: Rank.PART_OF_NAME for noun in nouns for key in (noun.singular, noun.concept)}
    traits = set(heads)
    spans = [
        span for span in spans if span[1] - span[0] > 1 or not _adjectives(words[span[0]])
    ] or spans
    first = language.head_first or "of" in words
    start, end, nouns = spans[0 if first else -1] if spans else (0, 0, [])
    if later := [word for word in words[end:] if word in own and len(word) > 2 and not first]:
        heads[later[-1]], nouns, start, end = Rank.SAME_WORD, [], 0, 0  # "table_leg" is a leg
    for noun in nouns:
        for broader in head_of_compound(noun, language):
            heads[broader.singular] = heads[broader.concept] = Rank.BROADER
        if general := general_concept(noun.concept.kind):
            heads[general] = Rank.BROADER
    for noun in nouns:
        heads[noun.concept], heads[noun.singular] = Rank.SYNONYM, Rank.SAME_WORD
    heads[" ".join(words)] = Rank.SAME_WORD
    rest = words[:start] + words[end:]
    traits.update(*map(_adjectives, rest))
    plain = [next((sense for sense in _adjectives(w) if _is_plain(sense)), None) for w in rest]
    adjectives = tuple(filter(None, plain)) if all(plain) else None
    concept = nouns[0].concept if nouns else None
    return Label(heads, frozenset(traits), concept, language.language, adjectives, tuple(own))


def _is_plain(adjective: Sense) -> bool:
    return adjective[0] == "colour" or adjective[1] in ("big", "small")


@lru_cache(maxsize=1024)
def colour_traits(colour: str) -> frozenset[Key]:
    """What a `color` says: a word in either language, or a hexadecimal code."""
    if code := _HEX.fullmatch(colour):
        hue, strength, light = colorsys.rgb_to_hsv(*(byte / 255 for byte in bytes.fromhex(code[1])))
        if light < 0.2 or strength < 0.2:
            colour = "black" if light < 0.2 else "white" if light > 0.85 else "grey"
        else:
            colour = next(name for limit, name in _HUES if 360 * hue < limit)
            colour = "brown" if colour == "orange" and light < 0.65 else colour
    words = words_of(re.sub("^(dark|light)", r"\1 ", colour))
    return frozenset[Key](words).union(*map(_adjectives, words))


def without_numbers(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in words if not is_number(word))


class Catalogue:
    """Objects are known by their place in the scene."""

    def __init__(self, entries: tuple[tuple[str, tuple[str, ...], str | None], ...]) -> None:
        self.phrases = Phrases()
        self.heads: dict[Key, dict[int, Rank]] = defaultdict(dict)
        self.traits: dict[Key, set[int]] = defaultdict(set)
        self.names: dict[str, list[int]] = defaultdict(list)
        self.concepts: list[Concept | None] = [None] * len(entries)
        self.coloured: set[int] = set()
        """The objects whose colour is known."""
        bearers: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for index, (name, aliases, colour) in enumerate(entries):
            self.names[" ".join(name_words(name))].append(index)
            for words in filter(None, map(name_words, (name, *aliases))):
                core = without_numbers(words)
                if core != words:
                    self.phrases.add(words, "name", (" ".join(words), False))
                    self.heads[" ".join(words)][index] = Rank.SAME_WORD
                    for number in filter(is_number, words):
                        self.traits[number].add(index)
                    self._add_codes(words, index)
                if core:
                    bearers[core].append(index)
                    self.concepts[index] = self.concepts[index] or label(core).concept
            if colour:
                self.coloured.add(index)
                for trait in colour_traits(colour):
                    self.traits[trait].add(index)
        self.cores = {" ".join(words) for words in bearers}
        """The names and words, without their numbers."""
        for words, indices in bearers.items():
            self._add(words, indices)

    def _add_codes(self, words: tuple[str, ...], index: int) -> None:
        """The "M6" of "M6_bolt"."""
        for letter, number in pairwise(words):
            if len(letter) == 1 and letter.isalpha() and is_number(number):
                code = f"{letter} {number}"
                self.phrases.add((letter, number), "name", (code, False))
                self.traits[code].add(index)
                self.heads[code].setdefault(index, Rank.PART_OF_NAME)

    def _add(self, words: tuple[str, ...], indices: list[int]) -> None:
        described = label(words)
        for key, rank in described.heads.items():
            ranks = self.heads[key]
            ranks |= {index: min(rank, ranks.get(index, rank)) for index in indices}
        for trait in described.traits:
            self.traits[trait].update(indices)
            if isinstance(trait, tuple) and trait[0] == "colour":
                self.coloured.update(indices)
        if not described.concept or described.adjectives is None:  # else the language has it
            self.phrases.add(words, "name", (" ".join(words), False))
        for word in described.own_words:
            self.phrases.add([word], "name", (word, False))
            for plural in (word + "s", word + "es"):
                self.phrases.add([plural], "name", (word, True))
        for word in words:  # a name in one language serves in the other
            if (alone := label((word,))).concept:
                self.phrases.add([word], "foreign", (word, alone.language))
        if len(words) > 1:
            self.phrases.add(words, "foreign", (" ".join(words), described.language))

    def kind(self, index: int) -> str | None:
        concept = self.concepts[index]
        return concept.kind if concept else None

    @cached_property
    def rooms(self) -> list[int]:
        return [index for index in range(len(self.concepts)) if self.kind(index) == "room"]

    @cached_property
    def speaker(self) -> int | None:
        """Who "me" is: the object with that word, or else the only one called a person."""
        for word in _SPEAKER_WORDS:
            if len(named := self.heads.get(word, {})) == 1:
                return next(iter(named))
        person = general_concept("person")
        people = [index for index, concept in enumerate(self.concepts) if concept is person]
        return people[0] if len(people) == 1 else None


_catalogue = lru_cache(maxsize=8)(Catalogue)


def catalogue_of(scene: "Scene") -> Catalogue:
    """Scenes that differ only in where things are share one."""
    return _catalogue(tuple([(thing.name, thing.words, thing.color) for thing in scene.objects]))
