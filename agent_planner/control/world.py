"""The controller's versioned scene."""

import math
from dataclasses import replace

from agent_planner.chains.holding import carried
from agent_planner.chains.protocol import EditScene
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array

_SEEN_IN_HAND = 0.03
"""A held object that is reported within this many metres of where it rides is still held."""


class World:
    def __init__(self, robot: Robot, scene: Scene) -> None:
        self._robot = robot
        self.scene = scene
        """Its held objects have their grips, but old positions: see `at`."""
        self.version = 0
        self.edits = 0
        """How many of its versions came from outside, and not from a grasp or a release."""
        self._live: tuple[Array | None, Scene] = (None, scene)

    def at(self, q: Array) -> Scene:
        """The scene with its held objects where the hands have them."""
        if not self.scene.held:
            return self.scene
        if self._live[0] is not q:
            self._live = (q, carried(self._robot, self.scene, q))
        return self._live[1]

    def become(self, scene: Scene) -> None:
        self.scene, self._live = scene, (None, scene)
        self.version += 1

    def edit(self, edit: EditScene, q: Array) -> list[str]:
        """Apply all of the edit or raise `BadInput`; return what it took from a hand."""
        scene = self.at(q)
        held = [thing.name for thing in scene.held]
        for thing in edit.put:
            scene = scene.with_object(replace(thing, grip=None) if thing.grip else thing)
        for name, position, quaternion in edit.move:
            thing = scene[name]
            if thing.grip:
                if math.dist(position, thing.position) <= _SEEN_IN_HAND:
                    continue
                scene = scene.with_object(replace(thing, grip=None))
            scene = scene.moved(name, position, quaternion)
        if edit.remove:
            scene = scene.without(*edit.remove)
        self.become(scene)
        self.edits += 1
        return [name for name in held if name not in scene or scene[name].grip is None]
