"""Compiles a rule, for one pattern of known arguments, into a generator of its firings.

A typed variable that only sub-problems use is left open: the first of them to need its value
chooses it, rather than every object being tried in turn.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from types import CodeType
from typing import Any, NamedTuple

from agent_planner.planning.engine.filtering import Filter, Namespace
from agent_planner.planning.engine.lookahead import Lookahead, Need, hoisted
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.rulebook import Rulebook
from agent_planner.planning.engine.terms import Kind, Signature, is_variable, variables_in

Values = tuple[Any, ...]
"""A firing's variables, then the constants of its rule."""
Getter = Callable[[Values], Values]

OPEN = "?"
"""What an open variable holds."""


class Open(NamedTuple):
    """The positions of the arguments that a problem leaves open, and of those that it reports.

    No later problem uses the others, so solutions that differ only there count as one.
    """

    positions: tuple[int, ...] = ()
    wanted: tuple[int, ...] = ()


@dataclass(frozen=True)
class Posed:
    """A sub-problem of a compiled rule."""

    problem: Signature
    open: Open
    arguments: Getter
    results: tuple[tuple[int, Kind], ...]
    """For each wanted argument, the variable that receives it and its type."""
    chosen: tuple[tuple[int, int], ...]
    """For each open argument, its variable and its position."""
    live: Getter
    """The values that still matter from here on."""


@dataclass(frozen=True)
class CompiledRule:
    rule: Rule
    code: CodeType
    """Evaluates to the function that yields the firings, as `search.Item`s."""
    names: Namespace
    posed: tuple[Posed, ...]
    head: Getter
    results: Getter | None
    """The values found for the wanted arguments, if there are some."""
    needs: list[Need]
    likely_needs: list[Need]
    costs: list[int]
    """The fewest rules that can solve each sub-problem."""


def compile_rule(rule: Rule, open: Open, book: Rulebook, lookahead: Lookahead) -> CompiledRule:
    transparent = rule.signature not in book.opaque
    needs = lookahead.needs(rule)
    names = Namespace()
    filter = Filter(rule, book, names)
    filter.unpack(rule.head, "[args]", ignore=open.positions)
    filter.meet(rule.when, hoisted(rule, needs))
    results = [rule.head[position] for position in open.wanted]
    _ground_the_rest(rule, filter, results, may_stay_open=transparent)

    slots = {variable: slot for slot, variable in enumerate(rule.variables)}
    values = [filter.bound.get(variable, "OPEN") for variable in slots]
    constants: list[Any] = []

    def getter(terms: Iterable[Any]) -> Getter:
        chosen = []
        for term in terms:
            chosen.append(slots[term] if is_variable(term) else len(slots) + len(constants))
            constants.extend([] if is_variable(term) else [term])
        return _getter(chosen)

    posed = _pose(rule, book, set(filter.bound), results, getter, slots)
    head, returned = getter(rule.head), getter(results) if results else None
    filter.clauses.append(
        f"for values in [({''.join(v + ', ' for v in values)}) + {names.value(tuple(constants))}]"
    )
    source = (
        f"lambda args, entry, trace, s, w, n: ({_item(rule, filter)} {' '.join(filter.clauses)})"
    )
    return CompiledRule(
        rule,
        _code(source),
        names,
        posed,
        head,
        returned,
        needs,
        lookahead.needs(rule, likely=True),
        [lookahead.costs[one.problem] for one in posed],
    )


@lru_cache(maxsize=512)
def _code(source: str) -> CodeType:
    """Rules of the same shape have the same source, whatever their names and generator."""
    return compile(source, "<rule>", "eval")


def _ground_the_rest(rule: Rule, filter: Filter, results: list[Any], may_stay_open: bool) -> None:
    needed = [term for atom in (*rule.add, *rule.delete) for term in atom[1:]]
    needed += rule.plan.inputs if rule.plan else ()
    posed: set[str] = set()
    for atom in rule.problems:
        uses = Counter(term for term in atom[1:] if is_variable(term))
        needed += [name for name, count in uses.items() if count > 1 or not may_stay_open]
        posed.update(uses)
    needed += [term for term in variables_in(results) if term not in posed]
    needed += [name for call in rule.calls() for name in call.variables if name in rule.variables]
    filter.ground(variables_in(needed))
    filter.ground([name for name in rule.variables if name not in posed], any_one=True)


def _pose(
    rule: Rule,
    book: Rulebook,
    bound: set[str],
    results: list[Any],
    getter: Callable[[Iterable[Any]], Getter],
    slots: dict[str, int],
) -> tuple[Posed, ...]:
    last_use = {name: i for i, atom in enumerate(rule.problems) for name in variables_in(atom[1:])}
    last_use.update(dict.fromkeys(variables_in(results), len(rule.problems)))
    posed = []
    for position, atom in enumerate(rule.problems):
        terms = atom[1:]
        open = tuple(i for i, term in enumerate(terms) if is_variable(term) and term not in bound)
        problem = book.resolve(atom, rule)
        wanted = tuple(
            i
            for i in open
            if last_use[terms[i]] > position
            or not _always_fits(book.rules[problem], i, rule.kind_of(terms[i]))
        )
        receivers = tuple((slots[terms[i]], rule.kind_of(terms[i])) for i in wanted)
        chosen = tuple((slots[terms[i]], i) for i in open)
        live = getter(name for name, last in last_use.items() if last >= position and name in bound)
        posed.append(Posed(problem, Open(open, wanted), getter(terms), receivers, chosen, live))
        bound.update(variables_in(terms))
    return tuple(posed)


def _always_fits(rules: list[Rule], position: int, kind: Kind) -> bool:
    """Whether any value that the rules may give this argument is of that type."""
    return all(kind.includes(rule.kind_of(rule.head[position])) for rule in rules)


def _item(rule: Rule, filter: Filter) -> str:
    """The source of what a firing yields; it adds the clauses that run the rule's functions."""
    state, world, steps, body = "s", "w", "()", "body"
    if rule.delete:
        deleted = _union([filter.bit(atom) for atom in rule.delete])
        filter.clauses.append(f"for deleted in [{deleted}]")
        state = "(s | deleted) ^ deleted"
    state = _union([state, *(filter.bit(atom, create=True) for atom in rule.add)])
    if rule.plan:
        filter.clauses.append(f"for steps in compute({filter.invocation(rule.plan)})")
        steps = "steps"
    if rule.change:
        filter.clauses.append(f"for world in compute({filter.invocation(rule.change)})")
        world = "world"
    if rule.computed:
        filter.clauses.append(f"for problems in compute({filter.invocation(rule.computed)})")
        filter.clauses.append("for computed in [posing(body, problems)]")
        body = "computed"
    trace = f"(trace, {body}, values, {steps}, {world})"
    return f"({body}, 0, values, entry, {trace}, {state}, {world}, n + 1)"


def _union(masks: list[str]) -> str:
    """Balanced, as Python's compiler recurses along a chain of operators."""
    half = len(masks) // 2
    return f"({_union(masks[:half])} | {_union(masks[half:])})" if half else masks[0]


def _getter(slots: Sequence[int]) -> Getter:
    if len(slots) > 1:
        return itemgetter(*slots)
    return itemgetter(slice(slots[0], slots[0] + 1) if slots else slice(0))
