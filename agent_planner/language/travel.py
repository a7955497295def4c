"""The verbs that move the base: go, come, turn, find and follow."""

from math import hypot, radians

from agent_planner.language.arguments import RELATIONS, TOWARDS, Arguments, Group, offset
from agent_planner.language.body import move_part, posed, turn_part
from agent_planner.language.chunks import Chunk
from agent_planner.language.grounding import landmark
from agent_planner.language.noun_phrases import Phrase
from agent_planner.messages import Action3D, Target

STEP, SMALL_STEP = 0.5, 0.2
"""Metres, when no distance is said."""
TURN, SMALL_TURN = 90.0, 20.0
_SIGNS = {"left": 1, "anticlockwise": 1, "around": 1, "back": 1, "right": -1, "clockwise": -1}


def going(target: Target) -> Action3D:
    seen = None if target.offset else target
    return Action3D("go", target=target, look=seen, face=seen, go=target)


def _speaker(said: Arguments) -> Group:
    start, end = said.clause.start, said.clause.verb_end
    return Group(Chunk("thing", Phrase(start, end, pronoun="me"), start, end, "to"), [])


def go(said: Arguments) -> list[Action3D]:
    reading = said.reading
    if said.has("pose") and said.verb != "approach":
        return posed(said)
    if said.has("part") and said.verb == "near":
        return move_part(said)
    groups = said.groups(opening=(*TOWARDS, "via", "from", "away"))
    route = [group.head for group in groups if group.head.preposition == "via"]
    sources = [group for group in groups if group.head.preposition in ("from", "away")]
    groups = [group for group in groups if group.head.preposition not in ("via", "from", "away")]
    if said.implied == "away" or (
        not groups and any(s.head.preposition == "away" for s in sources)
    ):
        return _away(said, said.only([*groups, *sources], (None, "of", "from", "away")))
    allowed = {*RELATIONS, "at"} - {None, "of"}
    allowed |= {"approach": {None, "of"}, "enter": {None}, "near": {"of"}}.get(said.verb, set())
    if groups and groups[0].head.preposition is None and is_room(said, groups[0]):
        allowed.add(None)
    group = said.only(groups, allowed)
    if (
        group is None
        and said.verb in ("come", "near")
        and not (said.has("amount") or said.has("direction"))
    ):
        said.discard("slightly")
        group = _speaker(said)
    if group is None:
        return _by_distance(said, route)
    said.discard(
        "direction",
        (
            "forward",
            "back",
            "left",
            "right",
            "up",
            "down",
            "around",
            "forward own",
            "back own",
            "left own",
            "right own",
        ),
    )
    said.discard("slightly")
    said.discard("particle")
    said.finish()
    target = said.target(group, flat=True)
    reading.doubts += [reading.say("doubt_route", chunk) for chunk in route]
    return [going(target)]


def is_room(said: Arguments, group: Group) -> bool:
    found = landmark(said.reading, group.head.value) if group.head.kind == "thing" else None
    return found is not None and said.reading.catalogue.kind(found.things[0]) == "room"


def _length(said: Arguments) -> float:
    slightly = said.take("slightly")
    return said.amount("length", "steps") or (SMALL_STEP if slightly else STEP)


def _by_distance(said: Arguments, route: list[Chunk]) -> list[Action3D]:
    said.discard("particle")
    measured = any(
        chunk.kind == "amount" and chunk.value.dimension in ("length", "steps")
        for chunk in said.chunks
    )
    length, way = _length(said), said.direction()
    if route:
        raise said.misplaced(route[0])
    said.finish()
    if way is None and not measured:
        raise said.lacking("needs_target")
    if way not in (None, "forward", "back", "left", "right"):
        raise said.lacking("needs_direction", choices=said.reading.say("ways_go"))
    return [going(offset(way or "forward", length))]


