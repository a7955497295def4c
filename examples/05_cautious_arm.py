"""An arm that waits while a person is near, then goes on with its order. Not a safety function.

agent-planner run --robot arm --mind examples/05_cautious_arm.py --view
"""

from dataclasses import replace

from agent_planner import Agent
from agent_planner.behavior import Condition, Mind, Schedule, Task

CLEAR = "clear"
KEEP_STILL = Schedule(
    "keep still",
    [Task("stop_moving"), Task("say", ("After you.", "Après vous.")), Task("wait_indefinitely")],
    interrupts={CLEAR},
)


class CautiousArm(Mind):
    near_distance = 1.2
    schedules = (KEEP_STILL,)

    def sense(self):
        super().sense()
        if Condition.PERSON_NEAR not in self.conditions:
            self.conditions.add(CLEAR)

    def select_obeying(self):
        return super().select_obeying() if CLEAR in self.conditions else KEEP_STILL.name

    def schedule_of_type(self, name):
        """A person now interrupts every stock schedule that carries out an order."""
        schedule = super().schedule_of_type(name)
        if self.order is None or schedule is KEEP_STILL:
            return schedule
        return replace(schedule, interrupts={*schedule.interrupts, Condition.PERSON_NEAR})


if __name__ == "__main__":
    agent = Agent("arm", mind=CautiousArm)
    order = agent.submit("put the red cube in the bin")
    agent.step(1)
    agent.put({"name": "person", "position": [1.0, 0.5, 0.5]})
    agent.step(5)
    print("While the person is near:", agent.mind.schedule_name)
    agent.remove("person")
    print(agent.finish(order).message)
