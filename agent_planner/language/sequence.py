"""Reads the clauses of an utterance in turn, and puts their actions in the order of doing."""

from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from agent_planner.language.clauses import Reader, is_over
from agent_planner.language.corrections import confirm_corrections, refuse_second_thoughts
from agent_planner.language.diagnosis import stumbling_block
from agent_planner.language.gaps import borrow_part, complete
from agent_planner.language.openings import SUBORDINATE, Clause
from agent_planner.language.reading import Misfit, Reading
from agent_planner.language.sentence import Words
from agent_planner.language.shifts import sharing
from agent_planner.language.verbs import actions_of
from agent_planner.messages import Action3D, Target

MAX_CLAUSES = 50
_MOST_READINGS = 24


class _Step(NamedTuple):
    clause: Clause
    actions: list[Action3D]


def read_orders(reading: Reading, start: int) -> list[Action3D]:
    reader = Reader(reading.sentence, reading.repertoire.patterns)
    steps: list[_Step] = []
    while not steps or not is_over(reading.sentence, start):
        if len(steps) == MAX_CLAUSES:
            raise reading.refusal("too_complex")
        step = _next_step(reading, reader, start, steps[-1].clause if steps else None)
        if steps:
            refuse_second_thoughts(reading, steps[-1].clause, step.clause)
            _share_amount(reading, steps[-1], step)
            _share_slowness(steps[-1], step)
        steps.append(_unrolled(reading, steps[-1], step) if steps else step)
        start = step.clause.end
    actions = _without_needless_handovers(_in_order(reading, steps))
    return actions if reading.repertoire.mobile is None else _without_armfuls(actions)


def _next_step(reading: Reading, reader: Reader, start: int, previous: Clause | None) -> _Step:
    """The first reading that suits its verb. One that only fails to fit the scene is final."""
    misfit = None
    mentions, held, doubts = reading.mentions[:], reading.held[:], reading.doubts[:]
    for clause in islice(reader.clauses(start, previous), _MOST_READINGS):
        if clause.verb in ("turn", "go") and not clause.chunks and reader.openings.at(clause.end):
            return _Step(clause, [])  # "turn and face the door", "go to fetch the cup"
        try:
            borrow_part(reader, clause)
            complete(reading, clause, previous)
            first, *rest = actions_of(reading, clause)
        except Misfit as error:
            misfit = misfit or error
            reading.mentions, reading.held, reading.doubts = mentions[:], held[:], doubts[:]
        else:
            confirm_corrections(reading, clause)
            if previous:
                _doubt_watched(reading, clause, previous)
                _doubt_count(reading, clause)
            for action in (first, *rest):
                reading.note(action)
            doubt = _doubt(reading, start, clause.end)
            return _Step(clause, [replace(first, doubt=doubt) if doubt else first, *rest])
    raise stumbling_block(reading, reader, start, misfit)


def _doubt_watched(reading: Reading, clause: Clause, previous: Clause) -> None:
    """In "watch me wave", it is not the agent that waves."""
    if previous.verb == "look" and previous.end == clause.start and reading.last:
        seen = reading.last.target or Target()
        kinds = map(reading.catalogue.kind, reading.indices([seen.name or ""]))
        if seen.speaker or "person" in kinds:
            reading.doubts.append(reading.say("doubt_order", clause))


def _doubt_count(reading: Reading, clause: Clause) -> None:
    """In "go forward and turn left, four times", the count may be of both."""
    for before, chunk in pairwise([None, *clause.chunks]):
        if chunk and chunk.kind == "amount" and chunk.value.dimension == "times":
            gap = reading.sentence.among(
                before.end if before else clause.verb_end, chunk.start, "link"
            )
            if gap and not clause.echoes and "sentence" not in clause.links:
                reading.doubts.append(reading.say("doubt_count", chunk))


