"""Numbers in words or figures, their units, and coordinates."""

import re
from itertools import cycle
from typing import NamedTuple

from agent_planner.language.sentence import Sentence
from agent_planner.language.tokens import is_number

_AXES = "xyz"
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DECIMAL = re.compile(r"[-+]?[0-9]{0,12}[.,]?[0-9]{1,20}")
_FRACTION = re.compile(r"([0-9]{1,3})/([1-9][0-9]{0,2})")


class Unclear(Exception):
    """Figures that can be read in several ways. Its arguments are their start and end."""


class Amount(NamedTuple):
    dimension: str
    """length, steps (both in metres), degrees, seconds or times."""
    value: float


def _figures(sentence: Sentence, at: int) -> float:
    word = sentence.words[at]
    if fraction := _FRACTION.fullmatch(word):
        return int(fraction[1]) / int(fraction[2])
    foreign_mark = "." if sentence.lexicon.decimal_comma else ","
    if not _DECIMAL.fullmatch(word) or (foreign_mark in word and _THOUSANDS.fullmatch(word)):
        raise Unclear(at, at + 1)
    return float(word.replace(",", "."))


def whole_number(sentence: Sentence, start: int) -> tuple[int, int] | None:
    """In words: "one hundred and eighty", "quatre-vingt-dix-sept"."""
    at, thousands, value, room, last_multiplier = start, 0, 0, 100, 10**6
    while True:
        joined = sentence.first(at, "number_and") if at > start else None
        number = sentence.first(joined[0] if joined else at, "number")
        multiplier = sentence.first(at, "multiplier")
        if number and int(number[1]) < room and (at == start or int(number[1])):
            at, added = number[0], int(number[1])
            value += added
            scores = added in (60, 80) and sentence.lexicon.grammar["scores"] == "true"
            room = 20 if scores else 10 if added >= 20 else 0
        elif multiplier and (factor := int(multiplier[1])) != last_multiplier:
            at, value, room, last_multiplier = multiplier[0], (value or 1) * factor, 100, factor
            if factor == 1000:
                thousands, value = thousands + value, 0
        else:
            return (at, thousands + value) if at > start else None


def number(sentence: Sentence, start: int) -> tuple[int, float] | None:
    if minus := sentence.first(start, "minus"):
        found = _unsigned(sentence, minus[0])
        return (found[0], -found[1]) if found else None
    return _unsigned(sentence, start)


def _unsigned(sentence: Sentence, start: int) -> tuple[int, float] | None:
    if start < len(sentence) and is_number(sentence.words[start]):
        if _FRACTION.fullmatch(sentence.word(start + 1)) and sentence.words[start].isdigit():
            return start + 2, _figures(sentence, start) + _figures(sentence, start + 1)
        return start + 1, _figures(sentence, start)
    article = sentence.first(start, "article")
    hundreds = article and sentence.first(article[0], "multiplier")
    whole = whole_number(sentence, article[0] if article and hundreds else start)
    at, value = whole or (start, 0)
    if point := sentence.first(at, "point"):
        end, digits = point[0], ""
        while decimals := whole_number(sentence, end):
            end, digits = decimals[0], f"{digits}{decimals[1]}"
        if digits:
            return end, float(f"{value}.{digits}")
    return whole


def amount(sentence: Sentence, start: int) -> tuple[int, Amount] | None:
    """Such as "by about half a meter", "un mètre cinquante" or "twice"."""
    starts = [start]
    while about := sentence.first(starts[-1], "about"):
        starts.append(about[0])
    found = [one for at in starts for one in _amounts(sentence, at)]
    return max(found, key=lambda one: one[0], default=None)


def _amounts(sentence: Sentence, start: int) -> list[tuple[int, Amount]]:
    found = [(end, _scaled(unit, 1)) for end, unit in sentence.at(start, "amount")]
    counts = [(end, float(value)) for end, value in sentence.at(start, "fraction")]
    counts += [(end, 1.0) for end, _ in sentence.at(start, "article")]
    if _unit_follows(sentence, start) and (counted := number(sentence, start)):
        half = sentence.first(counted[0], "and_half")
        counts.append((half[0], counted[1] + 0.5) if half else counted)
    for at, count in counts:
        if unit := sentence.first(at, "unit"):
            end = unit[0]
            if half := sentence.first(end, "and_half"):
                end, count = half[0], count + 0.5
            elif unit[1] == "length 1" and (rest := _centimetres(sentence, end)):
                end, count = rest[0], count + rest[1] / 100
            found.append((end, _scaled(unit[1], count)))
    return found


def _unit_follows(sentence: Sentence, start: int) -> bool:
    """Figures with no unit may be coordinates, whose commas mean something else."""
    word = sentence.word(start)
    return bool(word) and (
        word.isdigit() or not is_number(word) or bool(sentence.at(start + 1, "unit"))
    )


def _centimetres(sentence: Sentence, start: int) -> tuple[int, float] | None:
    rest = number(sentence, start)
    plain = rest and 10 <= rest[1] < 100 and not sentence.at(rest[0], "unit")
    return rest if plain else None


def _scaled(unit: str, count: float) -> Amount:
    dimension, factor = unit.split()
    return Amount(dimension, round(count * float(factor), 9))


def coordinates(sentence: Sentence, start: int) -> tuple[int, tuple[float, ...]] | None:
    """Two or three numbers, in metres unless a unit follows them."""
    at = end = sentence.skip(start, "coordinates")
    values: list[float] = []
    with_commas: list[int] = []
    units: list[str] = []
    while len(values) < 3:
        at += sentence.word(at) == _AXES[len(values)]
        at += sentence.word(at) == "," and sentence.word(at - 1) in tuple(_AXES)
        word = sentence.word(at)
        if word.count(",") and is_number(word) and (word.count(",") > 1 or "." in word):
            if sentence.lexicon.decimal_comma and "." not in word:
                raise Unclear(at, at + 1)
            if not all(map(_DECIMAL.fullmatch, word.split(","))):
                raise Unclear(at, at + 1)
            end, values = at + 1, values + [float(piece) for piece in word.split(",")]
        elif _DECIMAL.fullmatch(word):
            with_commas += [at] if "," in word else []
            end, values = at + 1, [*values, float(word.replace(",", "."))]
        elif found := number(sentence, at):
            end, values = found[0], [*values, found[1]]
        else:
            break
        if (own := sentence.first(end, "unit")) and own[1].startswith("length"):
            units.append(own[1])
            end = own[0]
        at = end + (sentence.word(end) in (",", ";"))
    # One unit ends them all, or each of three has its own: "1 m 20" and "1 m 20 cm" are lengths.
    shared = len(units) == 1 and len(values) > 1 and sentence.at(end - 1, "unit")
    if sentence.at(end, "unit") or (units and not shared and len(units) != 3):
        return None
    if with_commas and len(values) == 1 and not sentence.lexicon.decimal_comma:
        values = [float(piece) for piece in sentence.words[with_commas[0]].split(",") if piece]
    elif with_commas and len(values) < (2 if sentence.lexicon.decimal_comma else 3):
        raise Unclear(with_commas[0], end)
    if len(values) not in (2, 3):
        return None
    if units:
        scaled = zip(cycle(units), values)
        return end, tuple(_scaled(unit, value).value for unit, value in scaled)
    return end, tuple(values)
