"""Utterances that are not orders to move: questions, answers and things to remember."""

from typing import NamedTuple

from agent_planner.language.chunks import PADDING, Chunk, chunks_at
from agent_planner.language.clauses import is_over
from agent_planner.language.grounding import described, landmark, mention, restricted
from agent_planner.language.matching import select
from agent_planner.language.naming import called, listed
from agent_planner.language.noun_phrases import Phrase, noun_phrases
from agent_planner.language.reading import Reading, Role
from agent_planner.language.sentence import Sentence
from agent_planner.language.tokens import PUNCTUATION

_LONGEST_NAME = 4
_NOT_NAMES = ("link", "negation", "pronoun", "direction", "amount", "speed", "determiner", "number")
_MOST_LOCATED = 3


class Talk(NamedTuple):
    kind: str
    """A key of the data's talk, "where", "remember place" or "remember pose"."""
    text: str
    """The answer or, for what is to be remembered, its name."""


def starts_of(sentence: Sentence) -> list[int]:
    """Where the utterance may really start, after more and more politeness."""
    starts = {0}
    for at in range(len(sentence)):
        if at in starts:
            for kind in (*PADDING, "opener", "greeting"):
                starts.update(end for end, _ in sentence.at(at, kind))
            if sentence.words[at] in PUNCTUATION:
                starts.add(at + 1)
    return sorted(starts)


def talk_in(reading: Reading) -> Talk | None:
    sentence = reading.sentence
    if sentence.all_kinds.isdisjoint(("talk", "remember", "where")):
        return None
    for start in reversed(starts_of(sentence)):
        if any(end > start for at in range(start) for end, _ in sentence.at(at, "verb")):
            continue  # the "bonjour" of "dis bonjour" is part of a verb
        for end, kind in sentence.at(start, "talk"):
            unsure = "?" in sentence.text or sentence.among(0, start, "hedge")
            if is_over(sentence, end) and not (kind == "yes" and unsure):
                return Talk(kind, _answer(reading, kind))
            for place in chunks_at(sentence, end) if kind == "see" else ():
                if place.kind == "thing" and place.may_describe and is_over(sentence, place.end):
                    return Talk(kind, _seen_at(reading, place))
        if remember := sentence.first(start, "remember"):
            return Talk(f"remember {remember[1]}", _name(reading, remember[0]))
        if where := sentence.first(start, "where"):
            for phrase in noun_phrases(sentence, where[0]):
                if is_over(sentence, phrase.end):
                    return Talk("where", _whereabouts(reading, phrase))
    return None


def _answer(reading: Reading, kind: str) -> str:
    if kind in ("yes", "no"):
        return reading.say("declined")
    scene, repertoire = reading.scene, reading.repertoire
    things = listed(scene.held if kind == "holding" else scene.objects, reading.language, most=40)
    tasks = [task.phrases[0] for task in repertoire.tasks if task.phrases]
    names = [name.replace("_", " ") for name in (*repertoire.gestures, *repertoire.poses, *tasks)]
    choices = reading.sentence.lexicon.listed(names)
    return reading.say(kind, things=things, verbs=reading.say("verbs"), choices=choices)


def _seen_at(reading: Reading, place: Chunk) -> str:
    if not (anchor := landmark(reading, place.value)):
        raise reading.refusal("not_in_scene", place.value)
    select(reading, anchor)
    solids = [index for index, thing in enumerate(reading.scene) if thing.shape]
    things = restricted(reading, solids, place, anchor.things)
    return reading.say("see", things=reading.listed(things))


def _whereabouts(reading: Reading, phrase: Phrase) -> str:
    if not (indices := described(reading, phrase, (), Role.AIM).things[:_MOST_LOCATED]):
        raise reading.refusal("not_in_scene", phrase)
    mention(reading, indices)
    mark = "," if reading.sentence.lexicon.decimal_comma else "."
    answers = []
    for thing in (reading.scene.objects[index] for index in indices):
        position = " ".join(f"{round(value, 2) + 0:g}" for value in thing.position)
        name = called(thing, reading.language)
        answers.append(reading.say("where", thing=name, position=position.replace(".", mark)))
    return " ".join(answers)


def _name(reading: Reading, start: int) -> str:
    sentence = reading.sentence
    end = next(at for at in range(start, len(sentence) + 1) if is_over(sentence, at))
    article = sentence.first(start, "determiner")
    start = article[0] if article and article[0] < end else start
    words = [sentence.quote(at, at + 1).lower() for at in range(start, end)]
    taken = any(stop == end for kind in _NOT_NAMES for stop, _ in sentence.at(start, kind))
    links = {link for at in range(start, end) for _, link in sentence.at(at, "link")}
    plain = all(map(str.isalnum, words)) and not all(map(str.isdigit, words))
    if len(words) > _LONGEST_NAME or not plain or taken or links & {"and", "then"}:
        raise reading.refusal("bad_name", word=" ".join(words))
    return "_".join(words)
