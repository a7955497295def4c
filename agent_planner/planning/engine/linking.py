"""Ties compiled rules to the facts of one search, as each problem is first met."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from agent_planner.planning.engine.facts import FactBase, Facts
from agent_planner.planning.engine.firing import OPEN, CompiledRule, Getter, Open, Posed, Values
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.rulebook import Rulebook
from agent_planner.planning.engine.terms import Atom, Signature
from agent_planner.planning.engine.watch import Watch

Firings = Callable[..., Iterator[Any]]


@dataclass(eq=False, slots=True)
class Procedure:
    """The rules that bear a problem's name: the result of restriction."""

    problem: Signature
    open: Open
    tabled: bool
    firings: list[Firings] | None = None
    """Last rule first, as they go on the stack."""


@dataclass(eq=False, slots=True)
class SubProblem:
    procedure: Procedure
    arguments: Getter
    results: tuple[tuple[int, Collection[str] | None], ...] = ()
    """For each open argument, the variable that receives it and the objects that it accepts."""
    live: Getter = tuple
    needs: int = 0
    """The facts that must hold before it, for it and those after it to be solved."""
    is_tail: bool = False
    """Whether solving it is all that remains to solve the rule's own problem."""


@dataclass(eq=False, slots=True)
class Body:
    """What remains to do once a rule has fired."""

    rule: Rule
    problems: tuple[SubProblem, ...]
    head: Getter
    results: Getter | None
    opaque: bool


class Linker:
    def __init__(
        self,
        book: Rulebook,
        compiled: Callable[[Rule, Open], CompiledRule],
        base: FactBase,
        watch: Watch,
    ) -> None:
        self._book, self._compiled, self._base, self._watch = book, compiled, base, watch
        self._procedures: dict[tuple[Signature, Open], Procedure] = {}
        self._helpers = {
            "__builtins__": {"any": any},
            "OPEN": OPEN,
            "facts": partial(Facts, base),
            "rows": base.rows,
            "posing": self.posing,
            **{name: getattr(watch, name) for name in ("tick", "miss", "test", "bind", "compute")},
        }

    def firings(self, procedure: Procedure) -> list[Firings]:
        rules = self._book.rules[procedure.problem]
        procedure.firings = [self._link(self._compiled(r, procedure.open)) for r in reversed(rules)]
        return procedure.firings

    def posing(self, body: Body, problems: Iterable[Atom]) -> Body:
        """The body of a rule whose problems were computed."""
        posed = [
            SubProblem(
                self._procedure(self._book.resolve(atom, body.rule), ()), partial(_given, atom)
            )
            for atom in problems
        ]
        return replace(body, problems=tuple(posed))

    def _procedure(self, problem: Signature, open: Open) -> Procedure:
        if (problem, open) not in self._procedures:
            tabled = problem not in self._book.opaque and any(
                rule.problems for rule in self._book.rules[problem]
            )
            self._procedures[problem, open] = Procedure(problem, open, tabled)
        return self._procedures[problem, open]

    def _link(self, compiled: CompiledRule) -> Firings:
        self._watch.poll()
        rule = compiled.rule
        problems = tuple(map(self._sub_problem, compiled.posed))
        if problems and not (compiled.results or problems[-1].results):
            problems[-1].is_tail = True
        self._spread_needs(compiled, problems)
        body = Body(
            rule, problems, compiled.head, compiled.results, rule.signature in self._book.opaque
        )
        tables = {name: find(self._base) for name, find in compiled.names.tables.items()}
        return eval(
            compiled.code, {**self._helpers, **compiled.names.values, **tables, "body": body}
        )

    def _sub_problem(self, posed: Posed) -> SubProblem:
        results = tuple(
            (slot, None if kind.covers is None else self._base.objects(kind))
            for slot, kind in posed.results
        )
        procedure = self._procedure(posed.problem, posed.open)
        return SubProblem(procedure, posed.arguments, results, posed.live)

    def _spread_needs(self, compiled: CompiledRule, problems: tuple[SubProblem, ...]) -> None:
        needed, ending = 0, [0] * len(problems)
        for position, problem in enumerate(problems):
            for fact, end in compiled.needs.from_then_on.get(position, ()):
                bit = self._base.mask([fact])
                needed |= bit
                ending[end] |= bit
            problem.needs = needed
            needed &= ~ending[position]


def _given(atom: Atom, _: Values) -> Values:
    return atom[1:]
