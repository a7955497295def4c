"""The memory that the kernels work in: a rig with some joints active, in a scene. One thread's."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agent_planner.cancel import Cancel
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array, Mesh
from agent_planner.motion.geometry.floors import pieces_of
from agent_planner.motion.geometry.rig import Pair, Rig, write_capsule
from agent_planner.motion.geometry.solids import Capsule, Solid, solid_of
from agent_planner.motion.jit import callback
from agent_planner.motion.kernels import tables
from agent_planner.motion.kernels.collision import TILT, check_lanes
from agent_planner.motion.kernels.memory import WIDTH, address_of, allocate
from agent_planner.motion.kernels.narrow import FREE
from agent_planner.motion.kernels.obstacles import load_obstacles
from agent_planner.motion.kernels.planning import MOST_GOALS
from agent_planner.motion.kernels.proof import MOST_INTERVALS
from agent_planner.motion.kernels.queries import judge_boxes
from agent_planner.motion.kernels.search import MOST_NODES, MOST_WAYPOINTS

Contacts = tuple[tuple[str, str], ...]
Grasps = tuple[tuple[str, tuple[str, ...]], ...]
"""For each held object, the link that it rides on and those that may touch it."""

MOST_DEGREE = 7
_MOST_PENDING = 1024
_NEVER = Cancel()


class World:
    def __init__(
        self, rig: Rig, active: Sequence[int], grasps: Grasps, pairs: Sequence[Pair]
    ) -> None:
        self.rig = rig
        self._memory: dict[Any, NDArray[Any]] = {"world": allocate(tables.WORLD, 1)}
        self.fields = self._memory["world"][0]
        self.address = address_of(self._memory["world"])
        self.scene: Scene | None = None
        self._contacts: Contacts = ()
        self._held: Any = ()
        self._cancel: Cancel | None = None
        self._shapes: list[Solid] = []
        self.options: object = None
        """Whatever its user last set the search's options from."""
        self._add_robot(active, grasps)
        self._add_pairs(set(active), [*pairs, *self._pairs_with_held(grasps)])
        self._add_workspace(len(active))
        self._add_scene_space(64)
        self.obey(None)

    def _table(self, name: str, count: int, growth: str = "") -> NDArray[Any]:
        record = tables.GROWTH if growth else tables.WORLD
        self._memory[growth, name] = table = allocate(record.members[name].item, count)
        (self.fields[growth] if growth else self.fields)[name] = address_of(table)
        return table

    def _add_robot(self, active: Sequence[int], grasps: Grasps) -> None:
        rig, fields = self.rig, self.fields
        joints = self._table("joints", len(rig.joints))
        joints[:] = rig.joints
        joints["column"] = -1
        joints["column"][list(active)] = range(len(active))
        self._table("active", len(active))[:] = active
        self.bodies = self._table("bodies", len(rig.bodies) + len(grasps))
        self._solids = self._table("solids", len(rig.solids) + len(grasps))
        self.bodies[: len(rig.bodies)], self._solids[: len(rig.solids)] = rig.bodies, rig.solids
        for i, (link, _) in enumerate(grasps):  # each held object is a body fixed to its link's
            body = self.bodies[len(rig.bodies) + i]
            body["parent"], body["origin"] = rig.mounts[rig.link_indices[link]][0], np.eye(4, 3)
            body["first_solid"], body["solid_count"] = len(rig.solids) + i, 1
            self._solids[len(rig.solids) + i]["body"] = len(rig.bodies) + i
        is_moving = [False]
        for parent, joint, kind in self.bodies[["parent", "joint", "kind"]][1:].tolist():
            is_moving.append(is_moving[parent] or (kind != tables.FIXED and joint in active))
        moving = np.flatnonzero(is_moving)
        self._table("moving", len(moving))[:] = moving
        self._table("chain", len(self.bodies))
        fields["joint_count"], fields["dof"] = len(joints), len(active)
        fields["body_count"], fields["moving_count"] = len(self.bodies), len(moving)
        fields["link_count"], fields["floor_height"] = len(rig.link_names), rig.floor_height
        fields["least_rounding"] = rig.least_rounding
        fields["check"] = callback(check_lanes).address

    def _pairs_with_held(self, grasps: Grasps) -> list[Pair]:
        rig, pairs = self.rig, []
        others = [(body, body, own) for body, own in enumerate(rig.solids_of)]
        for i, (link, touching) in enumerate(grasps):
            body, solid = len(rig.bodies) + i, len(rig.solids) + i
            carrier = rig.mounts[rig.link_indices[link]][0]
            exempt = {s for s, owner in enumerate(rig.owners) if rig.link_names[owner] in touching}
            for other, its_carrier, own in others:
                solids = np.array([(solid, s) for s in own if s not in exempt], np.int64)
                if len(solids):
                    pairs.append(Pair(body, other, *rig.route(carrier, its_carrier), solids))
            others.append((body, carrier, [solid]))
        return pairs

    def _add_pairs(self, active: set[int], pairs: list[Pair]) -> None:
        """Those that no active joint moves are left out, but a payload is always checked."""
        joints, lengths = self.bodies["joint"].tolist(), self.bodies["offset_length"].tolist()
        self._pairs = [
            pair
            for pair in pairs
            if not pair.between or any(joints[body] in active for body in pair.between)
        ]
        rows = [
            (
                pair.mover,
                pair.other,
                pair.ancestor,
                lengths[pair.between[0]] if pair.between and pair.ancestor == pair.other else 0.0,
                address_of(pair.solids),
                len(pair.solids),
                0 if pair.chart is None else address_of(pair.chart),
                pair.chart is not None,
                pair.is_tight,
            )
            for pair in self._pairs
        ]
        self._table("pairs", len(rows))[:] = np.array(rows, tables.PAIR.layout)
        self.fields["pair_count"] = len(rows)

    def _add_workspace(self, dof: int) -> None:
        for name, count in {
            "culprits": WIDTH,
            "pending": _MOST_PENDING,
            "judged": tables.JUDGED_PAIRS,
            "control": 2 * dof,
            "weights": MOST_DEGREE,
            "intervals": MOST_INTERVALS + WIDTH,
            "anchors": (MOST_GOALS + 1) * dof,
            "scratch": 4 * dof,
            "path": MOST_WAYPOINTS * dof,
            "columns": dof,
        }.items():
            self._table(name, count)
        self.best: Array = self._table("best", MOST_WAYPOINTS * dof).reshape(MOST_WAYPOINTS, dof)
        for growth in ("starts", "goals"):
            self._table("coordinates", MOST_NODES // WIDTH * dof, growth)
            self._table("nodes", MOST_NODES * dof, growth)
            self._table("parents", MOST_NODES, growth)

    def _add_scene_space(self, count: int) -> None:
        self._obstacles = self._table("obstacles", count)
        self._table("blocks", count // WIDTH + 1)

    def obey(self, cancel: Cancel | None) -> None:
        cancel = cancel or _NEVER
        if cancel is not self._cancel:
            self._cancel = cancel
            self.fields["cancel"] = address_of(np.frombuffer(cancel.flag, np.uint8))

    def load(self, scene: Scene, contacts: Contacts) -> None:
        """The scene's held objects must match this world's grasps."""
        if scene is self.scene and contacts == self._contacts:
            return
        if scene is not self.scene:
            self.scene = None
            self._load_obstacles(scene)
            if scene.held:
                self._load_held(scene)
        if contacts or self._contacts:
            self._load_contacts(scene, contacts)
        self.scene = scene

    def _load_obstacles(self, scene: Scene) -> None:
        """A floor that is cut from a mesh is one more obstacle, after the scene's own."""
        count, rooms = len(scene.objects), list[int]()
        if count + len(scene.meshes) > len(self._obstacles):
            self._add_scene_space(2 * count)
        self._shapes = []
        for index in scene.meshes:
            mesh, *floors = pieces_of(scene.objects[index], self.rig.floor_height)
            self._set_mesh(index, mesh)
            for floor in floors:
                self._set_mesh(count + len(rooms), floor)
                rooms.append(index)
        table = np.concatenate([scene.table, scene.table[rooms]]) if rooms else scene.table
        load_obstacles(self.address, table)
        for row, index in enumerate(rooms, count):
            self._obstacles["owner"][row] = self._obstacles["owner"][index]

    def _set_mesh(self, row: int, mesh: Mesh) -> None:
        self._shapes.append(solid_of(mesh, is_link=False))
        self._obstacles["tree"][row] = self._shapes[-1].tree

    def _load_held(self, scene: Scene) -> None:
        rig = self.rig
        held: Any = tuple(
            (thing.shape, thing.grip, scene.index(thing.name)) for thing in solid_held(scene)
        )
        if held == self._held:
            return
        self._held = held
        for i, (shape, grip, index) in enumerate(held):
            solid, row = solid_of(shape, is_link=False), self._solids[len(rig.solids) + i]
            pose = solid.write(row, rig.mounts[rig.link_indices[grip.link]][1] @ grip.pose)
            row["owner"] = len(rig.link_names) + index
            capsule = Capsule(row["capsule"]["ends"], solid.capsule.radius)
            write_capsule(self.bodies[len(rig.bodies) + i], capsule, solid.reach(pose))

    def _load_contacts(self, scene: Scene, contacts: Contacts) -> None:
        links = self.rig.link_indices

        def owners(name: str) -> list[int]:  # a link and an object may share a name
            found = [links[name]] if name in links else []
            return [*found, len(links) + scene.index(name)] if name in scene else found

        allowed = [(a, b) for x, y in contacts for a in owners(x) for b in owners(y)]
        if allowed:
            self._table("allowed", len(allowed))[:] = allowed
        self.fields["allowed_count"], self._contacts = len(allowed), contacts

    def free(
        self, posture: Array, qs: Array, stage: float, roughness: float = 0.0
    ) -> NDArray[np.bool_]:
        """Which of the (n, active joints) configurations have the margin of this stage."""
        verdicts = np.empty(len(qs), np.uint8)
        judge_boxes(self.address, posture, qs, np.zeros(qs.shape[1]), stage, roughness, verdicts)
        return verdicts == FREE

    def culprits(self) -> tuple[str, str] | None:
        """The two things that last came too near; None if it was the upright axis that leant."""
        assert self.scene is not None
        links, things = self.rig.link_names, self.scene.objects
        owners = self.fields["culprit"].tolist()
        if TILT in owners:
            return None
        a, b = (links[i] if i < len(links) else things[i - len(links)].name for i in owners)
        return a, b


def solid_held(scene: Scene) -> list[SceneObject]:
    return [thing for thing in scene.held if thing.shape is not None]
