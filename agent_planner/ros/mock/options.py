"""How the mock is built, and the faults that can be switched on while it runs."""

import math
from dataclasses import dataclass, field, fields
from typing import Any

from agent_planner.errors import BadInput


def _option(default: Any, description: str, *choices: str) -> Any:
    return field(default=default, metadata={"description": description, "choices": choices})


class _Checked:
    def __post_init__(self) -> None:
        for each in fields(self):  # type: ignore[arg-type]
            value, choices = getattr(self, each.name), each.metadata["choices"]
            if choices and value not in choices:
                raise BadInput(f"{each.name} is {value!r}; use one of: {', '.join(choices)}")
            if isinstance(value, float) and not 0 <= value < math.inf:
                raise BadInput(f"{each.name} must be a finite number, 0 or more; not {value}")


@dataclass(frozen=True)
class Build(_Checked):
    rate: float = _option(500.0, "control cycles and joint states per second")
    gripper: str = _option(
        "command", "the gripper's controller", "command", "parallel", "trajectory", "none"
    )
    cmd_vel: str = _option("stamped", "the base's velocity message", "stamped", "plain")
    splice: bool = _option(False, "join a new goal to the running one, as Lyrical does")
    path_tolerance: float = _option(0.0, "abort a goal this far from its path; 0 is unchecked")
    goal_tolerance: float = _option(0.0, "succeed only this near the goal; 0 is unchecked")
    allow_stalling: bool = _option(False, "a gripper that stalls succeeds instead of aborting")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 10 <= self.rate <= 1000:
            raise BadInput(f"rate must be from 10 to 1000, not {self.rate:g}")


@dataclass(frozen=True)
class Faults(_Checked):
    lag: float = _option(0.0, "the servos' time constant, in seconds")
    noise: float = _option(0.0, "the noise on measured angles, in radians; a tenth of it in metres")
    speed_scale: float = _option(1.0, "how fast trajectories play; 0 pauses them")
    accept_delay: float = _option(0.0, "seconds before a trajectory is accepted")
    max_acceleration: float = _option(0.0, "become inactive when commanded more; 0 is unchecked")
    inactive: bool = _option(False, "abort trajectories and reject new ones, as in a safety stop")
    frozen: bool = _option(False, "never move, and report success all the same")
    silent: bool = _option(False, "publish no joint states")
    mute_gripper: bool = _option(False, "never end a gripper's goal")
    slippery: bool = _option(False, "objects slip out of the fingers")
