"""From a noun phrase, and what is said of where it is, to the objects that it means."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from agent_planner.language.chunks import Chunk
from agent_planner.language.matching import Match, is_measure, match, named_with, select
from agent_planner.language.naming import colour_of, colour_word
from agent_planner.language.noun_phrases import Phrase
from agent_planner.language.reading import Reading, Refusal, Tie
from agent_planner.messages import Target

_RELATIONS = {
    "onto": "on",
    "into": "in",
    "at": "next_to",
    "of": "next_to",
    "to": "next_to",
    "off": "from",
}
_CLEARLY_NEARER = 0.7
_MOST_PAIRS = 4_000_000


class Role(Enum):
    AIM = "what is gone to, or looked at"
    TAKEN = "what is picked"
    PUT = "what is placed"
    PLACE = "where it is placed"


def candidates(reading: Reading, phrase: Phrase, role: Role, exclude: Sequence[int] = ()) -> Match:
    if phrase.pronoun:
        return Match(phrase, _referent(reading, phrase, role, exclude), [])
    if answer := reading.indices(reading.context.answers.get(phrase.start, ())):
        return Match(phrase, answer, [])
    found = match(reading, phrase)
    found.things = [index for index in found.things if index not in exclude] or found.things
    return found


def _referent(reading: Reading, phrase: Phrase, role: Role, exclude: Sequence[int]) -> list[int]:
    catalogue, objects = reading.catalogue, reading.scene.objects
    if phrase.pronoun in ("me", "here"):
        return [] if catalogue.speaker is None else [catalogue.speaker]
    held = [reading.held] if reading.held else []
    fresh = reading.fresh_mentions
    options = [*fresh, *held, *reading.mentions[len(fresh) :]]
    if phrase.pronoun == "him":
        people = [
            i
            for i in range(len(objects))
            if catalogue.kind(i) == "person" and i != catalogue.speaker
        ]
        options = [
            m for m in options if catalogue.kind(m[0]) == "person" and m[0] != catalogue.speaker
        ]
        options += [people] if people else []
    elif role in (Role.TAKEN, Role.PUT):
        options = (
            held if role is Role.PUT and not (fresh and objects[fresh[0][0]].movable) else []
        ) + options
        flagged = any(thing.movable for thing in objects)
        options = [m for m in options if objects[m[0]].movable or not flagged]
        options = [m for m in options if catalogue.kind(m[0]) not in ("room", "person")]
    if phrase.pronoun == "them":
        options = [m for m in options if len(m) > 1] + options
        singles = list(dict.fromkeys(m[0] for m in reversed(options) if m in fresh or m in held))
        options = [singles] if options and len(options[0]) == 1 and singles else options
    for option in options:
        if not set(option) & set(exclude):
            return list(option)
    raise reading.refusal("no_referent", phrase)


def restricted(reading: Reading, things: list[int], chunk: Chunk, anchors: list[int]) -> list[int]:
    """The things of which "on the table", or another such chunk, is true."""
    relation, space = (
        _RELATIONS.get(chunk.preposition or "", chunk.preposition or ""),
        reading.space,
    )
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
    chain: list[tuple[Chunk | None, Match | None]] = [(None, found)]
    for chunk in modifiers:
        if chunk.kind == "direction":
            (chain[-1][1] or found).selectors.append((chunk.value, chunk))
        elif chunk.preposition in ("of", "with") and (
            named := named_with(reading, chunk.value, found.things)
        ):
            found.things = named
        else:
            chain.append((chunk, landmark(reading, chunk.value)))
    while len(chain) > 1:
        last, anchor = chain.pop()
        assert last is not None
        _apply(reading, last, anchor, [one for _, one in reversed(chain) if one], found)
    if among and found.place and found.place <= len(among) and not found.selectors:
        found.things, found.place = [among[found.place - 1]], None
    select(reading, found)
    return found


def _apply(
    reading: Reading, chunk: Chunk, anchor: Match | None, hosts: list[Match], found: Match
) -> None:
    if anchor is None:
        if chunk.preposition == "except":
            raise reading.refusal("not_in_scene", chunk.value)
        found.doubt(chunk)
        return
    select(reading, anchor)
    found.doubt(anchor.doubted)
    if chunk.preposition == "except":
        hosts = [found]
    for host in sorted(hosts, key=lambda host: len(host.things) == 1):
        if host.things and (kept := restricted(reading, host.things, chunk, anchor.things)):
            if chunk.preposition in ("next_to", "at") and len(kept) > 1 and not host.plural:
                gaps = reading.space.gaps(kept, anchor.things)
                kept = [
                    i
                    for i, gap in zip(kept, gaps, strict=True)
                    if _CLEARLY_NEARER * gap <= gaps.min()
                ]
            host.things = kept
            return
    if chunk.preposition == "except" or (found.plural and len(found.things) > 1):
        raise reading.refusal(
            "none_fits", replace(chunk, start=min(found.phrase.start, chunk.start))
        )
    found.doubt(chunk)


def chosen(reading: Reading, found: Match, role: Role) -> list[int]:
    """The objects that are meant; or a `Tie`. Any doubt is left with the reading."""
    phrase, things, objects = found.phrase, found.things, reading.scene.objects
    if phrase.pronoun not in (None, "him"):
        return things
    if role in (Role.TAKEN, Role.PUT):
        things = [index for index in things if objects[index].movable] or things
    things = [index for index in things if index != reading.catalogue.speaker] or things
    wanted = phrase.count or (len(things) if found.plural and role is not Role.PLACE else 1)
    if len(things) < wanted:
        raise reading.refusal("too_few", phrase, things=reading.listed(things))
    if len(things) > wanted:
        things = _preferred(reading, phrase, things, role, wanted)
    if len(things) > wanted:
        raise _tie(reading, phrase, things)
    if found.doubted or (phrase.region == "vague" and role is not Role.TAKEN):
        reading.doubts.append(
            reading.say("doubt", found.doubted or phrase, thing=reading.listed(things))
        )
    return things


def _preferred(
    reading: Reading, phrase: Phrase, things: list[int], role: Role, wanted: int
) -> list[int]:
    held = [index for index in things if index in reading.held]
    if phrase.determiner in ("any", "some", "another"):
        used = {i for m in reading.mentions for i in m} if phrase.determiner == "another" else set()
        far = dict(zip(things, reading.space.distances(things).tolist(), strict=True))
        return sorted(things, key=lambda i: (i in used, (i in held) != (role is Role.PUT), far[i]))[
            :wanted
        ]
    if wanted > 1:
        return things
    if role is Role.PUT and len(held) == 1:
        return held
    for latest in reading.fresh_mentions:
        if len(latest) == 1 and latest[0] in things:
            return latest
    said = (
        " ".join(reading.sentence.words[phrase.head.start : phrase.head.end]) if phrase.head else ""
    )
    return [index for index in reading.catalogue.names.get(said, ()) if index in things] or things


def _tie(reading: Reading, phrase: Phrase, things: list[int]) -> Tie:
    nouns = phrase.head.senses.get("noun", ()) if phrase.head else ()
    concept = nouns[0].concept if nouns else None
    gender = "_f" if concept and concept.feminine else ""
    colours = [colour_of(reading.scene.objects[index]) for index in things[:8]]
    choices = reading.listed(things, "or")
    if concept and len(set(filter(None, colours))) == len(things):
        words = [
            colour_word(colour, reading.language, bool(gender)) for colour in colours if colour
        ]
        choices = reading.sentence.lexicon.listed(
            [reading.say(f"thing{gender}", word=w) for w in words], "or"
        )
    if concept and reading.sentence.lexicon.head_first:  # only that word's gender is known
        question = reading.say(
            f"which{gender}", word=concept.words[reading.language][0], choices=choices
        )
    elif phrase.head and "generic" not in phrase.head.senses:
        question = reading.say("which", phrase.head, choices=choices)
    else:
        question = reading.say("which_one", choices=choices)
    tie = Tie(question, reading.language)
    tie.key, tie.candidates = phrase.start, tuple(reading.scene.objects[i].name for i in things)
    return tie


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
