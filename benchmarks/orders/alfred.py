"""ALFRED's steps come with a kind of action, but with no scene."""

from collections.abc import Iterator
from pathlib import Path

from agent_planner import Scene
from agent_planner.language import Repertoire
from agent_planner.language.clauses import Reader
from agent_planner.language.reading import Context
from agent_planner.language.understanding import readings
from benchmarks.orders.corpora import Result, attempt, records

_VERBS = {
    "GotoLocation": {"go", "come", "approach", "enter", "move", "turn", "face", "find", "take"},
    "PickupObject": {"pick", "take", "lift", "remove", "bring"},
    "PutObject": {"put", "drop", "release", "leave", "discard", "stack", "move"},
}
_ACTIONS = {
    "GotoLocation": {"go", "face", "find"},
    "PickupObject": {"pick"},
    "PutObject": {"place"},
}


def verbs(data: Path, held_out: bool) -> Iterator[Result]:
    """Found: a clause, at the start or after a comma or a link, has a verb of the labelled kind."""
    for row in records(data / "alfred.jsonl", held_out):
        sentence = readings(row["sentence"], Scene(), Repertoire(), Context())[0].sentence
        reader = Reader(sentence, [])
        starts = [at for at in range(len(sentence)) if at == 0 or sentence.at(at, "link")]
        found = {head.verb.split()[0] for at in starts for head in reader.openings.at(at)}
        verdict = "found" if found & _VERBS[row["action"]] else "missed"
        yield Result(row["sentence"], verdict, " ".join(sorted(found)))


def whole_steps(data: Path, held_out: bool) -> Iterator[Result]:
    """Understood to the last word, in a scene made of the everyday nouns of the step itself."""
    for row in records(data / "alfred.jsonl", held_out):
        actions, got = attempt(row["sentence"], _scene_of(row["sentence"]))
        right = {action.verb for action in actions} & _ACTIONS[row["action"]]
        verdict = "understood" if right else "other verb" if actions else "refused"
        yield Result(row["sentence"], verdict, got, any(action.doubt for action in actions))


def _scene_of(text: str) -> Scene:
    sentence = readings(text, Scene(), Repertoire(), Context())[0].sentence
    names, at = {}, 0
    while at < len(sentence):
        at, noun = sentence.first(at, "noun") or (at + 1, None)
        if noun:
            names[noun.concept] = noun.singular
    places = enumerate(dict.fromkeys(names.values()))
    objects = [{"name": name, "position": [1, 0.2 * place, 0]} for place, name in places]
    return Scene.from_dict({"objects": objects})
