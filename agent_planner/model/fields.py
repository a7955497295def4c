"""Checks and types the values of users' files. `what` names the value in the message."""

import math
import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

import numpy as np

from agent_planner.errors import BadInput
from agent_planner.messages import Vec3

DECIMAL_COMMAS = "decimal commas; write 0.5, not 0,5"
MAX_TEXT = 4096
_MAX_CHOICES = 60
# "1,200" is left out: it may be a thousand and two hundred.
_PLAIN_DECIMAL_COMMA = re.compile(r"[+-]?(?![1-9]\d{0,2},\d{3}$)\d+,\d+([eE][+-]?\d+)?")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@contextmanager
def within(place: object) -> Iterator[None]:
    """Starts the message of any `BadInput` with the file or item that it concerns."""
    try:
        yield
    except BadInput as error:
        if str(error).startswith(f"{place}: "):
            raise
        raise BadInput(f"{place}: {error}") from None


def unknown(kind: str, word: object, choices: Collection[str]) -> BadInput:
    close = get_close_matches(str(word)[:100], choices, 1)
    hint = f" (did you mean {close[0]!r}?)" if close else ""
    names = sorted(choices) if isinstance(choices, Set) else list(choices)
    listed = some_of(names, _MAX_CHOICES) or "none"
    return BadInput(f"unknown {kind} {_shown(word)}{hint}; the choices are: {listed}")


def some_of(names: Sequence[str], most: int = 8) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def mapping(value: Any, what: str, keys: Set[str] | None = None) -> Mapping[str, Any]:
    """With `keys`, only those are allowed, in any letter case."""
    if type(value) is not dict and not isinstance(value, Mapping):
        raise BadInput(f"{what} must be a mapping of keys to values, not {_shown(value)}")
    if keys is not None and value.keys() <= keys:
        return value
    # In YAML's braces, `a: 0,5` is `a: 0` and a key `5` with no value.
    if any(item is None and str(key).isdigit() for key, item in value.items()):
        raise BadInput(f"{what} seems to have {DECIMAL_COMMAS}")
    if keys is None:
        return value
    result = {}
    for written, item in value.items():
        key = str(written).strip().lower()
        if key not in keys:
            raise unknown("key", written, keys)
        if key in result:
            raise BadInput(f"the key {key!r} is given twice")
        result[key] = item
    return result


def check_version(data: Mapping[str, Any]) -> None:
    if "version" in data and number(data["version"], "version") != 1:
        raise BadInput(f"version {data['version']} is not known; the only version is 1")


def sequence(value: Any, what: str) -> Sequence[Any]:
    if isinstance(value, list | tuple):
        return value
    if isinstance(value, np.ndarray) and value.ndim:
        return value.tolist()
    if value is None:
        raise BadInput(f"{what} is missing")
    raise BadInput(f"{what} must be a list, as in [a, b], not {_shown(value)}")


def number(value: Any, what: str) -> float:
    if type(value) is not float:
        if value is None:
            raise BadInput(f"{what} is missing a number")
        if isinstance(value, str) and _PLAIN_DECIMAL_COMMA.fullmatch(value):
            value = value.replace(",", ".")
        try:
            value = float(None if isinstance(value, bool) else value)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            raise BadInput(f"{what} must be a number, as in 0.5, not {_shown(value)}") from None
    if not math.isfinite(value):
        raise BadInput(f"{what} must be a finite number, not {value}")
    return value


def positive(value: Any, what: str) -> float:
    result = number(value, what)
    if result <= 0:
        raise BadInput(f"{what} must be positive, not {result:g}")
    return result


def numbers(value: Any, what: str, count: int) -> tuple[float, ...]:
    items = value if type(value) is list else sequence(value, what)
    if len(items) != count:
        hint = f"; it may have {DECIMAL_COMMAS}" if len(items) > count else ""
        raise BadInput(f"{what} must have {count} numbers, not {len(items)}{hint}")
    for item in items:
        if type(item) is not float or item - item:  # the difference of inf or NaN is NaN
            return tuple([number(item, what) for item in items])
    return tuple(items)


def moderate(values: tuple[float, ...], what: str) -> tuple[float, ...]:
    """The same values, if they could describe a robot."""
    if abs(largest := max(values, key=abs)) > 1e6:
        raise BadInput(f"{what} is {largest:g}, too large for a robot")
    return values


def vector(value: Any, what: str) -> Vec3:
    return numbers(value, what, 3)  # type: ignore[return-value]


def rpy(value: Any) -> Vec3:
    angles = vector(value, "rpy")
    if max(map(abs, angles)) > 4 * math.pi:
        raise BadInput(f"rpy is in radians, and {list(angles)} looks like degrees")
    return angles


def text(value: Any, what: str) -> str:
    """One line, with its accents composed as a keyboard types them."""
    if type(value) is int:
        value = str(value)
    if value is None:
        raise BadInput(f"{what} is missing")
    if not isinstance(value, str) or not (result := value.strip()):
        raise BadInput(f"{what} must be some text, not {_shown(value)}")
    if len(result) > MAX_TEXT:
        raise BadInput(f"{what} is longer than the limit of {MAX_TEXT} characters")
    if not result.isprintable() and any(unicodedata.category(c) in ("Cc", "Cs") for c in result):
        raise BadInput(f"{what} has a control character: {_shown(value)}")
    return result if result.isascii() else unicodedata.normalize("NFC", result.replace("\xa0", " "))


def texts(value: Any, what: str) -> tuple[str, ...]:
    """A list of texts, or just one."""
    items = [value] if isinstance(value, str) else sequence(value, what)
    return tuple(text(item, what) for item in items)


def choice(value: Any, what: str, choices: Collection[str]) -> str:
    word = text(value, what).lower()
    if word not in choices:
        raise unknown(what, value, choices)
    return word


def flag(value: Any, what: str) -> bool:
    result = _FLAGS.get(value.lower()) if isinstance(value, str) else value
    if not isinstance(result, bool | np.bool_):
        raise BadInput(f"{what} must be true or false, not {_shown(value)}")
    return bool(result)


def _shown(value: object) -> str:
    if isinstance(value, str):
        return repr(value if len(value) < 100 else value[:100] + "...")
    return "nothing" if value is None else reprlib.repr(value)
