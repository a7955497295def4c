"""Turns a stretch into the one curve that is proven and then run.

A gait, a gaze and `meanwhile` chains are sampled in time beside the main motion, and all are
smoothed into a single curve. So the whole body is proven together, and brakes together.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from operator import attrgetter

import numpy as np

from agent_planner.chains.chain import Chain, Operator
from agent_planner.errors import BadInput
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.curve import Curve, Spline
from agent_planner.motion.timing.gait import walk
from agent_planner.motion.timing.gaze import carried_points, hold_gaze, lengthened
from agent_planner.motion.timing.stretches import Step, Stretch, stretches
from agent_planner.motion.timing.trajectory import Trajectory

DEFAULT_SPEED = 0.8
"""The most of a joint's velocity limit that a chain of speed 1 uses."""
_BRAKING_SECONDS = 0.27
"""It uses less where the joint would need longer than this to stop on a line."""
_MOST_SECONDS = 1800.0
"""The longest motion that may have a gait, a gaze or companions."""


@dataclass(frozen=True)
class Style:
    """The freedoms that a stretch may give up when its curve is not free."""

    swings_arms: bool = True
    step_scale: float = 1.0
    blends: bool = True
    sample_seconds: float = 0.05


@dataclass(frozen=True)
class Mark:
    """Where on a curve a step is reached."""

    place: float
    step: Step


@dataclass(frozen=True, eq=False)
class Stage:
    """A stretch, as a curve over all the robot's joints."""

    robot: Robot
    stretch: Stretch
    curve: Spline
    marks: tuple[Mark, ...]
    contacts: tuple[tuple[str, str], ...]
    speed: float | Array
    """The share of each joint's velocity limit that it may use."""
    rates: Array | None

    @cached_property
    def trajectory(self) -> Trajectory:
        return Trajectory.along(self.curve, self.robot.limits, self.speed, self.rates)

    @property
    def start(self) -> Array:
        return self.curve.cubics[0, 0]

    @property
    def closing(self) -> Operator:
        """The operator whose grasps, releases and dwell follow the motion."""
        return self.stretch.steps[-1].operator

    def chain_at(self, place: float) -> int:
        index = bisect_left(self.marks, place, key=attrgetter("place"))
        return self.marks[min(index, len(self.marks) - 1)].step.chain


def build_stage(
    robot: Robot, scene: Scene, q: Array, stretch: Stretch, style: Style, speed: float
) -> Stage:
    """The stage from `q`. `speed` is a factor on every chain's own."""
    main = _plain(robot, q, stretch, style, speed)
    companions = [chain for _, chain in stretch.companions]
    gazes = [chain.gaze for chain in (stretch.manner, *companions) if chain.gaze is not None]
    if not (stretch.manner.operators or gazes or companions):
        return main

    interval = style.sample_seconds
    samples, marks = _sampled(main, interval)
    owned = {joint for step in stretch.steps for joint in step.operator.joints}
    samples, owned = _accompany(main, samples, marks, owned, style, speed)
    head = set(robot.head.joints) if robot.head and gazes else set()
    if gait := stretch.manner.operators:
        arms = () if style.swings_arms else (j for arm in robot.arms for j in arm.joints)
        spared = {*owned, *head, *arms}
        for i, frame in walk(robot, samples, gait, stretch.manner.stride, style.step_scale, spared):
            if gait[frame].events:
                chain = main.chain_at(float(main.trajectory.locate(i * interval)[1]))
                marks.append(Mark(i * interval, Step(gait[frame], chain)))
    if head and not head & owned:
        points = _gaze_points(robot, scene, samples, gazes[0])
        samples = hold_gaze(robot, samples, points, interval, main.speed)

    curve = Spline.smoothing(samples, interval)
    marks = [Mark(mark.place + interval, mark.step) for mark in marks]
    marks[len(main.marks) - 1] = Mark(curve.length, stretch.steps[-1])
    marks.sort(key=attrgetter("place"))
    contacts = (*main.contacts, *(pair for chain in companions for pair in chain.contacts))
    return Stage(robot, stretch, curve, tuple(marks), contacts, 1.0, np.ones(len(curve.cubics)))


