"""What the page can ask of an agent."""

from collections.abc import Callable, Sequence
from typing import Protocol

from agent_planner.messages import Action3D, Vec3
from agent_planner.model.robot import Robot
from agent_planner.model.scene import SceneObject


class Watched(Protocol):
    """An `Agent`, or the running nodes. Its methods are called from the page's thread.

    None of them may wait for planning or motion: a stop would queue behind it.
    """

    @property
    def robot(self) -> Robot: ...

    @property
    def observers(self) -> list[Callable[[object], None]]: ...

    def submit(self, order: str | Sequence[Action3D], /) -> object: ...

    def stop(self) -> object: ...

    def put(self, thing: SceneObject, /) -> object: ...

    def click(self, point: Vec3, /) -> object: ...
