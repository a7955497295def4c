"""Depth-first decomposition with backtracking, on an explicit stack.

A problem that is met again in the same state is not solved again: it waits for the answers of its
first occurrence ("tabling"). Recursion therefore ends, and no plan is missed. Problems that run
users' code are exempt, and only the time limit ends their recursion.
"""

from collections.abc import Iterator
from typing import Any

from agent_planner.planning.engine.firing import Values
from agent_planner.planning.engine.linking import Body, Linker
from agent_planner.planning.engine.terms import is_hashable
from agent_planner.planning.engine.watch import Watch

Trace = tuple[Any, ...] | None
"""What was fired, as a linked list: (earlier, body, values, steps, world) or (earlier, trace)."""
Item = tuple[Body, int, Values, Any, Trace, int, Any, int]
"""A point of the search: a rule's body, the position in it, its values, what posed its problem,
the trace, the state, the world and the number of rules fired. What posed the problem is an
`Entry` or the previous `Item`, so that the chain of them is the stack of pending problems."""

MAX_BYTES = 2 * 2**30
_BYTES_PER_ITEM = 400  # measured, without the state
_ITEMS_PER_POLL = 512


class OutOfMemory(Exception):
    """The search would outgrow `MAX_BYTES`."""


class Entry:
    """A tabled problem in one state: the ways it was solved, and the items that wait for them."""

    __slots__ = ("answers", "table", "waiting")

    def __init__(self, table: dict[Any, Any], first: Item) -> None:
        self.table = table
        self.waiting = [first]
        self.answers: dict[tuple[Values, int], tuple[Trace, int]] = {}


def search(root: Body, state: int, world: Any, linker: Linker, watch: Watch) -> Item | None:
    """The item that ends the root's problems, or None when every alternative has failed."""
    stack: list[Iterator[Item | None]] = [iter([(root, 0, (), None, None, state, world, 0)])]
    heights: dict[int, int] = {}  # by the id of an item: the stack's height as it posed a problem
    count = 0
    while stack:
        item = next(stack[-1], False)
        if item is False:
            stack.pop()
            continue
        while item:
            body, position, values, entry, trace, state, world, n = item
            count += 1
            if not count % _ITEMS_PER_POLL:
                watch.poll()
                if count * (_BYTES_PER_ITEM + state.bit_length() // 32) > MAX_BYTES * 4:
                    raise OutOfMemory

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
                    item = _resume(entry, results, trace, state, world, n)
                    continue
                if (results, state) not in entry.answers:
                    answer = entry.answers[results, state] = trace, n - entry.waiting[0][-1]
                    stack.append(_deliver(entry.waiting[:], [((results, state), answer)]))
                break

            problem = body.problems[position]
            if problem.needs and state & problem.needs != problem.needs:
                break
            procedure, arguments = problem.procedure, problem.arguments(values)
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
                        stack.append(_deliver([item], list(first.answers.items())))
                        break
            for firings in procedure.firings or linker.firings(procedure):
                stack.append(firings(arguments, asker, trace, state, world, n))
            break
    return None


def _deliver(waiting: list[Item], answers: list[Any]) -> Iterator[Item | None]:
    for item in waiting:
        _, _, _, _, earlier, _, world, n = item
        for (results, state), (trace, fired) in answers:
            yield _resume(item, results, (earlier, trace), state, world, n + fired)


def _resume(
    item: Item, results: Values, trace: Trace, state: int, world: Any, n: int
) -> Item | None:
    """The item after its sub-problem was solved, unless a result is of the wrong type."""
    body, position, values, entry, _, _, _, _ = item
    if results:
        filled = list(values)
        for (slot, accepted), value in zip(body.problems[position].results, results, strict=True):
            if accepted is not None and value not in accepted:
                return None
            filled[slot] = value
        values = tuple(filled)
    return body, position + 1, values, entry, trace, state, world, n
