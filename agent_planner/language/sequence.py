"""Reads the clauses of an utterance in turn, and puts their actions in the order of doing."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from agent_planner.language.clauses import Clause, Reader
from agent_planner.language.reading import Misfit, Reading, Refusal
from agent_planner.language.tokens import is_number
from agent_planner.language.verbs import actions_of
from agent_planner.messages import Action3D

MAX_CLAUSES = 50
_MOST_READINGS = 24
_NEVER = {"negation": "negation", "condition": "condition", "report": "report"}


class Words(NamedTuple):
    start: int
    end: int


class Step(NamedTuple):
    clause: Clause
    actions: list[Action3D]


def read_orders(reading: Reading, start: int) -> list[Action3D]:
    reader = Reader(reading.sentence, reading.repertoire.patterns)
    steps: list[Step] = []
    while not steps or not reader.is_over(start):
        if len(steps) == MAX_CLAUSES:
            raise reading.refusal("too_complex")
        steps.append(_next_step(reading, reader, start, steps[-1].clause if steps else None))
        start = steps[-1].clause.end
    if actions := _in_order(reading, steps):
        return actions
    raise reading.refusal("too_complex")


def _next_step(reading: Reading, reader: Reader, start: int, previous: Clause | None) -> Step:
    """The first reading that suits its verb. One that only fails to fit the scene is final."""
    misfit = None
    before = (reading.mentions[:], reading.held[:], reading.doubts[:])
    for clause in islice(reader.clauses(start, previous), _MOST_READINGS):
        if clause.verb == "turn" and not clause.chunks and reader.heads(clause.end):
            return Step(clause, [])  # "turn and go to the door"
        try:
            actions = actions_of(reading, _completed(reading, clause, previous))
        except Misfit as error:
            misfit = misfit or error
            reading.mentions, reading.held, reading.doubts = (kept[:] for kept in before)
        else:
            guessed = [at for at in reading.sentence.guesses if start <= at < clause.end]
            doubts = [
                reading.say("doubt_typo", Words(at, at + 1), meant=reading.sentence.words[at])
                for at in guessed
            ]
            doubt = " ".join(dict.fromkeys(doubts + reading.doubts)) or None
            reading.doubts = []
            return Step(
                clause, [replace(actions[0], doubt=doubt), *actions[1:]] if doubt else actions
            )
    raise _stumbling_block(reading, reader, start, misfit)


def _completed(reading: Reading, clause: Clause, previous: Clause | None) -> Clause:
    """A clause with no verb also borrows the part that moves, or the preposition."""
    if not (clause.gapped and previous):
        return clause
    own = [chunk for chunk in previous.chunks if chunk.kind == "part" and not chunk.preposition]
    things = [chunk for chunk in previous.chunks if chunk.kind == "thing"]
    first, kinds = clause.chunks[0], {chunk.kind for chunk in clause.chunks}
    if own and "part" not in kinds:
        clause.chunks[:0] = own
    elif first.kind == "thing" and first.preposition is None and things:
        if len(things) > 1 and len(clause.chunks) == 1 and things[0].pronoun != "me":
            reading.doubts.append(
                reading.say("doubt_order", first)
            )  # "near the bowl and the plate"
        clause.chunks[0] = replace(first, preposition=things[0].preposition)
        clause.chunks[:0] = [
            chunk for chunk in things[:1] if chunk.pronoun == "me" and len(things) > 1
        ]
    elif things and things[0].preposition is None and "part" not in kinds:
        it = replace(things[0].value, pronoun="it")  # "move the cup left and then forward"
        clause.chunks.insert(0, replace(things[0], value=it))
    return clause


def _stumbling_block(
    reading: Reading, reader: Reader, start: int, misfit: Misfit | None
) -> Refusal:
    sentence = reading.sentence
    stuck = min(reader.farthest, len(sentence) - 1)
    for at in range(start, len(sentence)):
        for kind, key in _NEVER.items():
            if (found := sentence.first(at, kind)) and not sentence.at(at, "unit"):
                return reading.refusal(key, Words(at, found[0]))
        if at >= stuck and sentence.word(at) in sentence.lexicon.grammar["negative"]:
            return reading.refusal("negation", Words(at, at + 1))
    verbs = reading.say("verbs")
    unable = [
        (found[0], at) for at in range(start, stuck + 1) if (found := sentence.first(at, "unable"))
    ]
    if unable and max(unable)[0] > stuck:
        return reading.refusal("unable", Words(*max(unable)[::-1]), verbs=verbs)
    if misfit and reader.farthest == len(sentence):
        return misfit
    word = Words(stuck, stuck + 1)
    if stuck in sentence.unknown:
        return reading.refusal("unknown_word", word, verbs=verbs)
    if misfit:
        return misfit
    if not reader.heads(start):
        return reading.refusal("no_verb", word, verbs=verbs)
    figures = [
        at
        for at in range(max(start, stuck - 1), min(stuck + 2, len(sentence)))
        if is_number(sentence.words[at]) or sentence.at(at, "number")
    ]
    if figures:
        return reading.refusal("needs_unit", Words(figures[0], figures[0] + 1))
    if sentence.at(stuck, "determiner") and stuck + 1 < len(sentence):
        word = Words(stuck, stuck + 2)
    return reading.refusal(
        "misplaced", word, clause=sentence.quote(reader.heads(start)[0].start, len(sentence))
    )


def _in_order(reading: Reading, steps: list[Step]) -> list[Action3D]:
    blocks: list[list[Action3D]] = []
    fronted: tuple[str, Step] | None = None
    for place, step in enumerate(steps):
        links = step.clause.links
        link = next((link for link in links if link in ("while", "by", "before", "after")), None)
        if link and not fronted and (place == 0 or {"then", "sentence", "and"} & set(links)):
            fronted = (link, step)  # "before you go, wave": the main clause comes next
        elif fronted:
            if link:
                raise reading.refusal("too_complex")
            blocks.append(_joined(step.actions, fronted[0], fronted[1].actions, main_first=False))
            fronted = None
        elif link or "meanwhile" in links:
            if not blocks:
                raise reading.refusal("unfinished", step.clause)
            blocks.append(_joined(blocks.pop(), link or "while", step.actions, main_first=True))
        else:
            blocks.append(step.actions)
    if fronted:
        raise reading.refusal("unfinished", fronted[1].clause)
    return [action for block in blocks for action in block]


def _joined(
    main: list[Action3D], link: str, other: list[Action3D], main_first: bool
) -> list[Action3D]:
    if link in ("before", "after") or not (main and other):
        return main + other if link == "before" else other + main
    first, second = (main, other) if main_first else (other, main)
    pair = [first[-1], replace(second[0], with_previous=True)]
    gaze = next((action.look for action in pair if action.verb == "look"), None)
    pair = [replace(action, look=gaze) if gaze else action for action in pair]
    return [*first[:-1], *pair, *second[1:]]
