"""An observer that writes a run as an MCAP file of standard ROS 2 messages."""

import json
import time
from dataclasses import asdict
from pathlib import Path
from queue import Queue
from threading import Thread
from typing import Any

import numpy as np
from mcap_ros2.writer import Writer

from agent_planner.behavior.protocol import Heard, Planned, Snapshot, Trace
from agent_planner.errors import BadInput
from agent_planner.messages import Outcome, Reply
from agent_planner.model.robot import BASE_JOINTS, Robot
from agent_planner.model.scene import Scene
from agent_planner.viewer.ros_schemas import JOINT_STATE, STRING, TF, definition

PREFIX = "/log/agent"
"""Not `/agent`: playing a recording must never give orders to a live robot."""
WORLD_FRAME = "world"
BACKLOG = 10_000
CHUNK_BYTES = 2**16
"""After a kill or a power cut, `mcap recover` gets back all but the last chunk."""


class Recording:
    """A thread does the writing: neither a slow disk nor Ctrl-C can then catch a step halfway."""

    def __init__(self, robot: Robot, path: Path) -> None:
        self._robot = robot
        self._path = path
        self._file = path.open("wb")
        self._writer = Writer(self._file, chunk_size=CHUNK_BYTES)
        self._schemas = {
            name: self._writer.register_msgdef(name, definition(name))
            for name in (STRING, JOINT_STATE, TF)
        }
        self._now = time.time_ns()
        self._last: Snapshot | None = None
        self._scene: object = None
        self._failure: OSError | None = None
        self._events: Queue[object] = Queue(BACKLOG)
        self._thread = Thread(target=self._drain, name="recording", daemon=True)
        self._thread.start()

    def __call__(self, event: object) -> None:
        if self._thread.is_alive():
            self._events.put(event)

    def close(self) -> None:
        self(None)
        self._thread.join()
        if self._failure is not None:
            raise BadInput(f"{self._path}: {self._failure.strerror}; the recording is incomplete")

    def _drain(self) -> None:
        try:
            with self._file, self._writer:
                self._text("/robot_description", self._robot.urdf)
                for event in iter(self._events.get, None):
                    self._record(event)
        except OSError as error:
            self._failure = error
        finally:
            while not self._events.empty():  # frees a step that waits for room
                self._events.get()

    def _record(self, event: object) -> None:
        if isinstance(event, Snapshot):
            self._snapshot(event)
        elif isinstance(event, Heard):
            self._text(f"{PREFIX}/order", event.text)
        elif isinstance(event, Planned):
            self._text(f"{PREFIX}/plan", event.text)
        elif isinstance(event, Reply):
            self._text(f"{PREFIX}/reply", event.text)
        elif isinstance(event, Trace):
            self._text(f"{PREFIX}/trace", f"{event.schedule}: {event.text}")
        elif isinstance(event, Outcome):
            self._text(f"{PREFIX}/outcome", json.dumps(asdict(event), ensure_ascii=False))

    def _snapshot(self, snapshot: Snapshot) -> None:
        # A controller that is started again counts from zero; the recording's time goes on.
        self._now += max(0, round((snapshot.time - (self._last or snapshot).time) * 1e9))
        self._last = snapshot
        seconds, nanoseconds = divmod(self._now, 10**9)
        header = {"stamp": {"sec": seconds, "nanosec": nanoseconds}, "frame_id": ""}
        positions = self._robot.positions(snapshot.q)
        if self._robot.mobile:
            x, y, yaw = (positions.pop(joint) for joint in BASE_JOINTS)
            base = {
                "header": {**header, "frame_id": WORLD_FRAME},
                "child_frame_id": self._robot.links[self._robot.root].name,
                "transform": {
                    "translation": {"x": x, "y": y, "z": 0.0},
                    "rotation": {"x": 0.0, "y": 0.0, "z": np.sin(yaw / 2), "w": np.cos(yaw / 2)},
                },
            }
            self._write("/tf", TF, {"transforms": [base]})
        state = {"header": header, "name": list(positions), "position": list(positions.values())}
        self._write("/joint_states", JOINT_STATE, {**state, "velocity": [], "effort": []})
        self._note_scene(snapshot.scene)

    def _note_scene(self, scene: Scene) -> None:
        """A held object's pose follows from its grip and the joints, so carrying is no change."""
        state = [(thing.name, thing.grip) if thing.grip else thing for thing in scene]
        if state != self._scene:
            self._scene = state
            self._text(f"{PREFIX}/scene", json.dumps(scene.to_dict(), ensure_ascii=False))

    def _text(self, topic: str, text: str) -> None:
        self._write(topic, STRING, {"data": text.encode(errors="replace").decode()})

    def _write(self, topic: str, kind: str, message: dict[str, Any]) -> None:
        self._writer.write_message(topic, self._schemas[kind], message, log_time=self._now)
