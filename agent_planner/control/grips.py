"""Judges from the measured fingers whether a real hand holds something."""

from agent_planner.chains.holding import finger_gap, hand
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array, Cylinder, Sphere

_GIVE = 0.008
"""How far an object's width may be from the planned one, or shrink under the grip, in metres."""
_SHUT = 0.001
"""Fingers this near their closed gap hold nothing."""


class Grips:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._widths: dict[str, tuple[str, float]] = {}

    def confirm(
        self, thing: SceneObject, gripper_part: str, planned: Array, measured: Array
    ) -> bool:
        """Whether the squeezed fingers stopped about where the object should stop them."""
        width = self._width(gripper_part, measured)
        self._widths[thing.name] = (gripper_part, width)
        least = expected = self._width(gripper_part, planned)
        if isinstance(thing.shape, Cylinder | Sphere):  # it may roll from a knuckle to the pads
            least = min(expected, 2 * thing.shape.radius)
        return least - _GIVE <= width <= expected + _GIVE and not self._shut(gripper_part, width)

    def slipped(self, scene: Scene, q: Array) -> str | None:
        """A held object that the fingers have since closed past."""
        for thing in scene.held:
            if thing.name in self._widths:
                part, held_at = self._widths[thing.name]
                width = self._width(part, q)
                if width < held_at - _GIVE or self._shut(part, width):
                    return thing.name
        return None

    def _width(self, part: str, q: Array) -> float:
        return finger_gap(self._robot, hand(self._robot, part)[1], q)[0]

    def _shut(self, part: str, width: float) -> bool:
        return bool(width <= hand(self._robot, part)[1].gaps[0] + _SHUT)
