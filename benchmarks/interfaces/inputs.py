"""Seeded inputs. `size` is 1 for a usual one, and 10 for one ten times larger."""

import random
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import cycle, islice
from math import ceil, sqrt
from pathlib import Path

import numpy as np
import yaml
from jobs import box, cubes, fetch, tabletop, turned
from robot_builder import chain, link, urdf

from agent_planner import Scene
from agent_planner.model.shapes import Mesh
from benchmarks.rules.towers import problem_text, towers

WALKER, ARM = "humanoid", "arm"
ERRANDS = ("look", "go", "go, far", "reach", "pick and place")
SESSION = (
    "Put the green cube on the tray.",
    "Look at the bottle.",
    "Put the green cube on the table.",
    "Reach for the cup.",
)


@dataclass(frozen=True)
class Errand:
    robot: str
    scene: Scene
    order: str


def tiled(make_job, seed, count, pitch):
    """One job, amid the scenes of others on a grid. Only its own things keep their names."""
    job, side = make_job(seed), ceil(sqrt(count))
    things = list(job.scene)
    for tile in range(1, count):
        shift = pitch * np.array([*divmod(tile, side), 0])
        for thing in make_job(seed + 1000 * tile).scene:
            position = tuple((shift + thing.position).tolist())
            things.append(replace(thing, name=f"item_{len(things)}", position=position))
    return replace(job, scene=Scene(things))


def _obj_text(mesh):
    lines = [f"v {x:.6f} {y:.6f} {z:.6f}" for x, y, z in mesh.vertices]
    return "\n".join([*lines, *("f {} {} {}".format(*face + 1) for face in mesh.triangles)])


@dataclass
class Inputs:
    size: int
    seed: int
    root: Path
    stack: ExitStack
    _opened: dict = field(default_factory=dict)

    def shared(self, opener):
        """What that context manager gives, kept open for all the rows of this size."""
        if opener not in self._opened:
            self._opened[opener] = self.stack.enter_context(opener(self))
        return self._opened[opener]

    def path(self, name):
        return self.root / f"{self.size}_{self.seed}_{name}"

    def written(self, name, text):
        self.path(name).write_text(text, "utf-8")
        return self.path(name)

    def scene_file(self, scene):
        """Meshes that have no file, which YAML cannot hold, are given one."""
        things = []
        for thing in scene:
            if type(thing.shape) is Mesh:
                file = self.written(f"{thing.name}_{id(thing)}.obj", _obj_text(thing.shape))
                thing = replace(thing, shape=replace(thing.shape, file=str(file)))
            things.append(thing)
        return self.written(f"{id(scene)}.yaml", yaml.safe_dump(Scene(things).to_dict()))

    @cached_property
    def rooms(self):
        """About 15 objects a room."""
        return tiled(fetch, self.seed, self.size, pitch=10.0)

    @cached_property
    def benches(self):
        return tiled(tabletop, self.seed, self.size, pitch=2.5)

    @cached_property
    def errands(self):
        scene, thing = self.rooms.scene, self.rooms.thing
        fixed = (each for each in scene if not each.movable)
        farthest = max(fixed, key=lambda each: np.hypot(*each.position[:2])).name
        orders = {
            "look": f"look at the {thing}",
            "go": "go to the desk",
            "go, far": f"go to {farthest.replace('_', ' ')}",
            "reach": f"reach for the {thing}",
            "pick and place": self.rooms.order,
        }
        return {name: Errand(WALKER, scene, order) for name, order in orders.items()}

    @cached_property
    def many_cubes(self):
        return Errand(ARM, cubes(self.size, self.seed), "put all the cubes in the bin")

    @cached_property
    def long_order(self):
        things = [thing.name for thing in fetch(self.seed).scene if thing.movable]
        rng, forms = random.Random(self.seed), ("look at the {}", "point at the {}", "find the {}")
        clauses = (rng.choice(forms).format(rng.choice(things)) for _ in range(3 * self.size))
        return Errand(WALKER, fetch(self.seed).scene, ", then ".join(clauses))

    @property
    def session(self):
        """Orders that the arm can carry out in turn, in its own scene."""
        return list(islice(cycle(SESSION), self.size))

    @cached_property
    def long_robot(self):
        length = random.Random(self.seed).uniform(0.15, 0.25)
        return self.written("long.urdf", urdf(*chain(6 * self.size, length)))

    @cached_property
    def fine_robot(self):
        """Six joints, and links that are each a different turned mesh."""
        rng, elements = np.random.default_rng(self.seed), []
        sides, heights = round(40 * sqrt(self.size)), np.linspace(0, 1, round(25 * sqrt(self.size)))
        for number in range(7):
            radii = 0.025 + 0.008 * np.sin(rng.uniform(3, 12) * heights)
            profile = [
                (0, 0.03),
                *zip(radii.tolist(), 0.03 + 0.14 * heights, strict=True),
                (0, 0.17),
            ]
            file = self.written(f"link_{number}.obj", _obj_text(turned(profile, sides)))
            elements.append(link(f"l{number}", f'<mesh filename="{file}"/>'))
        joints = [element for element in chain(6) if element.startswith("<joint")]
        return self.written("fine.urdf", urdf(*elements, *joints))

    @cached_property
    def plan_text(self):
        """Turns of the head, which the humanoid can make anywhere."""
        angles = np.random.default_rng(self.seed).uniform(-0.3, 0.3, (10 * self.size, 2))
        moves = (f"(move #head (0 {pitch:.3f} {yaw:.3f})) (blend 9)" for pitch, yaw in angles)
        return f"(({' PUIS '.join(moves)}))"

    @cached_property
    def blocks_file(self):
        rng, count = random.Random(self.seed), 30 * self.size
        return self.written("blocks.hddl", problem_text(towers(count, rng), towers(count, rng)))

    @cached_property
    def parcels(self):
        """To add to a scene, clear of its robot."""
        places = np.random.default_rng(self.seed).uniform(-4, 4, (15 * self.size, 2))
        return [box(f"parcel_{n}", [0.1] * 3, (*place, 2.5)) for n, place in enumerate(places)]

    @property
    def containers(self):
        """Bins, large and small, which are meshes. Unseeded, so that no cache has them."""
        sizes = np.random.default_rng().uniform(0.9, 1.1, (2 * self.size, 3))
        sizes *= [(0.3, 0.3, 0.1), (0.08, 0.08, 0.05)] * self.size
        places = (parcel.position for parcel in self.parcels)
        return [box(f"tub_{n}", size, next(places), shape="bin") for n, size in enumerate(sizes)]

    @cached_property
    def audio_file(self):
        from voices import say, silence, write_wav

        parts = [part for order in self.session for part in (say(order), silence(1))]
        return write_wav(self.path("orders.wav"), *parts)
