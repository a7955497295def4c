"""Tells where a thing is from where it must go, as in "put the cup on the shelf in the bin".

The scene decides: what is already true of the thing describes it.
"""

from dataclasses import replace

from agent_planner.language.arguments import BESIDE, DESTINATIONS, Arguments, Group
from agent_planner.language.chunks import Chunk
from agent_planner.language.grounding import candidates, landmark, restricted, speaker_of, target_of
from agent_planner.language.reading import Reading, Role
from agent_planner.messages import Target

PLACING = ("put", "drop", "stack", "move", "leave", "discard")
_HANDS = 2


def may_lead(chunk: Chunk) -> bool:
    """Whether it can name a destination."""
    return chunk.preposition in DESTINATIONS and not chunk.describing


def start_of_destination(said: Arguments, thing: Group, tail: list[Chunk], has_one: bool) -> int:
    """`tail` is what follows the thing; its length, if it only describes. `has_one`: "give me"."""
    leads = [at for at, chunk in enumerate(tail) if may_lead(chunk)]
    certain = [at for at in leads if not tail[at].may_describe]
    if said.verb == "pick" and not has_one:
        return len(tail)
    if certain or has_one or not leads or said.verb in ("lift", "remove"):
        return min(certain, default=len(tail))
    if len(leads) == 1 and said.verb in PLACING:
        return leads[0]
    usual = leads[0] if said.verb in PLACING else len(tail)
    return next(iter(_not_yet_true(said, thing, tail)), usual)


def _not_yet_true(said: Arguments, thing: Group, tail: list[Chunk]) -> list[int]:
    """The first place in the tail that describes nothing before it, if it can be a destination."""
    reading = said.reading
    hosts = candidates(reading, thing.head.value, Role.PUT).things
    for at, chunk in enumerate(tail):
        anchor = landmark(reading, chunk.value) if chunk.kind == "thing" else None
        true_of = restricted(reading, hosts, chunk, anchor.things) if anchor and hosts else []
        if may_lead(chunk) and not true_of:
            if said.verb != "take":
                return [at]
            if at and anchor:  # taking is mostly picking up, so this needs a word of agreement
                reading.doubts.append(reading.say("doubt_destination", chunk))
                return [at]
            return []
        hosts = true_of or hosts
        hosts = hosts + anchor.things if anchor and said.verb not in PLACING else hosts
    return []


def destination_in(said: Arguments, chunks: list[Chunk]) -> Group | None:
    if not chunks:
        return None
    head, *modifiers = chunks
    for chunk in modifiers:
        if head.kind == "point" or not chunk.may_describe:
            raise said.misplaced(chunk)
    # "On the table next to the bowl", where the bowl stands on the table, is next to the bowl.
    on_top = head.preposition in ("on", "onto", "in", "into")
    if on_top and modifiers and modifiers[0].preposition in BESIDE:
        neighbour = landmark(said.reading, modifiers[0].value)
        if neighbour and _supports(said.reading, head, neighbour.things):
            return Group(modifiers[0], [*modifiers[1:], head])
    return Group(head, modifiers)


def placed_at(said: Arguments, destination: Group, things: list[int]) -> Target:
    reading, target = said.reading, said.target(destination, Role.PLACE, things)
    kinds = [reading.catalogue.kind(index) for index in reading.indices([target.name or ""])]
    if said.verb == "discard" and kinds != ["container"]:  # "throw the ball at the window"
        raise reading.refusal("only_bin")
    if target.relation in ("in", "on") and target.members:  # "in both racks"
        raise reading.refusal("only_one", destination.head.value)
    if target.relation in ("in", "on", "above") and kinds == ["person"]:
        raise said.misplaced(destination.head)
    if said.verb == "leave" and not set(things) <= set(reading.held):  # it may be there already
        reading.doubts.append(reading.say("doubt_destination", destination.head))
    if target.relation == "next_to" and said.says("replacing"):  # "replace the cup by the bowl"
        raise said.misplaced(destination.head)
    if target.relation == "above" and kinds and said.verb not in ("put", "drop", "stack"):
        reading.doubts.append(reading.say("doubt_set_down", destination.head))
    if said.verb == "move" and reading.sentence.at(destination.head.start, "toward"):
        reading.doubts.append(reading.say("doubt_whole_way"))
    return replace(target, relation="on") if target.relation == "above" and kinds else target


def _supports(reading: Reading, chunk: Chunk, things: list[int]) -> list[int]:
    """The solids that the chunk names, and on which some of the things rest."""
    found, space = landmark(reading, chunk.value), reading.space
    if found is None or not space.solid[things].all():
        return []
    return [i for i in found.things if space.solid[i] and space.related("on", things, [i])]


def usual_destination(said: Arguments, sources: list[Chunk], things: list[int]) -> Target | None:
    """The one that the verb implies."""
    reading = said.reading
    if said.verb == "bring":
        return speaker_of(reading)
    if said.verb == "discard":
        concepts = enumerate(reading.catalogue.concepts)
        bins = [index for index, concept in concepts if concept and "bin" in concept.words["en"]]
        away = said.implied or any(chunk.value == "out" for chunk in said.clause.chunks)
        if len(bins) != 1 or not away:
            raise reading.refusal("only_bin")
        return replace(target_of(reading, bins), relation="in")
    removed = said.verb == "remove" or len(things) > _HANDS  # "take everything off the desk"
    removed = removed and bool(sources) and sources[0].preposition in ("from", "of")
    if removed and (under := _supports(reading, sources[0], things)):
        return replace(target_of(reading, under[:1]), relation="off")
    return None
