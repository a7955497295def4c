"""The verbs that move things: pick, bring, put, drop, stack and clear.

Their hard part is to tell where a thing is from where it must go, as in "put the cup on the shelf
in the bin". The scene decides: what is already true of the thing describes it.
"""

from dataclasses import replace
from itertools import pairwise

from agent_planner.language.arguments import (
    RELATIONS,
    TOWARDS,
    Arguments,
    Group,
    Side,
    is_modifier,
    offset,
)
from agent_planner.language.body import LENGTHS, SLIGHTLY
from agent_planner.language.chunks import Chunk
from agent_planner.language.grounding import (
    Role,
    candidates,
    chosen,
    described,
    landmark,
    mention,
    restricted,
    target_of,
)  # fmt: skip
from agent_planner.language.lexicon import concepts
from agent_planner.language.reading import Reading
from agent_planner.messages import Action3D, Target

_PICKING = ("pick", "lift", "take", "remove")
_PLACING = ("put", "drop", "stack", "move", "leave", "discard")
_BESIDE = ("next_to", "left_of", "right_of", "in_front_of", "behind")
_IMMOVABLE = ("room", "fixture")


def handle(said: Arguments) -> list[Action3D]:
    reading, verb, side = said.reading, said.verb, said.side()
    recipient = _recipient(said)
    things, tail, ways = _sorted_out(said)
    slightly, length = said.take("slightly"), said.amount("length")
    said.discard("particle")
    said.finish()
    role = Role.TAKEN if verb in _PICKING and not recipient else Role.PUT
    if not things:
        return _let_go(said, side, tail)
    split = _split(said, things[-1], tail, role, recipient is not None)
    destination = _destination(said, tail[split:]) or recipient
    described_by = tail[:split]
    way = said.implied or next((chunk.value.partition(" ")[0] for chunk in ways), None)
    if (
        not destination
        and verb in ("move", "put", "drop")
        and described_by[-1:]
        and described_by[-1].kind == "direction"
    ):
        way = described_by.pop().value.partition(" ")[0]
    shifted = not destination and _is_shift(said, way, length)
    for chunk in described_by:
        if not is_modifier(chunk):
            raise said.misplaced(chunk)
    if length and not (shifted or (verb == "lift" and not destination)):
        raise said.lacking("needs_direction", choices=reading.say("ways_go"))
    if not (destination or shifted) and (
        verb in ("move", "leave") or (verb == "put" and way != "down")
    ):
        raise said.lacking("needs_destination")
    if verb == "drop" and said.clause.gapped and not destination:
        raise said.lacking("needs_destination")
    things[-1].modifiers.extend(described_by)
    indices = [i for group in things for i in _objects(said, group, role, destination)]
    indices = list(dict.fromkeys(indices))
    mention(reading, indices)
    thing = replace(target_of(reading, indices), speaker=things[0].head.pronoun == "me")
    if shifted and way:
        target: Target | None = offset(
            way, length or round(LENGTHS["hand"] * (SLIGHTLY if slightly else 1), 3)
        )
    elif destination:
        target = said.target(destination, Role.PLACE, indices)
        mention(reading, indices)
    else:
        target = _usual_destination(said, described_by, indices)
    if target is None and verb in _PICKING:
        reading.held = list(dict.fromkeys(reading.held + indices))
        pick = Action3D("pick", object=thing, look=thing, face=thing, go=thing, side=side)
        lift = (
            [Action3D("move", object=thing, target=offset("up", length), part="hand", side=side)]
            if length
            else []
        )
        return [pick, *lift]
    reading.held = [index for index in reading.held if index not in indices]
    if verb == "stack" and len(indices) > 1:
        return _stacked(reading, indices, target, side, by_size=len(things) == 1)
    if verb == "stack" and target is None:
        raise said.lacking("needs_destination")
    return [placing(thing, target, side)]


def placing(thing: Target | None, target: Target | None, side: Side) -> Action3D:
    seen = target if target and target.offset is None else thing
    return Action3D("place", object=thing, target=target, look=seen, face=seen, go=seen, side=side)


def _is_shift(said: Arguments, way: str | None, length: float | None) -> bool:
    """ "Move the cup back" is one; "put the cup back" is not."""
    sideways = way in ("left", "right") or (
        way in ("forward", "back") and (length or said.verb == "move")
    )
    return bool(sideways) and said.verb in ("move", "put", "drop")


