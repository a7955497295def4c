"""Small typing mistakes. A repair that might be another real word is only ever a guess."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

_NEIGHBOURS = ("qwertyuiop asdfghjkl zxcvbnm", "azertyuiop qsdfghjklm wxcvbn", "zsckq aeiy")
"""Letters that are next to each other on a keyboard, or that sound alike."""
_SAFE_LENGTH = 6
"""From this length on, few real words are one letter apart."""
_ENDINGS = ("s", "d", "r", "t")


class Likelihood(IntEnum):
    GUESS = 0
    LIKELY = 1
    PLAIN = 2
    """Two letters are swapped, or one is doubled or not."""


class Repair(NamedTuple):
    likelihood: Likelihood
    word: str


def _difference(typed: str, meant: str) -> tuple[str, str]:
    """What is left of each once their common beginning and end are removed."""
    shortest, start, end = min(len(typed), len(meant)), 0, 0
    while start < shortest and typed[start] == meant[start]:
        start += 1
    while end < shortest - start and typed[-1 - end] == meant[-1 - end]:
        end += 1
    return typed[start : len(typed) - end], meant[start : len(meant) - end]


def one_slip_apart(typed: str, meant: str) -> bool:
    """A letter added, dropped, changed, or swapped with the next."""
    if abs(len(typed) - len(meant)) > 1:
        return False
    wrong, right = _difference(typed, meant)
    return max(len(wrong), len(right)) <= 1 or (len(wrong) == 2 and wrong == right[::-1])


def _judged(typed: str, meant: str) -> Likelihood | None:
    wrong, right = _difference(typed, meant)
    slip = wrong + right
    if len(wrong) == 2 or (len(slip) == 1 and slip * 2 in (typed if wrong else meant)):
        return Likelihood.PLAIN
    if typed[:-1] == meant and wrong in _ENDINGS:
        return None  # "placed" and "picks" are statements, not slips
    long = len(meant) >= _SAFE_LENGTH
    if len(meant) < 4:
        return None
    if not wrong:  # many words have three letters, unless a silent one is what is missing
        return Likelihood(len(typed) > 3 or right in "ch")
    pairs = [slip] if right else [typed[at : at + 2] for at in range(len(typed) - 1)]
    pairs = [pair for pair in pairs if wrong in pair]
    if any(pair in keys or pair[::-1] in keys for pair in pairs for keys in _NEIGHBOURS):
        return Likelihood(long)
    return Likelihood(not right) if long else None


def repairs(typed: str, words: Iterable[str]) -> list[Repair]:
    """Of `words`, which start with the same letter, those that may have been meant."""
    if len(typed) < 3:
        return []
    judged = [(_judged(typed, word), word) for word in words if one_slip_apart(typed, word)]
    return [Repair(likelihood, word) for likelihood, word in judged if likelihood is not None]
