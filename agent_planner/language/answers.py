"""Reads the answer to one of the agent's questions."""

from collections.abc import Iterable

from agent_planner.language.catalogue import name_words
from agent_planner.language.chunks import Chunk, chunks_at
from agent_planner.language.clauses import is_over
from agent_planner.language.grounding import described
from agent_planner.language.noun_phrases import Phrase, noun_phrases
from agent_planner.language.reading import Reading, Refusal, Role, Tie
from agent_planner.language.sentence import Sentence
from agent_planner.language.talk import starts_of


def after_no(readings: Iterable[Reading]) -> str:
    """What follows the "no" of "no, take the bowl". With no comma, that may be a negation."""
    for sentence in (reading.sentence for reading in readings):
        for end, kind in sentence.at(0, "talk"):
            if kind == "no" and sentence.at(end, "link") and not is_over(sentence, end):
                return sentence.quote(end + 1, len(sentence))
    return ""


def answer_to(reading: Reading, tie: Tie) -> tuple[str, ...]:
    """Which of the objects that were offered an answer means; none if it is not an answer."""
    sentence, offered = reading.sentence, reading.indices(tie.candidates)
    for start in starts_of(sentence) if offered else ():
        start = sentence.skip(start, "answer")
        repeats = sentence.word(start) == tie.after and sentence.at(start, "preposition")
        for at in (start + 1, start) if repeats else (start,):
            if things := _labelled(reading, at, offered) or _choice(reading, at, offered):
                return tuple(reading.scene.objects[index].name for index in things)
    return ()


def means_all(reading: Reading) -> bool:
    """Whether the answer to "Which one?" is "both" or "all of them"."""
    sentence = reading.sentence
    ends = (end for start in starts_of(sentence) for end, _ in sentence.at(start, "every"))
    return any(is_over(sentence, end) for end in ends)


def _labelled(reading: Reading, start: int, offered: list[int]) -> list[int]:
    """By the letter or the number in their names: "2", "number two", "B", "A3"."""
    sentence = reading.sentence
    at = next((end for end, kind in sentence.at(start, "determiner") if kind == "the"), start)
    at = sentence.skip(at, "numbered")
    letter = sentence.word(at) if sentence.word(at).isalpha() and not sentence.word(at)[1:] else ""
    at += bool(letter)
    end, number = sentence.first(at, "number") or (at + 1, sentence.word(at))
    end, number = (end, number) if number.isdigit() else (at, "")
    label = set(name_words(f"{letter} {number}"))
    if sentence.at(end - 1, "generic") and at > start and not letter:  # "that one"
        return []
    if not label or not is_over(sentence, end):
        return []
    things = ((index, reading.scene.objects[index]) for index in offered)
    return [
        index
        for index, thing in things
        if any(label <= set(name_words(name)) for name in (thing.name, *thing.words))
    ]


def _choice(reading: Reading, start: int, offered: list[int]) -> list[int]:
    sentence = reading.sentence
    if (whichever := sentence.first(start, "whichever")) and is_over(sentence, whichever[0]):
        return offered[:1]
    if (last := sentence.first(start, "latter")) and is_over(sentence, last[0]):
        return offered[-1:]
    if (number := sentence.first(start, "number")) and is_over(sentence, number[0]):
        return []  # "one" is a label here, and no pronoun
    phrases = [p for p in noun_phrases(sentence, start, elliptical=True) if not p.pronoun]
    for phrase in (*phrases, Phrase(start, start)):
        modifiers = _descriptions(sentence, phrase.end)
        end = modifiers[-1].end if modifiers else phrase.end
        if end > start and is_over(sentence, end):
            try:
                found = described(reading, phrase, modifiers, Role.AIM, among=offered)
            except Refusal:
                return []
            return [] if found.doubted else found.things
    return []


def _descriptions(sentence: Sentence, at: int) -> list[Chunk]:
    found = []
    while chunk := next((c for c in chunks_at(sentence, at) if c.may_describe), None):
        found.append(chunk)
        at = chunk.end
    return found
