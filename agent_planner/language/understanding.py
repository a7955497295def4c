"""From an utterance to what it asks for."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent_planner.errors import BadInput
from agent_planner.language.catalogue import catalogue_of
from agent_planner.language.grounding import target_of
from agent_planner.language.lexicon import lexicon
from agent_planner.language.lists import with_nouns_repeated
from agent_planner.language.preambles import after_preamble, topic
from agent_planner.language.quantities import Unclear
from agent_planner.language.reading import Context, Reading, Refusal, Tie
from agent_planner.language.repertoire import Repertoire
from agent_planner.language.sentence import Sentence, Words
from agent_planner.language.sequence import read_orders
from agent_planner.language.stops import MAX_CHARACTERS, stop_languages
from agent_planner.language.talk import Talk, talk_in
from agent_planner.language.tokens import PUNCTUATION, Token, tidy, tokenize
from agent_planner.messages import LANGUAGES, Action3D, Language

if TYPE_CHECKING:
    from agent_planner.model.scene import Scene

_ANY_ROBOT = Repertoire()


@dataclass(frozen=True)
class Meaning:
    language: Language
    actions: tuple[Action3D, ...] = ()
    talk: Talk | None = None
    mentions: tuple[tuple[str, ...], ...] = ()


def understand(
    text: str,
    scene: "Scene",
    *,
    repertoire: Repertoire | None = None,
    context: Context | None = None,
) -> list[Action3D]:
    """The orders of an utterance in English or French, or `NotUnderstood`.

    An action whose `doubt` is set must be confirmed before it is carried out.
    """
    if not isinstance(text, str):
        raise BadInput(f"an order is a text, not {type(text).__name__}")
    meaning = meaning_of(text, scene, repertoire or _ANY_ROBOT, context or Context())
    if meaning.talk:
        message = lexicon(meaning.language).say("needs_agent", clause=text.strip())
        raise Refusal(message, meaning.language)
    return list(meaning.actions)


def meaning_of(text: str, scene: "Scene", repertoire: Repertoire, context: Context) -> Meaning:
    if stops := stop_languages(text):
        likeliest = languages_of(tokenize(tidy(text[:MAX_CHARACTERS])), context.language)
        language = likeliest[0] if len(likeliest) == 1 or likeliest[0] in stops else stops[0]
        return Meaning(language, (Action3D("stop", language=language, text=text[:80].strip()),))
    refusals = []
    for reading in readings(text, scene, repertoire, context):
        try:
            return _meaning(reading)
        except Unclear as unclear:
            refusals.append(reading.refusal("unclear_number", Words(*unclear.args)))
        except Tie:
            raise
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def readings(text: str, scene: "Scene", repertoire: Repertoire, context: Context) -> list[Reading]:
    """One for each language that the text may be in."""
    say = lexicon(context.language).say
    if len(text) > MAX_CHARACTERS or len(text := tidy(text)) > MAX_CHARACTERS:
        raise Refusal(say("too_long", limit=MAX_CHARACTERS), context.language)
    tokens = tokenize(text)
    if all(token.word in PUNCTUATION for token in tokens):
        raise Refusal(say("empty"), context.language)
    catalogue = catalogue_of(scene)
    extras = (catalogue.phrases, repertoire.phrases)
    languages = map(lexicon, languages_of(tokens, context.language))
    sentences = (Sentence(text, tokens, language, extras, context.typed) for language in languages)
    return [
        Reading(with_nouns_repeated(sentence), scene, catalogue, repertoire, context)
        for sentence in sentences
    ]


def languages_of(tokens: list[Token], usual: Language) -> list[Language]:
    """Those that know the most of the words. Nouns count for less: names cross languages."""
    scores = {}
    for code in LANGUAGES:
        phrases = lexicon(code).phrases
        senses = [phrases.senses.get(t.word, ()) for t in tokens if t.word in phrases.words]
        scores[code] = sum(1 if one and one[0][0] in ("noun", "other") else 2 for one in senses)
    best = [code for code in LANGUAGES if scores[code] == max(scores.values())]
    return sorted(best, key=lambda code: code != usual)


def _orders(reading: Reading) -> list[Action3D]:
    start, things = topic(reading) or (after_preamble(reading), [])
    actions = read_orders(reading, start)
    about = target_of(reading, things)
    named = (one for action in actions[:1] for one in (action.object, action.target) if one)
    if things and not any((one.name, one.members) == (about.name, about.members) for one in named):
        raise reading.refusal("no_verb", Words(0, start), verbs=reading.say("verbs"))
    return actions


def _meaning(reading: Reading) -> Meaning:
    talk = talk_in(reading)
    actions = [] if talk else _orders(reading)
    objects = reading.scene.objects
    mentions = tuple(tuple(objects[i].name for i in things) for things in reading.mentions[:8])
    return Meaning(reading.language, tuple(actions), talk, mentions)
