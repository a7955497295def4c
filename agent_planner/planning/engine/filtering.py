"""Compiles preconditions into the clauses of one generator expression: an indexed join.

The source holds only names made here. Whatever a user wrote reaches it through the namespace, as
data. In it, `s` is the state, `w` the world, `n` the progress and `args` the problem's arguments.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from agent_planner.planning.engine.conditions import EQUAL, Call, Condition, Given, Literal, NoneOf
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.rulebook import Rulebook
from agent_planner.planning.engine.terms import ANYTHING, Atom, Kind, is_variable, signature
from agent_planner.planning.engine.watch import Site

if TYPE_CHECKING:
    from agent_planner.planning.engine.facts import FactBase

C = TypeVar("C", bound=Condition)

_LONGEST_UNROLLED = 32


class Namespace:
    """The values that the source refers to. Tables are looked up anew for each search."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.tables: dict[str, Callable[[FactBase], Any]] = {}
        self._count = 0

    def fresh(self) -> str:
        self._count += 1
        return f"v{self._count}"

    def value(self, value: Any) -> str:
        self.values[name := self.fresh()] = value
        return name

    def table(self, find: "Callable[[FactBase], Any]") -> str:
        self.tables[name := self.fresh()] = find
        return name


class Filter:
    """`bound` maps the variables that have a value so far to their names in the source."""

    def __init__(self, rule: Rule, book: Rulebook, names: Namespace, quiet: bool = False) -> None:
        self.rule, self.book, self.names = rule, book, names
        self.kinds = dict(rule.types)
        self.bound: dict[str, str] = {}
        self.clauses: list[str] = []
        self._quiet = quiet  # inside a negation, a condition that fails is no failure
        self._loops = 0

    def term(self, term: Any) -> str:
        if isinstance(term, Given):
            return "w" if term is Given.WORLD else "facts(s)"
        return self.bound[term] if is_variable(term) else self.names.value(term)

    def row(self, terms: Iterable[Any]) -> str:
        return f"({''.join(self.term(term) + ', ' for term in terms)})"

    def bit(self, atom: Atom, create: bool = False) -> str:
        table, row = self.names.table(lambda base: base.table(signature(atom))), self.row(atom[1:])
        return f"{table}[{row}]" if create else f"{table}.get({row}, 0)"

    def unpack(self, terms: Sequence[Any], source: str, ignore: Sequence[int] = ()) -> None:
        """Loop over the rows of `source`, binding or comparing the terms, and checking types."""
        targets = [self.names.fresh() for _ in terms]
        self.clauses.append(f"for ({''.join(name + ', ' for name in targets)}) in {source}")
        for column, (term, target) in enumerate(zip(terms, targets, strict=True)):
            if column in ignore:
                continue
            if not is_variable(term) or term in self.bound:
                self._require(f"{target} == {self.term(term)}", f"argument {column + 1} is {term}")
                continue
            self.bound[term] = target
            if (kind := self.kinds.get(term, ANYTHING)).covers is not None:
                self._require(
                    f"{target} in {self._objects(kind)}", f"{term} is of type {kind.name}"
                )

    def meet(self, conditions: Iterable[Condition], hints: Iterable[Literal] = ()) -> None:
        """Functions keep their place; the facts between them are matched in the cheapest order.

        `hints` are implied by what follows, so they are used only where they help.
        """
        pending: list[Condition] = []
        for condition in conditions:
            if _runs_code(condition):
                self._join(pending, [])
                self.ground(condition.variables)
                self._test(condition)
                pending = []
            else:
                pending.append(condition)
        required = set(pending)
        self._join(pending, [hint for hint in hints if hint not in required])

    def ground(self, variables: Iterable[str], any_one: bool = False) -> None:
        """Give the variables that have no value yet each object of their type, or just one."""
        for variable in variables:
            if variable not in self.bound:
                kind = self.kinds.get(variable, ANYTHING)
                objects = self._objects(kind, any_one)
                source = self._loop(objects, f"{variable} is of type {kind.name}")
                self.bound[variable] = self.names.fresh()
                self.clauses.append(f"for {self.bound[variable]} in {source}")

    def invocation(self, call: Call) -> str:
        """The arguments of `Watch`'s methods that run a function."""
        site = Site(self.rule, str(call), len(self.clauses), call, self.book.function(call))
        return f"{self.names.value(site)}, n, args, entry, {self.row(call.inputs)}"

    def _join(self, required: list[Condition], hints: list[Literal]) -> None:
        required, hints = self._test_long_list(required), self._test_long_list(hints)
        while True:
            required = [condition for condition in required if not self._test_if_bound(condition)]
            hints = [hint for hint in hints if not self._test_if_bound(hint)]
            candidates = [c for c in required if isinstance(c, Literal) and self._can_bind(c)]
            candidates += [hint for hint in hints if self._can_bind(hint) and self._narrows(hint)]
            if candidates:
                best = min(candidates, key=self._cost)
                self._match(best)
                required = [condition for condition in required if condition is not best]
                hints = [hint for hint in hints if hint is not best]
            elif required:
                self.ground(self._free(required[0])[:1])
            else:
                return

    def _test_long_list(self, conditions: list[C]) -> list[C]:
        """Many facts without variables, such as goals, are tested in a loop. Returns the others."""
        listed = [one for one in conditions if isinstance(one, Literal) and one.is_plain_fact]
        if len(listed) <= _LONGEST_UNROLLED:
            return conditions
        rank = len(self.clauses)
        rows = [(one.atom, one.positive, Site(self.rule, str(one), rank)) for one in listed]
        self.clauses.append(
            f"if not any(True for now in [facts(s)] for fact, wanted, site in "
            f"{self.names.value(rows)} if (fact in now) != wanted"
            f"{'' if self._quiet else ' and not miss(site, n, args)'})"
        )
        return [one for one in conditions if not (isinstance(one, Literal) and one.is_plain_fact)]

    def _free(self, condition: Condition) -> list[str]:
        return [variable for variable in condition.variables if variable not in self.bound]

    def _known_columns(self, literal: Literal) -> tuple[int, ...]:
        terms = literal.atom[1:]
        return tuple(i for i, t in enumerate(terms) if not is_variable(t) or t in self.bound)

    def _can_bind(self, literal: Literal) -> bool:
        return literal.positive and (literal.atom[0] != EQUAL or bool(self._known_columns(literal)))

    def _narrows(self, hint: Literal) -> bool:
        return bool(self._known_columns(hint)) or signature(hint.atom) in self.book.changing

    def _cost(self, literal: Literal) -> tuple[bool, ...]:
        """Few facts of a changing predicate hold at a time, and fewer with a given argument."""
        fixed = signature(literal.atom) not in self.book.changing
        return literal.atom[0] != EQUAL, not self._known_columns(literal), fixed

    def _match(self, literal: Literal) -> None:
        predicate, terms = signature(literal.atom), literal.atom[1:]
        columns = self._known_columns(literal)
        if literal.atom[0] == EQUAL:
            self.unpack([terms[1 - columns[0]]], f"[{self.row([terms[columns[0]]])}]")
            return
        index = self.names.table(lambda base: base.index(predicate, columns))
        key = self.row(terms[column] for column in columns)
        if predicate in self.book.changing:
            source = f"rows({self._loop(f's & {index}.get({key}, 0)', str(literal))})"
        else:
            source = self._loop(f"{index}.get({key})", str(literal))
        self.unpack(terms, source, ignore=columns)

    def _test_if_bound(self, condition: Condition) -> bool:
        if self._free(condition):
            return False
        self._test(condition)
        return True

    def _test(self, condition: Condition) -> None:
        if isinstance(condition, Call):
            if condition.outputs:
                self.unpack(condition.outputs, f"bind({self.invocation(condition)})")
            else:
                self.clauses.append(f"if test({self.invocation(condition)}, {self._quiet})")
        elif isinstance(condition, NoneOf):
            inner = Filter(self.rule, self.book, self.names, quiet=True)
            local = dict(condition.local)
            inner.kinds = self.kinds | local
            inner.bound = {name: value for name, value in self.bound.items() if name not in local}
            inner._loops = self._loops
            inner.meet(condition.conditions)
            inner.ground(local)
            self._require(f"not any(True for _ in [0] {' '.join(inner.clauses)})", str(condition))
        else:
            atom = condition.atom
            if atom[0] == EQUAL:
                test = f"{self.term(atom[1])} == {self.term(atom[2])}"
            elif signature(atom) in self.book.changing:
                test = f"s & {self.bit(atom)}"
            else:
                table = self.names.table(lambda base: base.table(signature(atom)))
                test = f"{self.row(atom[1:])} in {table}"
            self._require(test if condition.positive else f"not {test}", str(condition))

    def _objects(self, kind: Kind, any_one: bool = False) -> str:
        if any_one:
            return self.names.table(lambda base: list(islice(base.objects(kind), 1)))
        return self.names.table(lambda base: base.objects(kind))

    def _missed(self, text: str) -> str:
        if self._quiet:
            return "()"
        return f"miss({self.names.value(Site(self.rule, text, len(self.clauses)))}, n, args)"

    def _require(self, test: str, text: str) -> None:
        self.clauses.append(f"if {test} or {self._missed(text)}")

    def _loop(self, source: str, text: str) -> str:
        """Nested loops can run long without a result, so they watch the clock themselves."""
        self._loops += 1
        return f"({'tick() or ' * (self._loops > 1)}{source} or {self._missed(text)})"


def _runs_code(condition: Condition) -> bool:
    if isinstance(condition, NoneOf):
        return any(map(_runs_code, condition.conditions))
    return isinstance(condition, Call)
