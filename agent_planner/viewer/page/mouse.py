"""Clicks and drags in the 3D view, passed on to the agent."""

from dataclasses import dataclass, replace

import numpy as np
import viser

from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array
from agent_planner.viewer.page.controls import Watched
from agent_planner.viewer.page.pointer import Hit, draggable, first_hit, order_for, slide

HINT = 'Click: go or reach. Shift-click: mark "there". Drag: slide an object. Shift-drag: lift it.'


@dataclass(frozen=True)
class _Grab:
    point: Array
    position: Array
    """The object's, when it was grabbed at `point`."""


class Mouse:
    """Its handlers are coroutines because viser runs those in order, and others in a pool."""

    def __init__(self, server: viser.ViserServer, agent: Watched, enabled: bool) -> None:
        self.scene = Scene()
        self.floor = 0.0
        self._agent = agent
        self._grabs: dict[int, _Grab] = {}
        self._enabled = server.gui.add_checkbox("Click and drag", enabled, hint=HINT)
        # viser takes coroutines here too, though its types do not say so.
        server.scene.on_click()(self._order)  # type: ignore[arg-type]
        server.scene.on_click(modifier="shift")(self._mark)  # type: ignore[arg-type]

    def make_draggable(self, thing: SceneObject, mesh: viser.MeshHandle) -> None:
        async def drag(event: viser.SceneNodeDragEvent) -> None:
            self._drag(thing.name, event)

        if draggable(thing):
            mesh.on_drag("left")(drag)
            mesh.on_drag("left", modifier="shift")(drag)

    def _hit(self, event: viser.SceneClickEvent) -> Hit | None:
        if not self._enabled.value:
            return None
        ray = np.array(event.ray_origin), np.array(event.ray_direction)
        return first_hit(self.scene, self.floor, *ray)

    async def _order(self, event: viser.SceneClickEvent) -> None:
        if hit := self._hit(event):
            self._agent.submit([order_for(self._agent.robot, hit)])

    async def _mark(self, event: viser.SceneClickEvent) -> None:
        if hit := self._hit(event):
            self._agent.click(hit.point)

    def _drag(self, name: str, event: viser.SceneNodeDragEvent) -> None:
        scene = self.scene
        if not self._enabled.value or name not in scene or scene[name].grip is not None:
            self._grabs.pop(event.client_id, None)
            return
        if event.phase == "start":
            grab = _Grab(np.array(event.start_position), np.array(scene[name].position))
            self._grabs[event.client_id] = grab
        elif held := self._grabs.get(event.client_id):
            pointer = np.array(event.end_position)
            if event.modifier == "shift":
                move: Array | None = (pointer - held.point) * (0, 0, 1)
            else:
                move = slide(event.client.camera.position, held.point, pointer)
            if move is not None:
                x, y, z = (held.position + move).tolist()
                self._agent.put(replace(scene[name], position=(x, y, z)))
