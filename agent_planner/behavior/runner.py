"""Runs one schedule: starts each task once, runs it on each think, and always cleans up."""

from collections.abc import Callable, Generator
from inspect import isgenerator
from typing import Any

from agent_planner.behavior.schedule import Schedule, Task
from agent_planner.errors import AgentPlannerError, BadInput

Steps = Generator[None, None, None]
"""A task that lasts. It yields to wait for the next think, returns when complete and raises one
of our errors to fail. Its `finally` blocks also run when it is interrupted."""


class Runner:
    def __init__(self, schedule: Schedule, mind: Any) -> None:
        self.schedule = schedule
        self.task: Task | None = None
        self.failure: AgentPlannerError | None = None
        self._steps = self._run(
            [task_method(mind, schedule, task) for task in schedule.tasks], mind
        )

    def advance(self) -> bool:
        """Run tasks until one has to wait. False once the schedule has completed or failed."""
        try:
            next(self._steps)
        except StopIteration:
            return False
        except AgentPlannerError as error:
            self.failure = error
            return False
        return True

    def interrupt(self) -> None:
        self._steps.close()

    def _run(self, methods: list[Callable[..., Steps | None]], mind: Any) -> Steps:
        for task, method in zip(self.schedule.tasks, methods, strict=True):
            self.task = task
            if task.parameter is None:
                started = method()
            else:
                started = method(
                    task.parameter(mind) if callable(task.parameter) else task.parameter
                )
            if isgenerator(started):
                yield from started


def task_method(mind: Any, schedule: Schedule, task: Task) -> Callable[..., Steps | None]:
    if not hasattr(mind, task.method):
        known = (name.removeprefix("task_") for name in dir(mind) if name.startswith("task_"))
        raise BadInput(
            f"schedule {schedule.name!r} has an unknown task {task.name!r}; "
            f"the tasks are: {', '.join(known)}"
        )
    return getattr(mind, task.method)
