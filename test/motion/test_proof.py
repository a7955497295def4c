"""Attacks the proof with obstacles that coal finds only just touched, for only an instant."""

from dataclasses import replace
from functools import cache
from math import comb

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracle import Oracle
from random_robots import bracket_file, free_values, random_robot, random_values
from robot_catalogue import BY_NAME
from scipy.spatial.transform import Rotation

from agent_planner import MotionPlanner, Scene
from agent_planner.model.scene import Grip, SceneObject
from agent_planner.model.shapes import Box, Cylinder, Mesh, Sphere

ROBOTS = {"revolute": (0, 0.25), "every joint": (1, 0.25), "long reach": (3, 4.0)}
ROD = SceneObject("rod", (0, 0, 0), shape=Box((0.6, 0.01, 0.01)))
DEPTH = 2e-6
seeds = st.integers(0, 2**31)


@cache
def subject(name):
    robot = random_robot(*ROBOTS[name], branch=True)
    return MotionPlanner(robot, robot.joint_names), Oracle(robot)


def bezier(points, t):
    n = len(points) - 1
    return sum(comb(n, i) * t**i * (1 - t) ** (n - i) * p for i, p in enumerate(points))


def farthest(shape, pose, direction):
    """The point of a solid that is farthest along a direction."""
    d, half = direction @ pose[:3, :3], np.array(shape.half_extents)
    if isinstance(shape, Mesh):
        local = shape.vertices[(shape.vertices @ d).argmax()]
    elif isinstance(shape, Cylinder):
        local = np.append(d[:2] / np.hypot(*d[:2]) * half[0], np.sign(d[2]) * half[2])
    else:
        local = d * half if isinstance(shape, Sphere) else np.sign(d) * half
    return pose[:3, :3] @ local + pose[:3, 3]


def grazing(kind, point, turn):
    """An obstacle beyond the point along the turn's z axis, which takes it in by `DEPTH`."""
    sheet = np.array([[-0.1, -0.1, 0], [0.1, -0.1, 0], [0, 0.1, 0]])
    shape, half = {
        "plate": (Box((0.3, 0.3, 1e-4)), 5e-5),
        "grain": (Sphere(1e-4), 1e-4),
        "needle": (Cylinder(1e-4, 0.2), 0.1),
        "sheet": (Mesh(sheet, np.array([[0, 1, 2]], np.int32)), 0.0),
    }[kind]
    position = point + turn.apply([0, 0, half - DEPTH])
    return SceneObject("obstacle", tuple(position), tuple(turn.as_quat()), shape)


@pytest.mark.parametrize("name", ROBOTS)
@settings(max_examples=400)
@given(
    seed=seeds,
    kind=st.sampled_from(["plate"] * 4 + ["grain", "needle"] * 2 + ["sheet"]),
    degree=st.sampled_from([1, 1, 3, 5]),
    holds=st.booleans(),
    carrier=st.sampled_from([None, None, "link0", "link2", "link7"]),
)
def test_a_graze_is_never_proven_free(name, seed, kind, degree, holds, carrier):
    """With a carrier, the obstacle rides on that link, and so is part of the robot."""
    (planner, oracle), random = subject(name), np.random.default_rng(seed)
    robot, scene = planner.robot, Scene()
    solid = robot.collisions[random.integers(1, len(robot.collisions))]
    link, shape, offset = solid.link, solid.shape, solid.pose
    if holds:
        grip = Grip("link6", (0.35, 0, 0), (0, 0, 0, 1), ("link6", "link5"))
        scene = Scene([replace(ROD, grip=grip)])
        link, shape, offset = grip.link, ROD.shape, grip.pose
    start, share = free_values(planner, scene, random), random.choice([0.03, 0.3, 1.0])
    points = [start + (random_values(planner, random) - start) * share for _ in range(degree)]
    points, t = np.array([start, *points]), random.uniform(0.02, 0.98)

    # The obstacle lies along the motion of the point that it touches, so nothing else hits it.
    turn = Rotation.random(random_state=random)
    before, now = (
        np.linalg.inv(oracle.link_pose(q, carrier or "link0")) @ oracle.link_pose(q, link) @ offset
        for q in (bezier(points, t - 1e-6), bezier(points, t))
    )
    for _ in range(3):
        normal = turn.apply([0, 0, 1])
        point = farthest(shape, now, normal)
        velocity = point - (before @ np.linalg.inv(now) @ np.append(point, 1))[:3]
        normal -= velocity * (normal @ velocity) / (velocity @ velocity + 1e-300)
        turn = Rotation.align_vectors([normal], [[0, 0, 1]])[0]
    point = farthest(shape, now, turn.apply([0, 0, 1]))
    obstacle = grazing(kind, point, turn)
    if carrier:
        grip = Grip(carrier, obstacle.position, obstacle.quaternion_xyzw, (carrier,))
        obstacle = replace(obstacle, grip=grip)
    scene = scene.with_object(obstacle)
    assume(oracle.collisions(bezier(points, t), scene))

    blocked = planner.checker.prove(scene, points[None])
    assert blocked is not None
    assert blocked.where <= t


