"""The verbs that aim the gaze or an arm: look and point."""

from math import cos, hypot, radians, sin

from agent_planner.language.arguments import DESTINATIONS, VECTORS, Arguments
from agent_planner.messages import Action3D, Target, Vec3

_GLANCE = 60.0
"""Degrees to each side, in looking around; "a little" is a share of it."""


def _way(said: Arguments) -> tuple[Vec3, float | None]:
    """A unit vector for "up" or "down to the left"; and how far, in radians, if that was said."""
    exact = said.has("slightly") or said.has("amount")
    angle = radians(said.extent(_GLANCE, "degrees").value) if exact else None
    ways = {said.implied} - {""}
    while chunk := said.take("direction"):
        ways.add(chunk.way or "")
    said.finish("particle")
    if not ways or not ways <= VECTORS.keys():
        raise said.lacking("needs_target")
    x, y, z = (sum(VECTORS[way][axis] for way in ways) for axis in range(3))
    length = hypot(x, y, z)
    if round(length**2) < len(ways) or (angle and x):
        raise said.lacking("needs_direction", "ways_part")
    return (x / length, y / length, z / length), angle


def _thing(said: Arguments, bare: bool = True) -> Target | None:
    group = said.only(said.groups(), (*DESTINATIONS, "of", "under", *([None] if bare else [])))
    if group is None:
        return None
    said.finish("direction", "particle")
    return said.target(group.bare if group.head.preposition in ("in", "on") else group)


def _aim(said: Arguments) -> Target:
    if target := _thing(said):
        return target
    (x, y, z), angle = _way(said)
    if angle is None:
        return Target(offset=(x, y, z))
    return Target(offset=(cos(angle), sin(angle) * y + 0.0, sin(angle) * z + 0.0))


def _looking(target: Target) -> Action3D:
    return Action3D("look", target=target, look=target)


def _held_for(seconds: float | None) -> list[Action3D]:
    return [Action3D("wait", seconds=seconds)] if seconds else []


def look(said: Arguments) -> list[Action3D]:
    if said.take("direction", "around") and not said.has("thing"):
        said.finish()
        sides = map(radians, (_GLANCE, -_GLANCE, 0))
        return [_looking(Target(offset=(cos(side), sin(side), 0.0))) for side in sides]
    seconds = said.amount("seconds")
    return [_looking(_aim(said)), *_held_for(seconds)]


def move_head(said: Arguments) -> list[Action3D]:
    if target := _thing(said, bare=False):
        return [_looking(target)]
    way, angle = _way(said)
    target = Target(offset=way, angle=angle, vague=angle is None)
    return [Action3D("move", target=target, part="head")]


def point(said: Arguments) -> list[Action3D]:
    seconds, (part, side) = said.amount("seconds"), said.part(None, "with", "of")
    said.discard_speaker()
    if any(chunk.pronoun == "me" and not chunk.preposition for chunk in said.chunks):
        raise said.lacking("needs_object")
    target = _aim(said)
    if part == "head":
        return [_looking(target), *_held_for(seconds)]
    return [Action3D("point", target=target, look=target, side=side), *_held_for(seconds)]
