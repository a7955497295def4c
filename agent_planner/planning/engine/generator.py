"""The plan generator: rules in, then problems in and a plan out."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from agent_planner.cancel import Cancel
from agent_planner.planning.engine.conditions import Function
from agent_planner.planning.engine.facts import MAX_CHANGING_FACTS, FactBase, Facts, TooManyFacts
from agent_planner.planning.engine.failure import GaveUp, Unsolvable
from agent_planner.planning.engine.firing import CompiledRule, Open, compile_rule
from agent_planner.planning.engine.items import Trace
from agent_planner.planning.engine.linking import Body, Linker
from agent_planner.planning.engine.lookahead import Lookahead
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.rulebook import Rulebook
from agent_planner.planning.engine.search import OutOfMemory, search
from agent_planner.planning.engine.solution import Node, Solution
from agent_planner.planning.engine.terms import Atom
from agent_planner.planning.engine.watch import OutOfTime, Watch

DEFAULT_TIMEOUT = 10.0

_ORDER = Rule("the order")


class PlanGenerator:
    """Rules are compiled as they are first needed, so keep it. It holds no search's state.

    `functions` are those that HDDL preconditions can call: `function(world, *names)`.
    """

    def __init__(self, rules: Iterable[Rule], functions: Mapping[str, Function] | None = None):
        self._book = Rulebook(rules, functions or {})
        self._lookahead: Lookahead | None = None
        self._compiled: dict[tuple[Rule, Open], CompiledRule] = {}

    def solves(self, name: str, arity: int) -> bool:
        return self._book.find(name, arity) is not None

    def solve(
        self,
        problems: Iterable[Atom],
        world: Any = None,
        facts: Iterable[Atom] = (),
        objects: Iterable[str] = (),
        timeout: float | None = DEFAULT_TIMEOUT,
        cancel: Cancel | None = None,
    ) -> Solution:
        """Solve the problems in order, on a simulated world and facts.

        `objects` are the names that a variable of no particular type ranges over. `timeout` is in
        seconds. Raises `Unsolvable`, `GaveUp` or `Cancelled`.
        """
        watch = Watch(timeout, cancel)
        try:
            watch.poll()
            self._lookahead = self._lookahead or Lookahead(self._book, watch.poll)
            self._lookahead.poll = watch.poll
            base = FactBase(facts, objects, self._book.changing)
            linker = Linker(self._book, self._compile, base, watch)
            root = linker.posing(Body(_ORDER, (), tuple, None, opaque=True), problems)
            end = search((root, 0, (), None, None, base.initial, world, 0), linker, watch)
            if end is None:
                raise (GaveUp if watch.incomplete else Unsolvable)(watch.failures())
            _, _, _, _, trace, state, last_world, _ = end
            return Solution(_trees(trace, world, watch), last_world, Facts(base, state))
        except OutOfTime:
            limit = f"gave up after {timeout:g} s", f"abandon après {timeout:g} s"
        except OutOfMemory:
            limit = "gave up at the memory limit", "abandon à la limite de mémoire"
        except TooManyFacts:
            limit = (
                f"gave up at the limit of {MAX_CHANGING_FACTS} changing facts",
                f"abandon à la limite de {MAX_CHANGING_FACTS} faits variables",
            )
        raise GaveUp(watch.failures(), *limit)

    def _compile(self, rule: Rule, open: Open) -> CompiledRule:
        assert self._lookahead
        if (rule, open) not in self._compiled:
            self._compiled[rule, open] = compile_rule(rule, open, self._book, self._lookahead)
        return self._compiled[rule, open]


def _firings_backwards(trace: Trace) -> Iterator[tuple[Any, ...]]:
    pending = [trace]
    while pending:
        if link := pending.pop():
            pending.append(link[0])
            if len(link) == 2:
                pending.append(link[1])
            else:
                yield link


def _trees(trace: Trace, world: Any, watch: Watch) -> list[Node]:
    """Read backwards, a rule's sub-problems come before it, and give its open variables values."""
    built: list[Node] = []
    later: Node | None = None
    for _, body, values, steps, changed in _firings_backwards(trace):
        watch.tick()
        if later:
            later.before = changed
        children = [built.pop() for _ in body.problems]
        for problem, child in zip(body.problems, children, strict=True):
            if problem.chosen:
                values = list(values)
                for slot, position in problem.chosen:
                    values[slot] = child.problem[position + 1]
        after = children[-1].after if children else changed
        later = Node((body.rule.name, *body.head(values)), body.rule, steps, world, after, children)
        built.append(later)
    return built[::-1]
