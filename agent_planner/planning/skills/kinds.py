"""What kind of thing an object is, as its name and its words tell."""

import re
from functools import lru_cache

from agent_planner.model.scene import SceneObject

_PEOPLE = (
    "person", "human", "user", "operator", "man", "woman", "boy", "girl", "child", "guest", "me",
    "visitor", "worker", "customer", "client", "patient", "personne", "humain", "utilisateur",
    "opérateur", "homme", "femme", "garçon", "fille", "enfant", "moi", "visiteur", "invité",
)  # fmt: skip
_VESSELS = (
    "cup", "teacup", "mug", "glass", "wineglass", "bowl", "beaker", "jug", "pitcher", "vase",
    "flask", "tumbler", "teapot", "kettle", "tasse", "verre", "bol", "gobelet", "bécher", "becher",
    "carafe", "pichet", "fiole", "théière",
)  # fmt: skip


def is_person(thing: SceneObject) -> bool:
    return not thing.movable and not _nouns(thing.name, thing.words).isdisjoint(_PEOPLE)


def spills(thing: SceneObject) -> bool:
    """Whether it is an open vessel, which must be carried upright."""
    return not _nouns(thing.name, thing.words).isdisjoint(_VESSELS)


@lru_cache(maxsize=4096)
def _nouns(name: str, words: tuple[str, ...]) -> frozenset[str]:
    """Those of "red_cup", "RedCup" and "cup2" alike."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join((name, *words)))
    return frozenset(re.findall(r"[^\W\d_]+", text.lower()))
