"""`agent/edit_scene`, as a topic and as a service."""

from collections.abc import Callable
from concurrent.futures import Future as Job
from itertools import count
from pathlib import Path
from typing import Any

from agent_planner_interfaces.msg import SceneEdit
from agent_planner_interfaces.srv import EditScene as EditService
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.qos import QoSProfile
from rclpy.task import Future

from agent_planner.chains.protocol import Edited, EditScene
from agent_planner.errors import AgentPlannerError
from agent_planner.model.locate import Locator
from agent_planner.motion.checker import Checker
from agent_planner.ros import topics
from agent_planner.ros.node import AgentNode
from agent_planner.ros.settings import paths
from agent_planner.ros.wire.scenes import read_edit

MAX_WAITING = 200


class SceneEditor:
    """Edits are read on the worker, in order, since one may have a mesh to load."""

    def __init__(self, owner: AgentNode, apply: Callable[[EditScene], None]) -> None:
        self._owner, self._apply = owner, apply
        self._locator = Locator(Path.cwd(), paths(owner.settings.package_path))
        self._ids = map(str, count())
        self._callers: dict[str, Future] = {}
        self._refusal = ("", 0.0)
        node, name = owner.node, topics.EDIT_SCENE
        node.create_subscription(SceneEdit, name, self._on_topic, topics.BACKLOG)
        group, queue = ReentrantCallbackGroup(), QoSProfile(depth=topics.BACKLOG)
        node.create_service(EditService, name, self._serve, qos_profile=queue, callback_group=group)

    def warnings(self) -> list[str]:
        """A topic has no answer, so its refusals show in the diagnostics for a few seconds."""
        text, when = self._refusal
        return [text] if text and self._owner.now < when + 5 else []

    def answer(self, edited: Edited) -> None:
        if caller := self._callers.pop(edited.id, None):
            caller.set_result(edited.error)
        elif edited.error:
            self._refusal = (f"a scene edit was refused: {edited.error}", self._owner.now)

    def _on_topic(self, message: SceneEdit) -> None:
        self._submit(message, next(self._ids))

    async def _serve(self, request: Any, response: Any) -> Any:
        edit_id = next(self._ids)
        answer = self._callers[edit_id] = Future()
        self._submit(request, edit_id)
        response.message = await answer
        response.success = not response.message
        return response

    def _submit(self, message: Any, edit_id: str) -> None:
        def read() -> EditScene:
            frame = self._owner.frames.pose(message.frame_id) if message.frame_id else None
            edit = read_edit(message, frame, self._locator, edit_id)
            Checker.of(self._owner.robot).prepare(edit.put)
            return edit

        def apply(job: "Job[EditScene]") -> None:
            try:
                edit = job.result()
            except AgentPlannerError as error:
                self.answer(Edited(edit_id, str(error)))
            else:
                self._apply(edit)

        if len(self._owner.worker) >= MAX_WAITING:
            self.answer(Edited(edit_id, f"more than {MAX_WAITING} edits are waiting"))
        else:
            self._owner.worker.submit(read, apply)
