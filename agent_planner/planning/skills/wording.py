"""Refusals in the user's words, in English and in French."""

import re
from collections.abc import Callable

from agent_planner.messages import Language
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Bin
from agent_planner.planning.skills.kinds import is_person

Naming = Callable[[SceneObject, Language], str]
"""What to call an object, with its article."""
Slot = str | float | tuple[str, str]
"""The name of an object or a link, a length in metres, or words in both languages."""

_PREPOSITIONS = {
    "at": "à",
    "on": "sur",
    "in": "dans",
    "next_to": "à côté de",
    "left_of": "à gauche de",
    "right_of": "à droite de",
    "in_front_of": "devant",
    "behind": "derrière",
    "off": "hors de",
}
_CONTRACTIONS = {"de le": "du", "de les": "des", "à le": "au", "à les": "aux"}


def plain_name(thing: SceneObject, language: Language) -> str:
    words = thing.name.replace("_", " ")
    return f"l'objet « {words} »" if language == "fr" else f"the {words}"


def destination(relation: str, place: SceneObject) -> tuple[str, str]:
    """Templates for where an object is put, with a slot for the place."""
    if is_person(place) and relation in ("to", "on", "in", "above"):
        relation = "next_to"
    if relation in ("to", "above"):
        relation = "at" if place.shape is None else "in" if isinstance(place.shape, Bin) else "on"
    english, french = relation.replace("_", " "), _PREPOSITIONS[relation]
    return english + " {place}", french + " {place}"


def worded(slot: Slot, language: Language, robot: Robot, scene: Scene, naming: Naming) -> str:
    french = language == "fr"
    if isinstance(slot, tuple):
        return slot[french]
    if not isinstance(slot, str):
        text = f"{slot:.3g} m" if slot >= 1 else f"{round(slot * 100, 1):g} cm"
        return text.replace(".", ",") if french else text
    if slot in scene:
        return naming(scene[slot], language)
    if any(arm.gripper and slot in arm.gripper.links for arm in robot.arms):
        return f"ma main ({slot})" if french else f"my hand ({slot})"
    return f"mon corps ({slot})" if french else f"my body ({slot})"


def filled(template: str, words: dict[str, str]) -> str:
    """The template with its {slots} filled; in French, "de le cube" becomes "du cube"."""

    def fill(found: re.Match[str]) -> str:
        before, value = found[1] or "", words[found[2]]
        article, _, rest = value.partition(" ")
        short = _CONTRACTIONS.get(before + article)
        return f"{short} {rest}" if short else before + value

    return re.sub(r"(\bde |\bà )?\{(\w+)\}", fill, template)
