"""Finds the objects that the nouns and adjectives of a noun phrase fit."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from agent_planner.language.catalogue import Key, Rank, head_of_compound
from agent_planner.language.lexicon import general_concept
from agent_planner.language.noun_phrases import Phrase, Term
from agent_planner.language.reading import Reading

_OPPOSITES = {
    "big": "small", "small": "big", "tall": "short", "long": "short", "short": "long",
    "left": "right", "right": "left", "up": "down", "down": "up",
}  # fmt: skip


@dataclass
class Match:
    phrase: Phrase
    things: list[int]
    selectors: list[tuple[str, Any]]
    """Spatial words and sizes that have yet to choose among the things, and their words."""
    doubted: Any = None
    """The first words that are not known to be true of the things."""
    place: int | None = None
    """The 2 of "the second"."""
    plural: bool = False

    def __post_init__(self) -> None:
        self.plural |= self.phrase.plural

    def doubt(self, words: Any) -> None:
        self.doubted = self.doubted or words


def _keys(term: Term) -> list[Key]:
    keys: list[Key] = [
        k for noun in term.senses.get("noun", ()) for k in (noun.singular, noun.concept)
    ]
    return keys + [name for kind in ("name", "foreign") for name, _ in term.senses.get(kind, ())]


def _ranked(reading: Reading, keys: list[Key]) -> dict[int, Rank]:
    ranks: dict[int, Rank] = {}
    for key in keys:
        found = reading.catalogue.heads.get(key, {})
        ranks = {**found, **{i: min(rank, found.get(i, rank)) for i, rank in ranks.items()}}
    return ranks


def having(reading: Reading, keys: list[Key], things: list[int]) -> list[int]:
    bearers = set[int]().union(*(reading.catalogue.traits.get(key, ()) for key in keys))
    return [index for index in things if index in bearers]


def named_with(reading: Reading, phrase: Phrase, things: list[int]) -> list[int]:
    """The things whose names hold the phrase's noun: "the bottle of water" is `water_bottle`."""
    head = phrase.head
    return having(reading, _keys(head) + _qualities(head), things) if head else []


def _qualities(term: Term) -> list[Key]:
    return [("quality", value) for value in term.senses.get("quality", ()) if value != "other"]


def _loosely(reading: Reading, phrase: Phrase, head: Term) -> tuple[dict[int, Rank], Term | None]:
    """For a noun that names nothing: what a broader noun, or another of the phrase, does."""
    nouns, language = head.senses.get("noun", ()), reading.sentence.lexicon
    heads = (one.concept for noun in nouns for one in head_of_compound(noun, language))
    broader: list[Key] = [concept for concept in heads if not concept.general]
    broader += [general_concept("person") for noun in nouns if noun.concept.kind == "person"]
    concepts = reading.catalogue.concepts
    ranks = {i: rank for i, rank in _ranked(reading, broader).items() if concepts[i] in broader}
    if not ranks and is_measure(phrase):  # "the beer cans"
        for term in phrase.terms:
            if ranks := _ranked(reading, _keys(term)):
                return ranks, term
    return ranks, None


def is_measure(phrase: Phrase) -> bool:
    """Whether its noun may only say how much there is of something: a bottle, a slice."""
    nouns = phrase.head.senses.get("noun", ()) if phrase.head else ()
    return any(noun.concept.kind in ("container", "portion") for noun in nouns)


def _unnamed(reading: Reading, phrase: Phrase) -> list[list[int]]:
    """For "the blue one" and "everything": the sets to try, the likeliest first."""
    objects, catalogue = reading.scene.objects, reading.catalogue
    everything = list(range(len(objects)))
    sets = [[i for i in everything if objects[i].movable], everything]
    generic = phrase.head.senses["generic"][0] if phrase.head else "one"
    if generic in ("one", "ones") and reading.mentions:
        for latest in reversed(reading.mentions[:3]):
            own = [
                key
                for key, ranks in catalogue.heads.items()
                if ranks.get(latest[0]) == Rank.SAME_WORD
            ]
            concept = catalogue.concepts[latest[0]]
            alike = _ranked(reading, [concept] if concept else own)
            if len(alike) > 1:
                sets.insert(0, sorted(i for i in alike if alike[i] <= Rank.SYNONYM))
    return sets[:1] if generic in ("everything", "things") and sets[0] else sets


