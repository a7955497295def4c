"""The verbs that move things: pick, bring, put, drop, stack and clear."""

from dataclasses import replace
from itertools import pairwise

from agent_planner.language.arguments import DESTINATIONS, TOWARDS, VECTORS, Arguments, Group, Side
from agent_planner.language.body import LENGTHS
from agent_planner.language.choosing import chosen
from agent_planner.language.chunks import Chunk, chunks_at
from agent_planner.language.destinations import (
    destination_in,
    may_lead,
    placed_at,
    start_of_destination,
    usual_destination,
)
from agent_planner.language.grounding import described, landmark, mention, restricted, target_of
from agent_planner.language.reading import Reading, Role
from agent_planner.messages import Action3D, Target

_PICKING = ("pick", "lift", "take", "remove")
_SHIFTING = ("move", "put", "drop")
_IMMOVABLE = ("room", "fixture")


def _picking(thing: Target | None, side: Side) -> Action3D:
    return Action3D("pick", object=thing, look=thing, face=thing, go=thing, side=side)


def _placing(thing: Target, target: Target | None, side: Side) -> Action3D:
    seen = target if target and target.offset is None else thing
    return Action3D("place", object=thing, target=target, look=seen, face=seen, go=seen, side=side)


def handle(said: Arguments) -> list[Action3D]:
    reading, side, recipient = said.reading, said.side(), _recipient(said)
    if said.verb in ("pick", "take") and not side:  # "take it in your left hand"
        side = said.side("in")
    groups, tail = _things_and_places(said)
    if said.verb in ("drop", "leave") and reading.context.click is None:
        tail = [chunk for chunk in tail if chunk.pronoun != "here"]  # where the agent stands
    if said.verb in ("pick", "lift"):
        tail = [chunk for chunk in tail if chunk.pronoun not in ("here", "there")]
    if not groups:
        return _let_go(said, side, tail)
    split = start_of_destination(said, groups[-1], tail, recipient is not None)
    # In "put everything in the bin except the cup", it is not the bin that has an exception.
    end = next((at for at in range(split, len(tail)) if tail[at].preposition == "except"), None)
    destination = destination_in(said, tail[split:end]) or recipient
    sources = tail[:split] + (tail[end:] if end else [])
    if recipient and tail[split:end] and len(groups) > 1:  # "give me this and that to Anna"
        raise said.misplaced(tail[split])
    if not destination and said.verb in _SHIFTING and sources and sources[-1].way:
        said.chunks.append(sources.pop())
    if misfits := [chunk for chunk in sources if not chunk.may_describe]:
        raise said.misplaced(misfits[0])
    groups[-1].modifiers.extend(sources)
    if not destination and (steered := _steered(said, groups, side)):
        return steered
    shift, rise = _displacement(said, destination is not None)

    role = Role.TAKEN if said.verb in _PICKING and not recipient else Role.PUT
    things = list(
        dict.fromkeys(i for one in groups for i in _objects(said, one, role, destination))
    )
    thing = replace(target_of(reading, things), speaker=groups[0].head.pronoun == "me")
    mention(reading, things)
    if destination:
        target: Target | None = placed_at(said, destination, things)
    else:
        target = shift or usual_destination(said, sources, things)
    mention(reading, things)

    in_hand = set(things) <= set(reading.indices(one.name for one in reading.scene.held))
    if rise and rise.vague and (sources or not (in_hand or said.says("slightly"))):
        rise = None  # picking lifts it already
    if rise and sources and set(things) & set(reading.held):  # "10 cm above the tray" is no rise
        raise said.misplaced(sources[0])
    if target is None and said.verb in _PICKING:
        reading.held = list(dict.fromkeys(reading.held + things))
        lift = Action3D("move", object=thing, target=rise, part="hand", side=side)
        return [_picking(thing, side), lift] if rise else [_picking(thing, side)]
    reading.held = [index for index in reading.held if index not in things]
    if said.verb == "stack" and (len(things) > 1 or target is None):
        return _stacked(said, things, target, side, by_size=len(groups) == 1)
    return [_placing(thing, target, side)]


def _steered(said: Arguments, groups: list[Group], side: Side) -> list[Action3D]:
    """To move what was in the hand before the utterance is not to set it down."""
    reading, (head, modifiers) = said.reading, groups[0]
    held = reading.indices(thing.name for thing in reading.scene.held)
    if said.verb != "move" or not held or held != reading.held or groups[1:] or modifiers:
        return []
    things = described(reading, head.value, (), Role.PUT)
    if things.doubted or len(things.things) != 1 or things.things[0] not in held:
        return []
    extent, way = said.extent(LENGTHS["hand"], "length"), said.direction()
    said.finish("particle")
    if way not in VECTORS:
        raise said.lacking("needs_direction", "ways_part")
    if way == "down" and extent.vague:  # "lower it" may mean to put it down
        raise said.lacking("needs_amount")
    mention(reading, things.things)
    thing = target_of(reading, things.things)
    return [Action3D("move", object=thing, target=extent.along(way), part="hand", side=side)]


