"""Reads a clause as far as its verb: links, politeness, clitics, and users' own phrases."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from agent_planner.language.chunks import PADDING, Chunk
from agent_planner.language.noun_phrases import Phrase, noun_phrases
from agent_planner.language.repertoire import Pattern
from agent_planner.language.sentence import Sentence
from agent_planner.language.tokens import PUNCTUATION

SUBORDINATE = ("while", "by", "before", "after")
_MOST_OPENINGS = 200
_MOST_FRONTED = 3
_MANNERS = ("speed", "until", "amount", "slightly")

Slots = dict[int, list[Chunk]]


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
    echoes: bool = False
    """It makes one movement with the clause before: "up and down"."""
    slots: Slots = field(default_factory=dict)
    """For a user's task, the words given for each variable."""


class _Opening(NamedTuple):
    """What has been read before the verb."""

    at: int
    links: tuple[str, ...] = ()
    chunks: tuple[Chunk, ...] = ()
    subject: bool = False
    gerund: bool = False
    led: bool = False
    """After the "go" of "go get the book"."""


class Openings:
    def __init__(
        self, sentence: Sentence, patterns: list[Pattern], chunks: Callable[[int], list[Chunk]]
    ) -> None:
        self._sentence, self._patterns, self._chunks = sentence, patterns, chunks
        self.farthest = 0
        self._known: dict[int, list[Clause]] = {}

    def at(self, start: int) -> list[Clause]:
        """The clauses that start there, the likeliest first."""
        if start not in self._known:
            found: list[Clause] = []
            openings, seen = [_Opening(start)], set[object]()
            while openings and len(seen) < _MOST_OPENINGS:
                opening = openings.pop()
                key = opening._replace(chunks=()), *((c.start, c.end) for c in opening.chunks)
                if key not in seen:
                    seen.add(key)
                    self.farthest = max(self.farthest, opening.at)
                    found += self._clauses(opening)
                    openings += self._longer(opening, first=start == 0)
            # In "go get the book", the verb is the one that ends last.
            found.sort(key=lambda c: (not c.verb.startswith("task"), -c.verb_end, c.start))
            self._known[start] = found
        return self._known[start]

    def _longer(self, opening: _Opening, first: bool) -> Iterator[_Opening]:
        sentence, at = self._sentence, opening.at
        # "Vous" only pads a clause after its start: there, it is the subject.
        padded = sentence.word(at - 1) not in ("", *PUNCTUATION) and not sentence.at(at - 1, "link")
        for kind in (*PADDING, "opener", "lead", *(["greeting"] if first else [])):
            for end, _ in sentence.at(at, kind):
                if padded or end > at + 1 or not sentence.at(at, "subject"):
                    yield opening._replace(at=end, led=opening.led or kind == "lead")
        for end, _ in sentence.at(at, "before_gerund"):
            yield opening._replace(at=end, gerund=True)
        for end, _ in sentence.at(at, "subject"):
            yield opening._replace(at=end, subject=True)
        for end, link in sentence.at(at, "link"):
            uses = link == "purpose" and [chunk.kind for chunk in opening.chunks] == ["part"]
            if not (opening.chunks or opening.led) or link == "comma" or uses:
                yield opening._replace(at=end, links=tuple(dict.fromkeys((*opening.links, link))))
        if len(opening.chunks) < _MOST_FRONTED:
            for chunk in self._fronted(at, opening.led):
                yield opening._replace(at=chunk.end, chunks=(*opening.chunks, chunk))

    def _fronted(self, at: int, led: bool) -> Iterator[Chunk]:
        kinds = self._sentence.kinds(at)
        if any(kind in kinds for kind in ("preposition", "about", *_MANNERS)):
            for chunk in self._chunks(at):
                placed = not led and chunk.preposition in ("with", "in", "on", "from")
                if placed or chunk.kind in _MANNERS:
                    yield chunk
        for end, pronoun in kinds.get("clitic", ()) if at else ():
            article = "determiner" in kinds and self._sentence.at(end, "noun")
            if article and not self._sentence.kinds(at - 1).keys() & {"subject", "clitic"}:
                continue  # "et le livre" delivers nothing
            phrase = Phrase(at, end, pronoun=pronoun)
            yield Chunk("thing", phrase, at, end, "to" if pronoun == "there" else None)

    def _clauses(self, opening: _Opening) -> Iterator[Clause]:
        sentence, at, links = self._sentence, opening.at, opening.links
        subordinate = any(link in SUBORDINATE for link in links)
        if opening.subject and not subordinate and not self._is_request(opening):
            return  # "you go to the door" is a statement
        verbs = [] if "by" in links or sentence.at(at, "idiom") else list(sentence.at(at, "verb"))
        if verbs and not opening.subject and not sentence.lexicon.head_first:
            links = tuple("then" if link == "after" else link for link in links)
        if subordinate or opening.gerund:
            verbs += sentence.at(at, "gerund")
        if "after" in links:
            verbs += sentence.at(at, "participle")
        if opening.led and any(
            c.pronoun in ("it", "them") for c in opening.chunks
        ):  # "va le chercher"
            verbs[:0] = [(end, "bring") for end, _ in sentence.at(at, "fetching")]
        clause = Clause("", at, at, links, list(opening.chunks))
        for end, verb in verbs:
            yield replace(clause, verb=verb, verb_end=end)
        for pattern in self._patterns:
            for end, slots in self._task(pattern.items, at, first=True):
                yield replace(clause, verb=f"task {pattern.task}", verb_end=end, slots=slots)

    def _is_request(self, opening: _Opening) -> bool:
        """Such as "tu me passes le sel ?", "tu avances, puis tu tournes", or with a please."""
        sentence = self._sentence
        if sentence.text.rstrip().endswith("?") and any(c.pronoun == "me" for c in opening.chunks):
            return True
        places = range(len(sentence))
        directions = (
            link == "then" and sentence.at(end, "subject") and not sentence.at(end, "opener")
            for at in places
            for end, link in sentence.at(at, "link")
        )
        return any(directions) or any(sentence.at(at, "please") for at in places)

    def _task(
        self, items: tuple[str | int, ...], at: int, first: bool = False
    ) -> Iterator[tuple[int, Slots]]:
        lexicon, word = self._sentence.lexicon, self._sentence.word(at)
        if not items:
            yield at, {}
        elif isinstance(items[0], int):
            for chunks in self._descriptions(at):
                for end, slots in self._task(items[1:], chunks[-1].end):
                    yield end, {items[0]: chunks, **slots}
        elif items[0] in (word, lexicon.grammar["contractions"].get(word)) or (
            first and lexicon.same_verb(word, items[0])
        ):
            yield from self._task(items[1:], at + 1)

    def _descriptions(self, at: int) -> Iterator[list[Chunk]]:
        """A thing and, perhaps, where it is."""
        for phrase in noun_phrases(self._sentence, at):
            thing = Chunk("thing", phrase, at, phrase.end)
            yield [thing]
            yield from ([thing, chunk] for chunk in self._chunks(phrase.end) if chunk.may_describe)