def _plain(robot: Robot, q: Array, stretch: Stretch, style: Style, speed: float) -> Stage:
    """The stage of the steps alone."""
    operators = [step.operator for step in stretch.steps]
    points = np.tile(q, (len(operators) + 1, 1))
    for i, operator in enumerate(operators, 1):
        points[i] = points[i - 1]
        points[i, robot.indices(operator.joints)] = operator.targets
    radii = [0.0, *(operator.blend for operator in operators)]
    for i in range(1, len(operators)):
        if not operators[i].joints:  # an operator that only fires events leaves a corner round
            radii[i + 1] = radii[i]
    curve = Curve(points, radii if style.blends else 0.0)
    rates = None
    speed *= stretch.manner.speed
    if any(operator.seconds for operator in operators):
        seconds = np.array([operator.seconds for operator in operators])
        wanted = np.full(len(operators), np.inf)
        np.divide(np.diff(curve.stations) * speed, seconds, out=wanted, where=seconds > 0)
        middles = (curve.knots[1:] + curve.knots[:-1]) / 2
        rates = wanted[np.searchsorted(curve.stations[1:-1], middles)]
    marks = tuple(map(Mark, curve.stations[1:].tolist(), stretch.steps))
    share = speed * default_shares(robot)
    return Stage(robot, stretch, curve, marks, stretch.manner.contacts, share, rates)


@lru_cache(maxsize=16)
def default_shares(robot: Robot) -> Array:
    """The share of each joint's velocity limit that a chain of speed 1 uses."""
    limits = robot.limits
    # Solves rate / acceleration + acceleration / jerk = the braking time, for each joint.
    ramp = np.minimum(limits.acceleration / limits.jerk, _BRAKING_SECONDS / 2)
    stoppable = limits.jerk * ramp * (_BRAKING_SECONDS - ramp)
    return np.minimum(stoppable / limits.velocity, DEFAULT_SPEED)


def _sampled(stage: Stage, interval: float, dwell: float = 0.0) -> tuple[Array, list[Mark]]:
    """Its positions every `interval`, and its marks with times for places."""
    seconds = stage.trajectory.duration + dwell
    _check_duration(seconds)
    times = np.arange(math.ceil(seconds / interval) + 1) * interval
    states, places = stage.trajectory.locate(times)
    reached = np.searchsorted(places, [mark.place - 1e-9 for mark in stage.marks]) * interval
    return states[0], list(map(Mark, reached.tolist(), (mark.step for mark in stage.marks)))


def _accompany(
    main: Stage, samples: Array, marks: list[Mark], owned: set[str], style: Style, speed: float
) -> tuple[Array, set[str]]:
    """Add the `meanwhile` chains to the samples and marks; return those, and the joints in use."""
    robot, interval, length = main.robot, style.sample_seconds, len(samples)
    free_from: dict[str, int] = {}
    for number, chain in main.stretch.companions:
        names = {joint for operator in chain.operators for joint in operator.joints}
        if shared := ", ".join(sorted(names & owned)):
            raise BadInput(
                f"sub-plan {number + 1} runs meanwhile, but {shared} is already in use",
                french=f"le sous-plan {number + 1} est simultané, mais {shared} sert déjà",
            )
        joints = robot.indices(sorted(names))
        at = max((free_from.get(joint, 0) for joint in names), default=0)
        for stretch in stretches([_alone(robot, samples[at], chain, (length - at) * interval)]):
            stage = _plain(robot, samples[at], stretch, style, speed)
            track, reached = _sampled(stage, interval, stage.closing.dwell)
            _check_duration((at + len(track)) * interval)
            samples = lengthened(samples, at + len(track))
            samples[at:, joints] = lengthened(track, len(samples) - at)[:, joints]
            marks += [
                Mark(mark.place + at * interval, Step(mark.step.operator, number))
                for mark in reached
                if mark.step.operator.events
            ]
            at += max(len(track) - 1, 0)
        free_from.update(dict.fromkeys(names, at))
    return samples, owned | free_from.keys()


def _alone(robot: Robot, q: Array, chain: Chain, seconds: float) -> Chain:
    """A companion as a chain of its own. If endless, it gets the passes that fill `seconds`."""
    chain = replace(chain, meanwhile=False, gaze=None)
    if not chain.endless:
        return chain
    trial, lasting = 4, 0.0
    for stretch in stretches([chain], trial):
        stage = _plain(robot, q, stretch, Style(), 1.0)
        q, lasting = stage.curve.end, lasting + stage.trajectory.duration + stage.closing.dwell
    passes = max(round(seconds / max(lasting / trial, 0.1)), 1)
    return replace(chain, goal=replace(chain.goal, passes=passes))


def _check_duration(seconds: float) -> None:
    if seconds > _MOST_SECONDS:
        raise BadInput(
            f"a walk, gaze or simultaneous motion may last at most {_MOST_SECONDS:g} s",
            french=f"une marche ou un mouvement simultané dure au plus {_MOST_SECONDS:g} s",
        )


def _gaze_points(
    robot: Robot, scene: Scene, samples: Array, gaze: str | tuple[float, ...]
) -> Array:
    if not isinstance(gaze, str):
        return np.array(gaze)
    if grip := scene[gaze].grip:
        return carried_points(robot, samples, grip.link, grip.position)
    return np.array(scene[gaze].position)
