"""The sets of sentences, and how each is scored."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml
from public_data import SHARED_DATA

from agent_planner import Action3D, NotUnderstood, Scene, understand
from agent_planner.language import summary

HERE = Path(__file__).resolve().parent
DATA = SHARED_DATA / "orders"


class Result(NamedTuple):
    sentence: str
    verdict: str
    got: str
    asks: bool = False
    """Whether it was accepted with a doubt, so that the agent would ask before it moved."""


def is_held_out(sentence: str) -> bool:
    """A third of each public set, which is for scoring and never for tuning."""
    return hashlib.sha256(sentence.encode()).digest()[0] % 3 == 0


def flat() -> Scene:
    return Scene.load(HERE / "flat.yaml")


def records(path: Path, held_out: bool) -> list[dict]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [row for row in rows if is_held_out(row["sentence"]) == held_out]


def attempt(sentence: str, scene: Scene) -> tuple[list[Action3D], str]:
    try:
        actions = understand(sentence, scene)
    except NotUnderstood as error:
        return [], str(error)
    return actions, "; ".join(map(summary, actions))


def _result(sentence: str, verdict: str, got: str, actions: list[Action3D]) -> Result:
    return Result(sentence, verdict, got, any(action.doubt for action in actions))


def _matches(action: Action3D, label: dict) -> bool:
    names = {key: getattr(getattr(action, key), "name", None) for key in ("object", "target")}
    return all({"verb": action.verb, **names}[key] == value for key, value in label.items())


def huric(data: Path, held_out: bool) -> Iterator[Result]:
    for row in records(data / "huric.jsonl", held_out):
        actions, got = attempt(row["sentence"], Scene.from_dict({"objects": row["objects"]}))
        labels = [] if row["expect"] == "refuse" else row["expect"]
        exact = len(actions) == len(labels) and all(map(_matches, actions, labels))
        verdict = "exact" if exact else "wrong" if actions else "refused"
        yield _result(row["sentence"], verdict, got, actions)


def _non_orders(sentences: list[str]) -> Iterator[Result]:
    scene = flat()
    for sentence in sentences:
        actions, got = attempt(sentence, scene)
        verdict = "stop" if got == "stop" else "accepted" if actions else "refused"
        yield _result(sentence, verdict, got, actions)


def not_orders(data: Path, held_out: bool) -> Iterator[Result]:
    lines = (data / "not_orders.txt").read_text(encoding="utf-8").splitlines()
    return _non_orders([line for line in lines if is_held_out(line) == held_out])


def _french() -> dict:
    return yaml.safe_load((HERE / "french.yaml").read_bytes())


def french_orders() -> Iterator[Result]:
    scene = flat()
    for sentence, label in _french()["orders"].items():
        actions, got = attempt(sentence, scene)
        verdict = "exact" if got == label else "wrong" if actions else "refused"
        yield _result(sentence, verdict, got, actions)


def french_non_orders() -> Iterator[Result]:
    return _non_orders(_french()["not_orders"])
