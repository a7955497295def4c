"""Cuts text into words, whatever its case, accents, hyphens and apostrophes."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
    (?: (?<![^\s(\[=,;:]) [-+] )? (?: [0-9]+ | (?<![\w.]) \.[0-9]+ ) (?: (?:[.,/]|,-) [0-9]+ )*
    | [^\W\d_]+
    | [.!?\n]+
    | -(?=\s+[0-9])  # a sign that is adrift must not be lost
    | (?<!\w) - (?=\s*[xyzXYZ]\b) | (?<=[\s(][xyzXYZ]) - (?!\w)  # nor that of an axis
    | [^\s\-_'"`«»“”‘’ʼ()\[\]=*—]
    """,
    re.VERBOSE,
)
# What compatibility normalisation would garble or miss: "1½" is not 11/2.
_LOOKALIKES = str.maketrans(
    {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "º": "°", "˚": "°", "´": "'", "ʼ": "'"}
    | dict.fromkeys("−–‐‑", "-")
)
_SAME = {":": ",", "&": "+"}
PUNCTUATION = frozenset(".,;")


class Token(NamedTuple):
    word: str
    start: int
    end: int


def tidy(text: str) -> str:
    """Without invisible characters, and with one spelling of each letter."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES))
    return "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Cs", "Mn"))


@lru_cache(maxsize=16384)
def fold(word: str) -> str:
    """In lower case, without accents. "Là" keeps its own, which tells it from "la"."""
    word = word.lower()
    if word[:1] in ".!?\n" and not word[-1:].isdigit():
        return "."
    if word.isascii() or word == "là":
        return _SAME.get(word, word)
    letters = unicodedata.normalize("NFD", word.replace("œ", "oe").replace("æ", "ae"))
    return "".join(c for c in letters if not unicodedata.combining(c))


def tokenize(text: str) -> list[Token]:
    """Of text that is already `tidy`."""
    return [Token(fold(found[0]), *found.span()) for found in _TOKEN.finditer(text)]


def words_of(text: str) -> tuple[str, ...]:
    return tuple(map(fold, _TOKEN.findall(tidy(text))))


def is_number(word: str) -> bool:
    return "0" <= word[-1] <= "9"
