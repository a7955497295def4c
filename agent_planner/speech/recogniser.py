"""From the sound of one utterance to its text: biased to the scene, repaired where clear."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from agent_planner.messages import Action3D, Language
from agent_planner.speech.audio import RATE, Samples
from agent_planner.speech.comprehension import Comprehension
from agent_planner.speech.repair import repairs, sounds_alike
from agent_planner.speech.spoken import sound_of, spoken, words_of
from agent_planner.speech.whisper import Encoded, Whisper

_MIN_WINDOW = 10.0  # with less, Whisper loses its way
_BEAMS = 5
_MAX_NO_SPEECH = 0.6
_MIN_LANGUAGE_SHARE = 0.2
_MAX_SCORED_REPAIRS = 4
# Log-probabilities:
_REACH = 3.0  # how far below the likeliest text an understood one may be
_LEAD = 0.5  # how far above any other meaning the likeliest text must be
_REPAIR_LEAD = 1.5  # and any other text
_HOMOPHONE = 0.5  # the cost of another spelling of the same sounds
_MAX_BIAS = {1: 1.5, 2: 6.0}  # by number of words: how much may be owed to the prompt alone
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
        models: Mapping[Language, Whisper],
        comprehension: Comprehension,
        wake_word: str = "",
        unaddressed: Callable[[str], str] = str,
    ) -> None:
        """The first model tells the language. `unaddressed` takes the wake word off a text."""
        self._models, self._comprehension = models, comprehension
        self._wake_word, self._unaddressed = wake_word, unaddressed

    def transcribe(self, samples: Samples) -> Transcript | None:
        """None if nobody spoke."""
        window = max(_MIN_WINDOW, round(len(samples) / RATE) + 3)
        first = next(iter(self._models.values()))
        sound = first.encode(samples, window)
        if first.no_speech(sound) > _MAX_NO_SPEECH:
            return None
        transcripts = []
        for language in first.likely_languages(sound, list(self._models), _MIN_LANGUAGE_SHARE):
            model = self._models[language]
            transcript = self._read(
                sound if model is first else model.encode(samples, window), language
            )
            if transcript.meaning is not None:
                return transcript
            transcripts.append(transcript)
        return transcripts[0] if words_of(transcripts[0].text) else None

    def _read(self, sound: Encoded, language: Language) -> Transcript:
        model, data = self._models[language], spoken(language)
        names = ", ".join(filter(None, [*self._comprehension.names(language), self._wake_word]))
        prompt = f"{names[:1].upper()}{names[1:]}. {data.prompt}".lstrip(". ")
        guesses = model.transcribe(sound, language, prompt, _BEAMS)
        best = guesses[0]
        if self._comprehension.is_stop(best.text, True):
            return self._checked(sound, Transcript(best.text, language, self._meaning(best.text)))
        readings = [
            _Reading(guess.score, guess.text, meaning)
            for guess in guesses
            if not self._comprehension.is_stop(guess.text, True)
            and (meaning := self._meaning(guess.text)) is not None
        ]
        if not readings or readings[0].text != best.text:
            readings = [one for one in readings if sounds_alike(best.text, one.text, language)]
            readings += self._repaired(sound, language, prompt, best.text, best.score)
        readings.sort(key=lambda reading: -reading.score)
        if not readings or readings[0].score < best.score - _REACH:
            guessed = self._comprehension.meaning(self._unaddressed(best.text), exact=False)
            return Transcript(best.text, language, doubt=data.unclear if guessed else "")
        chosen = readings[0]
        if chosen.meaning and chosen.score < _LEAST + _LEAST_PER_WORD * len(words_of(chosen.text)):
            return Transcript(chosen.text, language, doubt=data.unclear)
        lead = _LEAD if chosen.text == best.text else _REPAIR_LEAD
        for other in readings:
            if other.meaning and other.score > chosen.score - lead and not _same(chosen, other):
                texts = (one.text.rstrip(". !") for one in (chosen, other))
                return Transcript(chosen.text, language, doubt=data.unsure.format(*texts))
        return self._checked(sound, Transcript(chosen.text, language, chosen.meaning))

    def _repaired(
        self, sound: Encoded, language: Language, prompt: str, text: str, score: float
    ) -> Iterator[_Reading]:
        """Sound-alikes that are orders, each weighed by the model against what it heard."""
        words = dict.fromkeys(words_of(f"{prompt} {spoken(language).words}"))
        knows = partial(self._comprehension.knows, language=language)
        found: dict[str, tuple[int, tuple[Action3D, ...]]] = {}
        for repaired, distance in repairs(text, language, words, knows):
            if not self._comprehension.is_stop(repaired, True) and (
                meaning := self._meaning(repaired)
            ):
                found.setdefault(_like(text, repaired), (distance, meaning))
        nearest = sorted(found, key=lambda repaired: found[repaired][0])[:_MAX_SCORED_REPAIRS]
        if nearest:
            own, *scores = self._models[language].score(sound, language, [text, *nearest], prompt)
            for repaired, its_score in zip(nearest, scores, strict=True):
                distance, meaning = found[repaired]
                cost = own - its_score if distance else min(own - its_score, _HOMOPHONE)
                yield _Reading(score - cost, repaired, meaning)

    def _checked(self, sound: Encoded, transcript: Transcript) -> Transcript:
        """The prompt can make a short order out of any grunt, so it must also be heard without."""
        text, language = transcript.text, transcript.language
        words = words_of(text)
        if not transcript.meaning or len(words) not in _MAX_BIAS:
            return transcript
        model, is_stop = self._models[language], self._comprehension.is_stop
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
        return Transcript(text, language, doubt=spoken(language).unclear)

    def _meaning(self, text: str) -> tuple[Action3D, ...] | None:
        return self._comprehension.meaning(self._unaddressed(text))


def bare(meaning: tuple[Action3D, ...]) -> list[Action3D]:
    """What is to be done, whatever the words."""
    return [
        replace(action, text="", language="en", doubt=action.doubt and "?") for action in meaning
    ]


def _same(one: _Reading, other: _Reading) -> bool:
    return bare(one.meaning) == bare(other.meaning)


def _like(text: str, repaired: str) -> str:
    """With the same case of first letter, on which the model's score depends."""
    return (str.upper if text[:1].isupper() else str.lower)(repaired[0]) + repaired[1:]
