"""From the sound of one utterance to its text: biased to the scene, repaired where clear."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from agent_planner.messages import Action3D, Language
from agent_planner.speech.audio import RATE, Samples
from agent_planner.speech.comprehension import Comprehension
from agent_planner.speech.repair import negates, repairs, said_once, sounds_alike
from agent_planner.speech.spoken import sound_of, spoken, words_of
from agent_planner.speech.whisper import Encoded, Guess, Whisper

_MIN_WINDOW = 10.0  # with less, Whisper loses its way
_BEAMS = 5
_MIN_CHARACTERS_PER_SECOND = 4  # of voice; ordinary speech has about 20
_MAX_NAMES = 200
_MAX_NO_SPEECH = 0.6
_MIN_LANGUAGE_SHARE = 0.02
_MAX_SCORED_REPAIRS = 4
# Log-probabilities:
_REACH = 3.0  # how far below the likeliest text an understood one may be
_STOP_REACH = 0.7  # and a stop, which then wins
_LEAD = 0.5  # how far above any other meaning the likeliest text must be
_REPAIR_LEAD = 1.5  # and any other text
_HOMOPHONE = 0.5  # the cost of another spelling of the same sounds
_MAX_BIAS = {1: 1.5, 2: 6.0, 3: 9.0}  # by number of words: how much may be owed to the prompt alone
_LEAST, _LEAST_PER_WORD = -3.5, -0.7  # below this, the model is guessing


@dataclass(frozen=True)
class Transcript:
    text: str
    language: Language
    meaning: tuple[Action3D, ...] | None = None
    doubt: str = ""
    """Why it is not to be acted on, as a reply."""


@dataclass(frozen=True)
class _Reading:
    score: float
    text: str
    meaning: tuple[Action3D, ...]


class Recogniser:
    def __init__(
        self,
        models: Mapping[Language, Sequence[Whisper]],
        comprehension: Comprehension,
        wake_word: str = "",
        unaddressed: Callable[[str], str] = str,
    ) -> None:
        """A language's further `models` are for what its first does not understand.

        Those of the first also tell the language. `unaddressed` takes the wake word off a text.
        """
        self._models, self._comprehension = models, comprehension
        self._wake_word, self._unaddressed = wake_word, unaddressed

    def transcribe(self, samples: Samples, voiced: float) -> Transcript | None:
        """None if nobody spoke. `voiced` is for how many seconds a voice was heard."""
        window = max(_MIN_WINDOW, round(len(samples) / RATE) + 3)
        encoded = cache(lambda model: model.encode(samples, window))
        first = next(iter(self._models.values()))[0]
        if first.no_speech(encoded(first)) > _MAX_NO_SPEECH:
            return None
        language = self._language(encoded)
        failed: list[Transcript] = []
        for model in self._models[language]:
            if failed and not _worth_retrying(failed[0]):
                break
            transcript = self._read(model, encoded(model), language)
            if transcript.meaning and self._is_cut_short(transcript.text, voiced):
                transcript = Transcript(transcript.text, language, doubt=spoken(language).unclear)
            if transcript.meaning is not None:
                return transcript
            failed.append(transcript)
        return failed[0] if words_of(failed[0].text) else None

    def _language(self, encoded: Callable[[Whisper], Encoded]) -> Language:
        """Only one is ever tried: in the wrong one Whisper translates, and may lose a "not"."""
        languages, models = list(self._models), next(iter(self._models.values()))
        for model in models:
            if len(languages) > 1:
                languages = model.likely_languages(encoded(model), languages, _MIN_LANGUAGE_SHARE)
        return languages[0]

    def _is_cut_short(self, text: str, voiced: float) -> bool:
        """Whisper may end early, and what it leaves out may change the order."""
        too_few = len(text) < _MIN_CHARACTERS_PER_SECOND * voiced
        return too_few and not self._comprehension.is_stop(text, True)

    def _read(self, model: Whisper, sound: Encoded, language: Language) -> Transcript:
        data = spoken(language)
        names = self._comprehension.names(language)
        guesses = model.transcribe(sound, language, self.prompt(names, language), _BEAMS)
        best = guesses[0]
        if self._comprehension.is_stop(best.text, True):
            return self._checked(
                model, sound, Transcript(best.text, language, self._meaning(best.text))
            )
        guesses = [replace(guess, text=said_once(guess.text)) for guess in guesses]
        best = guesses[0]
        if stop := self._stop_among(guesses, language):
            return Transcript(stop, language, self._meaning(stop))
        readings = [
            _Reading(guess.score, guess.text, meaning)
            for guess in guesses
            if not self._comprehension.is_stop(guess.text, True)
            and (meaning := self._meaning(guess.text)) is not None
        ]
        if not readings or readings[0].text != best.text:
            readings = [one for one in readings if sounds_alike(best.text, one.text, language)]
            readings += self._repaired(model, sound, language, names, best)
        readings.sort(key=lambda reading: -reading.score)
        if not readings or readings[0].score < best.score - _REACH:
            guessed = self._comprehension.meaning(self._unaddressed(best.text), exact=False)
            doubt = data.unclear if guessed else ""
            return self._checked(model, sound, Transcript(best.text, language, doubt=doubt))
        chosen = readings[0]
        if chosen.meaning and chosen.score < _LEAST + _LEAST_PER_WORD * len(words_of(chosen.text)):
            return Transcript(chosen.text, language, doubt=data.unclear)
        lead = _LEAD if chosen.text == best.text else _REPAIR_LEAD
        for other in readings:
            if other.meaning and other.score > chosen.score - lead and not _same(chosen, other):
                texts = (one.text.rstrip(". !") for one in (chosen, other))
                return Transcript(chosen.text, language, doubt=data.unsure.format(*texts))
        return self._checked(model, sound, Transcript(chosen.text, language, chosen.meaning))

    def _stop_among(self, guesses: list[Guess], language: Language) -> str | None:
        """Of one word, in doubt, the stop: "pose" and "pause" sound the same."""
        best = guesses[0]
        words = words_of(self._unaddressed(best.text))
        if len(words) != 1:
            return None
        close = [words_of(one.text) for one in guesses if one.score > best.score - _STOP_REACH]
        sounds = {sound_of(one, language) for one in (words, *close)}
        stops = spoken(language).lone_stops.split()
        return next((stop for stop in stops if sound_of([stop], language) in sounds), None)

    def prompt(self, names: list[str], language: Language) -> str:
        """Each word costs time, so a name that brings no new one is left out."""
        kept, seen = [], set[str]()
        for name in (self._wake_word, *names[:_MAX_NAMES]):
            if not seen.issuperset(words := words_of(name)):
                kept.append(name)
                seen.update(words)
        listed = ", ".join(kept)
        return f"{spoken(language).prompt} {listed[:1].upper()}{listed[1:]}".rstrip(". ") + "."

    def _repaired(
        self, model: Whisper, sound: Encoded, language: Language, names: list[str], best: Guess
    ) -> Iterator[_Reading]:
        """Sound-alikes that are orders, each weighed by the model against what it heard."""
        data, text = spoken(language), best.text
        words = dict.fromkeys(words_of(" ".join((*names, data.prompt, data.words))))
        knows = partial(self._comprehension.knows, language=language)
        found: dict[str, tuple[int, tuple[Action3D, ...]]] = {}
        for repaired, distance in repairs(text, language, words, knows):
            if not self._comprehension.is_stop(repaired, True) and (
                meaning := self._meaning(repaired)
            ):
                found.setdefault(_like(text, repaired), (distance, meaning))
        nearest = sorted(found, key=lambda repaired: found[repaired][0])[:_MAX_SCORED_REPAIRS]
        if nearest:
            used = " ".join(nearest).lower()  # each text pays for the prompt again: keep it short
            prompt = self.prompt([name for name in names if name.lower() in used], language)
            own, *scores = model.score(sound, language, [text, *nearest], prompt)
            for repaired, its_score in zip(nearest, scores, strict=True):
                distance, meaning = found[repaired]
                cost = own - its_score if distance else min(own - its_score, _HOMOPHONE)
                yield _Reading(best.score - cost, repaired, meaning)

    def _checked(self, model: Whisper, sound: Encoded, transcript: Transcript) -> Transcript:
        """The prompt can make a few words out of any clatter: they must be heard without it."""
        text, language = transcript.text, transcript.language
        words = words_of(text)
        if len(words) not in (_MAX_BIAS if transcript.meaning else (1,)):
            return transcript
        is_stop = self._comprehension.is_stop
        plain = model.transcribe(sound, language)[0].text
        if is_stop(plain, True):
            return Transcript(plain, language, self._meaning(plain))
        if sound_of(words_of(plain), language) == sound_of(words, language):
            return transcript
        own, theirs = model.score(
            sound, language, [_like(plain, text).rstrip(". !"), plain.rstrip(". !")]
        )
        if own > theirs - _MAX_BIAS[len(words)]:
            return transcript
        if not transcript.meaning:
            return Transcript("", language)
        return Transcript(text, language, doubt=spoken(language).unclear)

    def _meaning(self, text: str) -> tuple[Action3D, ...] | None:
        return self._comprehension.meaning(self._unaddressed(text))


def bare(meaning: tuple[Action3D, ...]) -> list[Action3D]:
    """What is to be done, whatever the words."""
    return [
        replace(action, text="", language="en", doubt=action.doubt and "?") for action in meaning
    ]


def _worth_retrying(transcript: Transcript) -> bool:
    """A second hearing must not lose a negation, nor make an order of a stray word."""
    words = words_of(transcript.text)
    return len(words) > 1 and not negates(words, transcript.language)


def _same(one: _Reading, other: _Reading) -> bool:
    return bare(one.meaning) == bare(other.meaning)


def _like(text: str, repaired: str) -> str:
    """With the same case of first letter, on which the model's score depends."""
    return (str.upper if text[:1].isupper() else str.lower)(repaired[0]) + repaired[1:]
