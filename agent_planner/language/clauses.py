"""Cuts an utterance into clauses: each has a verb, and the chunks that follow it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from agent_planner.language.chunks import PADDING, Chunk, chunks_at
from agent_planner.language.noun_phrases import Phrase, noun_phrases
from agent_planner.language.repertoire import Pattern
from agent_planner.language.sentence import Sentence

SUBORDINATE = frozenset({"while", "by", "before", "after"})
_MOST_STEPS = 400
"""Of the search for one clause."""
_MOST_CHUNKS = 40
_FRONTED = ("speed", "until", "amount", "slightly")


@dataclass
class Clause:
    verb: str
    """A key of the data's verbs, such as "go forward"; "task NAME" for a user's."""
    start: int
    verb_end: int
    links: tuple[str, ...] = ()
    """What joins it to the clause before."""
    chunks: list[Chunk] = field(default_factory=list)
    end: int = 0
    gapped: bool = False
    """It borrows the verb of the clause before: "and the bottle in the bin"."""
    slots: dict[int, list[Chunk]] = field(default_factory=dict)
    """For a user's task, the words given for each variable."""


@dataclass(frozen=True)
class _Opening:
    """What has been read of a clause before its verb."""

    at: int
    links: tuple[str, ...] = ()
    chunks: tuple[Chunk, ...] = ()
    subject: bool = False
    gerund: bool = False


