"""The verbs that move the base: go, come, turn, find and follow."""

from dataclasses import replace
from math import copysign, hypot, radians, tau

from agent_planner.language.aiming import move_head
from agent_planner.language.arguments import DESTINATIONS, TOWARDS, Arguments, Group
from agent_planner.language.body import posed
from agent_planner.language.chunks import Chunk
from agent_planner.language.grounding import landmark, speaker_of
from agent_planner.language.matching import Match
from agent_planner.messages import Action3D, Target, Verb

STEP = 0.5
"""Metres, when no distance is said."""
TURN = 90.0
_ONE_PLACE = 2.0
"""Metres. The middle of things that lie farther apart is at none of them."""
_SIGNS = {"left": 1, "anticlockwise": 1, "around": 1, "back": 1, "right": -1, "clockwise": -1}
_ON_THE_WAY = ("via", "from", "away")
_OBJECTS = {"approach": (None, "of"), "enter": (None,), "near": ("of",)}
"""What these verbs take for a destination, besides what any does."""


def _bound_for(target: Target, verb: Verb = "go") -> Action3D:
    seen = None if target.offset else target
    return Action3D(verb, target=target, look=seen, face=seen, go=target)


def _kind(said: Arguments, group: Group) -> str | None:
    named = group.head.kind == "thing" and (group.head.value.head or group.head.pronoun)
    found = landmark(said.reading, group.head.value) if named else None
    return said.reading.catalogue.kind(found.things[0]) if found else None


def go(said: Arguments) -> list[Action3D]:
    reading = said.reading
    if said.has("pose") and said.verb != "approach":
        return posed(said)
    groups = said.groups(opening=(*TOWARDS, *_ON_THE_WAY))
    if said.implied == "away" or [group.head.preposition for group in groups] == ["away"]:
        return _away(said, said.only(groups, ("of", "from", "away")))
    route = [group.head for group in groups if group.head.preposition == "via"]
    groups = [group for group in groups if group.head.preposition not in _ON_THE_WAY]
    allowed = [*DESTINATIONS, *_OBJECTS.get(said.verb, ())]
    direct = groups and groups[0].head.start == said.clause.verb_end
    if direct and not groups[0].head.preposition and _kind(said, groups[0]) == "room":
        allowed.append(None)  # "go kitchen"
    if group := said.only(groups, allowed):
        said.whole_way()
        said.finish("direction", "particle")
        if said.implied in ("up", "down") and _kind(said, group) != "room":  # "monte sur la table"
            raise said.misplaced(group.head)
        _leave_out_load(said, group)
        on = group.head.preposition == "onto"  # "move on to the kitchen"
        target = said.target(group.bare if on else group, flat=True)
        places = reading.space.centres[reading.indices(target.members)] if target.members else None
        if places is not None and (places.max(axis=0) - places.min(axis=0)).max() > _ONE_PLACE:
            raise reading.refusal("only_one", group.head.value)
        reading.doubts += [reading.say("doubt_route", chunk) for chunk in route]
        return [_bound_for(target)]
    if route:
        raise said.misplaced(route[0])
    if said.verb in ("come", "near") and not (said.has("amount") or said.has("direction")):
        said.whole_way()
        said.finish("particle")
        return [_bound_for(speaker_of(reading))]
    return _by_distance(said)


def _leave_out_load(said: Arguments, place: Group) -> None:
    """In "go to the kitchen with the cup", the cup does not tell which kitchen."""
    reading, last = said.reading, place.modifiers[-1] if place.modifiers else None
    if last and reading.sentence.at(last.start, "carrying") and last.end == last.value.end:
        load = landmark(reading, last.value)
        places = landmark(reading, place.head.value)
        if load and reading.scene.objects[load.things[0]].movable:
            if set(load.things) & set(reading.held):
                place.modifiers.pop()
            elif not places or (len(places.things) == 1 and not _bears(said, places, load)):
                reading.doubts.append(reading.say("doubt_load", place.modifiers.pop()))


def _bears(said: Arguments, place: Match, load: Match) -> bool:
    space = said.reading.space
    return bool(space.solid[place.things[0]] and space.related("on", load.things, place.things))


def _by_distance(said: Arguments) -> list[Action3D]:
    extent, way = said.extent(STEP, "length", "steps"), said.direction()
    said.finish("particle")
    if way is None and extent.vague:
        raise said.lacking("needs_target")
    unaimed = way is None and (said.verb == "come" or said.says("returning"))
    if unaimed or way not in (None, "forward", "back", "left", "right"):
        raise said.lacking("needs_direction", "ways_go")
    return [_bound_for(extent.along(way or "forward"))]


