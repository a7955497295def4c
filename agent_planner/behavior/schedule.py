"""Tasks, and the schedules that list them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from agent_planner.errors import AgentPlannerError, BadInput

ANY_SOUND = "*"


class TaskFailed(AgentPlannerError):
    """A task gives up, and its schedule's fail schedule runs."""

    exit_status = 1


@dataclass(frozen=True)
class Task:
    """Runs the Mind's method `task_<name>`, with the parameter if there is one.

    A parameter that is a function is called with the Mind when the task starts.
    """

    name: str
    parameter: Any = None

    @property
    def method(self) -> str:
        return f"task_{self.name}"


@dataclass(frozen=True)
class Schedule:
    """Tasks that run in turn, until one fails or a condition or sound in a mask comes."""

    name: str
    tasks: Sequence[Task]
    interrupts: Collection[str] = ()
    sounds: Collection[str] = ()
    fail: str = "fail"
    """The type of the schedule that follows if a task fails."""

    def __post_init__(self) -> None:
        if not all(isinstance(task, Task) for task in self.tasks):
            raise BadInput(f"schedule {self.name!r}: write each task as Task(name, parameter)")
        if isinstance(self.interrupts, str) or isinstance(self.sounds, str):
            raise BadInput(f"schedule {self.name!r}: a mask is a set of names, not one name")

    def listens_to(self, kind: str) -> bool:
        return kind in self.sounds or ANY_SOUND in self.sounds
