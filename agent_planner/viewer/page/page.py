"""An observer that keeps the live page up to date."""

from queue import SimpleQueue
from threading import Event, Thread

import numpy as np

from agent_planner.behavior.protocol import Heard, Planned, Snapshot
from agent_planner.messages import Outcome, Reply
from agent_planner.viewer.bodies import Cast, floor_height, outline_of
from agent_planner.viewer.camera import direction
from agent_planner.viewer.page.controls import Watched
from agent_planner.viewer.page.mouse import Mouse
from agent_planner.viewer.page.panel import Panel
from agent_planner.viewer.page.preview import path_segments
from agent_planner.viewer.page.server import HOST, serve
from agent_planner.viewer.page.stage import Stage

REFRESH_SECONDS = 1 / 30
FIELD_OF_VIEW = np.radians(40)


class Page:
    """The agent only hands over its events; a thread of the page's own does the drawing.

    With `mouse` false, clicks and drags do nothing until the user ticks their box.
    """

    def __init__(self, agent: Watched, port: int, mouse: bool = True) -> None:
        self._cast = Cast(agent.robot)
        self._server = serve(port, agent.robot.name)
        self._panel = Panel(self._server.gui, agent)
        self._mouse = Mouse(self._server, agent, mouse)
        self._stage = Stage(self._server.scene, self._cast, self._mouse.make_draggable)
        self._latest: Snapshot | None = None
        self.shown: Snapshot | None = None
        """The latest that was sent to the browser."""
        self._events: SimpleQueue[object] = SimpleQueue()
        self._closing = Event()
        self._thread = Thread(target=self._refresh, name="page", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self._server.get_port()}"

    def __call__(self, event: object) -> None:
        if isinstance(event, Snapshot):
            self._latest = event
        else:
            self._events.put(event)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._server.stop()

    def _refresh(self) -> None:
        while not self._closing.wait(REFRESH_SECONDS):
            snapshot = self._latest
            while not self._events.empty():
                self._tell(self._events.get())
            if snapshot is not None and snapshot is not self.shown:
                with self._server.atomic():
                    self._show(snapshot)

    def _tell(self, event: object) -> None:
        if isinstance(event, Heard):
            self._panel.say("order", event.text)
        elif isinstance(event, Reply):
            self._panel.say("answer", event.text)
        elif isinstance(event, Outcome):
            self._panel.say("answer" if event.code == "done" else "trouble", event.message)
        elif isinstance(event, Planned):
            self._panel.set_plan(self._cast.robot, event.chains)
            self._stage.show_path(path_segments(self._cast.robot, event.chains, event.q))

    def _show(self, snapshot: Snapshot) -> None:
        if self.shown is None:
            self._set_up_view(snapshot)
        if self.shown is not None and self.shown.chain is not None and snapshot.chain is None:
            self._stage.show_path(np.empty((0, 2, 3)))
        self._mouse.scene = snapshot.scene
        self._stage.show(snapshot.q, snapshot.scene)
        self._panel.show(snapshot)
        self.shown = snapshot

    def _set_up_view(self, snapshot: Snapshot) -> None:
        """Take in the robot and what is within a few of its sizes."""
        self._mouse.floor = floor_height(self._cast, snapshot.q, snapshot.scene)
        self._stage.show_floor(self._mouse.floor)
        robot = self._cast.outline(snapshot.q)
        around = max(np.ptp(robot, axis=0).max(), 0.1) * (3 if self._cast.robot.mobile else 1)
        points = np.concatenate([robot, *map(outline_of, snapshot.scene)])
        points = np.clip(points, robot.min(axis=0) - around, robot.max(axis=0) + around)
        centre = (points.min(axis=0) + points.max(axis=0)) / 2
        distance = 0.5 * np.linalg.norm(np.ptp(points, axis=0)) / np.tan(FIELD_OF_VIEW / 2)
        camera = self._server.initial_camera
        camera.fov = FIELD_OF_VIEW
        camera.look_at = centre
        camera.position = centre + distance * direction(-58, 30)
