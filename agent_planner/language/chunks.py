"""Reads what can follow a verb: things, places, directions, amounts and manners."""

from dataclasses import dataclass, replace
from typing import Any

from agent_planner.language.noun_phrases import Phrase, noun_phrases
from agent_planner.language.quantities import amount, coordinates
from agent_planner.language.sentence import Sentence

PADDING = ("filler", "please")
_SIMPLE = ("until", "speed", "slightly", "direction", "axis", "particle", "together")
_NEVER_DESCRIBE = (None, "and", "via", "away", "for", "to", "into", "onto")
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
    replaces: int = 0
    """For a correction, where the words that it takes back start."""

    @property
    def pronoun(self) -> str | None:
        return self.value.pronoun if self.kind == "thing" else None

    @property
    def way(self) -> str | None:
        """Of a direction, whether or not it was said to be the agent's own."""
        return self.value.partition(" ")[0] if self.kind == "direction" else None

    def is_bare(self, kind: str) -> bool:
        return self.kind == kind and self.preposition is None

    @property
    def may_describe(self) -> bool:
        """Whether it can tell which thing is meant. "On the left" can; "left" is a way to go."""
        if self.kind == "direction":
            placing = self.describing or self.end - self.start > 1
            return placing and self.way in ("left", "right", "forward", "back")
        located = self.kind == "thing" and self.preposition not in _NEVER_DESCRIBE
        return located and self.pronoun not in ("here", "there")


def chunks_at(sentence: Sentence, start: int) -> list[Chunk]:
    """Every chunk that starts there, the likeliest first."""
    kinds = sentence.kinds(start)
    found = [Chunk(k, value, start, end) for k in _SIMPLE for end, value in kinds.get(k, ())]
    if "filler" in kinds:  # the "right" of "go right now" is no direction
        found = [chunk for chunk in found if not chunk.way or chunk.end >= kinds["filler"][0][0]]
    if measured := amount(sentence, start):
        found.append(Chunk("amount", measured[1], start, measured[0]))
    found += [Chunk("padding", None, start, kinds[k][0][0]) for k in PADDING if k in kinds]
    for at, preposition in (*kinds.get("preposition", ()), (start, None)):
        found += _governed(sentence, start, at, preposition)
    if "on_floor" in kinds:  # "par terre", whose "par" means something else anywhere else
        found += _governed(sentence, start, start + 1, "on")
    for at, _ in kinds.get("relative", ()):
        if not sentence.at(at, "relative"):
            described = (c for c in chunks_at(sentence, at) if c.way or c.may_describe)
            found += [replace(chunk, start=start, describing=True) for chunk in described]
    return sorted(found, key=lambda chunk: (_is_unlikely(sentence, chunk), -chunk.end))


def _is_unlikely(sentence: Sentence, chunk: Chunk) -> bool:
    """Its noun is unknown, or reads as a preposition: "mets-le à gauche" does not move "le A"."""
    head = chunk.value.head if chunk.kind == "thing" else None
    if head is None:
        return False
    after_pronoun = head.start > chunk.start and sentence.at(head.start - 1, "pronoun")
    governs = (end >= head.end for end, _ in sentence.at(head.start, "preposition"))
    return not head.senses or bool(after_pronoun and any(governs))


def _governed(sentence: Sentence, start: int, at: int, preposition: str | None) -> list[Chunk]:
    """What a preposition, or a verb, can govern."""
    found = [Chunk("part", part, start, end, preposition) for end, part in _parts(sentence, at)]
    for kind in ("pose", "activity"):
        names = _named(sentence, at, kind) if kind in sentence.all_kinds else ()
        found += [Chunk(kind, name, start, end, preposition) for end, name in names]
    for phrase in noun_phrases(sentence, at):
        if preposition == "between":
            found += _between(sentence, start, phrase)
        elif phrase.pronoun in _ADVERBS:
            if preposition in ("above", "except"):  # "over here" is one word; "not here", no place
                continue
            implied, pronoun = _ADVERBS[phrase.pronoun]
            adverb = replace(phrase, pronoun=pronoun)
            found.append(Chunk("thing", adverb, start, phrase.end, preposition or implied))
        else:
            tail = sentence.first(phrase.end, "with_tail") if preposition == "with" else None
            found.append(
                Chunk("thing", phrase, start, tail[0] if tail else phrase.end, preposition)
            )
    located = preposition != "of" if preposition else sentence.at(start - 1, "verb")
    if located and (point := coordinates(sentence, at)) and (preposition or len(point[1]) == 3):
        found.append(Chunk("point", point[1], start, point[0], preposition or "to"))
    return found


def _between(sentence: Sentence, start: int, first: Phrase) -> list[Chunk]:
    ends = [end for end, link in sentence.at(first.end, "link") if link == "and"]
    seconds = noun_phrases(sentence, ends[0]) if ends else [first] if first.plural else []
    return [Chunk("thing", first, start, other.end, "between", second=other) for other in seconds]


def _parts(sentence: Sentence, start: int) -> list[tuple[int, tuple[str, str | None]]]:
    """The agent's own: "my hand" is not one."""
    if "part" not in sentence.all_kinds:
        return []
    at, determiner = sentence.first(start, "determiner") or (start, None)
    before = sentence.first(at, "side")
    part = sentence.first(before[0] if before else at, "part")
    if part is None or determiner in ("my", "another", "some", "one"):
        return []
    name, _, side = part[1].partition(" ")
    if name in ("head", "torso"):  # in "turn left head to the door", it is a verb
        return [] if before else [(part[0], (name, None))]
    if determiner in ("both", "all") or (determiner == "these" and name == "arm"):
        side = "both"
    if before:
        return [(part[0], (name, before[1]))]
    after = sentence.first(part[0], "side") if sentence.lexicon.head_first else None
    return [(after[0], (name, after[1]))] if after else [(part[0], (name, side or None))]


def _named(sentence: Sentence, start: int, kind: str) -> list[tuple[int, str]]:
    """Such as "the ready pose", "la position de repos" or "a wave"."""
    starts = {start, (sentence.first(start, "determiner") or (start,))[0]}
    starts |= {end for at in starts for end, _ in sentence.at(at, "pose_word")}
    names = (found for at in sorted(starts) for found in sentence.at(at, kind))
    return [(sentence.skip(end, "pose_word"), name) for end, name in names]
