"""Likenesses of people and cups. Each lies inside the cylinder that the planner avoids."""

from functools import lru_cache

import numpy as np

from agent_planner.model.meshes import lathe
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Cylinder, Mesh, Shape
from agent_planner.planning.skills.kinds import is_person, spills

# Radius and height, as shares of the cylinder's.
_BODY = ((0.55, 0), (0.62, 0.02), (0.8, 0.45), (1, 0.73), (0.97, 0.775), (0.8, 0.81), (0.3, 0.835))
_CUP = ((0.88, 0), (1, 0.06), (1, 1), (0.86, 1), (0.84, 0.1))


def likeness(thing: SceneObject) -> Shape | None:
    if isinstance(thing.shape, Cylinder):
        if is_person(thing):
            return _person(thing.shape)
        if spills(thing):
            return _turned(thing.shape, _CUP)
    return thing.shape


def _person(cylinder: Cylinder) -> Mesh:
    width = min(0.07 * cylinder.length / cylinder.radius, 1.0)
    angles = np.linspace(-1.1, 1.5, 11).tolist()
    head = [(width * np.cos(angle), 0.92 + 0.075 * np.sin(angle)) for angle in angles]
    return _turned(cylinder, (*_BODY, *head))


@lru_cache(maxsize=256)
def _turned(cylinder: Cylinder, outline: tuple[tuple[float, float], ...]) -> Mesh:
    return lathe([(r * cylinder.radius, (z - 0.5) * cylinder.length) for r, z in outline])
