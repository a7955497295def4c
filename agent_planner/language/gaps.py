"""Fills in what a clause leaves to the one before it: "...and the bottle in the bin"."""

from dataclasses import replace

from agent_planner.language.chunks import Chunk
from agent_planner.language.clauses import Reader
from agent_planner.language.noun_phrases import Phrase
from agent_planner.language.openings import Clause
from agent_planner.language.reading import Reading

_PART_VERBS = ("move", "lift", "open", "close", "turn", "extend")
_TO_AND_FRO = ({"open", "close"}, {"lift", "move down"})


def borrow_part(reader: Reader, clause: Clause) -> None:
    """The first verb of "open and close the gripper" takes that of the second."""
    if not clause.chunks and any(clause.verb in pair for pair in _TO_AND_FRO):
        following = next(reader.clauses(clause.end, None), None)
        if following and following.links and {clause.verb, following.verb} in _TO_AND_FRO:
            clause.chunks += [chunk for chunk in following.chunks if chunk.is_bare("part")]


def complete(reading: Reading, clause: Clause, previous: Clause | None) -> None:
    """Lend the clause what moves, or the preposition."""
    own = [chunk for chunk in previous.chunks if chunk.is_bare("part")] if previous else []
    it = [c for c in clause.chunks if c.pronoun in ("it", "them") and not c.preposition]
    # With an empty hand, "put it down" may be said of an arm.
    lowers = clause.verb in ("put", "drop") and not reading.held
    lowers &= all(chunk in it or chunk.way == "down" for chunk in clause.chunks)
    of_part = it and (lowers or clause.verb.startswith(_PART_VERBS))
    if own and own[0] in clause.chunks:
        clause.echoes = True
    elif _lacks_object(reading, clause):
        verb = clause.start, clause.verb_end
        clause.chunks.insert(0, Chunk("thing", Phrase(*verb, pronoun="it"), *verb))
    elif own and of_part:  # "raise your arm and lower it"
        clause.chunks[clause.chunks.index(it[0])] = replace(
            own[0], start=it[0].start, end=it[0].end
        )
        clause.echoes = True
    elif of_part and not (previous and clause.gapped):
        _lend_last_part(reading, clause, it[0])
    elif previous and clause.gapped and not any(chunk.is_bare("part") for chunk in clause.chunks):
        _refuse_return(reading, clause, previous)
        clause.echoes = True
        if own:
            clause.chunks[:0] = own
        else:
            _lend_thing(reading, clause, previous)


def _lacks_object(reading: Reading, clause: Clause) -> bool:
    """As in "take the apple and put in the bowl"."""
    picked = reading.held and reading.last and reading.last.verb == "pick"
    if not picked or clause.gapped or not reading.sentence.at(clause.start, "transitive"):
        return False
    down = clause.verb == "put" and [chunk.way for chunk in clause.chunks] == ["down"]
    places = down or all(chunk.preposition or chunk.pronoun == "me" for chunk in clause.chunks)
    direct = any(chunk.start == clause.verb_end for chunk in clause.chunks)  # not "range-toi"
    return clause.verb in ("put", "bring") and direct and places


def _lend_last_part(reading: Reading, clause: Clause, it: Chunk) -> None:
    """After "raise your hand", the "it" of "move it left" is the hand. It may be a thing, too."""
    last = reading.last
    if not (last and last.verb == "move" and last.part) or last.object:
        return
    carries = clause.verb.startswith(("move", "lift", "put", "drop"))
    if carries and (reading.held or sum(chunk.kind == "thing" for chunk in clause.chunks) > 1):
        return
    if carries and reading.mentions:
        reading.doubts.append(reading.say("doubt_part", it))
    clause.chunks[clause.chunks.index(it)] = Chunk("part", (last.part, last.side), it.start, it.end)


def _refuse_return(reading: Reading, clause: Clause, previous: Clause) -> None:
    """In "go to the door and back", "back" is no direction."""
    plain = all(chunk.way == "forward" or chunk.kind == "part" for chunk in previous.chunks)
    measured = any(c.kind == "amount" and c.value.dimension != "times" for c in clause.chunks)
    for chunk in clause.chunks:
        if chunk.way == "back" and not (plain or measured):
            text = reading.sentence.quote(previous.start, clause.end)
            raise reading.misfit("misplaced", chunk, clause=text)


def _lend_thing(reading: Reading, clause: Clause, previous: Clause) -> None:
    things, first = [chunk for chunk in previous.chunks if chunk.kind == "thing"], clause.chunks[0]
    if things and first.is_bare("thing"):
        served = things[:1] if things[0].pronoun == "me" and len(things) > 1 else []
        sentence, alone = reading.sentence, len(clause.chunks) == 1
        places = [c for c in things[1:] if c.preposition not in (None, "and", "except")]
        if alone and len(places) == 1 and sentence.among(first.end, first.end + 1, "likewise"):
            if clause.verb in ("put", "drop", "move", "bring"):  # "and the blue one too"
                clause.chunks += places
        elif alone and len(things) - len(served) > 1:
            reading.doubts.append(reading.say("doubt_more", first))  # "near the bowl and the plate"
        clause.chunks[:1] = [*served, replace(first, preposition=things[0].preposition)]
    elif things and things[0].is_bare("thing") and clause.verb.startswith(("move", "put")):
        it = replace(things[0].value, pronoun="it")  # "move the cup left and then forward"
        clause.chunks.insert(0, replace(things[0], value=it))