def _share_slowness(before: _Step, step: _Step) -> None:
    """In "slowly pick up the cup and put it on the tray", both are slow."""
    fronted = (c for c in before.clause.chunks if c.start < before.clause.start)
    slow = [chunk for chunk in fronted if chunk.kind == "speed" and float(chunk.value) < 1]
    own = any(chunk.kind == "speed" for chunk in step.clause.chunks)
    if slow and not own and step.clause.links == ("and",):
        step.clause.chunks.append(slow[0])
        step.actions[:] = [replace(action, speed=float(slow[0].value)) for action in step.actions]


def _share_amount(reading: Reading, before: _Step, step: _Step) -> None:
    slight = any(chunk.kind == "slightly" for chunk in before.clause.chunks)
    if before.actions and step.actions and step.clause.links == ("and",) and not slight:
        if not (first := sharing(before.actions[-1], step.actions[0], step.clause.gapped)):
            raise reading.refusal("needs_amount", clause=before.actions[-1].text)
        before.actions[-1] = first


def _doubt(reading: Reading, start: int, end: int) -> str | None:
    sentence, doubts, reading.doubts = reading.sentence, reading.doubts, []
    typos = [
        reading.say("doubt_typo", Words(at, at + 1), meant=sentence.words[at])
        for at in sentence.guesses
        if start <= at and (at < end or is_over(sentence, end))
    ]
    return " ".join(dict.fromkeys(typos + doubts)) or None


def _unrolled(reading: Reading, before: _Step, step: _Step) -> _Step:
    """In "up and down three times", the count is of both, unless each has its own."""
    times = step.actions[0].repeat if step.actions else 1
    counted = any(c.kind == "amount" and c.value.dimension == "times" for c in before.clause.chunks)
    if times == 1 or counted or not step.clause.echoes:
        return step
    if not 0 < times <= MAX_CLAUSES or before.clause.echoes:
        raise reading.refusal("too_complex")
    once = [replace(action, repeat=1) for action in step.actions]
    return _Step(step.clause, once + (before.actions + once) * (times - 1))


def _in_order(reading: Reading, steps: list[_Step]) -> list[Action3D]:
    blocks: list[list[Action3D]] = []
    fronted: tuple[str, _Step] | None = None
    for place, step in enumerate(steps):
        links = step.clause.links
        link = next((link for link in links if link in SUBORDINATE), None)
        together = "meanwhile" in links or any(c.kind == "together" for c in step.clause.chunks)
        # It is not clear when to bow in "wave after you nod and bow".
        earlier = steps[place - 1].clause.links if links == ("and",) else ()
        if (link and fronted) or ("before" if fronted else "after") in earlier:
            raise reading.refusal("too_complex")
        if link and (place == 0 or {"then", "sentence", "and"} & set(links)):
            fronted = (link, step)  # "before you go, wave": the main clause comes next
        elif fronted:
            blocks.append(_joined(step.actions, fronted[0], fronted[1].actions, main_first=False))
            fronted = None
        elif blocks and (link or together):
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
    if gaze := next((action.look for action in pair if action.verb == "look"), None):
        pair = [replace(action, look=gaze) for action in pair]
    return [*first[:-1], *pair, *second[1:]]


def _without_needless_handovers(actions: list[Action3D]) -> list[Action3D]:
    """In "fetch the cup and put it on the tray", the cup is not first given to the speaker."""
    for at, (action, following) in enumerate(pairwise(actions)):
        fetched = action.verb == "place" and action.target and action.target.speaker
        if fetched and following.verb == "place" and following.object == action.object:
            it = action.object
            actions[at] = replace(action, verb="pick", target=None, look=it, face=it, go=it)
    return actions


def _without_armfuls(actions: list[Action3D]) -> list[Action3D]:
    """No robot has the hands to "pick up the cubes and put them away" but one at a time."""
    kept: list[Action3D] = []
    for action in actions:
        armful = kept and kept[-1].verb == "pick" and action.object and action.object.members
        if armful and action.verb == "place" and action.object == kept[-1].object:
            pick = kept.pop()
            doubt = " ".join(filter(None, (pick.doubt, action.doubt))) or None
            speed, side = min(pick.speed, action.speed), action.side or pick.side
            kept.append(replace(action, doubt=doubt, speed=speed, side=side))
        else:
            kept.append(action)
    return kept
