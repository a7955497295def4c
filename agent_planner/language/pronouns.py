"""What "it", "them", "him" and "me" stand for."""

from collections.abc import Sequence

from agent_planner.language.noun_phrases import Phrase
from agent_planner.language.reading import Reading, Role


def referent(reading: Reading, phrase: Phrase, role: Role, exclude: Sequence[int]) -> list[int]:
    """No thing at all is a speaker who is not in the scene."""
    if phrase.pronoun in ("me", "here"):
        speaker = reading.catalogue.speaker
        return [] if speaker is None else [speaker]
    fresh, held = reading.fresh_mentions, [reading.held] if reading.held else []
    options = [*fresh, *held, *reading.mentions[len(fresh) :]]
    if phrase.pronoun == "him":
        options = _people(reading, options)
    elif role in (Role.TAKEN, Role.PUT):
        sought = _just_named(reading) and reading.last and reading.last.verb in ("find", "pick")
        options = held + options if role is Role.PUT and not sought else options
        options = _portable(reading, options)
    if phrase.pronoun == "them" and not (options and options[0][0] in reading.plurals):
        options = _sets(options, recent=[*fresh, *held])
    for option in options:
        if not set(option) & set(exclude):
            return list(option)
    raise reading.refusal("no_referent", phrase)


def _just_named(reading: Reading) -> list[int]:
    """The last thing of this utterance, if it can be carried."""
    fresh = reading.fresh_mentions
    return fresh[0] if fresh and reading.scene.objects[fresh[0][0]].movable else []


def has_rival(reading: Reading, role: Role) -> bool:
    """Whether "it" may be what is held or what was just named: "look at the pen and drop it"."""
    named, held = _just_named(reading), reading.held
    carried_there = reading.last and reading.last.verb == "go" and held in reading.fresh_mentions
    return role is Role.PUT and bool(held and named and named[0] not in held and not carried_there)


def is_stale(reading: Reading, things: list[int]) -> bool:
    """Whether other things have been spoken of since an earlier utterance named these."""
    fresh = reading.fresh_mentions
    recent = [*fresh, reading.held, *reading.mentions[len(fresh) :][:1]]
    return not set(things) <= {index for option in recent for index in option}


def disagrees(reading: Reading, phrase: Phrase, things: list[int]) -> bool:
    """Whether "it" stands for several things, or "la" for a masculine one with a feminine near."""
    if len(things) != 1:
        return phrase.pronoun == "it" and bool(things)
    sentence, concepts = reading.sentence, reading.catalogue.concepts
    feminine = sentence.lexicon.grammar["feminine"].get(sentence.word(phrase.start))
    if feminine is None or phrase.end > phrase.start + 1 or things == reading.held:
        return False
    loose = [i for option in reading.mentions for i in option if reading.scene.objects[i].movable]
    agreeing = [i for i in loose if (one := concepts[i]) and one.feminine == (feminine == "true")]
    return bool(agreeing) and things[0] not in agreeing


def _people(reading: Reading, options: list[list[int]]) -> list[list[int]]:
    catalogue = reading.catalogue
    everyone = range(len(reading.scene))
    people = [i for i in everyone if catalogue.kind(i) == "person" and i != catalogue.speaker]
    return [option for option in (*options, people) if option and option[0] in people]


def _portable(reading: Reading, options: list[list[int]]) -> list[list[int]]:
    objects, kind = reading.scene.objects, reading.catalogue.kind
    if any(thing.movable for thing in objects):
        return [option for option in options if objects[option[0]].movable]
    return [option for option in options if kind(option[0]) not in ("room", "person")]


def _sets(options: list[list[int]], recent: list[list[int]]) -> list[list[int]]:
    """Things that were just named one by one make a set, too."""
    if options and len(options[0]) == 1:
        singles = [option[0] for option in reversed(options) if option in recent and not option[1:]]
        if len(set(singles)) > 1:
            return [list(dict.fromkeys(singles)), *options]
    sets = [option for option in options if option[1:] and option in recent]
    return sets + options
