"""From an utterance to what it asks for."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from agent_planner.language.catalogue import catalogue_of
from agent_planner.language.chunks import PADDING
from agent_planner.language.grounding import landmark, mention
from agent_planner.language.lexicon import LANGUAGES, lexicon
from agent_planner.language.noun_phrases import noun_phrases
from agent_planner.language.quantities import Unclear
from agent_planner.language.reading import Context, Reading, Refusal, Tie
from agent_planner.language.repertoire import Repertoire
from agent_planner.language.sentence import Sentence
from agent_planner.language.sequence import Words, read_orders
from agent_planner.language.stops import MAX_CHARACTERS, stop_languages
from agent_planner.language.talk import Talk, talk_in
from agent_planner.language.tokens import PUNCTUATION, Token, tidy, tokenize
from agent_planner.messages import Action3D, Language

if TYPE_CHECKING:
    from agent_planner.model.scene import Scene

_ANY_ROBOT = Repertoire()
_LONGEST_MOTIVE = 12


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
    return [
        Reading(
            Sentence(text, tokens, lexicon(code), extras), scene, catalogue, repertoire, context
        )
        for code in languages_of(tokens, context.language)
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


def _meaning(reading: Reading) -> Meaning:
    if talk := talk_in(reading):
        return Meaning(reading.language, talk=talk)
    start = _after_preamble(reading)
    actions = read_orders(reading, start)
    objects = reading.scene.objects
    mentions = tuple(tuple(objects[i].name for i in things) for things in reading.mentions[:8])
    return Meaning(reading.language, tuple(actions), mentions=mentions)


def _after_preamble(reading: Reading) -> int:
    """Skips a name ("Anna, go...") or a reason ("I am thirsty, can you..."), with a doubt."""
    sentence = reading.sentence
    start = sentence.skip(0, *PADDING, "greeting")
    start += sentence.word(start) == ","
    if start == len(sentence):
        return 0
    called = sentence.first(start, "first_name")
    if called or (start in sentence.unknown and sentence.word(start + 1) == ","):
        reading.doubts.append(reading.say("doubt_name", Words(start, start + 1)))
        return start + 1
    if state := sentence.first(start, "state"):
        return state[0]
    if motive := sentence.first(start, "motive"):
        for at in range(motive[0], min(motive[0] + _LONGEST_MOTIVE, len(sentence))):
            if any(
                sentence.at(at, kind) for kind in ("negation", "condition", "report", "subject")
            ) and not sentence.at(at, "request"):
                break
            if at > motive[0] and sentence.at(at, "request"):
                reading.doubts.append(reading.say("doubt_order", Words(at, len(sentence))))
                _note_things(reading, motive[0], at)
                return at
    return 0


def _note_things(reading: Reading, start: int, end: int) -> None:
    """So that "bring me one" can follow "I would like a magazine"."""
    for at in range(start, end):
        for phrase in noun_phrases(reading.sentence, at)[:1]:
            if (
                phrase.head
                and phrase.end <= end
                and (found := landmark(reading, replace(phrase, terms=())))
            ):
                mention(reading, found.things[:1] if phrase.determiner == "any" else found.things)
