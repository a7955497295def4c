"""The in-process wiring, behind the interface that test/scenarios.py drives; and its robots."""

from functools import cache

from oracle import Oracle

import agent_planner
from agent_planner import Robot
from agent_planner.control.controller import TICK

robot_named = cache(Robot.load)
oracle_of = cache(Oracle)


class InProcess:
    """`samples` holds (seconds, q, scene) for every tick."""

    def __init__(self, robot="arm", latency=TICK, **options):
        self.agent = agent_planner.Agent(robot_named(robot), **options)
        self.robot, self.latency = self.agent.robot, latency
        self.samples = []
        self.events = []
        self.agent.observers.append(self.events.append)
        self.order = self.agent.submit
        for name in ("withdraw", "stop", "halt", "reset", "put", "remove"):
            setattr(self, name, getattr(self.agent, name))
        self.wait(TICK)

    @property
    def scene(self):
        return self.agent.scene

    def outcomes(self, order_id):
        return [outcome for outcome in self.agent.outcomes if outcome.order_id == order_id]

    def wait(self, seconds):
        for _ in range(max(1, round(seconds / TICK))):
            self.agent.step(TICK)
            self.samples.append((self.agent.time, self.agent.q, self.agent.scene))

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
