"""What can be known of a problem before it is solved: what it may change, and what it needs.

A fact that a later sub-problem needs, and that no earlier one can bring about, must hold already.
Testing it first ("hoisting") prunes dead ends and binds variables, and never loses a plan.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from agent_planner.planning.engine.conditions import Literal
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.rulebook import Rulebook
from agent_planner.planning.engine.terms import Atom, Kind, Signature, is_variable, signature

_ENDLESS = 10**9


class Argument(NamedTuple):
    """Stands for the problem's argument at this position."""

    position: int
    kind: Kind | None = None


class Need(NamedTuple):
    """A literal that must hold from before the sub-problem `start` to before the one at `end`."""

    literal: Literal
    start: int
    end: int


class Lookahead:
    """In the summary of a problem, a term is a value, an `Argument`, or any object of a `Kind`.

    `poll` is called often: it raises when the current search must end.
    """

    def __init__(self, book: Rulebook, poll: Callable[[], object]) -> None:
        self._book, self.poll = book, poll
        self._effects: dict[Signature, dict[Literal, None]] = defaultdict(dict)
        self._needs: dict[Signature, dict[Literal, None]] = defaultdict(dict)
        self.costs: dict[Signature, int] = dict.fromkeys(book.rules, _ENDLESS)
        """The fewest rules that can solve each problem."""
        for update in (self._update_effects, self._update_needs, self._update_cost):
            pending = deque(p for p in book.rules if book.callers[p] and p not in book.opaque)
            queued = set(book.rules)  # those that are not pending now never will be
            while pending:
                poll()
                problem = pending.popleft()
                queued.remove(problem)
                if update(problem):
                    pending += [caller for caller in book.callers[problem] if caller not in queued]
                    queued.update(book.callers[problem])

    def needs(self, rule: Rule, likely: bool = False) -> list[Need]:
        """Carries each need back through the sub-problems until one of them may meet it.

        `likely` gives a guess: it overlooks the effects on objects that a problem does not name.
        """
        if rule.signature in self._book.opaque:
            return []
        needs = []
        # By predicate, sign and whether they are ground, which keeps long lists of goals linear.
        pending: dict[tuple[Signature, bool, bool], dict[Literal, int]] = defaultdict(dict)
        for position in reversed(range(len(rule.problems))):
            self.poll()
            atom = rule.problems[position]
            problem = self._book.resolve(atom, rule)
            for effect in self._effects[problem] if pending else ():
                for ground in (True, False):
                    waiting = pending.get((signature(effect.atom), effect.positive, ground))
                    if waiting and not (likely and _is_incidental(effect, atom)):
                        for literal in _met_by(_applied(effect, atom), waiting, ground, rule):
                            needs.append(Need(literal, position + 1, waiting.pop(literal)))
            for need in self._needs[problem]:
                literal = _applied(need, atom)
                key = signature(need.atom), need.positive, not literal.variables
                pending[key].setdefault(literal, position)
        needs += [
            Need(need, 0, end) for waiting in pending.values() for need, end in waiting.items()
        ]
        return needs[::-1]

    def _update_effects(self, problem: Signature) -> bool:
        return _grows(self._effects[problem], self._may_do(self._book.rules[problem]))

    def _update_needs(self, problem: Signature) -> bool:
        return _grows(self._needs[problem], self._must_have(self._book.rules[problem]))

    def _update_cost(self, problem: Signature) -> bool:
        known = self.costs[problem]
        for rule in self._book.rules[problem]:
            cost = 1 + sum(self.costs[self._book.resolve(atom, rule)] for atom in rule.problems)
            self.costs[problem] = min(self.costs[problem], cost)
        return self.costs[problem] < known

    def _may_do(self, rules: list[Rule]) -> list[Literal]:
        effects = []
        for rule in rules:
            own = [*map(Literal, rule.add), *(Literal(atom, False) for atom in rule.delete)]
            for atom in rule.problems:
                inner = self._effects[self._book.resolve(atom, rule)]
                own += [_applied(effect, atom) for effect in inner]
            effects += [_summary_of_effect(effect, rule) for effect in own]
        return effects

    def _must_have(self, rules: list[Rule]) -> Iterable[Literal]:
        common: dict[Literal, None] | None = None
        for rule in rules:
            own = dict.fromkeys(self._needed_of_arguments(rule))
            common = own if common is None else {need: None for need in common if need in own}
            if not common:
                break
        return common or ()

    def _needed_of_arguments(self, rule: Rule) -> Iterator[Literal]:
        arguments = {term: Argument(i) for i, term in enumerate(rule.head) if is_variable(term)}
        for literal in (*rule.when, *hoisted(rule, self.needs(rule))):
            if isinstance(literal, Literal) and all(v in arguments for v in literal.variables):
                name, *terms = literal.atom
                yield Literal((name, *(arguments.get(t, t) for t in terms)), literal.positive)


def hoisted(rule: Rule, needs: list[Need]) -> list[Literal]:
    """The sub-problems' needs that must hold even before the rule's own change."""
    own = {signature(atom) for atom in (*rule.add, *rule.delete)}
    return [need for need, start, _ in needs if not start and signature(need.atom) not in own]


def _grows(summary: dict[Literal, None], found: Iterable[Literal]) -> bool:
    known = len(summary)
    summary.update(dict.fromkeys(found))
    return len(summary) > known


class _Typed(NamedTuple):
    """A term of a rule, which a sub-problem affects only where it is of this kind."""

    term: Any
    kind: Kind


def _applied(summary: Literal, problem: Atom) -> Literal:
    """A summary's literal, in the terms of the rule that poses the problem."""
    terms = [summary.atom[0]]
    for term in summary.atom[1:]:
        if isinstance(term, Argument):
            value = problem[term.position + 1]
            term = _Typed(value, term.kind) if term.kind and is_variable(value) else value
        terms.append(term)
    return Literal(tuple(terms), summary.positive)


def _kind(term: Any, rule: Rule) -> Kind | None:
    """The narrowest type known of a term that is not a plain value."""
    if isinstance(term, _Typed):
        outer, inner = rule.kind_of(term.term), term.kind
        return (
            inner
            if outer.covers is None or (inner.covers and inner.covers < outer.covers)
            else outer
        )
    if isinstance(term, Kind):
        return term
    return rule.kind_of(term) if is_variable(term) else None


def _summary_of_effect(effect: Literal, rule: Rule) -> Literal:
    terms = [effect.atom[0]]
    for term in effect.atom[1:]:
        kind = _kind(term, rule)
        name = term.term if isinstance(term, _Typed) else term
        if kind:
            term = Argument(rule.head.index(name), kind) if name in rule.head else kind
        terms.append(term)
    return Literal(tuple(terms), effect.positive)


def _is_incidental(effect: Literal, problem: Atom) -> bool:
    terms = effect.atom[1:]
    given = [problem[term.position + 1] for term in terms if isinstance(term, Argument)]
    vague = given or any(isinstance(term, Kind) for term in terms)
    return bool(vague) and all(map(is_variable, given))


def _met_by(
    effect: Literal, waiting: dict[Literal, int], ground: bool, rule: Rule
) -> list[Literal]:
    kinds = [_kind(term, rule) for term in effect.atom[1:]]
    if ground and not any(kinds):
        return [effect] if effect in waiting else []

    def may_match(literal: Literal) -> bool:
        for made, kind, wanted in zip(effect.atom[1:], kinds, literal.atom[1:], strict=True):
            if is_variable(wanted):
                if kind and not kind.overlaps(rule.kind_of(wanted)):
                    return False
            elif not kind and made != wanted:
                return False
        return True

    return list(filter(may_match, waiting))
