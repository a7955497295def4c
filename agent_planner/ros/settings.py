"""The nodes' parameters: one list for the nodes, the launch files and `up`."""

import os
import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any

from agent_planner.errors import BadInput

ROLES = ("controller", "planner", "command")
ANCHOR_FRAME = "agent_scene"
CLICKS = ("auto", "look", "reach", "nothing")
_TOKEN = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def _described(default: Any, description: str) -> Any:
    return field(default=default, metadata={"description": description})


@dataclass(frozen=True)
class Settings:
    """Each field is a read-only parameter of every node, and a launch argument."""

    robot: str = _described("", "A bundled robot's name, or a URDF, xacro or profile file")
    srdf: str = _described("", "An SRDF file for the robot")
    package_path: str = _described("", "Folders that hold the robot's packages, separated by ':'")
    xacro_args: str = _described("", "KEY=VALUE pairs for xacro, separated by spaces")
    scene: str = _described("", "A bundled scene's name or a scene file; by default the robot's")
    frame: str = _described("", "The scene's tf frame; by default 'world' in simulation")
    seed: int = _described(0, "The seed of the planner's random choices")
    mind: str = _described("", "FILE[:Class] of a subclass of Mind")
    rules: str = _described("", "Files of further planning rules, separated by ':'")
    on_click: str = _described(
        "auto", "What a clicked point orders: look, reach, nothing, or auto (look if it has a head)"
    )
    trace: bool = _described(False, "Log which schedule runs, and what ends it")
    silence: float = _described(
        0.6, "Seconds without a heartbeat after which a node counts as lost, and the robot brakes"
    )
    speech: bool = _described(False, "Take spoken orders from this host's microphone")
    microphone: str = _described("", "The microphone's number, or part of its name")
    language: str = _described("", "The only spoken language to expect, en or fr")
    wake_word: str = _described(
        "", "What spoken orders start with, or 'none'; on hardware, 'robot' unless push_to_talk"
    )
    push_to_talk: bool = _described(False, "Take the spoken order that follows agent/talk")
    speech_model: str = _described("", "The name or folder of the Whisper model for orders")
    stop_model: str = _described("", "The name or folder of the Whisper model for stops")
    hardware: bool = _described(False, "Drive a physical robot through ros2_control")
    speed: float = _described(0.25, "On hardware, the share of full speed to move at, up to 1")

    def __post_init__(self) -> None:
        if self.on_click not in CLICKS:
            raise BadInput(f"on_click is {self.on_click!r}; use one of: {', '.join(CLICKS)}")
        if not 0.3 <= self.silence <= 10:
            raise BadInput(f"silence must be from 0.3 to 10 seconds, not {self.silence:g}")
        if not 0.05 <= self.speed <= 1:
            raise BadInput(f"speed must be from 0.05 to 1, not {self.speed:g}")
        if not 0 <= self.seed < 2**63:
            raise BadInput(f"seed must be from 0 to 2^63 - 1, not {self.seed}")

    @property
    def required_word(self) -> str:
        """A real robot never acts on all that it overhears, unless told to with 'none'."""
        word = self.wake_word.strip()
        if not word and self.hardware and not self.push_to_talk:
            return "robot"
        return "" if word.lower() == "none" else word

    @property
    def xacro_values(self) -> dict[str, str]:
        try:
            words = shlex.split(self.xacro_args)
        except ValueError as error:
            raise BadInput(f"xacro_args is {self.xacro_args!r}: {error}") from None
        return assignments(words, "xacro_args")


def assignments(words: Iterable[str], option: str) -> dict[str, str]:
    """From `KEY=VALUE`, or ROS's `KEY:=VALUE`."""
    result = {}
    for word in words:
        key, equals, value = word.partition("=")
        key = key.removesuffix(":")
        if not key or not equals:
            raise BadInput(f"{option} {word}: write it as KEY=VALUE")
        result[key] = value
    return result


def paths(listed: str) -> list[str]:
    return [path for path in listed.split(os.pathsep) if path]


def roles(listed: str) -> list[str]:
    """The nodes that one host runs, from their names separated by commas or spaces."""
    names = listed.lower().replace(",", " ").split()
    if not names or not set(names) <= set(ROLES):
        raise BadInput(f"nodes is {listed!r}; name one or more of: {', '.join(ROLES)}")
    return [role for role in ROLES if role in names]


def absolute_namespace(namespace: str) -> str:
    name = namespace.strip().strip("/")
    if name and not all(_TOKEN.fullmatch(token) for token in name.split("/")):
        raise BadInput(
            f"{namespace!r} is not a ROS namespace: use letters, digits and _, "
            "and start with a letter"
        )
    return f"/{name}"


def described() -> list[tuple[str, Any, str]]:
    """The name, default and description of each setting."""
    return [(each.name, each.default, each.metadata["description"]) for each in fields(Settings)]
