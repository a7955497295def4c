"""From a noun phrase, and what is said of where it is, to the objects that it means."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from agent_planner.language.choosing import chosen
from agent_planner.language.chunks import Chunk
from agent_planner.language.matching import Match, is_measure, match, named_with, select
from agent_planner.language.noun_phrases import Phrase
from agent_planner.language.pronouns import referent
from agent_planner.language.reading import Reading, Refusal, Role
from agent_planner.messages import Target

_RELATIONS = {"onto": "on", "into": "in", "at": "next_to", "of": "next_to"}
_UNMOVED = ("big", "small", "medium", "tall", "long", "short", "other")
_CLEARLY_NEARER = 0.7
_MOST_PAIRS = 4_000_000


def candidates(reading: Reading, phrase: Phrase, role: Role, exclude: Sequence[int] = ()) -> Match:
    if phrase.pronoun:
        return Match(phrase, referent(reading, phrase, role, exclude), [])
    if answer := reading.indices(reading.context.answers.get(phrase.start, ())):
        return Match(phrase, answer, [], plural=phrase.start in reading.context.taken_whole)
    found = match(reading, phrase)
    found.things = [index for index in found.things if index not in exclude] or found.things
    return found


def restricted(reading: Reading, things: list[int], chunk: Chunk, anchors: list[int]) -> list[int]:
    """The things of which "on the table", or another such chunk, is true."""
    preposition, space = chunk.preposition or "", reading.space
    relation = _RELATIONS.get(preposition, preposition)
    if len(things) * len(anchors) > _MOST_PAIRS:
        raise reading.refusal("too_complex")
    if relation == "except":
        return [index for index in things if index not in anchors]
    if relation == "between":
        others = landmark(reading, chunk.second) if chunk.second else None
        return space.between(things, anchors, others.things) if others else []
    if relation in ("nearest", "farthest"):
        others_only = [index for index in things if [index] != anchors] or things
        gaps = space.gaps(others_only, anchors).clip(max=1e6)
        return space.best(gaps if relation == "farthest" else -gaps, others_only)
    return space.related(relation, things, anchors)


def landmark(reading: Reading, phrase: Phrase) -> Match | None:
    """None if the scene has no such thing."""
    try:
        found = candidates(reading, phrase, Role.AIM)
    except Refusal:
        return None
    return found if found.things else None


def described(
    reading: Reading,
    phrase: Phrase,
    modifiers: Sequence[Chunk],
    role: Role,
    exclude: Sequence[int] = (),
    among: list[int] | None = None,
) -> Match:
    """Each modifier describes the thing or an earlier landmark: whichever it is true of.

    `among` are the objects that a question has offered, in order.
    """
    if phrase.start in reading.context.answers:
        modifiers = ()
    try:
        found = (
            match(reading, phrase, among) if among else candidates(reading, phrase, role, exclude)
        )
    except Refusal:
        if among or not (is_measure(phrase) and modifiers and modifiers[0].preposition == "of"):
            raise
        found = described(
            reading, replace(modifiers[0].value, determiner="any"), modifiers[1:], role, exclude
        )
        found.doubt(phrase)  # "the pack of beer"
        return found
    everything = phrase.head and phrase.head.senses.get("generic") == ["everything"]
    if everything and not modifiers and reading.held and role is Role.PUT:
        found.things = reading.held[:]  # "put everything down" is not about the whole scene
        found.doubt(phrase)
    several = len(found.things) > 1 and not phrase.pronoun
    located = any(chunk.preposition != "except" for chunk in modifiers) or any(
        selector not in _UNMOVED for selector, _ in found.selectors
    )
    chain: list[tuple[Chunk | None, Match | None]] = [(None, found)]
    for chunk in modifiers:
        if chunk.kind == "direction":
            (chain[-1][1] or found).selectors.append((chunk.value, chunk))
        elif chunk.preposition in ("of", "with") and (
            named := named_with(reading, chunk.value, found.things)
        ):
            found.things = named
        elif chunk.preposition == "except" and chunk.value.is_nameless:
            chain.append((chunk, _excepted(reading, chunk.value, found.things)))
        else:
            chain.append((chunk, landmark(reading, chunk.value)))
    while len(chain) > 1:
        last, anchor = chain.pop()
        assert last is not None
        _apply(reading, last, anchor, [one for _, one in reversed(chain) if one], found)
    if among and found.place and found.place <= len(among) and not found.selectors:
        found.things, found.place = [among[found.place - 1]], None
    select(reading, found)
    if several and located and reading.placed.intersection(found.things) and role is not Role.PLACE:
        found.doubt(phrase)  # it was chosen by where it will no longer be
    return found


def _excepted(reading: Reading, phrase: Phrase, things: list[int]) -> Match | None:
    """Of "the cups but the left one"; or of "the red cup, not the blue one", which is none."""
    try:
        return match(reading, phrase, things)
    except Refusal:
        return landmark(reading, phrase) if len(things) == 1 else None


def _is_floor(chunk: Chunk) -> bool:
    nouns = chunk.value.head.senses.get("noun", ()) if chunk.value.head else ()
    return chunk.preposition in ("on", "from") and any(
        noun.concept.words["en"][0] == "floor" for noun in nouns
    )


def _apply(
    reading: Reading, chunk: Chunk, anchor: Match | None, hosts: list[Match], found: Match
) -> None:
    if anchor is None:
        if chunk.preposition == "except":
            raise reading.refusal("not_in_scene", chunk.value)
        lying = reading.space.on_floor(hosts[0].things) if _is_floor(chunk) else []
        hosts[0].things = lying or hosts[0].things
        found.doubt(None if lying else chunk)
        return
    select(reading, anchor)
    found.doubt(anchor.doubted)
    if chunk.preposition == "except":
        hosts = [found]
        if reading.sentence.word(chunk.start) == ",":  # no negation moves anything unconfirmed
            found.doubt(replace(chunk, start=chunk.start + 1))
    for host in sorted(hosts, key=lambda host: len(host.things) == 1):
        if host.things and (kept := restricted(reading, host.things, chunk, anchor.things)):
            if chunk.preposition in ("next_to", "at") and len(kept) > 1 and not host.plural:
                gaps = reading.space.gaps(kept, anchor.things)
                kept = list(compress(kept, _CLEARLY_NEARER * gaps <= gaps.min()))
            host.things = kept
            return
    if chunk.preposition == "except" or (found.plural and len(found.things) > 1):
        raise reading.refusal(
            "none_fits", replace(chunk, start=min(found.phrase.start, chunk.start))
        )
    found.doubt(chunk)


def resolved(
    reading: Reading,
    phrase: Phrase,
    modifiers: Sequence[Chunk],
    role: Role,
    exclude: Sequence[int] = (),
) -> list[int]:
    things = chosen(reading, described(reading, phrase, modifiers, role, exclude), role)
    mention(reading, things)
    return things


def mention(reading: Reading, things: list[int]) -> None:
    if things and things != [reading.catalogue.speaker]:
        reading.mentions.insert(0, things)


def speaker_of(reading: Reading) -> Target:
    speaker = reading.catalogue.speaker
    return replace(target_of(reading, [] if speaker is None else [speaker]), speaker=True)


def target_of(reading: Reading, things: Sequence[int]) -> Target:
    """No thing at all is a speaker who is not in the scene."""
    names = tuple(reading.scene.objects[index].name for index in things)
    return Target(members=names) if len(names) > 1 else Target(name=names[0] if names else None)
