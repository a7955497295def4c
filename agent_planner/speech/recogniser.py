"""From the sound of one utterance to its text: which models hear it, and in which language."""

from collections.abc import Callable, Sequence
from functools import cache

from agent_planner.messages import Language
from agent_planner.speech.audio import Samples
from agent_planner.speech.comprehension import Comprehension
from agent_planner.speech.decoding import Jury
from agent_planner.speech.reader import Reader, Transcript
from agent_planner.speech.spoken import negates, spoken, words_of
from agent_planner.speech.whisper import Sound, Whisper

_MAX_NAMES = 200
_MAX_NO_SPEECH = 0.6
_LEAST_ENGLISH = 0.1  # Whisper takes unclear French for some third language, but not English
_PLAINLY_ENGLISH = 50  # times as likely as French


class Recogniser:
    def __init__(
        self,
        models: Sequence[Whisper],
        languages: Sequence[Language],
        comprehension: Comprehension,
        wake_word: str = "",
        unaddressed: Callable[[str], str] = str,
    ) -> None:
        """The `models` go from quick to careful. `unaddressed` takes the wake word off a text."""
        self._models, self._languages, self._comprehension = models, languages, comprehension
        self._wake_word, self._unaddressed = wake_word, unaddressed

    def transcribe(self, samples: Samples, voiced: float) -> Transcript | None:
        """None if nobody spoke. `voiced` is for how many seconds a voice was heard.

        The quick model will do for clear English. All else is heard by all the models together.
        """
        sound = cache(lambda model: model.hear(samples))
        texts = cache(lambda model, language, prompt: sound(model).texts(language, prompt))

        def reader(models: Sequence[Whisper], language: Language) -> Reader:
            names = [self._wake_word, *self._comprehension.names(language)]
            prompted, plain = (
                Jury([texts(model, language, text) for model in models])
                for text in (prompt(names, language), "")
            )
            comprehension, unaddressed = self._comprehension, self._unaddressed
            return Reader(prompted, plain, language, names, voiced, comprehension, unaddressed)

        quick, careful = self._models[0], self._models[-1]
        if sound(quick).no_speech > _MAX_NO_SPEECH:
            return None
        first = None
        if careful is not quick and self._language(sound(quick), _PLAINLY_ENGLISH) == "en":
            first = reader([quick], "en").read(hasty=True)
        if first is None or _worth_retrying(first):
            first = reader(self._models, self._language(sound(careful), 1)).read()
        return first if words_of(first.text) else None

    def _language(self, sound: Sound, lead: float) -> Language:
        """Not left to the parser: in the wrong one Whisper translates, and may lose a "not"."""
        if len(self._languages) == 1:
            return self._languages[0]
        return "en" if sound.odds("en") > max(lead * sound.odds("fr"), _LEAST_ENGLISH) else "fr"


def prompt(names: Sequence[str], language: Language) -> str:
    """Each word costs time, so a name that brings no new one is left out.

    Of a long prompt only the end is heard, so the first names come last.
    """
    kept, seen = [], set[str]()
    for name in names[:_MAX_NAMES]:
        if not seen.issuperset(words := words_of(name)):
            kept.append(name)
            seen.update(words)
    listed = ", ".join(reversed(kept))
    return f"{listed[:1].upper()}{listed[1:]}. {spoken(language).prompt}".lstrip(". ")


def _worth_retrying(transcript: Transcript) -> bool:
    """A second hearing must not lose a negation, nor make an order of a stray word."""
    words = words_of(transcript.text)
    if transcript.meaning is not None or transcript.stops:
        return False
    return bool(transcript.doubt or words[1:]) and not negates(words, transcript.language)