def match(reading: Reading, phrase: Phrase, among: list[int] | None = None) -> Match:
    """The objects that the words fit, with no regard to where they are; or a `Refusal`."""
    head, terms = phrase.head, list(phrase.terms)
    if head and not head.senses:
        raise reading.refusal("not_in_scene", phrase)
    if head is None or not _keys(head):
        for things in [among] if among else _unnamed(reading, phrase):
            found = Match(phrase, things, [])
            if things and all(_narrow(reading, found, term) for term in terms):
                return found
        raise reading.refusal("not_in_scene", phrase)
    first = min(term.start for term in (head, *terms))
    whole = reading.catalogue.names.get(" ".join(reading.sentence.words[first : phrase.end]))
    if whole and terms and not phrase.plural and (among is None or whole[0] in among):
        return Match(phrase, list(whole), [])
    # "The glasses" are spectacles if the scene has some, and otherwise several glasses.
    singular = [noun for noun in head.senses.get("noun", ()) if not noun.plural]
    as_one = head._replace(senses={**head.senses, "noun": singular})
    ranks = _ranked(reading, _keys(as_one)) if singular and not phrase.plural else {}
    plural = not ranks and len(singular) < len(head.senses.get("noun", ())) and not phrase.count
    ranks, doubted = ranks or _ranked(reading, _keys(head)), None
    if not ranks:
        (ranks, used), doubted = _loosely(reading, phrase, head), head
        terms = [term for term in terms if term is not used]
    found = Match(phrase, sorted(i for i in ranks if among is None or i in among), [], doubted)
    found.plural |= plural and bool(singular)
    if not found.things:
        raise reading.refusal("not_in_scene", phrase)
    for term in terms:
        if not _narrow(reading, found, term):
            raise reading.refusal("wrong_colour", phrase, things=reading.listed(found.things))
    best = min(ranks[index] for index in found.things)
    if found.plural or found.selectors:
        best = max(best, Rank.BROADER if found.plural else Rank.SYNONYM)
    rivals = _compounds(reading, head)
    found.things = [index for index in found.things if ranks[index] <= best or index in rivals]
    if best == Rank.PART_OF_NAME and "noun" in head.senses:
        found.doubt(head)
    return found


def _compounds(reading: Reading, head: Term) -> set[int]:
    """Where nothing is plain "table", `coffee_table` has as good a claim as `kitchen_table`."""
    word, catalogue = " ".join(reading.sentence.words[head.start : head.end]), reading.catalogue
    ranks = {} if word in catalogue.cores else catalogue.heads.get(word, {})
    return {index for index, rank in ranks.items() if rank == Rank.BROADER}


def _narrow(reading: Reading, found: Match, term: Term) -> bool:
    """Keep what the term fits. False if it contradicts them all."""
    senses, things = term.senses, found.things
    keys = _keys(term) + _qualities(term) + senses.get("label", []) + senses.get("ordinal", [])
    keys += [(kind, value) for kind in ("colour", "selector") for value in senses.get(kind, ())]
    keys.append(" ".join(reading.sentence.words[term.start : term.end]))
    if fitting := having(reading, keys, things):
        found.things = fitting
    elif "colour" in senses:
        if not (unknown := [index for index in things if index not in reading.catalogue.coloured]):
            return False
        found.things = unknown
        found.doubt(term)
    elif "label" in senses:
        return False
    elif "ordinal" in senses:
        found.place = int(senses["ordinal"][0])
    elif "selector" in senses:
        found.selectors.append((senses["selector"][0], term))
    elif places := list(_ranked(reading, _keys(term))):  # "the kitchen table"
        there = reading.space.related("next_to", things, places)
        found.things = there or things
        found.doubt(None if there else term)
    else:
        found.doubt(term)
    return True


def select(reading: Reading, found: Match) -> None:
    """Let "the other", "the left" and "the biggest" choose."""
    count = found.phrase.count or (None if found.plural else 1)
    for selector, words in sorted(found.selectors, key=lambda one: one[0] != "other"):
        things = found.things
        if selector == "other":
            latest = next((m for m in reading.mentions if set(m) & set(things)), reading.held)
            others = [index for index in things if index not in latest]
            found.things = [index for index in others if index not in reading.placed] or others
            if not found.things:
                raise reading.refusal("too_few", found.phrase, things=reading.listed(things))
        elif found.place is not None:
            order = np.argsort(-reading.space.merits(selector, things), kind="stable")
            found.things, found.place = _nth(reading, found, order.tolist()), None
        elif len(things) > 1:
            found.things = reading.space.best(reading.space.merits(selector, things), things, count)
            found.doubt(words if reading.turned and selector.endswith(" own") else None)
        if selector != "other" and _is_false(reading, selector, found.things, len(things) == 1):
            found.doubt(words)
    if found.place is not None:
        found.things = _nth(
            reading, found, np.argsort(reading.space.distances(found.things)).tolist()
        )
        found.doubt(found.phrase)
    found.selectors, found.place = [], None


def _nth(reading: Reading, found: Match, order: list[int]) -> list[int]:
    if found.place is None or found.place > len(order):
        raise reading.refusal("too_few", found.phrase, things=reading.listed(found.things))
    return [found.things[order[found.place - 1]]]


def _is_false(reading: Reading, selector: str, things: list[int], alone: bool) -> bool:
    way, _, own = selector.partition(" ")
    if way in _OPPOSITES and having(reading, [("selector", _OPPOSITES[way])], things):
        return True
    if not (own or (alone and way in ("left", "right"))):
        return False
    ahead, left = reading.space.from_agent(things).T
    return not ({"left": left, "right": -left, "forward": ahead, "back": -ahead}[way] > 0).any()
