"""Finds the word to blame when a clause has no reading."""

from agent_planner.language.clauses import Reader
from agent_planner.language.reading import Misfit, Reading, Refusal
from agent_planner.language.sentence import Words
from agent_planner.language.tokens import is_number


def stumbling_block(reading: Reading, reader: Reader, start: int, misfit: Misfit | None) -> Refusal:
    """`misfit` is why the likeliest reading, if there was one, did not suit its verb."""
    sentence, verbs = reading.sentence, reading.say("verbs")
    stuck = min(reader.farthest, len(sentence) - 1)
    elided = sentence.text[sentence.tokens[stuck].end :][:1] in ("'", "’")
    word = Words(stuck, min(stuck + 1 + elided, len(sentence)))
    for at in range(start, len(sentence)):
        for kind in ("negation", "condition", "report"):
            found = sentence.first(at, kind)
            if found and (at >= stuck or not sentence.at(at, "unit")):  # "pas" is a step, too
                return reading.refusal(kind, Words(at, found[0]))
    for at in range(stuck, start - 1, -1):
        found = sentence.first(at, "idiom") or sentence.first(at, "unable")
        if found and found[0] > stuck and not sentence.at(at - 1, "determiner"):
            return reading.refusal("unable", Words(at, found[0]), verbs=verbs)
    if stuck in sentence.unknown and reader.farthest == stuck:
        return reading.refusal("unknown_word", word, verbs=verbs)
    if misfit:
        return misfit
    if not (openings := reader.openings.at(start)):
        for at in range(start, stuck):
            if sentence.at(at, "subject") and sentence.at(at + 1, "verb"):
                return reading.refusal("statement", Words(at, at + 1))
        return reading.refusal("no_verb", word, verbs=verbs)
    for at in range(stuck, min(stuck + 2, len(sentence))):
        if is_number(sentence.words[at]) or sentence.at(at, "number"):
            return reading.refusal("needs_unit", Words(at, at + 1))
    if sentence.at(stuck, "determiner") and stuck + 1 < len(sentence):
        word = Words(stuck, stuck + 2)
    return reading.refusal(
        "misplaced", word, clause=sentence.quote(openings[0].start, len(sentence))
    )
