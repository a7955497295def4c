"""Reads what can follow a verb: things, places, directions, amounts and manners."""

from dataclasses import dataclass
from typing import Any

from agent_planner.language.noun_phrases import Phrase, noun_phrases
from agent_planner.language.quantities import amount, coordinates
from agent_planner.language.sentence import Sentence

PADDING = ("filler", "please")
_SIMPLE = ("until", "speed", "slightly", "direction", "particle")
# Adverbs that hold a preposition and a pronoun.
_ADVERBS = {
    "there": ("to", "there"),
    "here": ("to", "here"),
    "on it": ("on", "it"),
    "in it": ("in", "it"),
}


@dataclass(frozen=True)
class Chunk:
    kind: str
    """thing, point, part, pose, activity, amount, padding, or one of `_SIMPLE`."""
    value: Any
    start: int
    end: int
    preposition: str | None = None
    describing: bool = False
    """After "that is": it can only describe a thing, and is never a destination."""
    second: Phrase | None = None
    """The other end of "between"."""

    @property
    def pronoun(self) -> str | None:
        return self.value.pronoun if self.kind == "thing" else None


def chunks_at(sentence: Sentence, start: int) -> list[Chunk]:
    """Every chunk that starts there, the likeliest first."""
    found = [
        Chunk(kind, value, start, end)
        for kind in _SIMPLE
        for end, value in sentence.at(start, kind)
    ]
    if measured := amount(sentence, start):
        found.append(Chunk("amount", measured[1], start, measured[0]))
    found += [
        Chunk("padding", None, start, end)
        for kind in PADDING
        for end, _ in sentence.at(start, kind)[:1]
    ]
    for at, preposition in (*sentence.at(start, "preposition"), (start, None)):
        found += _objects(sentence, start, at, preposition)
    for at, _ in sentence.at(start, "relative"):
        if not sentence.at(at, "relative"):
            found += [
                Chunk(c.kind, c.value, start, c.end, c.preposition, True, c.second)
                for c in chunks_at(sentence, at)
                if c.kind == "direction" or (c.kind == "thing" and c.preposition)
            ]
    return sorted(found, key=lambda chunk: (-chunk.end, _is_vague(chunk)))


def _is_vague(chunk: Chunk) -> bool:
    return chunk.kind == "thing" and chunk.value.head is not None and not chunk.value.head.senses


def _objects(sentence: Sentence, start: int, at: int, preposition: str | None) -> list[Chunk]:
    """What a preposition, or a verb, can govern."""
    found = [Chunk("part", part, start, end, preposition) for end, part in _parts(sentence, at)]
    named = [
        Chunk(kind, name, start, end, preposition)
        for kind in ("pose", "activity")
        for end, name in _named(sentence, at, kind)
    ]
    things = []
    for phrase in noun_phrases(sentence, at):
        if preposition == "between":
            things += _between(sentence, start, phrase)
        elif phrase.pronoun in _ADVERBS:
            implied, pronoun = _ADVERBS[phrase.pronoun]
            adverb = Phrase(phrase.start, phrase.end, pronoun=pronoun)
            things.append(Chunk("thing", adverb, start, phrase.end, preposition or implied))
        else:
            things.append(Chunk("thing", phrase, start, phrase.end, preposition))
    found += named + things
    if preposition and (point := coordinates(sentence, at)):
        found.append(Chunk("point", point[1], start, point[0], preposition))
    return found


def _between(sentence: Sentence, start: int, first: Phrase) -> list[Chunk]:
    ends = [end for end, link in sentence.at(first.end, "link") if link == "and"]
    seconds = noun_phrases(sentence, ends[0]) if ends else [first] if first.plural else []
    return [Chunk("thing", first, start, other.end, "between", second=other) for other in seconds]


def _parts(sentence: Sentence, start: int) -> list[tuple[int, tuple[str, str | None]]]:
    """The agent's own: "my hand" is not one."""
    article = sentence.first(start, "determiner")
    at, determiner = article or (start, None)
    before = sentence.first(at, "side")
    part = sentence.first(before[0] if before else at, "part")
    if part is None or determiner in ("my", "another", "some"):
        return []
    name, _, side = part[1].partition(" ")
    if determiner in ("both", "all") or (determiner == "these" and name == "arm"):
        side = "both"
    if before:
        return [(part[0], (name, before[1]))]
    after = sentence.first(part[0], "side") if sentence.lexicon.head_first else None
    plain = [(part[0], (name, side or None))]
    return [(after[0], (name, after[1]))] if after and name not in ("head", "torso") else plain


def _named(sentence: Sentence, start: int, kind: str) -> list[tuple[int, str]]:
    """ "The ready pose", "la position de repos", "a wave"."""
    found = []
    for after_article in {start, sentence.skip(start, "determiner")}:
        for at in {after_article, sentence.skip(after_article, "pose_word")}:
            found += [
                (sentence.skip(end, "pose_word"), name) for end, name in sentence.at(at, kind)
            ]
    return sorted(found)
