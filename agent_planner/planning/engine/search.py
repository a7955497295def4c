"""Decomposition with backtracking, without recursion.

A problem that is met again in the same state is not solved again: it waits for the answers of its
first occurrence ("tabling"). Recursive rules therefore end, and no plan is missed. Problems that
run users' code are exempt, and only a limit ends their recursion.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from math import inf
from typing import Any

from agent_planner.planning.engine.agenda import Agenda, BestFirst, DepthFirst
from agent_planner.planning.engine.items import Entry, Item, ahead, missing, resumed
from agent_planner.planning.engine.linking import Linker
from agent_planner.planning.engine.terms import is_hashable
from agent_planner.planning.engine.watch import Watch

MAX_BYTES = 2 * 2**30

_BYTES_PER_ITEM = 150  # measured, without the state
_BYTES_PER_NODE = 400
_ITEMS_PER_TURN = 512
_HEAD_START = 40
"""The turns that the rules' own order gets before other orders are tried beside it."""
_WEIGHTS = ((0, 1, 1), (1, 2, 0))


class OutOfMemory(Exception):
    """The search would outgrow `MAX_BYTES`."""


@dataclass
class _Attempt:
    turns: Generator[Item, None, Item | None]
    stalled: int = 0
    """The turns since it last came nearer to a plan."""
    nearest: float = inf


def search(start: Item, linker: Linker, watch: Watch) -> Item | None:
    """The item that ends the root's problems, or None when every alternative has failed.

    No order of trying alternatives suits all rules, so where no user's code can tell, several take
    turns, the least stalled first. Each would try everything in the end: the first to finish has
    the answer. Turns are counted, not timed, so that the plan is the same on any machine.
    """
    attempts = [_Attempt(_run(start, DepthFirst(), linker, watch))]
    if all(problem.procedure.tabled for problem in start[0].problems):
        others = (_run(start, BestFirst(*weights), linker, watch) for weights in _WEIGHTS)
        attempts += [_Attempt(turns, _HEAD_START) for turns in others]
    used = 0
    while used < MAX_BYTES:
        attempt = min(attempts, key=lambda attempt: attempt.stalled)
        try:
            item = next(attempt.turns)
        except StopIteration as end:
            if end.value and end.value[7] * _BYTES_PER_NODE > MAX_BYTES:
                break  # reused solutions can make a plan exponentially longer than its search
            return end.value
        watch.poll()
        state = item[5]
        used += _ITEMS_PER_TURN * (_BYTES_PER_ITEM + state.bit_length() // 32)
        attempt.stalled += 1
        if type(item[3]) is Entry:
            rest, hopes = ahead(item)
            if (distance := rest + missing(hopes, state)) < attempt.nearest:
                attempt.nearest, attempt.stalled = distance, 0
    raise OutOfMemory


def _run(
    start: Item, agenda: Agenda, linker: Linker, watch: Watch
) -> Generator[Item, None, Item | None]:
    """Yields the current item at the end of each turn."""
    stack = agenda.stack if isinstance(agenda, DepthFirst) else []
    heights: dict[int, int] = {}  # by the id of an item: the stack's height as it posed a problem
    count = 0
    agenda.resume([start])
    item: Item | None
    for item in agenda:
        while item:
            body, position, values, entry, trace, state, world, n = item
            count += 1
            if not count % _ITEMS_PER_TURN:
                yield item

            if position == len(body.problems):
                if entry is None:
                    return item
                results = body.results(values) if body.results else ()
                if type(entry) is tuple:
                    if body.opaque:
                        watch.solved[id(entry)] = entry
                        if body.rule.once:
                            del stack[heights[id(entry)] :]
                            watch.incomplete = True
                    item = resumed(entry, results, trace, state, world, n)
                    continue
                if (results, state) not in entry.answers:
                    answer = entry.answers[results, state] = trace, n - entry.waiting[0][-1]
                    agenda.resume(_deliver(entry.waiting[:], [((results, state), answer)]))
                break

            problem = body.problems[position]
            if problem.needs and state & problem.needs != problem.needs:
                if n > watch.progress:
                    linker.blame_need(item)
                break
            procedure, arguments = problem.procedure, problem.arguments(values)
            if procedure.direct:
                ((firings, _),) = procedure.ways or linker.ways(procedure)
                if item := next(firings(arguments, item, trace, state, world, n), None):
                    item = body, position + 1, values, entry, item[4], item[5], world, n + 1
                continue
            asker: Any = item
            if not procedure.tabled:
                if body.opaque:
                    heights[id(item)] = len(stack)
            elif type(entry) is not Entry:
                if is_hashable(arguments):  # a table of its own, which no cut can leave half filled
                    asker, trace = Entry({}, item), None
                    asker.table[procedure, arguments, state] = asker
            else:
                table = entry.table
                known = len(table)
                if problem.is_tail:
                    table[entry, procedure, arguments, state] = None
                else:
                    table[entry, problem, problem.live(values), state] = None
                if len(table) == known:  # this very point was reached before
                    break
                if problem.is_tail:
                    asker = entry
                else:
                    asker, trace = Entry(table, item), None
                    first = table.setdefault((procedure, arguments, state), asker)
                    if first is not asker:
                        first.waiting.append(item)
                        agenda.resume(_deliver([item], list(first.answers.items())))
                        break
            agenda.pose(item, procedure.ways or linker.ways(procedure), arguments, asker, trace)
            break
    return None


def _deliver(waiting: list[Item], answers: list[Any]) -> Iterator[Item]:
    for item in waiting:
        _, _, _, _, earlier, _, world, n = item
        for (results, state), (trace, fired) in answers:
            if after := resumed(item, results, (earlier, trace), state, world, n + fired):
                yield after
