"""The points of a search. They are plain tuples, as there are millions of them."""

from typing import Any

from agent_planner.planning.engine.firing import Values
from agent_planner.planning.engine.linking import Body

Trace = tuple[Any, ...] | None
"""What was fired, as a linked list: (earlier, body, values, steps, world) or (earlier, trace)."""

Item = tuple[Body, int, Values, Any, Trace, int, Any, int]
"""A rule's body, the position in it, its values, what posed its problem, the trace, the state, the
world and the number of rules fired. What posed the problem is an `Entry` or an earlier `Item`, so
that the chain of them is the stack of pending problems."""

_OVERDUE = 1000


class Entry:
    """A tabled problem in one state: the ways it was solved, and the items that wait for them."""

    __slots__ = ("answers", "hopes", "rest", "table", "waiting")

    def __init__(self, table: dict[Any, Any], first: Item) -> None:
        self.table = table
        self.waiting = [first]
        self.answers: dict[tuple[Values, int], tuple[Trace, int]] = {}
        self.rest, self.hopes = ahead(first)


def ahead(item: Item) -> tuple[int, int]:
    """The fewest rules that can solve the problems after the item's, and the facts they need.

    A fact that should probably hold by now, and does not, counts as many rules.
    """
    body, position, _, entry, _, state, _, _ = item
    rest, hopes = (entry.rest, entry.hopes) if type(entry) is Entry else (0, 0)
    if position < len(body.problems):
        problem = body.problems[position]
        rest += problem.rest
        if problem.hopes:
            hopes |= problem.hopes
            rest += _OVERDUE * missing(problem.due, state)
    return rest, hopes


def missing(facts: int, state: int) -> int:
    return (facts ^ (facts & state)).bit_count()


def resumed(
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
