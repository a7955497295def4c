"""What the controller asks of the thing that moves: the simulator, or a real robot's driver."""

from typing import NamedTuple, Protocol

from agent_planner.control.reasons import Reason
from agent_planner.model.robot import Gripper
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.trajectory import Trajectory


class Reading(NamedTuple):
    """The robot at one tick."""

    q: Array
    """Measured, as is `velocity`. Neither array changes afterwards."""
    velocity: Array
    commanded: float = 0.0
    """The time in the trajectory that is being commanded."""
    place: float = 0.0
    """The `s` of its curve that the measured joints have reached."""
    settled: bool = True
    """The trajectory is over and the joints are at rest, wherever that is."""
    paused: bool = False
    fresh: bool = True
    fault: Reason | None = None


class Backend(Protocol):
    hardware: bool
    lead: float
    """Seconds beyond `Reading.commanded` for which the robot may go on before it brakes."""

    def read(self, now: float) -> Reading:
        """Called first on each tick."""

    def follow(self, trajectory: Trajectory) -> None:
        """Start from rest, at the time of the last `read`."""

    def brake(self) -> None:
        """Come to rest along the trajectory's curve, as soon as the limits allow."""

    def squeeze(self, gripper: Gripper) -> None:
        """Close the fingers on whatever is between them, and keep the grip."""
