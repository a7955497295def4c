"""The Mind: senses set conditions, and conditions choose a schedule of tasks."""

from agent_planner.behavior.conditions import Condition, State
from agent_planner.behavior.loading import load_mind, make_mind
from agent_planner.behavior.mind import Mind
from agent_planner.behavior.schedule import ANY_SOUND, Schedule, Task, TaskFailed

__all__ = [
    "ANY_SOUND",
    "Condition",
    "Mind",
    "Schedule",
    "State",
    "Task",
    "TaskFailed",
    "load_mind",
    "make_mind",
]
