"""The verbs that move a part, or none: reach, raise, open, poses, gestures and waits."""

from dataclasses import replace

from agent_planner.language.aiming import move_head
from agent_planner.language.arguments import DESTINATIONS, VECTORS, Arguments, Side
from agent_planner.language.chunks import Chunk
from agent_planner.language.grounding import landmark
from agent_planner.language.noun_phrases import noun_phrases
from agent_planner.messages import Action3D, Target

LENGTHS = {"hand": 0.1, "arm": 0.2, "torso": 0.1}
"""Metres, when no distance is said."""
_A_MOMENT = 3.0
_HEAD_GESTURES = ("nod", "shake_head", "bow")


def reach(said: Arguments) -> list[Action3D]:
    part, side = said.part(None, "with", "of")
    return _reach(said, part or "hand", side, "forward" if said.verb == "extend" else None)


def _reach(said: Arguments, part: str, side: Side, usual_way: str | None = None) -> list[Action3D]:
    bare = [None] if said.verb in ("reach", "attain") else []
    if group := said.only(said.groups(), (*DESTINATIONS, "of", "for", *bare)):
        height = _height(said, group.head)
        said.finish("direction", "particle")
        if part in ("head", "torso"):
            raise said.misplaced(group.head)
        target = said.target(group)
        if target.members and target.relation == "to":
            raise said.reading.refusal("only_one", group.head.value)
        if height and not target.name:
            raise said.misplaced(group.head)
        goal = replace(target, offset=(0.0, 0.0, height)) if height else target
        return [Action3D("reach", target=goal, look=target, side=side)]
    part = "hand" if part == "gripper" else part
    # A mobile robot's axes are not the scene's, so there they stay unread.
    axis = None if said.reading.repertoire.mobile or said.implied else said.take("axis")
    extent = said.extent(LENGTHS.get(part, 0), "length", signed=bool(axis))
    way = axis.value if axis else said.direction() or usual_way
    said.finish("particle")
    if way not in VECTORS or part not in LENGTHS:
        raise said.lacking("needs_direction", "ways_part")
    return [Action3D("move", target=extent.along(way), part=part, side=side)]


def _height(said: Arguments, place: Chunk) -> float | None:
    """Of "10 cm above the tray". With a "by" or a direction, it may be how far to move."""
    sentence = said.reading.sentence
    amount = next((c for c in said.chunks if c.kind == "amount" and c.end == place.start), None)
    if amount is None or place.preposition != "above" or said.has("direction"):
        return None
    if sentence.at(amount.start, "about") and not sentence.at(amount.start, "level"):
        return None
    return said.amount("length")


def _is_thing(said: Arguments, part: Chunk) -> bool:
    """Whether "the tool" or "la pince" is rather one that the scene has, or that is put away."""
    reading = said.reading
    if reading.sentence.word(part.start) in reading.sentence.lexicon.grammar["yours"]:
        return False
    phrases = [p for p in noun_phrases(reading.sentence, part.start) if p.end == part.end]
    phrases = [phrase for phrase in phrases if phrase.head and phrase.head.is_noun]
    put_away = any(chunk.preposition in ("in", "into") for chunk in said.chunks)
    put_away &= bool(phrases) or part.value[0] == "head"
    return put_away or any(landmark(reading, phrase) for phrase in phrases)


def move_part(said: Arguments) -> list[Action3D]:
    if said.has("pose"):
        return posed(said)
    if named := next((c for c in said.chunks if c.is_bare("part") and _is_thing(said, c)), None):
        raise said.misplaced(named)
    part, side = said.part(None)
    if part is None:
        raise said.lacking("needs_object")
    said.implied = {"lift": "up", "drop": "down"}.get(said.verb, said.implied)
    return move_head(said) if part == "head" else _reach(said, part, side)


def posed(said: Arguments) -> list[Action3D]:
    pose, (part, side) = said.take("pose"), said.part(None, "with")
    if pose and pose.preposition not in (None, "to", "in", "into", "at", "on"):
        raise said.misplaced(pose)
    said.take("direction", "back")
    said.finish()
    name, scene = pose.value if pose else "home", said.reading.scene
    is_place = name in scene and scene[name].shape is None and not part
    if is_place and said.reading.repertoire.mobile:  # after "remember this as home"
        place = Target(name)
        return [Action3D("go", target=place, look=place, face=place, go=place)]
    return [Action3D("move", name=name, part=part, side=side)]


def grip(said: Arguments) -> list[Action3D]:
    reading, (part, side) = said.reading, said.part(None)
    if part not in ("gripper", "hand"):
        verb = reading.sentence.quote(said.clause.start, said.clause.verb_end)
        raise reading.misfit("only_gripper", word=verb)
    said.take("direction", "up")
    said.finish()
    if said.verb == "close":
        return [Action3D("move", part="gripper", side=side, name="closed")]
    reading.held = []
    return [Action3D("move", part="gripper", side=side, name="open")]


def gesture(said: Arguments) -> list[Action3D]:
    reading, (part, side) = said.reading, said.part(None, "with", "of")
    group = said.only(said.groups(), (None, "to", "at", "in_front_of", "for"))
    said.finish()
    if part and (part == "head") != (said.implied in _HEAD_GESTURES):
        raise said.lacking("needs_object")
    if group and not group.head.preposition and group.head.pronoun != "me":
        greeted = landmark(reading, group.head.value)
        if not greeted or reading.catalogue.kind(greeted.things[0]) != "person":  # "wave the flag"
            raise said.misplaced(group.head)
    target = said.target(group.bare) if group else None
    return [Action3D("gesture", target=target, look=target, name=said.implied, side=side)]


def wait(said: Arguments) -> list[Action3D]:
    seconds = said.amount("seconds") or (_A_MOMENT if said.take("slightly") else None)
    said.chunks = [
        chunk
        for chunk in said.chunks
        if not (chunk.pronoun in ("here", "there", "me") and chunk.preposition in (None, "to"))
    ]
    said.finish()
    return [Action3D("wait", seconds=seconds)]


def resume(said: Arguments) -> list[Action3D]:
    said.finish()
    return [Action3D("resume")]
