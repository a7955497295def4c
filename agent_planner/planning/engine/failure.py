"""Why there is no plan."""

from dataclasses import dataclass

from agent_planner.errors import NoPlan
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.terms import Atom, show


@dataclass(frozen=True)
class Failure:
    """A precondition that did not hold. `cause` is what its function raised, if anything."""

    rule: Rule
    problem: Atom
    precondition: str
    cause: NoPlan | None = None

    def in_language(self, language: str) -> str:
        rule, precondition, problem = self.rule.label, self.precondition, show(self.problem)
        if language == "fr":
            where = f"règle « {rule} », précondition « {precondition} »"
            why = f"{problem} échoue"
        else:
            where = f"rule “{rule}”, precondition “{precondition}”"
            why = f"{problem} fails"
        return f"{self.cause.in_language(language) if self.cause else why} ({where})"


class SearchFailed(NoPlan):
    """`failures` has the preconditions that failed, the most telling first."""

    def __init__(self, failures: list[Failure], english: str = "", french: str = "") -> None:
        self.failures = failures
        self.failure = failures[0] if failures else None
        reasons = [self.failure.in_language(code) if self.failure else "" for code in ("en", "fr")]
        super().__init__(
            ": ".join(filter(None, (english, reasons[0]))) or "the rules never come to an end",
            french=" : ".join(filter(None, (french, reasons[1]))) or "les règles tournent en rond",
        )


class Unsolvable(SearchFailed):
    """Everything that the rules allow was tried: no plan exists."""


class GaveUp(SearchFailed):
    """A limit was reached, or a `once` rule left alternatives untried: a plan may exist."""
