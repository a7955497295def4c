"""Slow work off the executor's thread, so that no stop waits for it."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from rclpy.node import Node

T = TypeVar("T")


class Worker:
    """Runs jobs one at a time, in order, and hands each back in the executor's thread."""

    def __init__(self, node: Node) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._jobs: deque[tuple[Future[Any], Callable[[Any], None]]] = deque()
        self._wake = node.create_guard_condition(self._hand_back)

    def __len__(self) -> int:
        return len(self._jobs)

    def submit(self, job: Callable[[], T], then: Callable[["Future[T]"], None]) -> None:
        future = self._thread.submit(job)
        self._jobs.append((future, then))
        future.add_done_callback(lambda _: self._wake.trigger())

    def _hand_back(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            future, then = self._jobs.popleft()
            then(future)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
