"""Second thoughts: "the cup, the red one"; "the red cup, no, the blue one"."""

from dataclasses import replace

from agent_planner.language.chunks import PADDING, Chunk, chunks_at
from agent_planner.language.noun_phrases import noun_phrases
from agent_planner.language.openings import Clause
from agent_planner.language.reading import Reading
from agent_planner.language.sentence import Sentence

_CORRECTABLE = ("thing", "direction", "amount", "part")


def appositions(sentence: Sentence, at: int, last: Chunk) -> list[Chunk]:
    """The "the cup, the red one" of a plain noun. After "the blue cup", it would be a list."""
    if sentence.word(at) != "," or last.kind != "thing" or not last.value.head or last.value.terms:
        return []
    return [
        replace(last, value=replace(last.value, terms=phrase.terms, end=phrase.end), end=phrase.end)
        for phrase in noun_phrases(sentence, at + 1)
        if phrase.lacks_noun and phrase.determiner == "the" and last.value.end == at
    ]


def corrections(sentence: Sentence, at: int, last: Chunk) -> list[Chunk]:
    """The chunks that may take the place of the last: they follow a "no", and are of its kind."""
    start = at + (sentence.word(at) in (",", "."))
    marker = sentence.first(start, "retraction")
    if not marker or last.kind not in _CORRECTABLE or last.replaces:
        return []
    end = sentence.skip(start, "retraction")
    if sentence.word(end) == ",":
        end += 1
    elif sentence.at(start, "negation") and sentence.at(end, "noun"):  # "a coffee, no sugar"
        return []
    fitting = (c for c in chunks_at(sentence, end) if c.kind == last.kind and not c.pronoun)
    return [
        _in_place_of(last, chunk) for chunk in fitting if last.preposition or not chunk.preposition
    ]


def _in_place_of(old: Chunk, new: Chunk) -> Chunk:
    """It keeps the preposition and the noun that it does not say again."""
    value, kept = new.value, old.start
    if new.kind == "thing":
        kept = old.start if new.preposition else old.value.start
        value = replace(value, head=old.value.head) if value.lacks_noun else value
    preposition = new.preposition or old.preposition
    return replace(new, value=value, preposition=preposition, replaces=kept)


def confirm_corrections(reading: Reading, clause: Clause) -> None:
    """Which words were taken back is a guess, so the order is read back without them."""
    quote, start, kept = reading.sentence.quote, clause.start, []
    for chunk in clause.chunks:
        if chunk.replaces:
            kept += [quote(start, chunk.replaces)] if start < chunk.replaces else []
            start = chunk.start
    if start > clause.start:
        text = " ".join([*kept, quote(start, clause.end)]).rstrip(".!? ")
        reading.doubts.append(reading.say("doubt_correction", clause=text))


def refuse_second_thoughts(reading: Reading, before: Clause, clause: Clause) -> None:
    """In "go left, actually go right" and "wave, first nod", the orders are no sequence."""
    sentence = reading.sentence
    start = max([before.verb_end, *(chunk.end for chunk in before.chunks)])
    if correction := sentence.among(start, clause.start, "correction"):
        others = (at for at in range(start, clause.start) if not sentence.at(at, "correction"))
        links = {link for at in others for _, link in sentence.at(at, "link")}
        if links <= {"comma", "sentence"}:
            raise reading.refusal("correction", correction)
    for at in range(start, sentence.skip(clause.end, *PADDING)):
        describes = any(chunk.start <= at < chunk.end for chunk in clause.chunks)
        if (firstly := sentence.among(at, at + 1, "firstly")) and not describes:
            raise reading.refusal("out_of_turn", firstly)
