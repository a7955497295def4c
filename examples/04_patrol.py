"""A patrol that breaks off to greet whoever comes into view.

agent-planner run --mind examples/04_patrol.py --trace --seconds 40
"""

from collections import deque

from agent_planner import Agent
from agent_planner.behavior import Condition, Mind, Schedule, Task

STRANGER = "stranger"


class Patrol(Mind):
    schedules = (
        Schedule(
            "patrol",
            [Task("go", lambda mind: mind.beat[0]), Task("next_post"), Task("wait", 1.0)],
            interrupts={Condition.ORDER, STRANGER},
        ),
        Schedule(
            "greet",
            [
                Task("face_stranger"),
                Task("say", ("Hello!", "Bonjour !")),
                Task("set_activity", "wave"),
            ],
            interrupts={Condition.ORDER},
        ),
    )

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.beat = deque(["kitchen", "door", "table"])
        self.greeted = set()

    def strangers(self):
        return [name for name in self.people.in_view if name not in self.greeted]

    def sense(self):
        super().sense()
        if self.strangers():
            self.conditions.add(STRANGER)

    def select_idle(self):
        return "greet" if STRANGER in self.conditions else "patrol"

    def task_next_post(self):
        self.beat.rotate(-1)

    def task_face_stranger(self):
        name = self.strangers()[0]
        self.greeted.add(name)
        yield from self.task_face(name)


if __name__ == "__main__":
    agent = Agent("humanoid", mind=Patrol)
    agent.step(30)
    print("Greeted:", *agent.mind.greeted)
