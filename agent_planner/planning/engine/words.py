"""The phrases that make a user's task an order."""

import re
from dataclasses import dataclass

from agent_planner.errors import BadInput
from agent_planner.messages import SLOT


@dataclass(frozen=True)
class TaskWords:
    """In a phrase, "?cup" stands for the scene object that the variable "cup" receives."""

    task: str
    variables: tuple[str, ...]
    phrases: tuple[str, ...]

    def check(self, source: str) -> None:
        """Raise `BadInput` unless each phrase has words, and gives each variable once."""
        for phrase in self.phrases:
            if not isinstance(phrase, str) or not re.search(r"\w", SLOT.sub("", phrase)):
                raise BadInput(f"{source}: the phrase {phrase!r} of “{self.task}” has no words")
            if sorted(SLOT.findall(phrase)) != sorted(self.variables):
                slots = " ".join(f"?{name}" for name in self.variables) or "none"
                raise BadInput(
                    f"{source}: “{phrase}” must name each variable of “{self.task}” once: {slots}"
                )
