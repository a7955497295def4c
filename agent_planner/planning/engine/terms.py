"""Variables, atoms and types: what rules are made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

Atom = tuple[Any, ...]
"""A problem or a fact: a name, then its arguments."""
Signature = tuple[str, int]
"""A name and a number of arguments."""

IS_A = "is a"
"""The fact `(IS_A, name, type)` declares an object and its type."""

_LONGEST_VALUE = 40


@dataclass(frozen=True)
class Kind:
    """A type of object. `covers` is its name and those of its subtypes; None is every object."""

    name: str
    covers: frozenset[str] | None

    def overlaps(self, other: "Kind") -> bool:
        return not (self.covers and other.covers and self.covers.isdisjoint(other.covers))

    def includes(self, other: "Kind") -> bool:
        return self.covers is None or (other.covers is not None and other.covers <= self.covers)


ANYTHING = Kind("object", None)


def is_variable(term: object) -> bool:
    return isinstance(term, str) and term.startswith("?")


def variables_in(terms: Iterable[Any]) -> list[str]:
    return list(dict.fromkeys(term for term in terms if is_variable(term)))


def variables_named(names: str) -> tuple[str, ...]:
    """ "thing spot" gives ("?thing", "?spot")."""
    return tuple("?" + name.lstrip("?") for name in names.replace(",", " ").split())


def signature(atom: Atom) -> Signature:
    return atom[0], len(atom) - 1


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def show(atom: Atom) -> str:
    """`(name a b)`. A value too long to read, such as a path, shows as its type."""
    return f"({' '.join(map(_show_value, atom))})"


def _show_value(value: object) -> str:
    if isinstance(value, str):
        return value
    text = f"{value:.4g}" if isinstance(value, float) else str(value)
    return text if len(text) <= _LONGEST_VALUE and "\n" not in text else f"<{type(value).__name__}>"
