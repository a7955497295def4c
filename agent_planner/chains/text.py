"""Reads plan text into a symbolic plan: nested tuples, lists of numbers, names and numbers."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any

from agent_planner.chains.chain import Chain
from agent_planner.errors import BadInput

Symbolic = Sequence[Any]
"""A plan, a sub-plan or a form. Round brackets are tuples; square ones are lists."""

MAX_PLAN_CHARACTERS = 4 * 2**20
MAX_DEPTH = 8

NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
WORD = re.compile(r'[^\s()\[\]";]+')
_TOKEN = re.compile(rf'\r\n?|\n|;[^\r\n]*|"(?:[^"\\\r\n]|\\.)*"|{WORD.pattern}|\S')
_CLOSING = {"(": ")", "[": "]"}


class Form(tuple[Any, ...]):
    """A tuple that remembers the line on which it opened."""

    line = 0


class Compiled(tuple[Any, ...]):
    """A sub-plan that remembers the chain from which it was written."""

    chain: Chain


def read_plan(text: str, source: str = "plan") -> Symbolic:
    """The one plan in `text`. `BadInput` names `source` and the line of any mistake."""
    if len(text) > MAX_PLAN_CHARACTERS:
        raise BadInput(f"{source}: longer than the limit of {MAX_PLAN_CHARACTERS:,} characters")
    line = 1
    items: list[Any] = []
    unclosed: list[tuple[str, int, list[Any]]] = []
    try:
        for token in _TOKEN.findall(text):
            first = token[0]
            if first in "\r\n":
                line += 1
            elif first in ")]":
                items = _close(token, items, unclosed)
            elif first == ";" or token == ",":
                continue
            elif not unclosed and (items or token != "("):
                raise BadInput(f"{token[:40]!r} is outside the plan's one pair of outer brackets")
            elif first in "([":
                if len(unclosed) == MAX_DEPTH:
                    raise BadInput(f"brackets are nested deeper than the limit of {MAX_DEPTH}")
                unclosed.append((token, line, items))
                items = []
            elif first == '"':
                items.append(_quoted(token))
            elif not items and _is_comma_list(token):
                items += map(_atom, token.removesuffix(",").split(","))
            else:
                items.append(_atom(token))
        if unclosed:
            bracket, line, _ = unclosed[-1]
            raise BadInput(f"this {bracket!r} is never closed")
    except BadInput as error:
        raise BadInput(f"{source}, line {line}: {error}") from None
    if not items:
        raise BadInput(f"{source}: there is no plan; the shortest is (((move #part [values])))")
    return items[0]


def _close(bracket: str, items: list[Any], unclosed: list[tuple[str, int, list[Any]]]) -> list[Any]:
    """End the innermost list, and return the items of the one around it."""
    if not unclosed:
        raise BadInput(f"this {bracket!r} closes nothing")
    opening, line, outer = unclosed.pop()
    if bracket != _CLOSING[opening]:
        raise BadInput(f"this {bracket!r} closes the {opening!r} of line {line}")
    if opening == "[":
        outer.append(items)
    else:
        outer.append(Form(items))
        outer[-1].line = line
    return outer


def _quoted(token: str) -> str:
    try:
        return str(json.loads(token))
    except ValueError:
        raise BadInput(f"the quoted name {token[:40]} is not closed, or has a bad escape") from None


def _is_comma_list(token: str) -> bool:
    """Whether commas part values, as in (0,0,0.5), and cannot be one number's decimal mark."""
    commas = token.removesuffix(",").count(",")
    return commas > 1 or (commas == 1 and "." in token)


def _atom(token: str) -> str | float:
    word = token.removesuffix(",")
    digits = word.replace("\N{MINUS SIGN}", "-")
    if NUMBER.fullmatch(digits):
        value = float(digits)
        if math.isinf(value):
            raise BadInput(f"the number {word[:40]} is too large")
        return value
    if "," in word:
        raise BadInput(
            f"the comma in {word[:40]!r} is ambiguous; "
            "write decimals with a point, and put spaces between values"
        )
    return word