def _displacement(said: Arguments, has_destination: bool) -> tuple[Target | None, Target | None]:
    """How far the thing is to be shifted, or lifted, if it has no destination."""
    if has_destination:
        said.whole_way()
    extent = said.extent(LENGTHS["hand"], "length")
    free = said.verb in _SHIFTING and not has_destination
    way = said.direction() if free else None
    idle = ["up", "back", *(["down"] if said.verb != "lift" else [])]  # "take it down"
    idle += ["left", "right", "forward"] if has_destination else []
    said.chunks = [chunk for chunk in said.chunks if chunk.way not in idle]
    said.finish("particle")
    said.verb = "lift" if (said.verb, way) == ("move", "up") else said.verb
    if said.verb == "lift" and not has_destination:
        return None, extent.along("up")
    # To "move the cup back" is to shift it; to "put the cup back" is not.
    deliberate = not extent.vague or said.verb == "move"
    if way in ("left", "right") or (way in ("forward", "back") and deliberate):
        return extent.along(way), None
    if not extent.vague:
        raise said.lacking("needs_direction", "ways_go")
    if said.verb in (*_SHIFTING, "leave") and not (has_destination or _sets_down(said, way)):
        raise said.lacking("needs_destination")
    return None, None


def _sets_down(said: Arguments, way: str | None) -> bool:
    """Whether anywhere near will do: "put it down", "drop it", "leave it here"."""
    if said.verb == "leave":
        return any(chunk.pronoun == "here" for chunk in said.clause.chunks)
    down = (said.verb, way) in (("put", "down"), ("drop", "down"), ("drop", None))
    return down and not said.clause.gapped


def _recipient(said: Arguments) -> Group | None:
    """Of "give me the cup", "donne-la-lui" and "give Anna the cup"."""
    bare = [chunk for chunk in said.chunks if chunk.is_bare("thing")]
    if len(bare) != 2 or said.verb in ("lift", "remove", "stack", "discard"):
        return None
    first = next((chunk for chunk in bare if chunk.pronoun in ("me", "him")), bare[0])
    if first.pronoun not in ("me", "him") and (first.pronoun or said.verb != "bring"):
        return None
    given_to = None if first.pronoun else landmark(said.reading, first.value)
    if given_to and said.reading.scene.objects[given_to.things[0]].movable:
        raise said.misplaced(bare[1])  # a list that has lost its commas: "fetch the cup the pen"
    said.chunks.remove(first)
    # In "mets-moi la tasse ici", the speaker is only the one who is served.
    return None if said.verb in (*_SHIFTING, "leave") else Group(first, [])


def _things_and_places(said: Arguments) -> tuple[list[Group], list[Chunk]]:
    """Takes the things to move, and what is said of places after the last of them."""
    groups: list[Group] = []
    leading: list[Chunk] = []
    tail: list[Chunk] = []
    rest: list[Chunk] = []
    for chunk in said.chunks:
        if chunk.kind == "thing" and chunk.preposition == ("and" if groups else None):
            # "Put on the sofa stool" does not put the stool.
            unmarked = not (chunk.pronoun or said.reading.sentence.at(chunk.start, "determiner"))
            if not all(one.may_describe for one in tail) if groups else tail and unmarked:
                raise said.misplaced(chunk)
            (groups[-1].modifiers if groups else leading).extend(tail)
            groups.append(Group(chunk, []))
            tail = []
        elif chunk.kind in ("thing", "point") and chunk.preposition not in (None, "and"):
            tail.append(chunk)
        else:
            (tail if groups and chunk.may_describe else rest).append(chunk)
    said.chunks = rest
    return _with_shared_noun(said, groups), tail + leading


def _with_shared_noun(said: Arguments, groups: list[Group]) -> list[Group]:
    """Of "the red and blue cubes" and "le cube rouge et le bleu"."""
    phrases = [group.head.value for group in groups]
    named = [phrase for phrase in phrases if phrase.head and "generic" not in phrase.head.senses]
    if len(named) != 1 or not any(phrase.lacks_noun for phrase in phrases):
        return groups
    if not named[0].plural and not all(
        said.reading.sentence.at(p.start, "determiner") for p in phrases
    ):
        # "The red and white cup" is one cup.
        raise said.reading.refusal("misplaced", groups[-1].head, clause=said.text)
    shared = [replace(p, head=named[0].head) if p.lacks_noun else p for p in phrases]
    pairs = zip(groups, shared, strict=True)
    return [Group(replace(group.head, value=phrase), group.modifiers) for group, phrase in pairs]