def _recipient(said: Arguments) -> Group | None:
    """Of "give me the cup", "donne-la-lui" and "give Anna the cup"."""
    bare = [chunk for chunk in said.chunks if chunk.kind == "thing" and chunk.preposition is None]
    if len(bare) != 2 or said.verb in ("lift", "remove", "stack", "drop", "discard", "move"):
        return None
    first = next((chunk for chunk in bare if chunk.pronoun in ("me", "him")), bare[0])
    if first.pronoun not in ("me", "him") and (first.pronoun or said.verb not in ("bring", "take")):
        return None
    said.chunks.remove(first)
    # In "mets-moi la tasse ici", the speaker is only the one who is served.
    return None if said.verb in ("put", "leave") else Group(first, [])


def _sorted_out(said: Arguments) -> tuple[list[Group], list[Chunk], list[Chunk]]:
    """The things to move; the places named after the last of them; and bare directions."""
    things: list[Group] = []
    leading: list[Chunk] = []
    tail: list[Chunk] = []
    ways, rest = [], []
    for chunk in said.chunks:
        if chunk.kind == "thing" and chunk.preposition == ("and" if things else None):
            if things and not all(map(is_modifier, tail)):
                raise said.misplaced(chunk)
            (things[-1].modifiers if things else leading).extend(tail)
            things.append(Group(chunk, []))
            tail = []
        elif chunk.kind in ("thing", "point") and chunk.preposition not in (None, "and"):
            tail.append(chunk)
        elif chunk.kind == "direction":
            (tail if things and is_modifier(chunk) else ways).append(chunk)
        else:
            rest.append(chunk)
    said.chunks = rest
    if len({chunk.value for chunk in ways} - {"back", "up", "down"}) > 1 or any(
        c.value == "around" for c in ways
    ):
        raise said.misplaced(ways[-1])
    return things, tail + leading, ways


def _leads(chunk: Chunk) -> bool:
    """Whether it can name a destination."""
    return (
        chunk.kind != "direction"
        and not chunk.describing
        and chunk.preposition in RELATIONS.keys() - {"of", "for"}
    )


def _split(
    said: Arguments, thing: Group, tail: list[Chunk], role: Role, has_recipient: bool
) -> int:
    """Where, in the tail, the destination starts."""
    reading, verb = said.reading, said.verb
    leads = [at for at, chunk in enumerate(tail) if _leads(chunk)]
    sure = [at for at in leads if tail[at].preposition in TOWARDS or not is_modifier(tail[at])]
    if verb == "pick" and not has_recipient:
        return len(tail)
    if sure or has_recipient or not leads or verb in ("lift", "remove"):
        return min(sure, default=len(tail))
    if len(leads) == 1 and verb in _PLACING:
        return leads[0]
    hosts = candidates(reading, thing.head.value, role).things
    for at, chunk in enumerate(tail):
        anchor = landmark(reading, chunk.value) if chunk.kind == "thing" else None
        true_of = restricted(reading, hosts, chunk, anchor.things) if anchor and hosts else []
        if at in leads and not true_of and (verb != "take" or (at > 0 and anchor)):
            return at
        if verb == "take" and not true_of:
            break
        hosts = true_of + (anchor.things if anchor and verb not in _PLACING else []) or hosts
    return leads[0] if verb in _PLACING else len(tail)


def _destination(said: Arguments, chunks: list[Chunk]) -> Group | None:
    if not chunks:
        return None
    head, modifiers = chunks[0], chunks[1:]
    for chunk in modifiers:
        if head.kind == "point" or not is_modifier(chunk):
            raise said.misplaced(chunk)
    # "On the table next to the bowl", where the bowl stands on the table, is next to the bowl.
    if (
        head.preposition in ("on", "onto", "in", "into")
        and modifiers
        and modifiers[0].preposition in _BESIDE
    ):
        reading = said.reading
        support, neighbour = landmark(reading, head.value), landmark(reading, modifiers[0].value)
        solid = (
            support and neighbour and reading.space.solid[support.things + neighbour.things].all()
        )
        if (
            solid
            and support
            and neighbour
            and reading.space.related("on", neighbour.things, support.things)
        ):
            return Group(modifiers[0], [*modifiers[1:], head])
    return Group(head, modifiers)


