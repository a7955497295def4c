"""One seeded trial: a ball or a post appears on the path of a moving robot."""

import time
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from rig import oracle_of
from scenarios import BRAKING_SECONDS

from agent_planner import Action3D, Agent, MotionPlanner, NoPath, Outcome, Target
from agent_planner.control.controller import TICK
from agent_planner.model.scene import SceneObject

NAME = "obstacle"
ON_GOAL = 5
"""Only one seed in this many may cover a goal: it would be half of them, and leaves no route."""


@dataclass
class Drop:
    outcome: Outcome
    contact: bool
    missed_route: bool
    """The order did not finish, though a long search finds a way to where it was going."""
    replans: list[float]
    """The CPU seconds of each search that found a plan."""


def random_order(robot, rng):
    if robot.mobile:
        target = Target(point=(*rng.uniform((1.5, -2.5), (4.5, -1.2)), 0.0))
        return [Action3D("go", target=target, go=target)]
    side = rng.choice([-1, 1])
    corners = ((0.2, 0.25, 0.3), (0.5, 0.5, 0.55))
    points = [rng.uniform(*corners) * (1, y, 1) for y in (side, -side)]
    return [Action3D("reach", target=Target(point=tuple(point))) for point in points]


def run(agent, seconds=120):
    path, end = [agent.q], agent.time + seconds
    while agent.busy and agent.time < end - TICK / 2:
        agent.step(TICK)
        path.append(agent.q)
    return path


def obstacle_at(robot, q, rng):
    if robot.mobile:
        shape = {"shape": "cylinder", "radius": rng.uniform(0.05, 0.25), "length": 1.0}
        position = [q[0], q[1], 0.5]
    else:
        shape = {"shape": "sphere", "radius": rng.uniform(0.02, 0.06)}
        position = robot.link_pose(q, robot.arms[0].tool)[:3, 3].tolist()
    return SceneObject.from_dict({"name": NAME, "position": position, **shape})


def drop(robot, seed):
    """None if this seed gives no place that is on the path yet beyond braking distance."""
    rng, judge = np.random.default_rng(seed), oracle_of(robot)
    order, agent = random_order(robot, rng), Agent(robot)
    agent.submit(order)
    rehearsed, braking = run(agent), round(BRAKING_SECONDS / TICK)
    if agent.outcomes[-1].code != "done" or len(rehearsed) < braking + 100:
        return None
    when = rng.integers(25, len(rehearsed) - braking - 50)
    where = rehearsed[rng.integers(when + braking, len(rehearsed))]
    thing = obstacle_at(robot, where, rng)
    scene = agent.scene.with_object(thing)
    within_braking = rehearsed[when : when + braking]
    goals = [rehearsed[-1], *_rests(rehearsed[when:])]
    if seed % ON_GOAL and any(judge.collisions(goal, scene) for goal in goals):
        return None
    if not judge.collisions(where, scene) or judge.first_collision(within_braking, scene):
        return None

    agent, replans = Agent(robot), []
    agent.submit(order)
    run(agent, when * TICK)
    plan = agent.mind.planner.plan

    def timed_plan(*arguments):
        start = time.thread_time()
        found = plan(*arguments)
        replans.append(time.thread_time() - start)
        return found

    agent.mind.planner.plan = timed_plan
    agent.put(thing)
    path = run(agent)
    (outcome,) = agent.outcomes
    contact = judge.first_collision(_moves(path), scene) is not None
    missed = outcome.code != "done" and all(_route(robot, scene, agent.q, q) for q in goals)
    return Drop(outcome, contact, missed, replans)


def _moves(path):
    return [q for before, q in pairwise(path) if (q != before).any()]


def _rests(path):
    """Where the speed along the path has a minimum: among them, the goal of each action."""
    speed = np.linalg.norm(np.diff(path, axis=0), axis=1)
    slowest = (speed[1:-1] <= speed[:-2]) & (speed[1:-1] <= speed[2:]) & (speed[1:-1] < 4e-4)
    return [path[i + 1] for i in np.flatnonzero(slowest)]


def _route(robot, scene, start, goal):
    if oracle_of(robot).collisions(goal, scene):
        return False
    if robot.mobile:
        return True  # the floor is open, so one post cannot cut it in two
    try:
        MotionPlanner(robot, joints=robot.joint_names).plan(scene, start, goal, timeout=5)
    except NoPath:
        return False
    return True
