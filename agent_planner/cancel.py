"""A flag that ends a search from another thread or a signal handler."""

from agent_planner.errors import Cancelled


class Cancel:
    """Once set, every search that was given this flag raises `Cancelled`."""

    def __init__(self) -> None:
        self.flag = bytearray(1)  # plain memory, so that compiled kernels can poll it

    def set(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        """Raise `Cancelled` if the flag is set."""
        if self.flag[0]:
            raise Cancelled