def _away(said: Arguments, group: Group | None) -> list[Action3D]:
    reading, length = said.reading, _length(said)
    said.discard("direction", ("back",))
    said.finish()
    if group is None:
        return [going(offset("back", length))]
    if reading.travelled:  # the way depends on where the agent will then stand
        raise said.lacking("needs_direction", choices=reading.say("ways_go"))
    name = said.target(group).name
    ahead, left = (
        reading.space.from_agent([reading.scene.index(name)])[0].tolist() if name else (1, 0)
    )
    if not (distance := hypot(ahead, left)):
        return [going(offset("back", length))]
    return [
        going(
            Target(offset=(-length * ahead / distance + 0.0, -length * left / distance + 0.0, 0.0))
        )
    ]


def angle(said: Arguments) -> float:
    """In radians, to the left."""
    slightly, degrees = said.take("slightly"), said.amount("degrees", signed=True)
    about = said.take("direction", ("around",))
    way = said.direction() or ("around" if about else None)
    if way is None and degrees:
        return radians(degrees)
    if way not in _SIGNS or (degrees or 0) < 0:
        raise said.lacking("needs_direction", choices=said.reading.say("ways_turn"))
    half = about or said.implied == "around" or way == "back"
    return radians(_SIGNS[way] * (degrees or (180.0 if half else SMALL_TURN if slightly else TURN)))


def turn(said: Arguments) -> list[Action3D]:
    if said.has("part"):
        return turn_part(said, angle)
    if said.implied == "around" and said.has("direction"):
        said.implied = ""
        said.chunks.append(Chunk("direction", "around", said.clause.start, said.clause.verb_end))
    allowed = ("to", "in_front_of", *((None, "at") if said.verb == "face" else ()))
    if group := said.only(said.groups(opening=TOWARDS), allowed):
        for kind in ("direction", "slightly"):
            said.discard(kind)
        said.finish()
        target = said.target(Group(_bare(group.head), group.modifiers), flat=True)
        return [Action3D("face", target=target, look=target, face=target)]
    target = Target(angle=angle(said))
    said.finish()
    return [Action3D("face", target=target, face=target)]


def _bare(chunk: Chunk) -> Chunk:
    return Chunk(chunk.kind, chunk.value, chunk.start, chunk.end)


def find(said: Arguments) -> list[Action3D]:
    said.discard("direction", ("around",))
    said.chunks = [
        c for c in said.chunks if not (c.pronoun == "me" and c.preposition is None)
    ] or said.chunks
    groups = said.groups()
    if len(groups) == 2 and groups[0].head.kind == "thing":
        # "Search the bedroom for my phone", "find in the kitchen a glass".
        (where, more), sought = groups[0], groups[1]
        if sought.head.preposition == "for" or (where.preposition and not sought.head.preposition):
            place = Chunk("thing", where.value, where.start, where.end, where.preposition or "in")
            groups = [Group(sought.head, [*sought.modifiers, place, *more])]
    said.finish()
    for place, group in enumerate(groups):
        if group.head.kind != "thing" or group.head.preposition not in (
            ("and",) if place else (None, "for", "of")
        ):
            raise said.misplaced(group.head)
    if not groups:
        raise said.lacking("needs_object")
    targets = [said.target(group) for group in groups]
    return [
        Action3D("find", target=target, look=target, face=target, go=target) for target in targets
    ]


def follow(said: Arguments) -> list[Action3D]:
    seconds = said.amount("seconds")
    said.discard("direction", ("around",))
    groups = said.groups(opening=(*TOWARDS, "via"))
    # Where the leader is going makes no difference to following them.
    group = said.only(
        [g for at, g in enumerate(groups) if not at or g.head.preposition not in (*TOWARDS, "via")],
        (None, "behind"),
    )
    said.finish()
    if group is None or said.clause.gapped:
        raise said.lacking("needs_object")
    modifiers = [] if group.head.pronoun == "me" else group.modifiers
    target = said.target(Group(_bare(group.head), modifiers))
    return [Action3D("follow", target=target, look=target, face=target, go=target, seconds=seconds)]
