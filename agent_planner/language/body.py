"""The verbs that move a part, or none: look, point, reach, raise, open, gestures and waits."""

from collections.abc import Callable
from dataclasses import replace
from math import cos, hypot, radians, sin

from agent_planner.language.arguments import RELATIONS, TOWARDS, VECTORS, Arguments, Side, offset
from agent_planner.messages import Action3D, Target

LENGTHS = {"hand": 0.1, "arm": 0.2, "torso": 0.1}
"""Metres, when no distance is said."""
SLIGHTLY = 0.3
"""The share of that which "a little" is."""
_SLIGHT_GLANCE = 20.0
_LIMBS = ("hand", "arm", "gripper")


def _way(said: Arguments) -> Target:
    """A direction to look or point in: "up", "down to the left", "30 degrees to the right"."""
    slightly = said.take("slightly")
    degrees = said.amount("degrees") or (_SLIGHT_GLANCE if slightly else None)
    ways = {said.implied} - {""}
    while chunk := said.take("direction"):
        ways.add(chunk.value.partition(" ")[0])
    said.finish()
    if not ways or not ways <= VECTORS.keys():
        raise said.lacking("needs_target")
    x, y, z = (sum(VECTORS[way][axis] for way in ways) for axis in range(3))
    if (length := hypot(x, y, z)) ** 2 < len(ways) - 0.5 or (degrees and x):
        raise said.lacking("needs_direction", choices=said.reading.say("ways_part"))
    aside = sin(radians(degrees)) if degrees else 1.0
    x = cos(radians(degrees)) if degrees else x / length
    return Target(offset=(x, aside * y / length + 0.0, aside * z / length + 0.0))


def _aim(said: Arguments) -> Target:
    if group := said.only(said.groups(opening=TOWARDS), RELATIONS.keys() - {"for"} | {"under"}):
        said.discard("direction")
        said.discard("particle")
        said.finish()
        target = said.target(group)
        # The gaze and the finger go to the thing itself.
        return replace(target, relation="to") if target.relation in ("in", "on") else target
    return _way(said)


def look(said: Arguments) -> list[Action3D]:
    seconds = said.amount("seconds")
    if said.take("direction", ("around",)) and not said.has("thing"):
        said.finish()
        sides = [
            Target(offset=way)
            for way in ((0.5, 0.75**0.5, 0.0), (0.5, -(0.75**0.5), 0.0), (1.0, 0.0, 0.0))
        ]
        return [Action3D("look", target=side, look=side) for side in sides]
    target = _aim(said)
    return [Action3D("look", target=target, look=target), *_held_for(seconds)]


def _held_for(seconds: float | None) -> list[Action3D]:
    return [Action3D("wait", seconds=seconds)] if seconds else []


def point(said: Arguments) -> list[Action3D]:
    seconds, (part, side) = said.amount("seconds"), said.part(None, "with", "of")
    if sum(chunk.kind == "thing" for chunk in said.chunks) > 1:  # "show me the door"
        said.chunks = [c for c in said.chunks if not (c.pronoun == "me" and c.preposition is None)]
    elif any(c.pronoun == "me" and c.preposition is None for c in said.chunks):
        raise said.lacking("needs_object")
    target = _aim(said)
    if part == "head":
        return [Action3D("look", target=target, look=target), *_held_for(seconds)]
    return [Action3D("point", target=target, look=target, side=side), *_held_for(seconds)]


def reach(said: Arguments) -> list[Action3D]:
    part, side = said.part(None, "with", "of")
    return _reach(said, part, side, "forward" if said.verb == "extend" else None)


def _reach(said: Arguments, part: str | None, side: Side, way: str | None) -> list[Action3D]:
    said.discard("particle")
    allowed = RELATIONS.keys() - (set() if said.verb in ("reach", "attain") else {None})
    if group := said.only(said.groups(opening=TOWARDS), allowed):
        said.discard("direction")
        said.finish()
        if part not in (None, *_LIMBS):
            raise said.misplaced(group.head)
        target = said.target(group)
        return [Action3D("reach", target=target, look=target, side=side)]
    part = "hand" if part in (None, "gripper") else part
    slightly, length = said.take("slightly"), said.amount("length")
    way = said.direction() or way
    said.finish()
    if way not in VECTORS:
        raise said.lacking("needs_direction", choices=said.reading.say("ways_part"))
    length = length or round(LENGTHS[part] * (SLIGHTLY if slightly else 1), 3)
    return [Action3D("move", target=offset(way, length), part=part, side=side)]


def move_part(said: Arguments) -> list[Action3D]:
    if said.has("pose"):
        return posed(said)
    part, side = said.part(None)
    if part is None:
        raise said.lacking("needs_object")
    if said.verb == "lift":
        said.implied = "up"
    return _head(said) if part == "head" else _reach(said, part, side, None)


def _head(said: Arguments) -> list[Action3D]:
    target = _aim(said)
    if target.offset is None:
        return [Action3D("look", target=target, look=target)]
    return [Action3D("move", target=target, look=target, part="head")]


def turn_part(said: Arguments, angle: Callable[[Arguments], float]) -> list[Action3D]:
    part, side = said.part(None)
    if part == "head":
        return _head(said)
    if part is None or part == "arm":
        raise said.lacking("needs_direction", choices=said.reading.say("ways_turn"))
    target = Target(angle=angle(said))
    said.finish()
    return [Action3D("move", target=target, part="torso" if part == "torso" else "hand", side=side)]


def posed(said: Arguments) -> list[Action3D]:
    pose, (part, side) = said.take("pose"), said.part(None, "with")
    if pose and pose.preposition not in (None, "to", "in", "into", "at", "on"):
        raise said.misplaced(pose)
    said.discard("direction", ("back",))
    said.finish()
    return [Action3D("move", name=pose.value if pose else "home", part=part, side=side)]


def grip(said: Arguments) -> list[Action3D]:
    part, side = said.part(None)
    said.discard("direction", ("up",))
    if part not in ("gripper", "hand"):
        raise said.reading.misfit(
            "only_gripper",
            word=said.reading.sentence.quote(said.clause.start, said.clause.verb_end),
        )
    said.finish()
    if said.verb != "close":
        said.reading.held = []
    return [
        Action3D(
            "move", part="gripper", side=side, name="closed" if said.verb == "close" else "open"
        )
    ]


def gesture(said: Arguments) -> list[Action3D]:
    part, side = said.part(None, "with", "of")
    group = said.only(said.groups(opening=TOWARDS), (None, "to", "at", "in_front_of", "for"))
    said.finish()
    if part and (part == "head") != (said.implied in ("nod", "shake_head", "bow")):
        raise said.lacking("needs_object")
    target = replace(said.target(group), relation="to") if group else None
    if group and target and group.head.preposition is None and not target.speaker:
        index = said.reading.scene.index(target.name) if target.name else None
        if index is None or said.reading.catalogue.kind(index) != "person":  # "wave the flag"
            raise said.misplaced(group.head)
    return [Action3D("gesture", target=target, look=target, name=said.implied, side=side)]


def wait(said: Arguments) -> list[Action3D]:
    seconds = said.amount("seconds")
    said.chunks = [
        c
        for c in said.chunks
        if c.pronoun not in ("here", "there", "me") or c.preposition not in (None, "to", "for")
    ]
    if said.take("slightly"):
        seconds = seconds or 3.0
    said.finish()
    return [Action3D("wait", seconds=seconds)]


def resume(said: Arguments) -> list[Action3D]:
    said.finish()
    return [Action3D("resume")]
