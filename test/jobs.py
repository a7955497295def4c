"""Seeded random pick-and-place jobs, made without the planner.

Objects fit the gripper, stand apart and lie in a ring that the arm commonly works in, so every job
counts as feasible. `impossible` spoils one in a way that no plan can get round.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from agent_planner import Scene
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Mesh

PHRASES = {
    "in": "in",
    "on": "on",
    "next_to": "next to",
    "left_of": "to the left of",
    "right_of": "to the right of",
}
SPOILERS = ("too wide", "fixed", "caged", "out of reach", "lidded")


@dataclass(frozen=True)
class Job:
    scene: Scene
    thing: str
    relation: str
    target: str

    @property
    def order(self):
        words = f"put the {self.thing} {PHRASES[self.relation]} the {self.target}"
        return words.replace("_", " ")


def box(name, size, position, yaw=0.0, **more):
    size, position = list(map(float, size)), list(map(float, position))
    entry = {"name": name, "shape": "box", "size": size, "position": position, "rpy": [0, 0, yaw]}
    return SceneObject.from_dict(entry | more)


def turned(profile, sides=16):
    """The mesh swept by (radius, height) points round the vertical, from its bottom outward."""
    angles = np.arange(sides) * 2 * np.pi / sides
    vertices = [(r * np.cos(angle), r * np.sin(angle), z) for r, z in profile for angle in angles]
    triangles = []
    for ring, ((lower, _), (upper, _)) in enumerate(pairwise(profile)):
        for side in range(sides):
            a, b = ring * sides + side, ring * sides + (side + 1) % sides
            triangles += [(a, b, b + sides)] * (lower > 0) + [(a, b + sides, a + sides)] * (
                upper > 0
            )
    return Mesh(np.array(vertices), np.array(triangles, np.int32))


def _thing(random, kind, scale):
    """A movable object that stands at the origin, and the radius of its footprint."""
    width, yaw = scale * random.uniform(0.03, 0.06), random.uniform(-np.pi, np.pi)
    if kind in ("cube", "block"):
        length = width if kind == "cube" else scale * random.uniform(0.04, 0.11)
        height = width if kind == "cube" else scale * random.uniform(0.025, 0.09)
        thing = box(kind, (width, length, height), (0, 0, height / 2), yaw, movable=True)
        return thing, np.hypot(width, length) / 2
    if kind == "rock":
        sides, height = int(random.integers(5, 9)), scale * random.uniform(0.03, 0.08)
        mesh = turned([(0, 0), (width / 2, 0), (0.425 * width, height), (0, height)], sides)
        turn = (0.0, 0.0, float(np.sin(yaw / 2)), float(np.cos(yaw / 2)))
        return SceneObject(kind, (0, 0, 0), turn, mesh, movable=True), width / 2
    entry = {"name": kind, "radius": width / 2, "movable": True}
    if kind == "ball":
        entry |= {"shape": "sphere", "position": [0, 0, width / 2]}
    else:
        height = scale * random.uniform(*((0.06, 0.11) if kind == "cup" else (0.12, 0.2)))
        entry |= {"shape": "cylinder", "length": height, "position": [0, 0, height / 2]}
    return SceneObject.from_dict(entry), width / 2


class _Layout:
    """Puts things at random points, apart from one another."""

    def __init__(self, random, sample, gap):
        self.random, self.sample, self.gap = random, sample, gap
        self.things, self.taken = [], []

    def fits(self, point, radius):
        return all(np.hypot(*(point - p)[:2]) > radius + r + self.gap for p, r in self.taken)

    def add(self, thing, radius, beside=None):
        """`beside` is an offset at which room is kept too. False if there is no room."""
        for _ in range(200):
            point = self.sample(radius)
            points = [point] if beside is None else [point, point + beside]
            if all(self.fits(p, radius) for p in points):
                self.taken += [(p, radius) for p in points]
                self.things.append(
                    replace(thing, position=tuple((point + thing.position).tolist()))
                )
                return True
        return False

    def add_container(self, kind, scale):
        size = scale * np.append(self.random.uniform(0.22, 0.28, 2), 0.015)
        more = {}
        if kind == "bin":
            size[2], more = (
                scale * self.random.uniform(0.04, 0.08),
                {"shape": "bin", "wall": 0.006 * scale},
            )
        thing = box(kind, size, (0, 0, size[2] / 2), self.random.uniform(-0.5, 0.5), **more)
        return self.add(thing, np.hypot(*size[:2]) / 2)


_KINDS = ("cube", "block", "cup", "bottle", "ball", "rock")


def tabletop(seed, scale=1.0, ring=(0.33, 0.62)):
    """For a fixed arm. `scale` sizes the objects, and `ring` is how far away they lie."""
    random = np.random.default_rng([seed, 4])

    def sample(radius):
        inset = min(radius / 2, (ring[1] - ring[0]) / 3)
        distance, angle = (
            random.uniform(ring[0] + inset, ring[1] - inset),
            random.uniform(-1.3, 1.3),
        )
        return distance * np.array([np.cos(angle), np.sin(angle), 0])

    layout = _Layout(random, sample, 0.045 * scale)
    relation = str(
        random.choice(["in", "in", "on", "on", "stack", "next_to", "left_of", "right_of"])
    )
    mover, *others = random.permutation(_KINDS).tolist()
    target = {"in": "bin", "on": "tray"}.get(relation, "plinth")
    if target != "plinth":
        layout.add_container(target, scale)
    else:
        side = {"left_of": 1, "right_of": -1}.get(relation, 0) * 0.11 * scale
        plinth = box(
            target, np.array([0.06, 0.06, 0.04]) * scale, (0, 0, 0.02 * scale), movable=True
        )
        layout.add(
            plinth, (0.11 if relation == "next_to" else 0.06) * scale, np.array([0, side, 0])
        )
    layout.add(*_thing(random, mover, scale))
    it = layout.things[-1]
    if mover in ("cube", "block") and random.random() < 0.4:
        size, (x, y, z) = 0.03 * scale, it.position
        layout.things.append(box("die", [size] * 3, (x, y, 2 * z + size / 2), movable=True))
    if random.random() < 0.5:
        layout.add(
            box("post", np.array([0.04, 0.04, 0.35]) * scale, (0, 0, 0.175 * scale)), 0.13 * scale
        )
    for kind in others[: random.integers(1, 6)]:
        layout.add(*_thing(random, kind, scale))
    table = box("table", (2.6 * ring[1], 2.8 * ring[1], 0.04), (0.3 * ring[1], 0, -0.02))
    return Job(Scene([table, *layout.things]), mover, relation.replace("stack", "on"), target)


def _furniture(random, name, angle):
    """A table on a pedestal or a solid block, and a layout of the edges of its top."""
    distance, yaw, top = (
        random.uniform(2.3, 4),
        random.uniform(-np.pi, np.pi),
        random.uniform(0.7, 0.85),
    )
    centre = distance * np.array([np.cos(angle), np.sin(angle), 0])
    size = np.array([random.uniform(0.55, 0.8), random.uniform(0.9, 1.4)])
    axes = np.array([[np.cos(yaw), -np.sin(yaw)], [np.sin(yaw), np.cos(yaw)]])
    if random.random() < 0.3:
        solids = [box(name, (*size, top), centre + np.array([0, 0, top / 2]), yaw)]
    else:
        solids = [box(name, (*size, 0.04), centre + np.array([0, 0, top - 0.02]), yaw)]
        leg = centre + np.array([0, 0, top / 2 - 0.02])
        solids.append(box(f"pedestal_{name[0]}", (*size / 3, top - 0.04), leg, yaw))

    def sample(radius):
        across = (size[0] / 2 - radius - random.uniform(0.01, 0.1)) * random.choice([-1, 1])
        along = (size[1] / 2 - radius - 0.01) * random.uniform(-1, 1)
        return np.append(centre[:2] + axes @ (across, along), top)

    return solids, _Layout(random, sample, 0.045)


def fetch(seed):
    """For a robot that travels: from one table to another, with crates in the way."""
    random = np.random.default_rng([seed, 5])
    angle = random.uniform(-np.pi, np.pi)
    table, here = _furniture(random, "table", angle)
    desk, there = _furniture(random, "desk", angle + random.uniform(1.4, 2 * np.pi - 1.4))
    mover, *others = random.permutation(_KINDS).tolist()
    target = str(random.choice(["bin", "tray", "desk"]))
    if target != "desk":
        there.add_container(target, 1.0)
    for kind in (mover, *others[:2]):
        here.add(*_thing(random, kind, 1.0))
    for kind in others[2:4]:
        there.add(*_thing(random, kind, 1.0))
    floor = _Layout(random, lambda _: np.append(random.uniform(-3, 3, 2), 0), 0.9)
    floor.taken = [(np.zeros(3), 0.1), *((np.array(t[0].position), 0.9) for t in (table, desk))]
    for number in range(random.integers(2, 6)):
        size = random.uniform(0.3, 0.8, 3) * (1, 1, 1.6)
        floor.add(
            box(f"crate_{number}", size, (0, 0, size[2] / 2), random.uniform(0, 3)),
            np.hypot(*size[:2]) / 2,
        )
    scene = Scene([*table, *desk, *here.things, *there.things, *floor.things])
    return Job(scene, mover, "in" if target == "bin" else "on", target)


def impossible(job, spoiler):
    scene, it = job.scene, job.scene[job.thing]
    scene = scene.without("die") if "die" in scene else scene
    if spoiler == "too wide":
        x, y, z = it.position
        scene = scene.with_object(box(it.name, [0.2] * 3, (x, y, z + 0.5), movable=True))
    elif spoiler == "fixed":
        scene = scene.with_object(replace(it, movable=False))
    elif spoiler == "out of reach":
        scene = scene.moved(it.name, np.add(it.position, (0, 0, 3)))
    else:
        under = it if spoiler == "caged" else scene[job.target]
        size = 2 * np.array(under.shape.half_extents) + 0.03
        cover = box("cover", size, under.position, shape="bin", wall=0.005)
        x, y, z, w = under.quaternion_xyzw
        scene = scene.with_object(replace(cover, quaternion_xyzw=(w, z, -y, -x)))  # upside down
        job = replace(job, relation="on") if job.relation != "in" else job
    return replace(job, scene=scene)


def cubes(count, seed):
    """Cubes of 4 cm, at random yaws, between a bin and a tray that each have room for ten."""
    random = np.random.default_rng([seed, 6])
    cells = random.permutation(
        [(x, y) for x in (0.36, 0.48, 0.6) for y in (-0.18, -0.06, 0.06, 0.18)]
    )
    things = [
        box("table", (1.2, 1.4, 0.04), (0.35, 0, -0.02)),
        box("bin", (0.3, 0.3, 0.08), (0.25, -0.45, 0.04), shape="bin"),
        box("tray", (0.3, 0.3, 0.02), (0.25, 0.45, 0.01)),
    ]
    for number, cell in enumerate(cells[:count], 1):
        position = (*(cell + random.uniform(-0.01, 0.01, 2)), 0.02)
        things.append(
            box(f"cube_{number}", [0.04] * 3, position, random.uniform(0, 3), movable=True)
        )
    return Scene(things)
