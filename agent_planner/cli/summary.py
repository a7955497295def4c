"""What `check` prints: plain data for programs, and the same as text."""

import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np

from agent_planner.cli.findings import Findings
from agent_planner.model.fields import some_of
from agent_planner.model.guess.anatomy import Anatomy
from agent_planner.model.guess.contacts import JOINED
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene

_BASES = {"fixed": "a fixed base", "wheels": "on wheels", "legs": "on legs"}
_LIMITS = ("lower", "upper", "velocity", "acceleration", "jerk")
_WIDTH, _INDENT = 100, 17


def summarise(robot: Robot, anatomy: Anatomy, scene: Scene, findings: Findings) -> dict[str, Any]:
    """A limit that does not exist is None."""
    joints = {
        joint: {"rest": float(robot.rest[i])}
        | {key: _finite(getattr(robot.limits, key)[i]) for key in _LIMITS}
        for i, joint in enumerate(robot.joint_names)
    }
    return {
        "ok": not findings.problems,
        "robot": {
            "name": robot.name,
            "base": robot.base,
            "joints": joints,
            "parts": {name: _part(robot, anatomy, name) for name in anatomy.parts},
            "poses": list(robot.poses),
            "activities": list(robot.activities),
            "solids": len(robot.collisions),
            "exempt": [{"links": list(pair), "why": why} for pair, why in anatomy.exempt.items()],
        },
        "scene": {
            "obstacles": [thing.name for thing in scene if thing.shape and not thing.movable],
            "movable": [thing.name for thing in scene if thing.shape and thing.movable],
            "places": [thing.name for thing in scene if not thing.shape],
        },
        "warnings": findings.warnings,
        "problems": findings.problems,
    }


def _finite(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None


def _part(robot: Robot, anatomy: Anatomy, name: str) -> dict[str, Any]:
    spec = anatomy.parts[name]
    entries: dict[str, Any] = {"joints": list(spec.joints), "link": spec.link}
    aiming = {arm.part: 2 for arm in robot.arms} | ({robot.head.part: 0} if robot.head else {})
    if name in aiming:
        pose = robot.link_pose(robot.rest, robot.parts[name].link).round(4) + 0.0
        entries["frame"] = robot.parts[name].link
        entries["at_rest"] = {
            "position": pose[:3, 3].tolist(),
            "direction": pose[:3, aiming[name]].tolist(),
        }
    if gripper := anatomy.grippers.get(name):
        entries["opening"] = gripper.gaps[[0, -1]].round(4).tolist()
    return entries


def summary_text(summary: dict[str, Any]) -> str:
    robot, scene, problems = summary["robot"], summary["scene"], summary["problems"]
    count = sum(map(len, scene.values()))
    lines = [
        f"Robot {robot['name']}: {len(robot['joints'])} joints, {_BASES[robot['base']]}, "
        f"{robot['solids']} collision solids",
        *_robot_lines(robot),
        f"Scene: {count:,} objects" if count else "Scene: empty",
        *(_row(kind, some_of(names)) for kind, names in scene.items() if names),
        *(f"Hardware: {line}" for line in summary.get("hardware", ())),
        *(f"Warning: {warning}" for warning in summary["warnings"]),
        *(f"Problem: {problem}" for problem in problems),
        *([] if problems else ["No problem found."]),
    ]
    return "\n".join(lines)


def _robot_lines(robot: dict[str, Any]) -> Iterator[str]:
    for name, part in robot["parts"].items():
        yield _row(name, ", ".join(part["joints"]))
        if "at_rest" in part:
            place, direction = (_numbers(vector) for vector in part["at_rest"].values())
            frame = "eye" if name == "head" else "tool"
            yield _row("", f"{frame} on {part['link']}; at rest at {place}, aimed at {direction}")
        if "opening" in part:
            yield _row(
                "", "opens from {:.0f} to {:.0f} mm".format(*np.multiply(part["opening"], 1e3))
            )
    used = {joint for part in robot["parts"].values() for joint in part["joints"]}
    if others := [joint for joint in robot["joints"] if joint not in used]:
        yield _row("other joints", some_of(others))
    moved = [
        f"{name}={joint['rest']:.3g}" for name, joint in robot["joints"].items() if joint["rest"]
    ]
    yield _row("rest", ", ".join(moved) or "every joint at 0")
    for key in ("poses", "activities"):
        if robot[key]:
            yield _row(key, ", ".join(robot[key]))
    reasons: dict[str, list[str]] = {}
    for pair in robot["exempt"]:
        reasons.setdefault(pair["why"], []).append("/".join(pair["links"]))
    for i, (why, pairs) in enumerate(sorted(reasons.items(), key=lambda item: -len(item[1]))):
        named = f": {some_of(pairs)}" if why != JOINED and len(pairs) <= 8 else ""
        yield _row("" if i else "may touch", f"{len(pairs)} {why}{named}")


def _numbers(vector: list[float]) -> str:
    return f"({', '.join(f'{round(value, 2) + 0.0:g}' for value in vector)})"


def _row(label: str, text: str) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=f"  {label} ".ljust(_INDENT),
        subsequent_indent=" " * _INDENT,
        break_long_words=False,
        break_on_hyphens=False,
    )
