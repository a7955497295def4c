"""What people say before an order: a name ("Anna, go...") or a reason ("I am cold, can you...")."""

from dataclasses import replace

from agent_planner.language.chunks import PADDING
from agent_planner.language.clauses import Reader
from agent_planner.language.grounding import landmark, mention, resolved
from agent_planner.language.noun_phrases import noun_phrases
from agent_planner.language.reading import Reading, Role
from agent_planner.language.sentence import Words

_LONGEST_REASON = 12
_NEVER_SKIPPED = ("negation", "condition", "report")


def after_preamble(reading: Reading) -> int:
    """Where the orders start. What is skipped without being understood leaves a doubt."""
    sentence = reading.sentence
    start = sentence.skip(0, *PADDING, "greeting")
    start += sentence.word(start) == ","
    stranger = start in sentence.unknown and sentence.quote(start + 1, start + 2) == ","
    if stranger or sentence.at(start, "first_name"):
        reading.doubts.append(reading.say("doubt_name", Words(start, start + 1)))
        return start + 1
    if state := sentence.first(start, "state"):
        return state[0]
    if motive := sentence.first(start, "motive"):
        # "I want you to go" is the order itself.
        opener = sentence.first(start, "opener")
        return 0 if opener else _after_reason(reading, motive[0])
    for phrase in noun_phrases(sentence, start) if sentence.at(start, "determiner") else ():
        if sentence.at(phrase.end, "copula"):  # "my keys are on the desk, please fetch them"
            return _after_reason(reading, start)
    return 0


def topic(reading: Reading) -> tuple[int, list[int]] | None:
    """Where the order starts in "the apple, bring it here", and what it must be about."""
    sentence = reading.sentence
    start = sentence.skip(0, *PADDING, "where")
    for phrase in noun_phrases(sentence, start) if sentence.at(start, "determiner") else ():
        named = phrase.head and phrase.head.is_noun
        paused = named and sentence.word(phrase.end) in (",", ".")
        if paused and Reader(sentence, reading.repertoire.patterns).openings.at(phrase.end):
            return phrase.end, resolved(reading, phrase, (), Role.AIM)
    return None


def _after_reason(reading: Reading, start: int) -> int:
    sentence = reading.sentence
    for at in range(start, min(start + _LONGEST_REASON, len(sentence) - 1)):
        if any(sentence.at(at, kind) for kind in _NEVER_SKIPPED):
            break
        if at > start and (sentence.at(at, "request") or sentence.words[at] in (".", ",")):
            order = Words(at + (not sentence.at(at, "request")), len(sentence))
            reading.doubts.append(reading.say("doubt_order", order))
            _note_things(reading, start, at)
            return at
    return 0


def _note_things(reading: Reading, start: int, end: int) -> None:
    """So that "bring me one" can follow "I would like a magazine"."""
    named = []
    while start < end:
        phrases = [p for p in noun_phrases(reading.sentence, start) if p.head and p.end <= end]
        if phrases and (found := landmark(reading, replace(phrases[0], terms=()))):
            named.append(found.things[:1] if phrases[0].determiner == "any" else found.things)
        start = phrases[0].end if phrases else start + 1
    for things in reversed(named):  # the reason is about the first
        mention(reading, things)
