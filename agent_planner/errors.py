"""Every error that the package raises on purpose."""

from typing import Any


class AgentPlannerError(Exception):
    """Its message is for the user: it names the cause and, where there are some, the choices."""

    exit_status = 2

    def __init__(self, message: str, *, french: str | None = None) -> None:
        super().__init__(message)
        self.french = french

    def in_language(self, language: str) -> str:
        """The message in the language of the order that caused it."""
        return self.french if language == "fr" and self.french else str(self)


class BadInput(AgentPlannerError):
    """A file, option or argument is missing, malformed or past a limit."""


class NotUnderstood(AgentPlannerError):
    """An utterance is not an order that can be carried out as it stands."""


class NoPlan(AgentPlannerError):
    """The order was understood, but no way to carry it out was found."""

    exit_status = 1


class NoPath(NoPlan):
    """No motion that is proven free was found."""

    contact: Any = None
    """The `Contact` that is the cause, if one is."""


class Cancelled(AgentPlannerError):
    """A search was cancelled before it had an answer."""

    exit_status = 1

    def __init__(self) -> None:
        super().__init__("planning was cancelled", french="la planification a été annulée")