class Reader:
    def __init__(self, sentence: Sentence, patterns: list[Pattern]) -> None:
        self.sentence, self._patterns = sentence, patterns
        self.farthest = 0
        """The first word that no reading has got past."""
        self._chunks: dict[int, list[Chunk]] = {}
        self._heads: dict[int, list[Clause]] = {}

    def chunks(self, at: int) -> list[Chunk]:
        if at not in self._chunks:
            self._chunks[at] = chunks_at(self.sentence, at)
        return self._chunks[at]

    def is_over(self, at: int) -> bool:
        """Whether only politeness and punctuation are left."""
        while True:
            at = self.sentence.skip(at, *PADDING, "closer")
            if self.sentence.word(at) not in (",", ".", ";"):
                return at == len(self.sentence)
            at += 1

    def clauses(self, start: int, previous: Clause | None) -> Iterator[Clause]:
        """Every reading of the next clause, the likeliest first."""
        for head in self.heads(start):
            yield from self._bodies(head)
        if previous and not previous.slots and (gap := self._gap(start)):
            for clause in self._bodies(Clause(previous.verb, gap[0], gap[0], gap[1], gapped=True)):
                if clause.chunks:
                    yield clause

    def heads(self, start: int) -> list[Clause]:
        """The clauses that start there, read as far as their verb."""
        if start not in self._heads:
            found: list[Clause] = []
            openings, seen = [_Opening(start)], set()
            while openings and len(seen) < _MOST_STEPS:
                opening = openings.pop()
                key = (
                    opening.at,
                    opening.links,
                    opening.subject,
                    opening.gerund,
                    *map(id, opening.chunks),
                )
                if key not in seen:
                    seen.add(key)
                    self.farthest = max(self.farthest, opening.at)
                    found += self._verbs(opening)
                    openings += self._longer(opening, first=start == 0)
            # The verb that ends last has taken "go" in "go get the book" for what it is.
            self._heads[start] = sorted(
                found, key=lambda c: (not c.verb.startswith("task"), -c.verb_end, c.start)
            )
        return self._heads[start]

    def _longer(self, opening: _Opening, first: bool) -> list[_Opening]:
        sentence, at = self.sentence, opening.at
        skipped = (*PADDING, "opener", "lead", *(("greeting",) if first else ()))
        found = [replace(opening, at=end) for kind in skipped for end, _ in sentence.at(at, kind)]
        found += [
            replace(opening, at=end, gerund=True) for end, _ in sentence.at(at, "before_gerund")
        ]
        if sentence.at(at, "subject"):  # "vous" is a filler too, but only after "pouvez-vous"
            inside = sentence.word(at - 1) not in ("", ",", ".", ";") and not sentence.at(
                at - 1, "link"
            )
            found = [one for one in found if one.at > at + 1 or inside]
            found += [
                replace(opening, at=end, subject=True) for end, _ in sentence.at(at, "subject")
            ]
        for end, link in sentence.at(at, "link"):
            if not opening.chunks or link == "comma":
                links = opening.links if link in opening.links else (*opening.links, link)
                found.append(replace(opening, at=end, links=links))
        if len(opening.chunks) < 3:
            fronted = (
                [c for c in self.chunks(at) if _may_be_fronted(c)] if self._may_front(at) else []
            )
            fronted += [
                Chunk(
                    "thing",
                    Phrase(at, end, pronoun=value),
                    at,
                    end,
                    "to" if value == "there" else None,
                )
                for end, value in sentence.at(at, "clitic")
                if at > 0
            ]
            found += [replace(opening, at=c.end, chunks=(*opening.chunks, c)) for c in fronted]
        return found

    def _may_front(self, at: int) -> bool:
        kinds = self.sentence.kinds(at)
        return any(kind in kinds for kind in ("preposition", "about", *_FRONTED))

    def _verbs(self, opening: _Opening) -> list[Clause]:
        sentence, at, links = self.sentence, opening.at, opening.links
        subordinate = not SUBORDINATE.isdisjoint(links)
        verbs = [] if "by" in links else list(sentence.at(at, "verb"))
        if opening.subject and not subordinate and not self._is_request(opening):
            return []  # "you go to the door" is a statement
        if "after" in links and not opening.subject and not sentence.lexicon.head_first:
            links = tuple("then" if link == "after" and verbs else link for link in links)
        if subordinate or opening.gerund:
            verbs += sentence.at(at, "gerund")
        found = [Clause(verb, at, end, links, list(opening.chunks)) for end, verb in verbs]
        for pattern in self._patterns:
            for end, slots in self._task(pattern.items, at, first=True):
                found.append(
                    Clause(
                        f"task {pattern.task}", at, end, links, list(opening.chunks), slots=slots
                    )
                )
        return found

    def _is_request(self, opening: _Opening) -> bool:
        polite = any(self.sentence.at(at, "please") for at in range(len(self.sentence)))
        asked = self.sentence.text.rstrip().endswith("?") and any(
            c.pronoun == "me" for c in opening.chunks
        )
        return polite or asked

    def _task(
        self, items: tuple[str | int, ...], at: int, first: bool = False
    ) -> Iterator[tuple[int, dict[int, list[Chunk]]]]:
        if not items:
            yield at, {}
        elif isinstance(items[0], str):
            lexicon, word = self.sentence.lexicon, self.sentence.word(at)
            if word == items[0] or (first and lexicon.same_verb(word, items[0])) or lexicon.grammar["contractions"].get(word) == items[0]:
                yield from self._task(items[1:], at + 1)
        else:
            for chunks in self._descriptions(at):
                for end, slots in self._task(items[1:], chunks[-1].end):
                    yield end, {items[0]: chunks, **slots}

    def _descriptions(self, at: int) -> Iterator[list[Chunk]]:
        """A thing and, perhaps, where it is."""
        for phrase in noun_phrases(self.sentence, at):
            thing = Chunk("thing", phrase, at, phrase.end)
            yield [thing]
            for chunk in self.chunks(phrase.end):
                if chunk.kind == "direction" or (chunk.kind == "thing" and chunk.preposition):
                    yield [thing, chunk]

    def _gap(self, start: int) -> tuple[int, tuple[str, ...]] | None:
        at, links = start, list[str]()
        while found := self.sentence.first(self.sentence.skip(at, *PADDING), "link"):
            if found[1] not in ("and", "then", "comma"):
                break
            at, links = found[0], [*links, found[1]]
        # After a mere comma, it may be a correction: "turn left, right".
        return (at, tuple(links)) if {"and", "then"} & set(links) else None

    def _bodies(self, head: Clause) -> Iterator[Clause]:
        """A depth-first search. A None among the options is the end of the clause."""
        stack: list[tuple[int, list[Chunk], bool]] = [(head.verb_end, head.chunks, False)]
        for _ in range(_MOST_STEPS):
            if not stack:
                return
            at, chunks, ended = stack.pop()
            self.farthest = max(self.farthest, at)
            if ended:
                yield replace(head, chunks=list(chunks), end=at)
            elif len(chunks) < _MOST_CHUNKS:
                for chunk in reversed(self._options(at, chunks)):
                    if chunk is None:
                        stack.append((at, chunks, True))
                    else:
                        kept = chunks if chunk.kind == "padding" else [*chunks, chunk]
                        stack.append((chunk.end, kept, False))

    def _options(self, at: int, chunks: list[Chunk]) -> list[Chunk | None]:
        sentence, last = self.sentence, chunks[-1] if chunks else None
        if self.is_over(at):
            return (
                [*(c for c in self.chunks(at) if c.kind != "padding"), None]
                if at < len(sentence)
                else [None]
            )
        link = sentence.first(at, "link")
        if link is None or link[1] in ("purpose", "by"):
            # Speech has no commas; but in "prends la pose", "la" is no pronoun before a verb.
            article = last and last.pronoun and sentence.at(last.start, "determiner")
            may_end = (link or (last and not article)) and self.heads(at)
            return [*self.chunks(at), *([None] if may_end else [])]
        if self.heads(at):
            return [None, *self.chunks(at)]
        joined: list[Chunk | None] = list(self._conjuncts(at, last))
        ending: list[Chunk | None] = [None] if self._gap(at) or link[1] != "comma" else []
        pause = [Chunk("padding", None, at, link[0])] if link[1] == "comma" else []
        listing = last and last.preposition in (None, "and", "with", "except")
        return [*self.chunks(at), *(joined + ending if listing else ending + joined), *pause]

    def _conjuncts(self, at: int, last: Chunk | None) -> list[Chunk]:
        """The next thing of a list. A list ends with "and"."""
        sentence = self.sentence
        comma = sentence.word(at) == ","
        link = sentence.first(at + comma, "link")
        said_and = link is not None and link[1] == "and"
        if last is None or last.kind not in ("thing", "direction") or not (comma or said_and):
            return []
        preposition = last.preposition if last.preposition in ("with", "except") else "and"
        return [
            Chunk("thing", phrase, at, phrase.end, preposition)
            for phrase in noun_phrases(sentence, link[0] if link and said_and else at + 1)
            if phrase.pronoun is None and (said_and or sentence.at(phrase.end, "link"))
            if said_and
            or any(
                v == "and"
                for i in range(phrase.end, len(sentence))
                for _, v in sentence.at(i, "link")
            )
        ]


def _may_be_fronted(chunk: Chunk) -> bool:
    placed = chunk.kind in ("thing", "part") and chunk.preposition in ("with", "in", "on", "from")
    return placed or chunk.kind in _FRONTED
