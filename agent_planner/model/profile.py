"""A profile: where a robot's description is, and what the user knows that it does not say."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from agent_planner.errors import BadInput
from agent_planner.messages import Vec3
from agent_planner.model import fields
from agent_planner.model.documents import read_document
from agent_planner.model.locate import Locator, bundled_or_file

_SUFFIXES = (".yaml", ".yml", ".json")
_KEYS = frozenset({
    "urdf", "name", "srdf", "xacro_args", "package_paths", "base", "scene", "parts", "rest",
    "poses", "activities", "limits", "exempt", "hardware", "version",
})  # fmt: skip
_PART_KEYS = frozenset({"joints", "link", "position", "rpy", "closed", "open"})
_LIMIT_KEYS = frozenset({"lower", "upper", "velocity", "acceleration", "jerk"})
ARM_NAME = re.compile(r"((left|right)_)?arm(_\d+)?")
_MAX_OFFSET = 5.0
NO_OFFSET = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class PartSpec:
    joints: tuple[str, ...]
    link: str | None = None
    position: Vec3 = NO_OFFSET
    """With `rpy`, the part's frame in that of `link`."""
    rpy: Vec3 = NO_OFFSET
    closed: tuple[float, ...] = ()
    open: tuple[float, ...] = ()


@dataclass(frozen=True)
class Profile:
    """None stands for what is left to be worked out."""

    urdf: Path | str
    """A file, or the text of a description."""
    origin: str
    """What messages call the profile."""
    name: str | None = None
    srdf: Path | None = None
    xacro_args: Mapping[str, str] = field(default_factory=dict)
    package_paths: tuple[Path, ...] = ()
    base: str | None = None
    scene: str | None = None
    parts: Mapping[str, PartSpec] | None = None
    rest: Mapping[str, float] = field(default_factory=dict)
    poses: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    activities: Mapping[str, str] = field(default_factory=dict)
    limits: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    exempt: tuple[tuple[str, ...], ...] = ()
    hardware: Mapping[str, Any] = field(default_factory=dict)


def gripper_name(arm: str) -> str:
    return arm.replace("arm", "gripper")


def find_profile(
    source: str | Path,
    srdf: str | Path | None,
    package_paths: Iterable[str | Path],
    xacro_args: Mapping[str, object],
    description: Callable[[], str] | None = None,
) -> Profile:
    """The profile that `Robot.load` is asked for; that of a bare description is empty."""
    given = [package_paths] if isinstance(package_paths, str | Path) else package_paths
    paths = Locator(Path.cwd(), given).package_paths
    if isinstance(source, str) and (text := source.lstrip("\ufeff \t\r\n")).startswith("<"):
        profile = Profile(text, "the robot description", package_paths=paths)
    elif (path := bundled_or_file(source, "robot")).suffix.lower() in _SUFFIXES:
        with fields.within(path):
            profile = _read(path, paths, description)
    else:
        profile = Profile(path, str(path), package_paths=paths)
    return replace(
        profile,
        srdf=profile.srdf if srdf is None else Path(srdf).expanduser().absolute(),
        xacro_args={**profile.xacro_args, **_xacro_args(xacro_args)},
    )


def _xacro_args(args: Mapping[str, object]) -> dict[str, str]:
    words = {None: "", True: "true", False: "false"}
    return {k: words[v] if v is None or isinstance(v, bool) else str(v) for k, v in args.items()}


def _read(
    path: Path, package_paths: tuple[Path, ...], description: Callable[[], str] | None
) -> Profile:
    document = fields.mapping(read_document(path), "a profile", _KEYS)
    data = {key: value for key, value in document.items() if value is not None}
    fields.check_version(data)
    own_paths = fields.texts(data.get("package_paths", ()), "package_paths")
    own_folders = [path.parent / Path(folder).expanduser() for folder in own_paths]
    locator = Locator(path.parent, [*package_paths, *own_folders])

    def file(key: str) -> Path:
        return locator.file(fields.text(data.get(key), key))

    def each(key: str, read: Any) -> dict[str, Any]:
        result = {}
        for name, value in fields.mapping(data.get(key, {}), key).items():
            with fields.within(f"{key}: {name}"):
                result[name] = read(value)
        return result

    parts = {name.lower(): part for name, part in each("parts", _part).items()}
    if len(parts) < len(data.get("parts", ())):
        raise BadInput("parts: two names differ only by letter case")
    scene = fields.text(data["scene"], "scene") if "scene" in data else None
    if scene is not None:
        is_file = Path(scene).suffix.lower() in _SUFFIXES
        scene = str(file("scene")) if is_file else scene
    bases = ("fixed", "wheels", "legs")
    return Profile(
        urdf=description() if description and "urdf" not in data else file("urdf"),
        origin=str(path),
        name=fields.text(data["name"], "name") if "name" in data else None,
        srdf=file("srdf") if "srdf" in data else None,
        xacro_args=_xacro_args(fields.mapping(data.get("xacro_args", {}), "xacro_args")),
        package_paths=locator.package_paths,
        base=fields.choice(data["base"], "base", bases) if "base" in data else None,
        scene=scene,
        parts=parts if "parts" in data else None,
        rest=each("rest", lambda value: fields.number(value, "its value")),
        poses=each("poses", _pose),
        activities=each("activities", _activity),
        limits=each("limits", _limits),
        exempt=tuple(map(_pair, fields.sequence(data.get("exempt", ()), "exempt"))),
        hardware=fields.mapping(data.get("hardware", {}), "hardware"),
    )


def _part(value: Any) -> PartSpec:
    data = fields.mapping(value if isinstance(value, dict) else {"joints": value}, "it", _PART_KEYS)
    joints = fields.texts(data.get("joints"), "joints")
    if not joints or len(set(joints)) < len(joints):
        raise BadInput("a part needs at least one joint, and names each once")
    if "link" not in data and ("position" in data or "rpy" in data):
        raise BadInput("position and rpy need the link that they are measured from")
    ends = {}
    if "closed" in data or "open" in data:
        ends = {key: fields.numbers(data.get(key), key, len(joints)) for key in ("closed", "open")}
    position = fields.vector(data.get("position", NO_OFFSET), "position")
    if max(map(abs, position)) > _MAX_OFFSET:
        raise BadInput(f"position is in metres, and {list(position)} looks like millimetres")
    return PartSpec(
        joints,
        fields.text(data["link"], "link") if "link" in data else None,
        position,
        fields.rpy(data.get("rpy", NO_OFFSET)),
        **ends,
    )


def _pose(value: Any) -> dict[str, float]:
    return {joint: fields.number(v, joint) for joint, v in fields.mapping(value, "a pose").items()}


def _activity(value: Any) -> str:
    if not isinstance(value, str):
        raise BadInput("an activity must be the text of a plan")
    return value


def _limits(value: Any) -> dict[str, float]:
    return {
        key: fields.number(v, key) if key in ("lower", "upper") else fields.positive(v, key)
        for key, v in fields.mapping(value, "limits", _LIMIT_KEYS).items()
    }


def _pair(value: Any) -> tuple[str, ...]:
    pair = fields.texts(value, "exempt")
    if len(pair) != 2 or pair[0] == pair[1]:
        raise BadInput(f"exempt lists pairs of links, as in [[a, b], [a, c]], not {list(pair)}")
    return pair
