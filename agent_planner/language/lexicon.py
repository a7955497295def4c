"""Reads the languages' data into tables of phrases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from agent_planner.language.tokens import words_of
from agent_planner.messages import Language

_CHOICE = re.compile(r"\(([^()]*)\)")
_VERBS = ("verb", "gesture", "remember", "unable", "idiom")
_INERT = ("unable", "other", "gerund", "participle", "first_name")

Sense = tuple[str, Any]
"""A kind, which is a section of the data file, and a value."""


class Phrases:
    """What each phrase can mean. The beginnings of phrases are there too, with no sense."""

    def __init__(self) -> None:
        self.senses: dict[str, tuple[Sense, ...]] = {}
        self.words: set[str] = set()

    def add(self, words: Sequence[str], kind: str, value: Any = None) -> None:
        phrase = " ".join(words)
        if phrase not in self.senses:
            self.words.update(words)
            for length in range(1, len(words)):
                self.senses.setdefault(" ".join(words[:length]), ())
        known = self.senses.get(phrase, ())
        if (kind, value) not in known:
            self.senses[phrase] = (*known, (kind, value))

    def starting(self, words: Sequence[str], start: int) -> Iterator[tuple[int, tuple[Sense, ...]]]:
        """The end and the senses of each phrase that starts there, shortest first."""
        phrase, end = words[start], start + 1
        while (senses := self.senses.get(phrase)) is not None:
            if senses:
                yield end, senses
            if end == len(words):
                return
            phrase, end = f"{phrase} {words[end]}", end + 1

    @cached_property
    def by_initial(self) -> dict[str, list[str]]:
        """The words, once all have been added."""
        groups: dict[str, list[str]] = {}
        for word in filter(str.isalpha, self.words):
            groups.setdefault(word[0], []).append(word)
        return groups

    def values(self, phrase: str, kind: str) -> list[Any]:
        return [value for found, value in self.senses.get(phrase, ()) if found == kind]


@dataclass(frozen=True, eq=False)
class Concept:
    """An everyday thing, in both languages."""

    kind: str
    words: dict[Language, list[str]]
    feminine: bool
    """Of its first French word."""

    @property
    def general(self) -> bool:
        """Whether it names its whole kind, as "fruit" does."""
        return self.words["en"][0] == self.kind


class Noun(NamedTuple):
    singular: str
    concept: Concept
    plural: bool


def _read(name: str) -> Any:
    # The base loader keeps "on", "yes" and "no" as words.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return yaml.load((Path(__file__).parent / "data" / f"{name}.yaml").read_bytes(), loader)


def spellings(entry: str) -> list[str]:
    """Every phrase that an entry of a data file stands for."""
    entry = entry.replace("~", "(|e|s|es)").replace("@", "(de|d|du|des)")
    return [phrase for part in entry.split(",") for phrase in _expanded(part.strip()) if phrase]


def _expanded(phrase: str) -> list[str]:
    if not (choice := _CHOICE.search(phrase)):
        return [phrase]
    before, after = phrase[: choice.start()], phrase[choice.end() :]
    options = (before + option + after for option in choice[1].split("|"))
    return list(dict.fromkeys(whole for option in options for whole in _expanded(option)))


@cache
def concepts() -> list[Concept]:
    found = []
    for kind, lines in _read("nouns").items():
        for line in lines.splitlines():
            english, french = line.split(" = ")
            words: dict[Language, list[str]] = {
                "en": english.split(", "),
                "fr": french.lstrip("*").split(", "),
            }
            found.append(Concept(kind, words, french.startswith("*")))
    return found


@cache
def general_concept(kind: str) -> Concept | None:
    return next((c for c in concepts() if c.kind == kind and c.general), None)


class Lexicon:
    """One language."""

    def __init__(self, language: Language) -> None:
        data = _read(language)
        self.language = language
        self.grammar: dict[str, Any] = data["grammar"]
        self.stops: dict[str, str] = data["stops"]
        self.head_first = self.grammar["head"] == "first"
        self.decimal_comma = self.grammar["decimal_comma"] == "true"
        self.colours = {name: spellings(entry) for name, entry in data["words"]["colour"].items()}
        self.phrases = Phrases()
        self._say: dict[str, str] = data["say"]
        self._rules = {
            name: [(re.compile(ending), new) for ending, new in self.grammar[name]]
            for name in ("plural", "conjugation", "gerund")
        }
        self._irregular = {
            words_of(verb)[0]: words_of(forms) for verb, forms in self.grammar["irregular"].items()
        }
        for kind, section in data["words"].items():
            for value, entry in section.items() if isinstance(section, dict) else [(None, section)]:
                for words in map(words_of, spellings(entry)):
                    if kind in _VERBS:
                        self._add_verb(words, kind, value)
                    else:
                        self.phrases.add(words, kind, value)
        for concept in concepts():
            for words in map(words_of, concept.words[language]):
                singular = " ".join(words)
                self.phrases.add(words, "noun", Noun(singular, concept, plural=False))
                for plural in self.plurals(words):
                    self.phrases.add(plural, "noun", Noun(singular, concept, plural=True))
        for mark, sense in ((",", "comma"), (".", "sentence"), (";", "sentence"), ("+", "and")):
            self.phrases.add([mark], "link", sense)

    def say(self, key: str, **slots: object) -> str:
        return self._say[key].format(**slots)

    def listed(self, items: Sequence[str], conjunction: str = "and") -> str:
        if len(items) < 2:
            return items[0] if items else self.say("nothing")
        return f"{', '.join(items[:-1])} {self.say(conjunction)} {items[-1]}"

    def is_inert(self, word: str) -> bool:
        """Whether the word is known only so that it can be refused."""
        senses = self.phrases.senses.get(word, ())
        return bool(senses) and all(kind in _INERT for kind, _ in senses)

    def plurals(self, words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        at = 0 if self.head_first else len(words) - 1
        for form in self._inflected("plural", [words[at]]):
            yield (*words[:at], form, *words[at + 1 :])
            if self.head_first and len(words) == 2:  # the adjective agrees: "tables basses"
                yield (form, words[1] + "s")

    def forms(self, verb: str) -> tuple[str, ...]:
        """The infinitive, and the forms in which an order may have it."""
        return (verb, *(self._irregular.get(verb) or self._inflected("conjugation", [verb])))

    def same_verb(self, one: str, other: str) -> bool:
        """Whether two words are forms of one verb: "fais" and "faire", "prépare" and "préparez"."""
        regular = (re.sub(ending, new, one) for ending, new in self.grammar["infinitive"])
        verbs = (*regular, *self._irregular)
        return any(one in forms and other in forms for forms in map(self.forms, verbs))

    def _inflected(self, rule: str, words: Iterable[str]) -> list[str]:
        rules = self._rules[rule]
        return [end.sub(new, word, 1) for word in words for end, new in rules if end.search(word)]

    def _add_verb(self, words: tuple[str, ...], kind: str, value: str | None) -> None:
        if kind == "gesture":
            kind, value = "verb", f"gesture {value}"
        forms = self.forms(words[0])
        for form in forms:
            self.phrases.add((form, *words[1:]), kind, value)
        if kind == "verb":
            for form in self._inflected("gerund", forms):
                self.phrases.add((form, *words[1:]), "gerund", value)
            if participle := self.grammar["participles"].get(words[0]):
                self.phrases.add((participle, *words[1:]), "participle", value)


@cache
def lexicon(language: Language) -> Lexicon:
    return Lexicon(language)


def known_words(language: Language) -> frozenset[str]:
    """Every word that the language's data has, folded."""
    return frozenset(filter(str.isalpha, lexicon(language).phrases.words))
