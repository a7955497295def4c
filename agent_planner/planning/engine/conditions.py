"""The preconditions of a rule: facts to match, and functions that test or bind variables."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, partial
from typing import Any, TypeVar

from agent_planner.planning.engine.terms import Atom, Kind, show, variables_in, variables_named

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)

EQUAL = "="
"""The predicate that holds between two equal values."""


class Given(Enum):
    """What a function can ask for besides the rule's variables."""

    WORLD = "world"
    FACTS = "facts"


@dataclass(frozen=True)
class Literal:
    """A fact that must hold, which binds its free variables, or one that must not."""

    atom: Atom
    positive: bool = True

    @cached_property
    def variables(self) -> list[str]:
        return variables_in(self.atom[1:])

    @property
    def is_plain_fact(self) -> bool:
        return not self.variables and self.atom[0] != EQUAL

    def __str__(self) -> str:
        return show(self.atom) if self.positive else f"(not {show(self.atom)})"


@dataclass(frozen=True)
class NoneOf:
    """No values of the `local` variables meet all the conditions: `or` and `forall` become it."""

    local: tuple[tuple[str, Kind], ...]
    conditions: tuple["Condition", ...]
    text: str

    @property
    def variables(self) -> list[str]:
        local = dict(self.local)
        inner = (name for condition in self.conditions for name in condition.variables)
        return [name for name in variables_in(inner) if name not in local]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Call:
    """A function to run. Without `outputs` it is a test; with `many` it yields alternatives."""

    function: Function | str
    """A string is the name of a function registered with the plan generator."""
    outputs: tuple[str, ...] = ()
    many: bool = False
    inputs: tuple[Any, ...] = ()
    keywords: tuple[str, ...] = ()
    """The parameter that takes each input; empty when they go by position."""
    source: str = ""

    @property
    def variables(self) -> list[str]:
        return variables_in(self.inputs)

    def __str__(self) -> str:
        if isinstance(self.function, str):
            return self.function
        function = unwrapped(self.function)
        name = getattr(function, "__name__", type(function).__name__)
        if name == "<lambda>":
            return " ".join(self.outputs).replace("?", "") or f"test of {', '.join(self.keywords)}"
        return name.strip("_").replace("_", " ")


Condition = Literal | NoneOf | Call


def holds(*atom: Any) -> Literal:
    """The fact holds. Its unbound variables take each value that makes it true."""
    return Literal(atom)


def absent(*atom: Any) -> Literal:
    """No such fact holds. A variable that is not bound yet stands for anything."""
    return Literal(atom, positive=False)


def each(variables: str, function: Function) -> Call:
    """Bind the variables to each value that the function yields, on backtracking."""
    return Call(function, variables_named(variables), many=True)


def let(variables: str, function: Function) -> Call:
    """Bind the variables to the value that the function returns; None fails."""
    return Call(function, variables_named(variables))


def pure(function: F) -> F:
    """Declare that the function depends on its arguments alone, and gives hashable values.

    The search may then skip calls to it, and reuse what it found the first time.
    """
    function.is_pure = True  # type: ignore[attr-defined]
    return function


def is_pure(function: Function) -> bool:
    return any(getattr(one, "is_pure", False) for one in (function, unwrapped(function)))


def unwrapped(function: Function) -> Function:
    return function.func if isinstance(function, partial) else function