def _away(said: Arguments, group: Group | None) -> list[Action3D]:
    reading, extent = said.reading, said.extent(STEP, "length", "steps")
    said.take("direction", "back")
    said.finish()
    target = extent.along("back")
    # The way depends on where the agent will then stand, or on where a fixed arm's hand is.
    if group and (reading.travelled or reading.repertoire.mobile is False):
        raise said.lacking("needs_direction", "ways_go")
    if group and (name := said.target(group).name):
        ahead, left = reading.space.from_agent([reading.scene.index(name)])[0].tolist()
        if distance := hypot(ahead, left):
            scale = -extent.value / distance
            target = replace(target, offset=(scale * ahead + 0.0, scale * left + 0.0, 0.0))
    return [_bound_for(target)]


def _angle(said: Arguments) -> Target:
    about = said.take("direction", "around") or said.implied == "around"
    said.implied = "" if about else said.implied
    way = said.direction() or ("around" if about else None)
    extent = said.extent(2 * TURN if about or way == "back" else TURN, "degrees", signed=True)
    said.finish()
    if way is None and not extent.vague:
        return Target(angle=radians(extent.value))
    undoes = way == "back" and not extent.vague and extent.value != 2 * TURN  # "turn back 10°"
    if way not in _SIGNS or extent.value < 0 or undoes:
        raise said.lacking("needs_direction", "ways_turn")
    return Target(angle=radians(_SIGNS[way] * extent.value), vague=extent.vague and not about)


def _spin(said: Arguments) -> Target:
    """A full turn, unless an amount is said, or only a side, as in "spin left"."""
    ways = {chunk.way for chunk in said.chunks if chunk.way}
    whole = not ways or ("around" in ways and "back" not in ways)
    if not whole or said.has("amount") or said.has("slightly"):
        return _angle(said)
    said.implied = "around"
    return Target(angle=copysign(tau, _angle(said).angle or 0.0))


def turn(said: Arguments) -> list[Action3D]:
    spins = said.implied == "fully"
    said.implied = "" if spins else said.implied
    part, side = said.part(None)
    if part == "head":
        return move_head(said)
    if part:
        part = "hand" if part == "gripper" else part
        return [Action3D("move", target=_angle(said), part=part, side=side)]
    allowed = ("to", "in_front_of", *((None, "at") if said.verb == "face" else ()))
    group = said.only(said.groups(), allowed)
    if group and said.verb == "turn" and group.head.pronoun == "here":  # "turn right here"
        group = None
    if group:
        site = said.reading.sentence.at(group.head.start, "site")
        if (site or group.head.preposition == "in_front_of") and said.has("direction"):
            raise said.misplaced(group.head)  # it says where to turn, not what to face
        said.whole_way()
        said.finish("direction")
        target = said.target(group.bare, flat=True)
        return [Action3D("face", target=target, look=target, face=target)]
    target = _spin(said) if spins else _angle(said)
    return [Action3D("face", target=target, face=target)]


def find(said: Arguments) -> list[Action3D]:
    said.take("direction", "around")
    said.discard_speaker()
    groups = said.groups()
    said.finish()
    if len(groups) == 2 and groups[0].head.kind == "thing":
        (where, more), sought = groups
        searched = said.verb == "search" and sought.head.preposition == "for"
        # "Search the bedroom for my phone"; "find in the kitchen a glass".
        if searched or (where.may_describe and not sought.head.preposition):
            place = Chunk("thing", where.value, where.start, where.end, where.preposition or "in")
            groups = [Group(sought.head, [*sought.modifiers, place, *more])]
    # Without a "for", "look in the box" is no search.
    if not groups or (said.implied and groups[0].head.preposition != "for"):
        raise said.lacking("needs_object")
    for at, (head, _) in enumerate(groups):
        if head.kind != "thing" or head.preposition not in (["and"] if at else [None, "for", "of"]):
            raise said.misplaced(head)
    return [_bound_for(said.target(group), "find") for group in groups]


def follow(said: Arguments) -> list[Action3D]:
    seconds = said.amount("seconds")
    said.take("direction", "around")
    groups = said.groups()
    # Where the leader is going makes no difference to following them.
    groups[1:] = [group for group in groups[1:] if group.head.preposition not in (*TOWARDS, "via")]
    group = said.only(groups, (None, "behind"))
    said.finish()
    if group is None or said.clause.gapped:
        raise said.lacking("needs_object")
    if group.head.pronoun == "me":
        group.modifiers.clear()
    elif said.verb == "accompany" and _kind(said, group) != "person":  # "walk with the knife"
        raise said.misplaced(group.head)
    return [replace(_bound_for(said.target(group.bare), "follow"), seconds=seconds)]
