"""Runs users' functions, and keeps watch over one search: its clock, and what failed."""

import re
import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from agent_planner.cancel import Cancel
from agent_planner.errors import AgentPlannerError, NoPlan
from agent_planner.planning.engine.conditions import Call, Function, is_pure
from agent_planner.planning.engine.failure import Failure, GaveUp
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.terms import is_hashable, is_variable, show

_TICKS_PER_POLL = 256
_MOST_FAILURES = 10_000


@dataclass(frozen=True)
class Site:
    """A precondition, or another use of a function, in a rule. `rank` grows along the rule."""

    rule: Rule
    text: str
    rank: int
    call: Call | None = None
    function: Function | None = None


class _Miss(NamedTuple):
    progress: int
    site: Site
    arguments: tuple[Any, ...]
    cause: NoPlan | None = None
    asker: object = None

    def failure(self) -> Failure:
        """Its precondition shows the problem's arguments in place of their variables."""
        rule = self.site.rule
        names = {
            term: value
            for term, value in zip(rule.head, self.arguments, strict=False)
            if is_variable(term) and isinstance(value, str) and not is_variable(value)
        }
        text = re.sub(r"\?[^\s()]+", lambda word: names.get(word[0], word[0]), self.site.text)
        return Failure(rule, (rule.name, *self.arguments), text, self.cause)


class OutOfTime(Exception):
    """Not a `NoPlan`, so that nothing mistakes it for a precondition that fails."""


class Watch:
    """In its methods, `n` counts the rules fired so far and `asker` is what posed the problem."""

    def __init__(self, timeout: float | None, cancel: Cancel | None) -> None:
        self._deadline = float("inf") if timeout is None else time.monotonic() + timeout
        self._cancel = cancel or Cancel()
        self._ticks = 0
        self._furthest: tuple[int, Site, tuple[Any, ...]] | None = None
        self._rank = -1
        self.progress = -1
        """The most rules fired before a precondition that failed."""
        self._explained: list[_Miss] = []
        self.solved: dict[int, object] = {}
        """By id, the askers whose problem was solved: what failed on the way is not to blame."""
        self.incomplete = False
        """Whether some alternatives were left untried."""

    def poll(self) -> None:
        self._cancel.check()
        if time.monotonic() > self._deadline:
            raise OutOfTime

    def tick(self) -> None:
        self._ticks += 1
        if not self._ticks % _TICKS_PER_POLL:
            self.poll()

    def miss(self, site: Site, n: int, arguments: tuple[Any, ...]) -> tuple[()]:
        """Note that a precondition failed. The result is both false and an empty loop."""
        if n >= self.progress and (n > self.progress or site.rank > self._rank):
            self.progress, self._rank = n, site.rank
            self._furthest = n, site, arguments
        return ()

    def test(self, site: Site, n: int, args: Any, asker: object, inputs: Any, quiet: bool) -> bool:
        try:
            result = self._run(site, inputs)
            if isinstance(result, Iterator):
                raise site.rule.mistake(f"“{site.text}” yields values: wrap it in each()")
            passed = bool(result)
        except Exception as error:
            self._blame(error, site, n, args, asker, quiet)
            return False
        if not (passed or quiet):
            if site.call and isinstance(
                site.call.function, str
            ):  # from HDDL: the world, then names
                site = replace(site, text=show((site.text, *inputs[1:])))
            self.miss(site, n, args)
        return passed

    def bind(self, site: Site, n: int, args: Any, asker: object, inputs: Any) -> Iterator[Any]:
        """The rows of values that a function gives its output variables."""
        assert site.call and site.function
        count, found = len(site.call.outputs), False
        try:
            result = self._run(site, inputs)
            for value in () if result is None else result if site.call.many else (result,):
                row = (value,) if count == 1 else tuple(value)
                if len(row) != count:
                    raise site.rule.mistake(f"“{site.text}” gave {len(row)} values, not {count}")
                if is_pure(site.function) and not is_hashable(row):
                    raise site.rule.mistake(f"“{site.text}” is pure: its values must be hashable")
                found = True
                yield row
                self.poll()
        except Exception as error:
            self._blame(error, site, n, args, asker)
        else:
            if not found:
                self.miss(site, n, args)

    def compute(self, site: Site, n: int, args: Any, asker: object, inputs: Any) -> tuple[Any, ...]:
        """The result of a rule's plan, change or problems, as a loop of one turn or none."""
        try:
            result = self._run(site, inputs)
            if site.call is site.rule.change:
                if result is None:
                    raise site.rule.mistake("its change must return the new world")
                return (result,)
            if isinstance(result, str) or not hasattr(result, "__iter__"):
                raise site.rule.mistake(f"“{site.text}” must return a list, not {result!r}")
            return (tuple(result),)
        except Exception as error:
            self._blame(error, site, n, args, asker)
            return ()

    def failures(self) -> list[Failure]:
        """The most telling first: with a reason that still stands, then the furthest."""
        misses = [*self._explained, *([_Miss(*self._furthest)] if self._furthest else [])]
        misses.sort(key=self._how_telling, reverse=True)
        return [miss.failure() for miss in misses]

    def _how_telling(self, miss: _Miss) -> tuple[int, ...]:
        explained = miss.cause is not None
        stands = explained and id(miss.asker) not in self.solved
        return stands, miss.progress, explained, miss.site.rank

    def _run(self, site: Site, inputs: tuple[Any, ...]) -> Any:
        assert site.call and site.function
        self.poll()
        if site.call.keywords:
            return site.function(**dict(zip(site.call.keywords, inputs, strict=True)))
        return site.function(*inputs)

    def _blame(
        self, error: Exception, site: Site, n: int, args: Any, asker: object, quiet: bool = False
    ) -> None:
        """A `NoPlan` is a precondition that fails. Anything else ends the search."""
        if isinstance(error, NoPlan):
            self.incomplete |= isinstance(error, GaveUp)
            if not quiet:
                self._explained.append(_Miss(n, site, args, error.with_traceback(None), asker))
            if len(self._explained) > _MOST_FAILURES:
                self._explained.sort(key=self._how_telling, reverse=True)
                del self._explained[_MOST_FAILURES // 2 :]
        elif isinstance(error, AgentPlannerError | OutOfTime):
            raise error
        else:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            raise site.rule.mistake(
                f"“{site.text}” raised {type(error).__name__}: {error} "
                f"({frame.filename}, line {frame.lineno})"
            ) from error
