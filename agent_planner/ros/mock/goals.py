"""An action goal, as a controller sees it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

Ending = Literal["succeeded", "aborted", "canceled"]


@dataclass(eq=False)
class Goal:
    on_end: Callable[["Goal"], object] = lambda goal: None
    ending: Ending | None = None
    result: dict[str, Any] = field(default_factory=dict)

    def end(self, ending: Ending, **result: Any) -> None:
        self.ending, self.result = ending, result
        self.on_end(self)
