"""Conflict resolution: which of the alternatives still open is tried next."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any

from agent_planner.planning.engine.firing import Values
from agent_planner.planning.engine.items import Entry, Item, Trace
from agent_planner.planning.engine.linking import Way

_OVERDUE = 1000


class DepthFirst:
    """Rules in the order given, and the latest choice undone first."""

    def __init__(self) -> None:
        self.stack: list[Iterator[Item]] = []

    def __iter__(self) -> Iterator[Item]:
        stack = self.stack
        while stack:
            if item := next(stack[-1], None):
                yield item
            else:
                stack.pop()

    def resume(self, items: Iterable[Item]) -> None:
        self.stack.append(iter(items))

    def pose(self, item: Item, ways: list[Way], arguments: Values, asker: Any, trace: Trace) -> None:
        _, _, _, _, _, state, world, n = item
        for firings, _ in ways:
            self.stack.append(firings(arguments, asker, trace, state, world, n))


class BestFirst:
    """Whatever looks nearest to a plan, by a weighted sum of three counts.

    They are the rules `fired`, the fewest rules that `remain` to fire, and the facts that later
    problems need and that are `missing`.
    """

    def __init__(self, fired: int, remain: int, missing: int) -> None:
        self._weights = fired, remain, missing
        self._heap: list[tuple[int, int, Iterator[Item]]] = []
        self._age = count(0, -1)  # among equals, the latest first

    def __iter__(self) -> Iterator[Item]:
        heap = self._heap
        while heap:
            if item := next(heap[0][2], None):
                yield item
            else:
                heappop(heap)

    def resume(self, items: Iterable[Item]) -> None:
        for item in reversed(list(items)):
            body, position = item[:2]
            own = body.problems[position].cost if position < len(body.problems) else 0
            distance = self._distance(item, *self._ahead(item)) + self._weights[1] * own
            heappush(self._heap, (distance, next(self._age), iter((item,))))

    def pose(self, item: Item, ways: list[Way], arguments: Values, asker: Any, trace: Trace) -> None:
        _, _, _, entry, _, state, world, n = item
        rest, hopes = self._ahead(item)
        if asker is not entry and asker is not item:
            asker.rest, asker.hopes = rest, hopes
        distance = self._distance(item, rest, hopes)
        for firings, cost in ways:
            alternatives = firings(arguments, asker, trace, state, world, n)
            heappush(self._heap, (distance + self._weights[1] * cost, next(self._age), alternatives))

    def _ahead(self, item: Item) -> tuple[int, int]:
        body, position, _, entry, _, state, _, _ = item
        rest, hopes = (entry.rest, entry.hopes) if type(entry) is Entry else (0, 0)
        if position < len(body.problems):
            problem = body.problems[position]
            rest += problem.rest
            if problem.hopes:
                hopes |= problem.hopes
                rest += _OVERDUE * _missing(problem.due, state)
        return rest, hopes

    def _distance(self, item: Item, rest: int, hopes: int) -> int:
        fired, remain, missing = self._weights
        return fired * item[7] + remain * rest + missing * _missing(hopes, item[5])


def _missing(facts: int, state: int) -> int:
    return (facts ^ (facts & state)).bit_count()


Agenda = DepthFirst | BestFirst
