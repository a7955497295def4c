"""Library calls in a warm process: the median over seeds, after one more that only warms up."""

import gc
from dataclasses import replace
from functools import partial

import numpy as np
from jobs import tabletop
from random_robots import free_values
from rig import robot_named

from agent_planner import Agent, MotionPlanner, Robot, Scene, understand
from agent_planner.cli.findings import examine
from agent_planner.planning.hddl import Problem
from benchmarks.agent.first_motion import until_motion
from benchmarks.interfaces.inputs import ARM, ERRANDS, WALKER
from benchmarks.interfaces.measuring import Stopwatch, cost_of, empty_robot_cache, median
from benchmarks.motion.scenes import with_pebbles
from benchmarks.rules.towers import DOMAIN


def _over_seeds(case, seeds=3):
    def repeated(inputs):
        if inputs.size == 1:
            case(replace(inputs, seed=inputs.seed - 1))
        gc.collect()
        return median(case(replace(inputs, seed=inputs.seed + n)) for n in range(seeds))

    return repeated


def _walker(inputs):
    return Agent(robot_named(WALKER), inputs.rooms.scene)


def _done(outcome):
    assert outcome.code == "done", outcome.message


def _understanding(errand):
    return cost_of(understand, errand.order, errand.scene)


def _loading(file):
    with empty_robot_cache():
        return cost_of(Robot.load, file)


def _first_check(file):
    with empty_robot_cache():
        return cost_of(lambda: examine(Robot.load(file), Scene()))


def _motion_query(inputs):
    robot, random = robot_named(ARM), np.random.default_rng(inputs.seed)
    planner, scene = MotionPlanner(robot, robot.arms[0].joints), tabletop(inputs.seed).scene
    scene = Scene(thing for thing in scene if thing.name != "rock")  # it has no file
    start, goal = (free_values(planner, scene, random) for _ in range(2))
    problem = {"objects": scene.to_dict()["objects"], "start": start, "goal": goal}
    return planner, with_pebbles(planner, problem, 15 * inputs.size, random), start, goal


def _motion_planning(inputs):
    planner, scene, start, goal = _motion_query(inputs)
    return cost_of(lambda: planner.trajectory(scene, planner.plan(scene, start, goal)))


def _inverse_kinematics(inputs):
    planner, scene, start, goal = _motion_query(inputs)
    tool = planner.robot.arms[0].tool
    pose = planner.robot.link_pose(planner.whole(goal[None])[0], tool)
    return cost_of(planner.solve_ik, scene, tool, pose, start)


def _errand(name, inputs):
    return inputs.errands.get(name) or inputs.many_cubes


def _first_motion(name, inputs):
    errand = _errand(name, inputs)
    agent = Agent(robot_named(errand.robot), errand.scene)
    agent.step(0.1)
    return cost_of(until_motion, agent, errand.order)


def _whole_order(name, inputs):
    errand = _errand(name, inputs)
    agent = Agent(robot_named(errand.robot), errand.scene)
    return cost_of(lambda: _done(agent.do(errand.order)))


def _play(inputs):
    agent, text = Agent(robot_named(WALKER)), inputs.plan_text
    return cost_of(lambda: _done(agent.play(text)))


def _solve(inputs):
    file, watch = inputs.blocks_file, Stopwatch()
    problem = Problem.load(DOMAIN, file)
    problem.ipc_plan(problem.solve())
    return watch.read()


def _walking(inputs):
    agent = _walker(inputs)
    until_motion(agent, inputs.errands["go"].order)
    agent.step(1.0)
    return agent


def _stop(inputs):
    agent = _walking(inputs)
    watch = Stopwatch()
    agent.stop()
    while agent.controller.state.mode == "moving":
        agent.step()
    return watch.read()


def _edits(agent, things):
    watch = Stopwatch()
    for thing in things:
        agent.put(thing)
    agent.step()
    assert agent.scene[things[-1].name] == things[-1]
    return watch.read()


def _move_an_object(inputs):
    agent, parcel = _walking(inputs), inputs.parcels[0]
    _edits(agent, [parcel])
    return _edits(agent, [replace(parcel, position=(0.0, 0.0, 3.0))])


def _add_meshes(inputs):
    agent = _walking(inputs)
    with empty_robot_cache():
        return _edits(agent, inputs.containers)


def _remove_objects(inputs):
    agent = _walking(inputs)
    _edits(agent, inputs.parcels)
    watch = Stopwatch()
    for parcel in inputs.parcels:
        agent.remove(parcel.name)
    agent.step()
    return watch.read()


def _speech(inputs):
    from speech_rig import Ear, recording

    ear, file = Ear(ARM), inputs.audio_file
    watch = Stopwatch()
    assert len(ear.verbs(recording(file))) == inputs.size, ear.heard
    return watch.read()


def _viewing(view, long, inputs):
    from benchmarks.viewer import outputs

    agent, events = Agent(robot_named(ARM), None if long else inputs.benches.scene), []
    agent.observers.append(events.append)
    for order in inputs.session if long else [inputs.benches.order]:
        _done(agent.do(order))
    file = inputs.path("run.gif" if view == "gif" else "run.mcap")
    return cost_of(getattr(outputs, view), agent, events, file)


_ORDERS = (*ERRANDS, "pick and place, many")
_QUICK = {
    ("start", "`Agent(robot, scene)`"): lambda i: cost_of(Agent, WALKER, i.rooms.scene),
    ("understand, long order", "`understand`"): lambda i: _understanding(i.long_order),
    ("understand, large scene", "`understand`"): lambda i: _understanding(
        i.errands["pick and place"]
    ),
    ("load a scene", "`Scene.load`"): lambda i: cost_of(Scene.load, i.scene_file(i.rooms.scene)),
    ("check", "the findings"): lambda i: cost_of(examine, robot_named(WALKER), i.rooms.scene),
    ("motion planning", "`plan` and `trajectory`"): _motion_planning,
    ("inverse kinematics", "`solve_ik`"): _inverse_kinematics,
    **{(name, "order to first motion"): partial(_first_motion, name) for name in _ORDERS},
    ("solve", "load, solve and print"): _solve,
    ("stop", "stop to braking"): _stop,
    ("add objects", "`put` each, while walking"): lambda i: _edits(_walking(i), i.parcels),
    ("add meshes", "`put` each, while walking"): _add_meshes,
    ("remove objects", "`remove` each, while walking"): _remove_objects,
    ("move an object", "`put`, while walking"): _move_an_object,
}
_SLOW = {
    ("load a robot, long", "`Robot.load`, the first time"): lambda i: _loading(i.long_robot),
    ("load a robot, fine", "`Robot.load`, the first time"): lambda i: _loading(i.fine_robot),
    ("first check, long", "load, and the findings"): lambda i: _first_check(i.long_robot),
    ("first check, fine", "load, and the findings"): lambda i: _first_check(i.fine_robot),
    **{(name, "`do`, to the end"): partial(_whole_order, name) for name in _ORDERS},
    ("play", "`play`, to the end"): _play,
    ("speech from a file", "the listener"): _speech,
    ("GIF, long", "draw and save"): partial(_viewing, "gif", True),
    ("GIF, large scene", "draw and save"): partial(_viewing, "gif", False),
    ("recording, long", "write"): partial(_viewing, "recording", True),
    ("recording, large scene", "write"): partial(_viewing, "recording", False),
}
CASES = {key: _over_seeds(case) for key, case in _QUICK.items()}
CASES |= {key: _over_seeds(case, seeds=1) for key, case in _SLOW.items()}