def _objects(said: Arguments, group: Group, role: Role, destination: Group | None) -> list[int]:
    reading, phrase = said.reading, group.head.value
    if phrase.pronoun in ("me", "him") and not destination:
        raise said.misplaced(group.head)
    found = described(reading, phrase, group.modifiers, role)
    if not found.things:
        raise said.misplaced(group.head)
    if destination and destination.head.kind == "thing" and not phrase.pronoun:
        found.things = _not_there(reading, found.things, destination.head, phrase.determiner)
    things = chosen(reading, found, role)
    if _may_be_part(said, group.head, destination):
        reading.doubts.append(reading.say("doubt", group.head, thing=reading.listed(things)))
    for index in things:
        if reading.catalogue.kind(index) in _IMMOVABLE and not reading.scene.objects[index].movable:
            raise reading.refusal("immovable", thing=reading.listed([index]))
    return things


def _may_be_part(said: Arguments, thing: Chunk, destination: Group | None) -> bool:
    """As in "raise the tool" and "lève la pince", which could also move the agent's own."""
    steered = said.verb in ("lift", "move") or (
        destination is not None and destination.head.preposition == "above"
    )
    rivals = chunks_at(said.reading.sentence, thing.start) if steered else []
    return any(rival.kind == "part" and rival.end == thing.end for rival in rivals)


def _not_there(reading: Reading, things: list[int], place: Chunk, determiner: str) -> list[int]:
    """Without the destination itself and, where any will do, without those that are at it."""
    if len(things) == 1 or not (found := landmark(reading, place.value)):
        return things
    spent = set(found.things if len(found.things) == 1 else ())
    if determiner in ("any", "another") and (
        place.may_describe or place.preposition in TOWARDS[1:]
    ):
        spent.update(restricted(reading, things, place, found.things))
    return [index for index in things if index not in spent] or things


def _let_go(said: Arguments, side: Side, tail: list[Chunk]) -> list[Action3D]:
    """With no object, it is what the agent holds."""
    reading, held = said.reading, said.reading.held
    lets_go = said.verb == "drop" and (held or said.clause.verb == "release")
    if not lets_go or (tail and not (held and may_lead(tail[0]))):
        raise said.lacking("needs_object")
    said.finish()
    if not held:
        return [Action3D("move", part="gripper", side=side, name="open")]
    destination = destination_in(said, tail)
    target = said.target(destination, Role.PLACE, held) if destination else None
    reading.held = []
    return [_placing(target_of(reading, held), target, side)]


def _stacked(
    said: Arguments, things: list[int], base: Target | None, side: Side, by_size: bool
) -> list[Action3D]:
    """The biggest, or the first that was named, goes at the bottom."""
    if len(things) == 1:
        raise said.lacking("needs_destination")
    if by_size:
        bulks = said.reading.space.merits("big", things).round(4)
        things = [things[at] for at in (-bulks).argsort(kind="stable")]
    pile = [target_of(said.reading, [index]) for index in things]
    rest = [_placing(upper, replace(lower, relation="on"), side) for lower, upper in pairwise(pile)]
    return [_placing(pile[0], base, side), *rest] if base else rest


def clear(said: Arguments) -> list[Action3D]:
    reading, side = said.reading, said.side()
    said.take("direction", "up")
    groups = said.groups(opening=(*TOWARDS, "in", "on", "except"))
    said.finish("particle")
    if not groups or not groups[0].head.is_bare("thing"):
        raise said.lacking("needs_object")
    spared = [group for group in groups if group.head.preposition == "except"]
    destination = said.only([group for group in groups[1:] if group not in spared], DESTINATIONS)
    surface = said.target(groups[0], Role.PLACE)
    supports = reading.indices([surface.name or ""])
    target = replace(surface, relation="off")
    target = said.target(destination, Role.PLACE, supports) if destination else target
    kept = {*reading.indices([target.name or ""]), *reading.held, *reading.placed}
    kept.update(*(described(reading, g.head.value, g.modifiers, Role.AIM).things for g in spared))
    loose = {index for index, thing in enumerate(reading.scene) if thing.movable} - kept
    fixed = [
        index for index, thing in enumerate(reading.scene) if thing.shape and not thing.movable
    ]
    # What is in a bin that stands on the table is put away already.
    loose -= set(
        reading.space.related("on", sorted(loose), reading.space.related("on", fixed, supports))
    )
    things: list[int] = []
    layer = supports
    while layer := reading.space.related("on", sorted(loose.difference(things)), layer):
        things += layer
    if not things:
        raise reading.refusal("nothing_on", thing=reading.listed(supports))
    mention(reading, things)
    return [_placing(target_of(reading, things), target, side)]
