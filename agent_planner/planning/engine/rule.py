"""A first-order rule: one way of solving the problems that bear its name."""

import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from agent_planner.errors import BadInput
from agent_planner.planning.engine.conditions import (
    Call,
    Condition,
    Function,
    Given,
    Literal,
    NoneOf,
)
from agent_planner.planning.engine.terms import (
    ANYTHING,
    Atom,
    Kind,
    Signature,
    is_hashable,
    variables_in,
    variables_named,
)

_GIVEN = {given.value: given for given in Given}


class Rule:
    """Functions get their arguments by parameter name: a bound variable, `world` or `facts`.

    Args:
        name: the problem that it solves. Rules of one name are tried in the order given.
        variables: the problem's arguments, as "thing spot".
        when: preconditions: functions that test, `each`, `let`, `holds` and `absent`.
        problems: new problems, in which "?x" is a variable; or a function that returns them.
        plan: a function that returns this rule's steps, which come before the new problems'.
        change: a function that returns the world as it is after those steps.
        add, delete: the facts that those steps make true and false.
        once: when its problems are solved, never look for another way to solve this one.
        label: what explanations call it.
        words: the phrases that make it an order; "?thing" stands for an object of the scene.
        types: variables that range over the objects of a type, wherever nothing binds them.
        source: the file and line that it was read from.
        alone: its problem is its file's own, so sharing the name with a stock rule is a mistake.
    """

    def __init__(
        self,
        name: str,
        variables: str | Sequence[Any] = "",
        *,
        when: Iterable[Condition | Function] = (),
        problems: Iterable[Atom] | Function = (),
        plan: Function | None = None,
        change: Function | None = None,
        add: Iterable[Atom] = (),
        delete: Iterable[Atom] = (),
        once: bool = False,
        label: str = "",
        words: Iterable[str] | str = (),
        types: Mapping[str, Kind] | None = None,
        source: str = "",
        alone: bool = False,
    ) -> None:
        self.name = name
        self.label = label or name
        self.source = source
        self.once = once
        self.alone = alone
        self.words = (words,) if isinstance(words, str) else tuple(words)
        self.types = dict(types or {})
        self.head = variables_named(variables) if isinstance(variables, str) else tuple(variables)
        self.variables = dict.fromkeys([*variables_in(self.head), *self.types])
        self.when = tuple(self._precondition(condition) for condition in when)
        self.plan = self._call(plan) if plan else None
        self.change = self._call(change) if change else None
        self.computed = self._call(problems) if callable(problems) else None
        self.problems = () if callable(problems) else self._atoms("problems", problems)
        self.add = self._atoms("add", add)
        self.delete = self._atoms("delete", delete)

    @property
    def signature(self) -> Signature:
        return self.name, len(self.head)

    def kind_of(self, variable: str) -> Kind:
        return self.types.get(variable, ANYTHING)

    def calls(self) -> Iterator[Call]:
        """Every use that it makes of a function."""
        pending = [*self.when, self.plan, self.change, self.computed]
        while pending:
            condition = pending.pop()
            if isinstance(condition, Call):
                yield condition
            elif isinstance(condition, NoneOf):
                pending.extend(condition.conditions)

    def mistake(self, message: str) -> BadInput:
        return BadInput(f"{self.source}{self.source and ': '}rule “{self.label}”: {message}")

    def __repr__(self) -> str:
        return f"<Rule {self.label}>"

    def _precondition(self, condition: Condition | Function) -> Condition:
        if isinstance(condition, NoneOf):
            return condition
        if isinstance(condition, Literal):
            return self._literal(condition)
        call = self._call(condition)
        for output in call.outputs:
            if output in self.variables or output[1:] in _GIVEN:
                raise self.mistake(f"“{output[1:]}” already has a value; choose another name")
            self.variables[output] = None
        return call

    def _literal(self, literal: Literal) -> Condition:
        if not (literal.atom and isinstance(literal.atom[0], str) and is_hashable(literal.atom)):
            raise self.mistake(f"a fact is a name, then hashable values, not {literal.atom!r}")
        free = [name for name in literal.variables if name not in self.variables]
        if free and not literal.positive:
            local = tuple((name, ANYTHING) for name in free)
            return NoneOf(local, (Literal(literal.atom),), str(literal))
        self.variables.update(dict.fromkeys(free))
        return literal

    def _call(self, given: Call | Function) -> Call:
        """Match the function's parameters with the variables that are bound so far."""
        call = given if isinstance(given, Call) else Call(given)
        if call.inputs:
            return call
        if not callable(call.function):
            raise self.mistake(f"expected a function, not {call.function!r}")
        if inspect.isgeneratorfunction(call.function) and call.outputs and not call.many:
            raise self.mistake(f"“{call}” yields its values: use each(), not let()")
        known = {name[1:]: name for name in self.variables} | _GIVEN
        taken = {}
        for name, parameter in inspect.signature(call.function).parameters.items():
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                continue
            if name in known:
                taken[name] = known[name]
            elif parameter.default is parameter.empty:
                raise self.mistake(f"“{call}” asks for “{name}”; it can have: {', '.join(known)}")
        return replace(call, inputs=tuple(taken.values()), keywords=tuple(taken))

    def _atoms(self, field: str, atoms: Iterable[Atom]) -> tuple[Atom, ...]:
        atoms = tuple(atoms)
        for atom in atoms:
            if not (isinstance(atom, tuple) and atom and isinstance(atom[0], str)):
                raise self.mistake(f'{field} lists tuples like ("name", "?x"), not {atom!r}')
            for name in variables_in(atom[1:]):
                if name not in self.variables:
                    bound = ", ".join(self.variables) or "none"
                    raise self.mistake(f"nothing binds {name} in {field}; its variables: {bound}")
        return atoms
