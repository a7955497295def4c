"""The sense of sight, for people: who is in view, and who is near."""

import numpy as np

from agent_planner.behavior.body import Body
from agent_planner.behavior.conditions import Condition
from agent_planner.behavior.sight import sees
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array
from agent_planner.planning.skills.kinds import is_person

LOOK_PERIOD = 0.1
"""Seconds between looks while only the robot moves. A change of scene is looked at at once."""


class People:
    def __init__(self, body: Body) -> None:
        self.in_view: list[str] = []
        """Nearest first, but whoever has just come into view leads."""
        self.near: list[str] = []
        self._body = body
        self._everyone: list[SceneObject] = []
        self._objects: tuple[SceneObject, ...] = ()
        self._q: Array | None = None
        self._next_look = -np.inf

    def look(self, now: float, scene_changed: bool, field_of_view: float, near: float) -> set[str]:
        body, conditions = self._body, set()
        if scene_changed:
            self._find_everyone(body.scene.objects)
        due = self._everyone and now >= self._next_look
        if scene_changed or (due and (self._q is None or (self._q != body.q).any())):
            self._q, self._next_look = body.q, now + LOOK_PERIOD
            if self._update(field_of_view, near):
                conditions.add(Condition.NEW_PERSON)
        if self.in_view:
            conditions.add(Condition.SEES_PERSON)
        if self.near:
            conditions.add(Condition.PERSON_NEAR)
        return conditions

    def _find_everyone(self, objects: tuple[SceneObject, ...]) -> None:
        """An edit leaves most objects as they are, and those need no second look."""
        things = set(map(id, self._objects)) - set(map(id, self._everyone))
        self._everyone = [one for one in objects if id(one) not in things and is_person(one)]
        self._objects = objects

    def _update(self, field_of_view: float, near: float) -> bool:
        """Whether someone has come into view."""
        robot, q, scene = self._body.robot, self._body.q, self._body.scene
        x, y, _ = robot.base_pose(q)
        away = {p.name: np.hypot(p.position[0] - x, p.position[1] - y) for p in self._everyone}
        seen = [p.name for p in self._everyone if sees(robot, q, scene, p, field_of_view)]
        before = self.in_view
        self.in_view = sorted(seen, key=lambda name: (name in before, away[name]))
        self.near = sorted((name for name in away if away[name] < near), key=away.__getitem__)
        return any(name not in before for name in seen)