@pytest.mark.parametrize("name", ["revolute", "every joint"])
def test_a_curve_is_free_of_itself_as_far_as_it_is_proven(name):
    (planner, oracle), random, blocked_count = subject(name), np.random.default_rng(0), 0
    for _ in range(60):
        points = np.array([free_values(planner, Scene(), random) for _ in range(4)])
        blocked = planner.checker.prove(Scene(), points[None])
        times = np.linspace(0, blocked.where if blocked else 1, 200)
        assert oracle.first_collision(bezier(points, times[:, None])) is None
        blocked_count += blocked is not None
    assert 0 < blocked_count < 60


@pytest.mark.parametrize("name", ["revolute", "every joint"])
def test_contacts_are_those_of_coal(name):
    (planner, oracle), random = subject(name), np.random.default_rng(1)
    shapes = [
        {"shape": "box", "size": [0.3, 0.2, 0.002]},
        {"shape": "cylinder", "radius": 0.01, "length": 0.5},
        {"shape": "sphere", "radius": 0.1},
        {"shape": "mesh", "file": str(bracket_file()), "scale": [0.1, 0.1, 0.01]},
    ]
    things = [
        {"name": f"thing{i}", **shapes[i % 4], "position": random.uniform(-0.7, 0.7, 3).tolist()}
        | {"rpy": random.uniform(-3, 3, 3).tolist()}
        for i in range(24)
    ]
    scene, touching = Scene.from_dict({"objects": things}), 0
    for _ in range(1000):
        q = random_values(planner, random)
        contact, pairs = planner.checker.contact(scene, q), oracle.collisions(q, scene)
        assert (contact is None) == (not pairs)
        assert not contact or {contact.first, contact.second} in map(set, pairs)
        touching += bool(pairs)
    assert 100 < touching < 900


@pytest.mark.parametrize("name", ["arm", "mobile", "humanoid", "panda", "ur5"])
def test_self_contacts_of_real_robots_are_those_of_coal(name):
    if BY_NAME[name].missing:
        pytest.skip(BY_NAME[name].missing)
    robot, random, touching = BY_NAME[name].load(), np.random.default_rng(3), 0
    planner, oracle = MotionPlanner(robot, robot.joint_names), Oracle(robot)
    for _ in range(600):
        q = random_values(planner, random)
        pairs = oracle.collisions(q)
        assert (planner.checker.contact(Scene(), q) is None) == (not pairs), pairs
        touching += bool(pairs)
    assert touching


def test_a_thing_wholly_inside_a_link_collides_but_not_one_in_its_hollow():
    planner, oracle = subject("revolute")
    q = free_values(planner, Scene(), np.random.default_rng(0))
    [solid] = [solid for solid in planner.robot.collisions if isinstance(solid.shape, Mesh)]
    pose = oracle.link_pose(q, solid.link) @ solid.pose

    def contact(*local):
        position = (pose @ [*np.multiply(local, solid.shape.scale), 1])[:3]
        bead = SceneObject("bead", tuple(position), shape=Sphere(0.002))
        return planner.checker.contact(Scene([bead]), q)

    assert contact(0.5, 0.5, 0.5).first == solid.link
    assert contact(1.2, 1.2, 0.5) is None


@pytest.mark.parametrize("name", ROBOTS)
def test_rounding_stays_well_within_its_bound(name):
    (planner, oracle), random = subject(name), np.random.default_rng(2)
    rig, checker, worst = planner.checker.rig, planner.checker, 0.0
    body, offset = rig.mounts[planner.robot.link_index("link6")]
    for _ in range(500):
        q = random_values(planner, random)
        checker.contact(Scene(), q)
        world = checker.world(planner.indices, Scene(), ())
        exact = oracle.link_pose(q, "link6") @ np.linalg.inv(offset)
        error = world.bodies[body]["pose"][:, :, 0].T - exact[:3]
        metres = np.linalg.norm(error[:, :3], 2) * rig.spans[body] + np.linalg.norm(error[:, 3])
        worst = max(worst, metres / world.fields["rounding"])
    assert 0 < worst < 0.25
