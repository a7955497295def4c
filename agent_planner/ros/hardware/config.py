"""The `hardware` section of a robot's profile: what overrides discovery and the defaults."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from agent_planner.errors import BadInput
from agent_planner.model import fields
from agent_planner.model.robot import Robot


@dataclass(frozen=True)
class Config:
    """Times are in seconds. Topics and actions may be relative to the agent's namespace."""

    controllers: Mapping[str, tuple[str, ...]] | None = None
    """The FollowJointTrajectory actions to use, each with its joints (none: ask it)."""
    grippers: Mapping[str, str] = field(default_factory=dict)
    """The action of each gripper part."""
    joint_states: tuple[str, ...] = ("joint_states",)
    ignore: tuple[str, ...] = ()
    """Joints that nothing reports or drives, taken to be at their rest values."""
    cmd_vel: str = ""
    stamped: bool | None = None
    odom: str = ""
    holonomic: bool = False
    grip_effort: float | None = None
    squeeze: float | None = None
    """Metres by which a grasp asks the gap to shrink beyond the object."""
    tolerance: float | None = None
    """Radians from its goal within which a joint has arrived; see `control.tolerances`."""
    horizon: float = 0.7
    """How much planned motion the robot is given at a time, before the braking that ends it."""
    max_age: float = 0.3
    max_lag: float = 0.5
    max_pause: float = 30.0


def read_config(robot: Robot) -> Config:
    with fields.within("the profile's hardware section"):
        given = fields.mapping(robot.hardware, "it", _READERS.keys())
        config = Config(
            **{key: _READERS[key](value, key) for key, value in given.items() if value is not None}
        )
        robot.indices(config.ignore)
        for joints in (config.controllers or {}).values():
            for joint in joints:
                robot.carried_by(joint)
        parts = [gripper.part for gripper in robot.grippers]
        if stray := [part for part in config.grippers if part not in parts]:
            raise fields.unknown("gripper", stray[0], parts)
    return config


def _controllers(value: Any, what: str) -> dict[str, tuple[str, ...]]:
    if not isinstance(value, Mapping):
        return dict.fromkeys(fields.texts(value, what), ())
    return {name: fields.texts(joints or (), name) for name, joints in value.items()}


def _grippers(value: Any, what: str) -> dict[str, str]:
    actions = fields.mapping(value, what)
    return {part.lower(): fields.text(action, part) for part, action in actions.items()}


def _between(low: float, high: float) -> Callable[[Any, str], float]:
    def read(value: Any, what: str) -> float:
        number = fields.number(value, what)
        if not low <= number <= high:
            raise BadInput(f"{what} must be from {low:g} to {high:g}, not {number:g}")
        return number

    return read


_READERS: dict[str, Callable[[Any, str], Any]] = {
    "controllers": _controllers,
    "grippers": _grippers,
    "joint_states": fields.texts,
    "ignore": fields.texts,
    "cmd_vel": fields.text,
    "stamped": fields.flag,
    "odom": fields.text,
    "holonomic": fields.flag,
    "grip_effort": fields.positive,
    "squeeze": _between(0.001, 1.0),
    "tolerance": _between(0.002, 0.1),
    "horizon": _between(0.4, 5.0),
    "max_age": _between(0.05, 5.0),
    "max_lag": _between(0.05, 5.0),
    "max_pause": _between(1.0, 3600.0),
}
