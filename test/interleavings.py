"""One seeded run of orders, stops, continues and scene edits, over messages that come late and out
of order. `check(seed)` asserts the promises that must hold however they interleave."""

import random
from collections import Counter

import numpy as np
from rig import oracle_of, robot_named
from scenarios import BRAKING_SECONDS, ball

from agent_planner import Agent, Outcome
from agent_planner.behavior.protocol import Planned
from agent_planner.chains.protocol import Execute
from agent_planner.control.controller import TICK

HANG_SECONDS = 60
ERRANDS = ("put the red cube on the tray", "wait 1 second, then go home", "open the gripper")
SPOTS = [(0.45, y / 100, z / 100) for y in (-10, -5, 0, 5, 10) for z in (32, 38)]


class Run:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.lateness = self.rng.choice([0, 0.01, 0.05, 0.3])
        self.agent = Agent(robot_named("arm"), delay=self.delay)
        self.agent.observers.append(self.observe)
        self.stops_before = {}  # order id: how many stops had come when it was given
        self.spots = {}
        self.excused = set()  # may end "stopped" with no later stop
        self.order_of = {}
        self.planned_for = self.last_mover = None
        self.stops = 0
        self.stopped_at = -np.inf

    def delay(self, message):
        if isinstance(message, Execute):
            self.order_of[message.id] = self.planned_for
        return self.rng.uniform(0, self.lateness)

    def observe(self, event):
        if isinstance(event, Planned):
            self.planned_for = event.order_id
        if isinstance(event, Outcome) and event.order_id not in self.excused:
            self.judge(event)

    def judge(self, outcome):
        overtaken = self.stops_before[outcome.order_id] < self.stops
        if outcome.code == "stopped":
            assert overtaken, f"a later order was lost: {outcome}"
        if outcome.code == "failed":
            assert "continue" in outcome.message or "ball" in outcome.message, outcome
        if outcome.code == "done" and outcome.order_id in self.spots and not overtaken:
            agent = self.agent
            hand = oracle_of(agent.robot).link_pose(agent.q, agent.robot.arms[0].tool)[:3, 3]
            assert np.linalg.norm(hand - self.spots[outcome.order_id]) < 0.005, outcome

    def say(self, text):
        order = self.agent.submit(text)
        self.stops_before[order] = self.stops
        return order

    def reach(self):
        spot = self.rng.choice(SPOTS)
        order = self.say("move your hand to {} {} {}".format(*spot))
        self.spots[order] = spot
        return order

    def say_stop(self):
        self.excused.add(self.say("stop"))

    def withdraw(self):
        if self.stops_before:
            order = self.rng.choice(list(self.stops_before))
            self.excused.add(order)
            self.agent.withdraw(order)

    def edit_scene(self):
        if "ball" in self.agent.scene and self.rng.random() < 0.5:
            self.agent.remove("ball")
        else:
            self.agent.put(ball((0.45, self.rng.uniform(-0.3, 0.3), 0.31), radius=0.02))

    def count_stops(self):
        if self.agent.controller.epoch.count != self.stops:
            self.stops, self.stopped_at = self.agent.controller.epoch.count, self.agent.time

    def tick(self):
        agent, before = self.agent, self.agent.q
        agent.step(TICK)
        self.count_stops()
        if (agent.q != before).any() and agent.time - self.stopped_at > BRAKING_SECONDS:
            mover = self.order_of.get(agent.controller.state.running, self.last_mover)
            assert self.stops_before[mover] == self.stops, f"{mover} moved after a stop"
        self.last_mover = self.order_of.get(agent.controller.state.running)

    def settle(self):
        deadline = self.agent.time + HANG_SECONDS
        while self.agent.busy:
            assert self.agent.time < deadline, "it hangs"
            self.tick()


def check(seed):
    """Returns how many outcomes there were of each code."""
    run = Run(seed)
    agent, rng = run.agent, run.rng
    moves = {
        run.reach: 6,
        agent.stop: 3,
        (lambda: run.say(rng.choice(ERRANDS))): 1,
        run.say_stop: 2,
        (lambda: run.say("continue")): 3,
        run.edit_scene: 2,
        run.withdraw: 1,
        agent.halt: 0.5,
        agent.reset: 1,
    }
    run.tick()
    for move in (run.reach, *rng.choices(list(moves), list(moves.values()), k=rng.randint(3, 9))):
        move()
        run.count_stops()
        for _ in range(rng.choice([0, 0, 1, 3, 10, 40, 100])):
            run.tick()
    run.settle()

    if "ball" in agent.scene:
        agent.remove("ball")
    agent.reset()
    run.count_stops()
    for _ in range(round(run.lateness / TICK) + 1):
        run.tick()
    last = run.reach()
    run.settle()
    assert agent.outcomes[-1].order_id == last and agent.outcomes[-1].code == "done", agent.outcomes

    resting = agent.q
    agent.step(2 * run.lateness + 0.02)
    assert (agent.q == resting).all()
    assert sorted(o.order_id for o in agent.outcomes) == sorted(run.stops_before)
    return Counter(outcome.code for outcome in agent.outcomes)
