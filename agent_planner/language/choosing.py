"""Settles on the objects that are meant among those that fit, or asks which."""

from agent_planner.language.lexicon import Concept
from agent_planner.language.matching import Match
from agent_planner.language.naming import colour_of, colour_word
from agent_planner.language.noun_phrases import Phrase
from agent_planner.language.pronouns import disagrees, has_rival, is_stale
from agent_planner.language.reading import Reading, Role, Tie

_MOST_COLOURS = 8


def chosen(reading: Reading, found: Match, role: Role) -> list[int]:
    """Any doubt is left with the reading."""
    phrase, things, objects = found.phrase, found.things, reading.scene.objects
    if phrase.pronoun in (None, "him"):
        if role in (Role.TAKEN, Role.PUT):
            things = [index for index in things if objects[index].movable] or things
        things = [index for index in things if index != reading.catalogue.speaker] or things
        wanted = phrase.count or (len(things) if found.plural and role is not Role.PLACE else 1)
        things = _so_many(reading, phrase, things, role, wanted)
        if len(things) == 1 and (found.plural or _is_pair(reading, phrase)):
            reading.plurals.update(things)
        doubted = found.doubted or (phrase.region == "vague" and role is not Role.TAKEN and phrase)
    else:
        unsure = is_stale(reading, things) or disagrees(reading, phrase, things)
        unsure |= has_rival(reading, role)
        # The second "one" of "put one cube here and one there" is not the first.
        unsure |= bool(reading.sentence.at(phrase.start, "number") and reading.placed & {*things})
        doubted = phrase.pronoun in ("it", "them") and unsure and phrase
    if doubted:
        reading.doubts.append(reading.say("doubt", doubted, thing=reading.listed(things)))
    return things


def _is_pair(reading: Reading, phrase: Phrase) -> bool:
    return reading.sentence.word(phrase.end - 1) in reading.sentence.lexicon.grammar["pairs"]


def _so_many(
    reading: Reading, phrase: Phrase, things: list[int], role: Role, wanted: int
) -> list[int]:
    if len(things) < wanted:
        raise reading.refusal("too_few", phrase, things=reading.listed(things))
    if len(things) > wanted and phrase.determiner in ("any", "some", "another"):
        return _handiest(reading, phrase, things, role)[:wanted]
    if len(things) > wanted == 1:
        things = _obvious(reading, phrase, things, role)
    if len(things) > wanted:
        tie = Tie(_question(reading, phrase, things), reading.language)
        tie.key, tie.candidates = phrase.start, tuple(reading.scene.objects[i].name for i in things)
        tie.after = reading.sentence.word(phrase.start - 1)
        raise tie
    return things


def _handiest(reading: Reading, phrase: Phrase, things: list[int], role: Role) -> list[int]:
    """When any will do: for putting, what is held; and then the nearest."""
    used = set().union(*reading.mentions) if phrase.determiner == "another" else set()
    used |= reading.placed
    far = dict(zip(things, reading.space.distances(things).tolist(), strict=True))
    putting = role is Role.PUT
    return sorted(things, key=lambda i: (i in used, (i in reading.held) != putting, far[i]))


def _obvious(reading: Reading, phrase: Phrase, things: list[int], role: Role) -> list[int]:
    """The one in the hand, the one just named, or the one whose whole name is that noun."""
    held = [index for index in things if index in reading.held]
    if role is Role.PUT and len(held) == 1:
        return held
    for latest in reading.fresh_mentions:
        if len(latest) == 1 and latest[0] in things:
            return latest
    noun = reading.sentence.words[phrase.head.start : phrase.head.end] if phrase.head else []
    named = reading.catalogue.names.get(" ".join(noun), ())
    return [index for index in named if index in things] or things


def _question(reading: Reading, phrase: Phrase, things: list[int]) -> str:
    nouns = phrase.head.senses.get("noun", ()) if phrase.head else ()
    concept = nouns[0].concept if nouns else None
    choices = (concept and _colours(reading, concept, things)) or reading.listed(things, "or")
    if concept and reading.sentence.lexicon.head_first:  # only its first word's gender is known
        key = "which_f" if concept.feminine else "which"
        return reading.say(key, word=concept.words[reading.language][0], choices=choices)
    if phrase.head and "generic" not in phrase.head.senses:
        return reading.say("which", phrase.head, choices=choices)
    return reading.say("which_one", choices=choices)


def _colours(reading: Reading, concept: Concept, things: list[int]) -> str | None:
    """Such as "the red or the blue", if each has a colour of its own."""
    found = (colour_of(reading.scene.objects[index]) for index in things[:_MOST_COLOURS])
    colours = list(dict.fromkeys(filter(None, found)))
    if len(colours) < len(things):
        return None
    key = "thing_f" if concept.feminine else "thing"
    words = (colour_word(colour, reading.language, concept.feminine) for colour in colours)
    return reading.sentence.lexicon.listed([reading.say(key, word=word) for word in words], "or")
