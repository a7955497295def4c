"""What the recogniser knows of each language, and how its words sound."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import yaml

from agent_planner.messages import Language

WORD = re.compile(r"\w+(?:'t\b)?")
_DOUBLED = re.compile(r"(\D)\1+")


@dataclass(frozen=True)
class Spoken:
    """One section of languages.yaml, which explains the fields."""

    prompt: str
    words: str
    negation: str
    subject: str
    articles: str
    cries: dict[str, str]
    lone_cries: dict[str, str]
    until: str
    unclear: str
    unsure: str
    sounds: list[list[str]]


@cache
def spoken(language: Language) -> Spoken:
    content = Path(__file__).with_name("languages.yaml").read_bytes()
    return Spoken(**yaml.load(content, getattr(yaml, "CBaseLoader", yaml.BaseLoader))[language])


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))


def negates(words: list[str], language: Language) -> bool:
    return any(re.fullmatch(spoken(language).negation, word) for word in words)


def sound_of(words: list[str], language: Language) -> str:
    """About one character for each sound, with nothing between the words."""
    return _DOUBLED.sub(r"\1", "".join(_word_sound(word, language) for word in words))


@lru_cache(maxsize=8192)
def _word_sound(word: str, language: Language) -> str:
    for spelling, sound in spoken(language).sounds:
        word = re.sub(spelling, sound, word)
    return word
