"""How long ago the message now being read may have arrived. Humble's rclpy does not say."""

from rclpy.node import Node


class Backlog:
    """It lasts until the executor has had a whole turn with no such message to read."""

    def __init__(self, node: Node) -> None:
        self._since: float | None = None
        self._fed = False
        self._turn = node.create_guard_condition(self._on_turn)

    def note(self, now: float) -> float:
        """Call for each message. Gives the time at which the first of its backlog was read."""
        self._since = now if self._since is None else self._since
        self._fed = True
        self._turn.trigger()
        return self._since

    def _on_turn(self) -> None:
        if self._fed:
            self._turn.trigger()
        else:
            self._since = None
        self._fed = False
