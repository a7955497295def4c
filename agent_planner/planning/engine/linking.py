"""Ties compiled rules to the facts of one search, as each problem is first met."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from agent_planner.planning.engine.facts import FactBase, Facts
from agent_planner.planning.engine.firing import OPEN, CompiledRule, Getter, Open, Posed, Values
from agent_planner.planning.engine.lookahead import Need
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.rulebook import Rulebook
from agent_planner.planning.engine.terms import Atom, Signature, show, signature
from agent_planner.planning.engine.watch import Site, Watch

_LAST = 10**9

Way = tuple[Callable[..., Iterator[Any]], int]
"""The function that yields a rule's firings, and the fewest rules that solve a problem by it."""


@dataclass(eq=False, slots=True)
class Procedure:
    """The rules that bear a problem's name: the result of restriction."""

    problem: Signature
    open: Open
    tabled: bool
    direct: bool
    """One rule solves it, in one way at most and with no sub-problem: it leaves no choice."""
    ways: list[Way] | None = None
    """Last rule first, as they go on the stack."""


@dataclass(eq=False, slots=True)
class SubProblem:
    procedure: Procedure
    arguments: Getter
    results: tuple[tuple[int, Collection[str] | None], ...] = ()
    """For each wanted argument, the variable that receives it and the objects that it accepts."""
    chosen: tuple[tuple[int, int], ...] = ()
    live: Getter = tuple
    needs: int = 0
    """The facts that must hold before it, for it and those after it to be solved."""
    due: int = 0
    """The facts that probably must."""
    hopes: int = 0
    """The facts that it or one after it needs, in its time."""
    cost: int = 0
    rest: int = 0
    """The fewest rules that can solve it, and those after it."""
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

    def ways(self, procedure: Procedure) -> list[Way]:
        rules = self._book.rules[procedure.problem]
        procedure.ways = [self._link(self._compiled(r, procedure.open)) for r in reversed(rules)]
        return procedure.ways

    def posing(self, body: Body, problems: Iterable[Atom]) -> Body:
        """The body of a rule whose problems were computed."""
        posed = [
            SubProblem(
                self._procedure(self._book.resolve(atom, body.rule), Open()), partial(_given, atom)
            )
            for atom in problems
        ]
        return replace(body, problems=tuple(posed))

    def blame_need(self, item: Any) -> None:
        """Note which fact the item lacks, of those that its remaining problems need."""
        body, position, values, _, _, state, _, n = item
        needs = body.problems[position].needs
        fact = self._base.fact((needs | state) ^ state)
        self._watch.miss(
            Site(body.rule, f"{show(fact)}, needed later", _LAST), n, body.head(values)
        )

    def _procedure(self, problem: Signature, open: Open) -> Procedure:
        if (problem, open) not in self._procedures:
            rules, pure = self._book.rules[problem], problem not in self._book.opaque
            tabled = pure and any(rule.problems for rule in rules)
            first, *others = rules
            closed = not open.positions and all(name in first.head for name in first.variables)
            direct = pure and closed and not (tabled or others)
            self._procedures[problem, open] = Procedure(problem, open, tabled, direct)
        return self._procedures[problem, open]

    def _link(self, compiled: CompiledRule) -> Way:
        self._watch.poll()
        rule = compiled.rule
        problems = tuple(map(self._sub_problem, compiled.posed))
        if problems and not (compiled.results or problems[-1].results):
            problems[-1].is_tail = True
        hopes = [need._replace(start=0) for need in compiled.needs]
        masks = (
            self._masks(n, len(problems)) for n in (compiled.needs, compiled.likely_needs, hopes)
        )
        rest = total = sum(compiled.costs)
        for problem, cost, *its_masks in zip(problems, compiled.costs, *masks, strict=True):
            rest -= cost
            problem.cost, problem.rest = cost, rest
            problem.needs, problem.due, problem.hopes = its_masks
        body = Body(
            rule, problems, compiled.head, compiled.results, rule.signature in self._book.opaque
        )
        tables = {name: find(self._base) for name, find in compiled.names.tables.items()}
        namespace = {**self._helpers, **compiled.names.values, **tables, "body": body}
        return eval(compiled.code, namespace), 1 + total

    def _sub_problem(self, posed: Posed) -> SubProblem:
        results = tuple(
            (slot, None if kind.covers is None else self._base.objects(kind))
            for slot, kind in posed.results
        )
        procedure = self._procedure(posed.problem, posed.open)
        return SubProblem(procedure, posed.arguments, results, posed.chosen, posed.live)

    def _masks(self, needs: Iterable[Need], length: int) -> list[int]:
        """For each sub-problem, the facts without variables that must hold before it."""
        starting, ending = [0] * (length + 1), [0] * length
        for literal, start, end in needs:
            if (
                literal.positive
                and not literal.variables
                and signature(literal.atom) in self._book.changing
            ):
                bit = self._base.mask([literal.atom])
                starting[start] |= bit
                ending[end] |= bit
        masks = [starting[0]]
        for position in range(length):
            masks.append(masks[-1] & ~ending[position] | starting[position + 1])
        return masks[:-1]


def _given(atom: Atom, _: Values) -> Values:
    return atom[1:]
