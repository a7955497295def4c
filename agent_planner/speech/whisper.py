"""One Whisper model, and what it makes of one sound."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from agent_planner.messages import Language
from agent_planner.speech.audio import RATE, Samples
from agent_planner.speech.models import prepared
from agent_planner.speech.runtime import open_session
from agent_planner.speech.spectrum import log_mel
from agent_planner.speech.tokens import Tokens

_QUIETEST_PEAK = 0.1  # the model was trained on recordings of an ordinary level
_FRAME, _FRAMES = 320, 1500  # samples in each of the encoder's frames, and frames in 30 s
_MARGIN = 15  # frames of the silence that are kept as they are
_MAX_PROMPT_TOKENS = 220
_HIDDEN = np.float32(-1e9)

Text = tuple[int, ...]


class Whisper:
    """A call runs on its caller's thread alone, without the GIL. Threads may share a model."""

    def __init__(self, name: str) -> None:
        folder = prepared(name)
        self.tokens = _tokens((folder / "vocabulary.json").read_bytes())
        settings = json.loads((folder / "settings.json").read_bytes())
        self.languages: dict[Language, int] = settings["languages"]
        self.never_said = np.array([n for n in settings["never_said"] if n < self.tokens.end])
        self._bands = settings["bands"]
        self._encoder = open_session(folder / "encoder.onnx")
        self.decoder = open_session(folder / "decoder.onnx")

    def hear(self, samples: Samples, silences: int = 128) -> "Sound":
        """Whisper only knows 30 s of sound, and errs more on less. Most of that is silence, for
        which a few frames stand here: attention stresses each as much as all that it replaces.
        """
        peak = max(float(np.abs(samples).max(initial=0)), 1e-4)
        samples = samples * np.float32(np.clip(peak, _QUIETEST_PEAK, 1) / peak)
        count = min(len(samples) // _FRAME + _MARGIN, _FRAMES)
        # Evenly spaced frames would beat against the sinusoids by which it knows their places.
        shares = (1 - np.cos(np.linspace(0, np.pi, silences + 1))) / 2
        edges = np.union1d(
            np.arange(count), count + np.rint(shares * (_FRAMES - count)).astype(int)
        )
        places, stress = (edges[:-1] + edges[1:]) // 2, np.log(np.diff(edges), dtype=np.float32)
        inputs = {
            "mel": log_mel(samples, (count + 2) * _FRAME, self._bands)[np.newaxis],
            "frames": np.minimum(places, count),
            "places": places,
            "stress": stress,
        }
        names = (output.name for output in self._encoder.get_outputs())
        memory = dict(zip(names, self._encoder.run(None, inputs), strict=True))
        return Sound(self, memory, stress, len(samples) / RATE)


@dataclass(frozen=True)
class Sound:
    model: Whisper
    memory: dict[str, Samples]
    stress: Samples
    seconds: float

    def odds(self, language: Language) -> float:
        """Its probability, among all the languages that the model knows."""
        return float(self._opening[self.model.languages[language]])

    @property
    def no_speech(self) -> float:
        """The probability that nobody spoke. It is asked with no prompt, which would hide it."""
        return float(self._opening[self.model.tokens.no_speech])

    def texts(self, language: Language, prompt: str = "") -> "Texts":
        tokens = self.model.tokens
        special = tokens.special
        earlier = [special["startofprev"], *tokens.encode(prompt)[-_MAX_PROMPT_TOKENS:]]
        start = [special["startoftranscript"], self.model.languages[language]]
        start += [special["transcribe"], special["notimestamps"]]
        return Texts(self, earlier + start if prompt else start)

    @cached_property
    def _opening(self) -> Samples:
        [odds] = Texts(self, [self.model.tokens.special["startoftranscript"]]).following([()])
        return np.exp(odds)


class Texts:
    """All that may have been said, as a tree of tokens. No branch of it is computed twice."""

    def __init__(self, sound: Sound, start: Sequence[int]) -> None:
        self.sound, self._start = sound, tuple(start)
        self._paths: dict[Text, list[int]] = {(): []}  # where its tokens are in the memory
        self._odds: dict[Text, Samples] = {}
        self._memory = {
            name.replace("sound", "text"): np.take(part, [], axis=2 if "keys" in name else 1)
            for name, part in sound.memory.items()
        }

    def following(self, texts: Sequence[Text]) -> list[Samples]:
        """For each text, the log-probability of each token that may come next."""
        whole = [self._start + text for text in texts]
        if new := [text for text in whole if text not in self._odds]:
            self._grow(new)
        return [self._odds[text] for text in whole]

    def _grow(self, texts: Sequence[Text]) -> None:
        paths, added = self._paths, []
        for text in texts:
            known = next(end for end in range(len(text), -1, -1) if text[:end] in paths)
            for end in range(known + 1, len(text) + 1):
                paths[text[:end]] = [*paths[text[: end - 1]], len(paths) - 1]
                added.append(text[:end])
        mask = np.full((len(added), len(paths) - 1), _HIDDEN)
        for row, text in zip(mask, added, strict=True):
            row[paths[text]] = 0
        wanted = [row for row, text in enumerate(added) if len(text) >= len(self._start)]
        inputs = {
            "tokens": np.array([text[-1] for text in added]),
            "places": np.array([len(text) - 1 for text in added]),
            "wanted": np.array(wanted),
            "mask": mask,
            "stress": self.sound.stress,
        }
        *memory, odds = self.sound.model.decoder.run(
            None, inputs | self._memory | self.sound.memory
        )
        self._memory = dict(zip(self._memory, memory, strict=True))
        self._odds.update(zip((added[row] for row in wanted), odds, strict=True))


@cache
def _tokens(vocabulary: bytes) -> Tokens:
    """Models of all sizes share theirs."""
    return Tokens(json.loads(vocabulary))
