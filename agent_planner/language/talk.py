"""Utterances that are not orders to move: questions, answers and things to remember."""

from typing import NamedTuple

from agent_planner.language.arguments import is_modifier
from agent_planner.language.chunks import PADDING
from agent_planner.language.clauses import Reader
from agent_planner.language.grounding import Role, described
from agent_planner.language.naming import called, listed
from agent_planner.language.noun_phrases import Phrase, noun_phrases
from agent_planner.language.reading import Reading, Refusal
from agent_planner.language.sentence import Sentence
from agent_planner.language.tokens import PUNCTUATION

_LONGEST_NAME = 4


class Talk(NamedTuple):
    kind: str
    """A key of the data's talk, "where", or "remember place" or "remember pose"."""
    text: str
    """The answer or, for what is to be remembered, its name."""


def _starts(sentence: Sentence) -> list[int]:
    """Where the utterance may really start, after more and more politeness."""
    starts = [0]
    for at in starts:
        ends = {
            end for kind in (*PADDING, "opener", "greeting") for end, _ in sentence.at(at, kind)
        }
        ends |= {at + 1} if sentence.word(at) in PUNCTUATION else set()
        starts += sorted(ends - set(starts))
    return starts


def talk_in(reading: Reading) -> Talk | None:
    sentence = reading.sentence
    is_over = Reader(sentence, []).is_over
    for start in reversed(_starts(sentence)):
        for end, kind in sentence.at(start, "talk"):
            if is_over(end):
                return Talk(kind, _answer(reading, kind))
        if remember := sentence.first(start, "remember"):
            end = next(at for at in range(remember[0], len(sentence) + 1) if is_over(at))
            return Talk(f"remember {remember[1]}", _name(reading, remember[0], end))
        if where := sentence.first(start, "where"):
            for phrase in noun_phrases(sentence, where[0]):
                if is_over(phrase.end):
                    return Talk("where", _whereabouts(reading, phrase))
    return None


def _answer(reading: Reading, kind: str) -> str:
    scene, repertoire = reading.scene, reading.repertoire
    things = listed(scene.held if kind == "holding" else scene.objects, reading.language)
    tasks = [task.phrases[0] for task in repertoire.tasks if task.phrases]
    names = [name.replace("_", " ") for name in (*repertoire.gestures, *repertoire.poses, *tasks)]
    choices = reading.sentence.lexicon.listed(names)
    return reading.say(kind, things=things, verbs=reading.say("verbs"), choices=choices)


def _whereabouts(reading: Reading, phrase: Phrase) -> str:
    indices = described(reading, phrase, (), Role.AIM).things[:3]
    if not indices:
        raise reading.refusal("not_in_scene", phrase)
    answers = []
    for thing in (reading.scene.objects[index] for index in indices):
        position = " ".join(f"{round(value, 2) + 0:g}" for value in thing.position)
        position = (
            position.replace(".", ",") if reading.sentence.lexicon.decimal_comma else position
        )
        answers.append(
            reading.say("where", thing=called(thing, reading.language), position=position)
        )
    return " ".join(answers)


def _name(reading: Reading, start: int, end: int) -> str:
    sentence = reading.sentence
    article = sentence.first(start, "determiner")
    start = article[0] if article and article[0] < end else start
    taken = ("link", "negation", "pronoun", "direction", "amount", "speed")
    whole = [
        kind for kind in (*taken, "verb") for stop, _ in sentence.at(start, kind) if stop == end
    ]
    words = [token.word for token in sentence.tokens[start:end]]
    joined = any(
        value in ("and", "then") for at in range(start, end) for _, value in sentence.at(at, "link")
    )
    plain = all(word.isalnum() for word in words) and not all(word.isdigit() for word in words)
    if not 0 < len(words) <= _LONGEST_NAME or not plain or joined or set(whole) - {"verb"}:
        raise reading.refusal("bad_name", word=sentence.quote(start, end))
    return "_".join(sentence.quote(at, at + 1).lower() for at in range(start, end))


def answer_to(reading: Reading, names: tuple[str, ...]) -> tuple[str, ...]:
    """Which of the objects that were offered an answer means; none if it is not an answer."""
    sentence, offered = reading.sentence, reading.indices(names)
    reader = Reader(sentence, [])
    for start in _starts(sentence) if offered else ():
        start = sentence.skip(start, "answer")
        if (every := sentence.first(start, "every")) and reader.is_over(every[0]):
            return names if every[1] == "all" else names[:1]
        number = sentence.first(start, "number")
        label = str(number[1]) if number else sentence.word(start)
        if label.isdigit() and reader.is_over(number[0] if number else start + 1):
            return tuple(
                reading.scene.objects[i].name
                for i in offered
                if i in reading.catalogue.traits.get(label, ())
            )
        phrases = noun_phrases(sentence, start, elliptical=True)
        for phrase in [p for p in phrases if not p.pronoun] + [Phrase(start, start)]:
            modifiers, at = [], phrase.end
            while not reader.is_over(at) and (
                chunk := next((c for c in reader.chunks(at) if is_modifier(c)), None)
            ):
                modifiers, at = [*modifiers, chunk], chunk.end
            if reader.is_over(at) and at > start:
                try:
                    found = described(reading, phrase, modifiers, Role.AIM, among=offered)
                except Refusal:
                    return ()
                return (
                    ()
                    if found.doubted
                    else tuple(reading.scene.objects[i].name for i in found.things)
                )
    return ()
