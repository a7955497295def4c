"""What recognition needs to be told by whatever understands the words."""

from typing import Protocol

from agent_planner.messages import Action3D, Epoch, Language


class Comprehension(Protocol):
    """Called from the listener's threads. No method changes anything."""

    def is_stop(self, text: str, finished: bool) -> bool: ...

    def meaning(self, text: str, exact: bool = True) -> tuple[Action3D, ...] | None:
        """None if it would be refused; empty if it is understood but orders nothing yet.

        Unless `exact`, typing mistakes are forgiven, as they are when the agent is given the text.
        """

    def names(self, language: Language) -> list[str]:
        """The things in the scene, as they are said."""

    def knows(self, word: str, language: Language, whole: bool) -> bool:
        """Whether it is a word of the parser's or, unless `whole`, the start of one."""

    def rules_out(self, word: str, language: Language) -> bool:
        """Whether the word is known, and has no place in any order: "he", "wash"."""

    def epoch(self) -> Epoch | None: ...
