"""The page's 3D view: the robot, the labelled scene and the planned path."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import numpy as np
import viser
from viser.transforms import SO3

from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array
from agent_planner.viewer.bodies import Body, Cast, figure_of, outline_of
from agent_planner.viewer.page.pointer import draggable
from agent_planner.viewer.surfaces import surface

PATH_COLOR = (255, 110, 20)
MAX_LABELS = 100
"""More would hide the scene."""


@dataclass
class _Shown:
    thing: SceneObject
    mesh: viser.MeshHandle
    label: viser.LabelHandle | None


class Stage:
    """Nodes are numbered, never named after a link or an object: a name may hold a slash."""

    def __init__(
        self,
        api: viser.SceneApi,
        cast: Cast,
        on_added: Callable[[SceneObject, viser.MeshHandle], None],
    ) -> None:
        self._api = api
        self._robot = cast.robot
        self._on_added = on_added
        self._numbers = count()
        self._objects: dict[str, _Shown] = {}
        self._q = np.empty(0)
        self._links: dict[int, viser.FrameHandle] = {}
        for link, offset, body in zip(cast.links, cast.offsets, cast.parts, strict=True):
            if link not in self._links:
                self._links[link] = api.add_frame(f"/robot/{link}", show_axes=False)
            _place(self._mesh(f"/robot/{link}", body), offset)

    def show(self, q: Array, scene: Scene) -> None:
        if not np.array_equal(q, self._q):
            poses = self._robot.link_poses(q)
            for link, frame in self._links.items():
                _place(frame, poses[link])
            self._q = q
        for name in [name for name in self._objects if name not in scene]:
            self._remove(name)
        for thing in scene:
            self._show_object(thing)

    def show_path(self, segments: Array) -> None:
        self._api.add_line_segments(
            "/path", segments, PATH_COLOR, thickness=3, thickness_units="screen"
        )

    def show_floor(self, height: float) -> None:
        self._api.add_grid(
            "/floor",
            infinite_grid=True,
            fade_distance=25,
            cell_color=(222, 226, 232),
            section_color=(200, 206, 214),
            position=(0, 0, height - 0.001),
        )

    def _show_object(self, thing: SceneObject) -> None:
        shown = self._objects.get(thing.name)
        if shown is not None and shown.thing == thing:
            return
        if shown is not None and figure_of(shown.thing) != figure_of(thing):
            self._remove(thing.name)
            shown = None
        if shown is None:
            shown = self._objects[thing.name] = self._add(thing)
        shown.thing = thing
        _place(shown.mesh, thing.pose)
        if shown.label is not None:
            outline = outline_of(thing)
            # The middle of a table is where the things on it have their own labels.
            spot = outline.mean(axis=0) if draggable(thing) else outline.max(axis=0)
            shown.label.position = (*spot[:2], outline[:, 2].max() + 0.01)

    def _add(self, thing: SceneObject) -> _Shown:
        mesh, label = self._mesh("/scene", figure_of(thing)), None
        if len(self._objects) < MAX_LABELS:
            node = f"/labels/{next(self._numbers)}"
            label = self._api.add_label(
                node, thing.name, anchor="bottom-center", font_screen_scale=0.8
            )
        self._on_added(thing, mesh)
        return _Shown(thing, mesh, label)

    def _remove(self, name: str) -> None:
        shown = self._objects.pop(name)
        shown.mesh.remove()
        if shown.label is not None:
            shown.label.remove()

    def _mesh(self, parent: str, body: Body) -> viser.MeshHandle:
        # The browser smooths across shared vertices, so share only those with the same normal.
        skin = surface(body.shape)
        rows = np.concatenate([skin.corners, skin.normals.round(3) + 0], axis=2, dtype=np.float32)
        vertices, faces = np.unique(rows.view("V24").ravel(), return_inverse=True)
        red, green, blue = (round(255 * channel) for channel in body.color)
        return self._api.add_mesh_simple(
            f"{parent}/{next(self._numbers)}",
            vertices.view(np.float32).reshape(-1, 6)[:, :3],
            faces.reshape(-1, 3),
            color=(red, green, blue),
            side="double",
        )


def _place(node: viser.SceneNodeHandle, pose: Array) -> None:
    node.position = pose[:3, 3]
    node.wxyz = SO3.from_matrix(pose[:3, :3]).wxyz
