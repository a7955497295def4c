"""Rooms that are one mesh, floor included, as a modelling tool exports them."""

from dataclasses import replace

import numpy as np
import pytest
from jobs import box
from obstacle_drops import run
from rig import oracle_of

from agent_planner import Action3D, Agent, Scene, Target
from agent_planner.model.meshes import triangulate
from agent_planner.model.scene import Grip, SceneObject
from agent_planner.model.shapes import Mesh
from agent_planner.model.transforms import IDENTITY, transformed
from agent_planner.motion.checker import Checker, Contact

PARTS = [
    box("floor", (8, 8, 0.1), (1.5, 0, -0.05)),
    box("ceiling", (8, 8, 0.1), (1.5, 0, 2.55)),
    *(box(f"side_{y}", (8, 0.1, 2.6), (1.5, 4 * y, 1.2)) for y in (-1, 1)),
    box("kerb", (0.1, 1.5, 0.13), (0.9, 0, -0.035)),
]


def room(is_y_up=False):
    meshes = [(part.pose, triangulate(part.shape)) for part in PARTS]
    vertices = np.vstack([transformed(pose, mesh.vertices) for pose, mesh in meshes])
    triangles = np.vstack([mesh.triangles + 8 * i for i, (_, mesh) in enumerate(meshes)])
    if is_y_up:
        turn = (0.5**0.5, 0.0, 0.0, 0.5**0.5)
        mesh = Mesh(vertices[:, [0, 2, 1]] * (1, 1, -1), triangles)
        return SceneObject("room", (0, 0, 0), turn, mesh)
    return SceneObject("room", (0, 0, 0), shape=Mesh(vertices, triangles))


@pytest.mark.parametrize(("name", "is_y_up"), [("mobile", True), ("humanoid", False)])
def test_it_travels_on_the_floor_and_goes_round_a_low_kerb(robot, name, is_y_up):
    agent = Agent(robot(name), Scene([room(is_y_up)]))
    agent.submit([Action3D("go", target=Target(point=(2, 0, 0)))])
    path = np.array(run(agent))
    assert agent.outcomes[-1].code == "done" and path[-1, :2] == pytest.approx((2, 0))
    assert np.abs(path[:, 1]).max() > 0.75
    assert oracle_of(agent.robot).first_collision(path[::5], Scene(PARTS)) is None


def test_only_feet_may_touch_the_floor_and_only_at_ground_level(robot):
    humanoid, scene = robot("humanoid"), Scene([room()])
    checker, q = Checker.of(humanoid), humanoid.rest
    assert checker.contact(scene, q) is None
    assert "foot" in checker.contact(scene, [0.85, *q[1:]]).first
    assert "foot" in checker.contact(scene.moved("room", (0, 0, 0.02)), q).first
    grip = Grip(humanoid.links[2].name, (0.5, 0, 0), IDENTITY, ())
    dragged = scene.with_object(replace(box("load", (0.05, 0.05, 0.05), (0, 0, 0)), grip=grip))
    assert checker.contact(dragged, q) == Contact("load", "room")
