"""Cuts an utterance into clauses: each has a verb, and the chunks that follow it."""

from collections.abc import Iterator
from dataclasses import replace

from agent_planner.language.chunks import PADDING, Chunk, chunks_at
from agent_planner.language.corrections import appositions, corrections
from agent_planner.language.noun_phrases import noun_phrases
from agent_planner.language.openings import Clause, Openings
from agent_planner.language.repertoire import Pattern
from agent_planner.language.sentence import Sentence
from agent_planner.language.tokens import PUNCTUATION

_MOST_STEPS = 400
"""Of the search for one clause."""
_MOST_CHUNKS = 40


def is_over(sentence: Sentence, at: int) -> bool:
    """Whether only politeness and punctuation are left."""
    while sentence.word(at := sentence.skip(at, *PADDING, "closer", "state")) in PUNCTUATION:
        at += 1
    return at == len(sentence)


def _is_afterthought(chunk: Chunk) -> bool:
    """A recogniser ends a sentence at any pause: "Turn left. 45 degrees."."""
    return chunk.kind in ("amount", "speed") or chunk.preposition not in (None, "except")


def _is_measured_way(clause: Clause) -> bool:
    kinds = sorted(chunk.kind for chunk in clause.chunks if chunk.kind != "speed")
    return kinds == ["amount", "direction"]


class Reader:
    def __init__(self, sentence: Sentence, patterns: list[Pattern]) -> None:
        self.sentence = sentence
        self.openings = Openings(sentence, patterns, self.chunks)
        self._farthest = 0
        self._chunks: dict[int, list[Chunk]] = {}

    @property
    def farthest(self) -> int:
        """The first word that no reading has got past."""
        return max(self._farthest, self.openings.farthest)

    def chunks(self, at: int) -> list[Chunk]:
        if at not in self._chunks:
            self._chunks[at] = chunks_at(self.sentence, at)
        return self._chunks[at]

    def clauses(self, start: int, previous: Clause | None) -> Iterator[Clause]:
        """Every reading of the next clause, the likeliest first."""
        for opening in self.openings.at(start):
            # A lone verb that nothing joins to the rest may be a noun: "go to the mail drop".
            may_be_lone = opening.links or not previous or " " in opening.verb
            yield from (c for c in self._bodies(opening) if c.chunks or may_be_lone)
        if previous and not previous.verb.startswith("task") and (gap := self._gap(start)):
            opening = Clause(previous.verb, gap[0], gap[0], gap[1], gapped=True)
            yield from (clause for clause in self._bodies(opening) if clause.chunks)
        if start == 0 and not self.openings.at(start):  # "up 5 cm", "un pas en arrière"
            at = self.sentence.skip(start, *PADDING)
            at += self.sentence.word(at) == ","
            if any(chunk.kind in ("amount", "direction") for chunk in self.chunks(at)):
                yield from filter(_is_measured_way, self._bodies(Clause("jog", at, at)))

    def _gap(self, start: int) -> tuple[int, tuple[str, ...]] | None:
        """Where a clause with no verb would start, and its links."""
        at, links = start, list[str]()
        while found := self.sentence.first(self.sentence.skip(at, *PADDING), "link"):
            if found[1] not in ("and", "then", "comma"):
                break
            at, links = found[0], [*links, found[1]]
        # After a mere comma, it may be a correction: "turn left, right".
        joined = {"and", "then"} & set(links) or (links and self._is_listed(at))
        return (at, tuple(links)) if joined else None

    def _is_listed(self, at: int) -> bool:
        """As the bowl is in "put the cup in the bin, the bowl on the tray and the pen here"."""
        things = (c for c in self.chunks(at) if c.is_bare("thing") and not c.value.is_nameless)
        places = (c for thing in things for c in self.chunks(thing.end) if c.preposition)
        ends = (place.end for place in places if self.sentence.at(place.end, "link"))
        return any(self._next_and(end) for end in ends)

    def _next_and(self, start: int) -> int | None:
        places = range(start, len(self.sentence))
        return next((at for at in places if (at + 1, "and") in self.sentence.at(at, "link")), None)

    def _bodies(self, opening: Clause) -> Iterator[Clause]:
        """A depth-first search."""
        stack: list[tuple[int, list[Chunk], bool]] = [(opening.verb_end, opening.chunks, False)]
        for _ in range(_MOST_STEPS):
            if not stack:
                return
            at, chunks, ended = stack.pop()
            self._farthest = max(self._farthest, at)
            if ended:
                yield replace(opening, chunks=list(chunks), end=at)
            elif len(chunks) < _MOST_CHUNKS:
                last = chunks[-1] if chunks else None
                for chunk in reversed(self._options(at, last)):
                    kept = [*chunks, chunk] if chunk and chunk.kind != "padding" else chunks
                    stack.append((chunk.end if chunk else at, kept, chunk is None))
                for rethought in (corrections, appositions) if last else ():
                    for chunk in reversed(rethought(self.sentence, at, chunks[-1])):
                        stack.append((chunk.end, [*chunks[:-1], chunk], False))

    def _options(self, at: int, last: Chunk | None) -> list[Chunk | None]:
        """What may come next, the likeliest first. None is the end of the clause."""
        sentence = self.sentence
        if at == len(sentence):
            return [None]
        chunks = self.chunks(at)
        if is_over(sentence, at):
            return [*(chunk for chunk in chunks if chunk.kind != "padding"), None]
        link = sentence.first(at, "link")
        if link is None or link[1] in ("purpose", "by"):
            # Speech has no commas; but in "prends la pose", "la" is no pronoun before a verb.
            article = last and last.pronoun and sentence.at(last.start, "determiner")
            # Nor is "one small" a thing in "take one small step".
            open_ended = last and last.kind == "thing" and last.value.terms and not last.value.head
            may_end = (link or (last and not (article or open_ended))) and self.openings.at(at)
            return [*chunks, None] if may_end else [*chunks]
        if self.openings.at(at):
            longer = [c for c in chunks if c.kind == "padding" and c.end > link[0]]
            return [*longer, None, *chunks]
        if link[1] == "sentence" and any(map(_is_afterthought, self.chunks(link[0]))):
            return [Chunk("padding", None, at, link[0]), None]
        denied = last and last.preposition == "except" and sentence.word(last.start) == ","
        if denied and link[1] == "and":
            return []  # in "the cup, not the bowl and the pen", the pen may be wanted or not
        joined = self._conjuncts(at, last)
        ending = [None] if self._gap(at) or link[1] != "comma" else []
        pause = [Chunk("padding", None, at, link[0])] if link[1] == "comma" else []
        if last and last.preposition in (None, "and", "with", "except"):
            return [*chunks, *joined, *ending, *pause]
        return [*chunks, *ending, *joined, *pause]

    def _conjuncts(self, at: int, last: Chunk | None) -> list[Chunk]:
        """The next thing of a list. Commas alone make no list: they may be a correction."""
        sentence = self.sentence
        if last is None or last.kind not in ("thing", "direction"):
            return []
        start = at + (sentence.word(at) == ",")
        if (next_and := self._next_and(start)) is None or (start == at and next_and != at):
            return []
        preposition = last.preposition if last.preposition in ("with", "except") else "and"
        start, said_and = start + (next_and == start), next_and == start
        colours = bool(sentence.at(at - 1, "colour") and sentence.at(start, "colour"))
        return [
            Chunk("thing", phrase, at, phrase.end, preposition)
            for phrase in noun_phrases(sentence, start, elliptical=colours)
            if phrase.pronoun is None and (said_and or sentence.at(phrase.end, "link"))
        ]
