"""Proves a whole plan before any of it runs, on exactly the curves that will."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from agent_planner.chains.chain import GRASP, Chain, Event
from agent_planner.chains.holding import grasped, in_hand, released
from agent_planner.errors import BadInput
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.motion.checker import Checker, Contact
from agent_planner.motion.timing.stage import Stage, Style, build_stage
from agent_planner.motion.timing.stretches import Stretch, stretches

_PASSES = 3
"""A loop's way in, its steady pass and its way out: later passes only repeat these."""


@dataclass(frozen=True)
class Obstruction:
    """Why a chain cannot be carried out."""

    code: Literal["blocked", "missed", "dropped"]
    chain: int
    contact: Contact | None = None
    thing: str = ""
    """The object that is not there to grasp or to release."""


@dataclass(frozen=True, eq=False)
class Rehearsal:
    q: Array
    """With `scene`, how things stand at the end, or before the obstruction."""
    scene: Scene
    obstruction: Obstruction | None
    stages: tuple[Stage, ...]


def rehearse(
    robot: Robot, scene: Scene, q: Array, chains: Sequence[Chain], speed: float = 1.0
) -> Rehearsal:
    """Go through the chains from `q`, with their grasps and releases, in a static world."""
    stages: list[Stage] = []
    for stretch in stretches(chains, _PASSES):
        stage = proven_stage(robot, scene, q, stretch, speed)
        if isinstance(stage, Obstruction):
            return Rehearsal(q, scene, stage, tuple(stages))
        stages.append(stage)
        q = stage.curve.end
        for event in stage.closing.events:
            if event.changes_scene:
                after = handled(robot, scene, q, event, stretch.steps[-1].chain)
                if isinstance(after, Obstruction):
                    return Rehearsal(q, scene, after, tuple(stages))
                scene = after
    return Rehearsal(q, scene, None, tuple(stages))


def proven_stage(
    robot: Robot, scene: Scene, q: Array, stretch: Stretch, speed: float
) -> Stage | Obstruction:
    """The stage in the first style that is proven free."""
    for style in _styles(stretch):
        stage = build_stage(robot, scene, q, stretch, style, speed)
        blocked = Checker.of(robot).prove(scene, stage.curve.pieces, stage.contacts)
        if blocked is None:
            return stage
    assert blocked
    place = np.interp(blocked.where, np.arange(len(stage.curve.knots)), stage.curve.knots)
    return Obstruction("blocked", stage.chain_at(float(place)), blocked.contact)


def handled(robot: Robot, scene: Scene, q: Array, event: Event, chain: int) -> Scene | Obstruction:
    """The scene after a grasp or a release at `q`."""
    name = event.arguments[0]
    if event.name != GRASP:
        if name not in scene or scene[name].grip is None:
            return Obstruction("dropped", chain, thing=name)
        return released(robot, scene, q, name)
    if name in scene and not scene[name].movable:
        raise BadInput(f"{name} is not movable", french=f"{name} n'est pas déplaçable")
    if not in_hand(robot, scene, q, name, event.arguments[1]):
        return Obstruction("missed", chain, thing=name)
    return grasped(robot, scene, q, name, event.arguments[1])


def _styles(stretch: Stretch) -> Iterator[Style]:
    yield Style()
    if stretch.manner.operators:
        yield Style(swings_arms=False)
        yield Style(swings_arms=False, step_scale=0.4)
    elif stretch.companions or stretch.manner.gaze is not None:
        yield Style(sample_seconds=0.015)  # closer to the curve that the planner proved
    if any(step.operator.blend for step in stretch.steps[:-1]):
        yield Style(swings_arms=False, step_scale=0.4, blends=False)
