"""What the Mind says, in both languages."""

from typing import NamedTuple

from agent_planner.errors import AgentPlannerError


class Phrase(NamedTuple):
    english: str
    french: str

    @classmethod
    def of(cls, error: AgentPlannerError) -> "Phrase":
        return cls(str(error), error.in_language("fr"))

    def format(self, *values: object) -> "Phrase":
        """Fill the blanks. A value that is a phrase goes in in the same language."""
        pairs = [value if isinstance(value, Phrase) else (value, value) for value in values]
        return Phrase(
            self.english.format(*(english for english, _ in pairs)),
            self.french.format(*(french for _, french in pairs)),
        )

    def in_language(self, language: str) -> str:
        return self.french if language == "fr" and self.french else self.english


DONE = Phrase("Done.", "C'est fait.")
STOPPED = Phrase("Stopped.", "Arrêté.")
ALREADY_STILL = Phrase("I am standing still.", "Je ne bouge pas.")
WITHDRAWN = Phrase("Stopped: the order was cancelled.", "Arrêté : l'ordre a été annulé.")
SUPERSEDED = Phrase("Stopped, for the next order.", "Arrêté, pour l'ordre suivant.")
RESTARTED = Phrase("Stopped: the controller restarted.", "Arrêté : le contrôleur a redémarré.")
HALTED = Phrase(
    "Halted: {}. Nothing moves until a reset.", "Bloqué : {}. Rien ne bouge avant un « reset »."
)
BLOCKED = Phrase("Blocked: {}.", "Le passage est bloqué : {}.")
FAILED = Phrase("I cannot do that: {}.", "Je ne peux pas : {}.")
BOTH = Phrase("{}, and {}", "{}, et {}")
GAVE_UP = Phrase("{}, and I gave up after {} tries", "{}, et j'abandonne après {} essais")
TRYING_AGAIN = Phrase("Trying again: {}.", "Je réessaie : {}.")
KEEPS_MOVING = Phrase("{} keeps moving", "{} n'arrête pas de bouger")
GONE = Phrase("{} is no longer in the scene", "{} n'est plus dans la scène")
NOTHING_TO_CONTINUE = Phrase("there is nothing to continue", "il n'y a rien à reprendre")
SILENT = Phrase("the controller does not answer", "le contrôleur ne répond pas")
NO_ORDER = Phrase("there is no order to plan", "il n'y a pas d'ordre à planifier")
NO_PLAN = Phrase("there is no plan to execute", "il n'y a pas de plan à exécuter")
MUST_KEEP_STILL = Phrase("I may not move unless told to", "je ne dois pas bouger sans ordre")
BROKEN = Phrase("my schedules raised {}", "mes programmes ont levé {}")
QUEUE_FULL = Phrase("Refused: {} orders are waiting already.", "Refusé : {} ordres attendent déjà.")
