"""The facts of one search.

Facts that no rule changes sit in plain tables. Each of the others gets a bit, so that a state is
one integer: backtracking costs nothing, and any earlier state can be compared or resumed.
"""

from collections.abc import Collection, Iterable, Iterator, Set
from typing import Any

from agent_planner.errors import BadInput
from agent_planner.planning.engine.terms import IS_A, Atom, Kind, Signature, is_hashable, signature

Row = tuple[Any, ...]
"""A fact's arguments."""

MAX_CHANGING_FACTS = 60_000
"""Their bits take memory in the square of their number: 240 MB at this limit."""


class TooManyFacts(Exception):
    """The facts that can change outgrew `MAX_CHANGING_FACTS`."""


class Bits(dict[Row, int]):
    """The bit of each fact of one predicate. A fact gets its bit when it is first made true."""

    def __init__(self, rows: list[Row], bits: list[int]) -> None:
        self.indexes: dict[tuple[int, ...], dict[Row, int]] = {}
        self._rows, self._bits = rows, bits

    def __missing__(self, row: Row) -> int:
        if len(self._rows) > MAX_CHANGING_FACTS:
            raise TooManyFacts
        bit = self[row] = 1 << len(self._rows) - 1
        self._rows.append(row)
        self._bits.append(bit)
        for columns, index in self.indexes.items():
            _enter(index, columns, row, bit)
        return bit


def _enter(index: dict[Row, int], columns: tuple[int, ...], row: Row, bit: int) -> None:
    key = tuple([row[column] for column in columns])
    index[key] = index[key] | bit if key in index else bit


class FactBase:
    """Gives the compiled rules their tables, and `initial`, the first state."""

    def __init__(
        self, facts: Iterable[Atom], objects: Iterable[str], changing: Collection[Signature]
    ) -> None:
        # Both lists are indexed by a bit's `bit_length`.
        self._rows: list[Row] = [()]
        self._bits = [0]
        self.changing = {key: Bits(self._rows, self._bits) for key in changing}
        self.fixed: dict[Signature, dict[Row, None]] = {}
        self._indexes: dict[tuple[Signature, tuple[int, ...]], dict[Row, list[Row]]] = {}
        self._kinds: dict[Kind, dict[str, None]] = {}
        true_now = []
        for fact in facts:
            if not (isinstance(fact, tuple) and fact and is_hashable(fact)):
                raise BadInput(f'a fact is a tuple like ("on", "cup", "tray"), not {fact!r}')
            if signature(fact) in self.changing:
                true_now.append(fact)
            else:
                self.fixed.setdefault(signature(fact), {})[fact[1:]] = None
        self.initial = self.mask(reversed(true_now))  # so that `rows` keeps the given order
        self._objects = dict.fromkeys([*(row[0] for row in self.table((IS_A, 2))), *objects])

    def mask(self, facts: Iterable[Atom]) -> int:
        mask = 0
        for fact in facts:
            mask |= self.changing[signature(fact)][fact[1:]]
        return mask

    def rows(self, mask: int) -> Iterator[Row]:
        """The arguments of each fact in the mask."""
        rows, bits = self._rows, self._bits
        while mask:
            highest = mask.bit_length()
            yield rows[highest]
            mask ^= bits[highest]

    def fact(self, mask: int) -> Atom:
        """One of the facts in the mask."""
        row, bit = self._rows[mask.bit_length()], self._bits[mask.bit_length()]
        return next(
            (name, *row) for (name, _), bits in self.changing.items() if bits.get(row) == bit
        )

    def table(self, predicate: Signature) -> Collection[Row]:
        return self.changing.get(predicate, self.fixed.get(predicate, ()))

    def index(self, predicate: Signature, columns: tuple[int, ...]) -> dict[Row, Any]:
        """From the values in those columns to the facts that have them: a mask, or fixed rows."""
        if predicate in self.changing:
            bits = self.changing[predicate]
            if columns not in bits.indexes:
                masks = bits.indexes[columns] = {}
                for row, bit in bits.items():
                    _enter(masks, columns, row, bit)
            return bits.indexes[columns]
        if (predicate, columns) not in self._indexes:
            index = self._indexes[predicate, columns] = {}
            for row in self.table(predicate):
                index.setdefault(tuple([row[column] for column in columns]), []).append(row)
        return self._indexes[predicate, columns]

    def objects(self, kind: Kind) -> Collection[str]:
        if kind.covers is None:
            return self._objects
        if kind not in self._kinds:
            declared = self.table((IS_A, 2))
            self._kinds[kind] = {name: None for name, its in declared if its in kind.covers}
        return self._kinds[kind]


class Facts(Set[Atom]):
    """The facts that hold in one state: a read-only set of tuples."""

    def __init__(self, base: FactBase, state: int) -> None:
        self._base, self._state = base, state

    def __contains__(self, fact: object) -> bool:
        if not (isinstance(fact, tuple) and fact):
            return False
        bits = self._base.changing.get(signature(fact))
        if bits is None:
            return fact[1:] in self._base.table(signature(fact))
        return bool(self._state & bits.get(fact[1:], 0))

    def __iter__(self) -> Iterator[Atom]:
        for (name, _), rows in self._base.fixed.items():
            yield from ((name, *row) for row in rows)
        for (name, _), bits in self._base.changing.items():
            yield from [(name, *row) for row, bit in bits.items() if self._state & bit]

    def __len__(self) -> int:
        return sum(map(len, self._base.fixed.values())) + self._state.bit_count()

    @classmethod
    def _from_iterable(cls, facts: Iterable[Any]) -> frozenset[Any]:
        return frozenset(facts)