def _objects(said: Arguments, group: Group, role: Role, destination: Group | None) -> list[int]:
    reading, phrase = said.reading, group.head.value
    if phrase.pronoun in ("me", "him") and not (
        destination and reading.catalogue.speaker is not None
    ):
        raise said.misplaced(group.head)
    found = described(reading, phrase, group.modifiers, role)
    place = (
        landmark(reading, destination.head.value)
        if destination and destination.head.kind == "thing"
        else None
    )
    if place and destination and len(found.things) > 1 and not phrase.pronoun:
        spent = place.things if len(place.things) == 1 else []
        if phrase.determiner in ("any", "another") and is_modifier(destination.head):
            spent = spent + restricted(reading, found.things, destination.head, place.things)
        found.things = [index for index in found.things if index not in spent] or found.things
    indices = chosen(reading, found, role)
    for index in indices:
        if reading.catalogue.kind(index) in _IMMOVABLE and not reading.scene.objects[index].movable:
            raise reading.refusal("immovable", thing=reading.listed([index]))
    return indices


def _usual_destination(said: Arguments, sources: list[Chunk], indices: list[int]) -> Target | None:
    reading = said.reading
    if said.verb == "bring":
        speaker = reading.catalogue.speaker
        return replace(target_of(reading, [] if speaker is None else [speaker]), speaker=True)
    if said.verb == "discard":
        bin_ = next(concept for concept in concepts() if concept.words["en"][0] == "bin")
        if (
            len(
                bins := [
                    i for i, concept in enumerate(reading.catalogue.concepts) if concept is bin_
                ]
            )
            != 1
        ):
            raise reading.refusal("only_bin")
        return replace(target_of(reading, bins), relation="in")
    if said.verb == "remove" and sources and sources[0].preposition in ("from", "of"):
        support = landmark(reading, sources[0].value)
        under = (
            [
                i
                for i in support.things
                if reading.space.solid[i] and reading.space.related("on", indices, [i])
            ]
            if support
            else []
        )
        if under:
            return replace(target_of(reading, under[:1]), relation="off")
    return None


def _let_go(said: Arguments, side: Side, tail: list[Chunk]) -> list[Action3D]:
    """With no object, it is what the agent holds."""
    reading, held = said.reading, said.reading.held
    if said.verb != "drop" or (tail and not (held and _leads(tail[0]))):
        raise said.lacking("needs_object")
    if not held:
        return [Action3D("move", part="gripper", side=side, name="open")]
    destination = _destination(said, tail)
    target = said.target(destination, Role.PLACE, held) if destination else None
    reading.held = []
    return [placing(target_of(reading, held), target, side)]


def _stacked(
    reading: Reading, indices: list[int], base: Target | None, side: Side, by_size: bool
) -> list[Action3D]:
    """The biggest, or the first that was named, goes at the bottom."""
    if by_size:
        bulks = dict(
            zip(indices, reading.space.merits("big", indices).round(4).tolist(), strict=True)
        )
        indices = sorted(indices, key=lambda index: -bulks[index])
    things = [target_of(reading, [index]) for index in indices]
    first = [placing(things[0], base, side)] if base else []
    return first + [
        placing(upper, replace(lower, relation="on"), side) for lower, upper in pairwise(things)
    ]


def clear(said: Arguments) -> list[Action3D]:
    reading, side = said.reading, said.side()
    said.discard("particle")
    said.discard("direction", ("up",))
    groups = said.groups(opening=(*TOWARDS, "in", "on"))
    said.finish()
    if not groups or groups[0].head.kind != "thing" or groups[0].head.preposition:
        raise said.lacking("needs_object")
    destination = said.only(groups[1:], RELATIONS.keys() - {None, "of", "for"})
    spared = [chunk for chunk in groups[0].modifiers if chunk.preposition == "except"]
    surface = said.target(
        Group(groups[0].head, [c for c in groups[0].modifiers if c not in spared]), Role.PLACE
    )
    supports = reading.indices([surface.name or ""])
    target = (
        said.target(destination, Role.PLACE, supports)
        if destination
        else replace(surface, relation="off")
    )
    kept = reading.indices([target.name or ""]) + reading.held
    kept += [i for chunk in spared for i in described(reading, chunk.value, (), Role.AIM).things]
    loose = [i for i, thing in enumerate(reading.scene.objects) if thing.movable and i not in kept]
    things = found = reading.space.related("on", loose, supports) if supports else []
    while found:  # and what is piled on those
        found = reading.space.related("on", sorted({*loose} - {*things}), found)
        things = things + found
    if not things:
        raise reading.refusal("nothing_on", thing=reading.listed(supports))
    mention(reading, things)
    return [placing(target_of(reading, things), target, side)]
