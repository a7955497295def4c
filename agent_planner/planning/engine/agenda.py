"""Conflict resolution: which of the alternatives still open is tried next."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any

from agent_planner.planning.engine.firing import Values
from agent_planner.planning.engine.items import Item, Trace, ahead, missing
from agent_planner.planning.engine.linking import Way

_COST_OF_A_REPEAT = 5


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

    def pose(
        self, item: Item, ways: list[Way], arguments: Values, asker: Any, trace: Trace
    ) -> None:
        _, _, _, _, _, state, world, n = item
        for firings, _ in ways:
            self.stack.append(firings(arguments, asker, trace, state, world, n))


class BestFirst:
    """Whatever looks nearest to a plan, by a weighted sum of three counts.

    They are the rules `fired`, the fewest rules that `remain` to fire, and the facts that later
    problems need and that are `missing`. A problem posed again with no fact new to it is put off.
    """

    def __init__(self, fired: int, remain: int, missing: int) -> None:
        self._fired, self._remain, self._missing = fired, remain, missing
        self._heap: list[tuple[int, int, Iterator[Item]]] = []
        self._age = count(0, -1)  # among equals, the latest first
        self._met: dict[Any, tuple[int, int]] = {}

    def __iter__(self) -> Iterator[Item]:
        heap = self._heap
        while heap:
            if item := next(heap[0][2], None):
                yield item
            else:
                heappop(heap)

    def resume(self, items: Iterable[Item]) -> None:
        for item in reversed(list(items)):
            body, position, _, _, _, state, _, n = item
            rest, hopes = ahead(item)
            rest += body.problems[position].cost if position < len(body.problems) else 0
            distance = self._fired * n + self._remain * rest + self._missing * missing(hopes, state)
            heappush(self._heap, (distance, next(self._age), iter((item,))))

    def pose(
        self, item: Item, ways: list[Way], arguments: Values, asker: Any, trace: Trace
    ) -> None:
        body, position, _, _, _, state, world, n = item
        rest, hopes = ahead(item)
        lacking = missing(hopes, state)
        distance = self._fired * n + self._remain * rest + self._missing * lacking
        if asker is not item:
            situation = body.problems[position].procedure, arguments, rest, lacking
            distance += _COST_OF_A_REPEAT * self._repeats(situation, state)
        for firings, cost in ways:
            alternatives = firings(arguments, asker, trace, state, world, n)
            heappush(self._heap, (distance + self._remain * cost, next(self._age), alternatives))

    def _repeats(self, situation: object, state: int) -> int:
        """Zero if the state has a fact new to the situation; else how often none was."""
        facts, repeats = self._met.get(situation, (0, 0))
        together = facts | state
        stale = together == facts
        self._met[situation] = together, repeats + stale
        return repeats + 1 if stale else 0


Agenda = DepthFirst | BestFirst
