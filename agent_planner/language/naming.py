"""What the agent calls things when it speaks."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agent_planner.language.catalogue import colour_traits, label, name_words, without_numbers
from agent_planner.language.lexicon import Concept, Sense, lexicon
from agent_planner.language.tokens import is_number
from agent_planner.messages import Language

if TYPE_CHECKING:
    from agent_planner.model.scene import Scene, SceneObject

_ELISION = re.compile(r"^l[ea] (?=[aeiouéèêîœ]|h(?!aricot|aut|otte|all))")


def colour_of(thing: "SceneObject") -> str | None:
    traits = label(without_numbers(name_words(thing.name))).traits
    traits = colour_traits(thing.color) if thing.color else traits
    colours = [trait[1] for trait in traits if isinstance(trait, tuple) and trait[0] == "colour"]
    return min(colours, default=None)


def colour_word(colour: str, language: Language, feminine: bool) -> str:
    return lexicon(language).colours[colour][language == "fr" and feminine]


def _noun(thing: "SceneObject", language: Language) -> tuple[str, Concept | None]:
    """Its everyday name in that language or else, with no concept, the name that it was given."""
    words, given = name_words(thing.name), thing.name.replace("_", " ")
    described = label(without_numbers(words))
    concept = described.concept
    if concept is None or described.adjectives is None:
        return given, None
    core = without_numbers(words)
    for noun in lexicon(language).phrases.values(" ".join(core), "noun"):
        if name_words(noun.concept.words[language][0]) == core:
            return given, noun.concept  # a French "pile" is a battery, and no tower
    if described.language != language:
        return _translated(words, described.adjectives, concept, language), concept
    # Only the gender of a concept's first French word is known.
    usual = set(name_words(concept.words[language][0])) <= set(words)
    return given, concept if usual or language != "fr" else None


def _translated(
    words: tuple[str, ...], adjectives: Sequence[Sense], concept: Concept, language: Language
) -> str:
    data, noun = lexicon(language), concept.words[language][0]
    for kind, value in adjectives:
        if kind == "colour":
            adjective = colour_word(value, language, concept.feminine)
            noun = f"{noun} {adjective}" if data.head_first else f"{adjective} {noun}"
        else:
            noun = f"{data.say(value + '_f' * concept.feminine)} {noun}"
    return " ".join([noun, *filter(is_number, words)])


def called(thing: "SceneObject", language: Language) -> str:
    """With its article: "the red cup", "la tasse rouge"."""
    noun, concept = _noun(thing, language)
    key = "name" if concept is None else "thing_f" if concept.feminine else "thing"
    return _ELISION.sub("l'", lexicon(language).say(key, word=noun))


def listed(
    things: Sequence["SceneObject"], language: Language, conjunction: str = "and", most: int = 12
) -> str:
    words = lexicon(language)
    names = [called(thing, language) for thing in things[:most]]
    if len(set(names)) < len(names):  # a cup and a mug are both "la tasse"
        names = [words.say("name", word=t.name.replace("_", " ")) for t in things[:most]]
    if len(things) > most:
        names.append(words.say("more", count=len(things) - most))
    return words.listed(names, conjunction)


def vocabulary(scene: "Scene", language: Language, articles: bool = False) -> list[str]:
    """What people are likely to call the scene's objects, spelt as in that language."""
    words = []
    for thing in scene:
        noun, gendered = _noun(thing, language)
        noun = called(thing, language) if articles and gendered else noun
        concept = label(without_numbers(name_words(thing.name))).concept
        words += [noun, *thing.words] if language == "en" or not concept else [noun]
        if concept:
            words.append(concept.words[language][0])
        if colour := colour_of(thing):
            words.append(colour_word(colour, language, bool(concept and concept.feminine)))
    return list(dict.fromkeys(words))
