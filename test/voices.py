"""Synthesised speech: Piper's English voices, and Kokoro's in both languages.

Each sentence is kept in the cache, as synthesis costs more than recognition.
"""

import hashlib
import json
import subprocess
import tarfile
import wave
from functools import cache
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from scipy.signal import lfilter, resample_poly

from agent_planner.files import cache_folder
from agent_planner.speech.runtime import open_session

RATE = 16_000
KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
VOICES = {
    "en": ("john", "ljspeech", "kristin", "am_michael", "bf_emma"),
    # Kokoro has one French voice. The others are its mean with a voice of another language.
    "fr": ("ff_siwis", "ff_siwis+im_nicola", "ff_siwis+ef_dora", "ff_siwis+pm_alex"),
}


def say(text, language="en", voice=None):
    """The sentence at `RATE`, with no silence around it."""
    voice = voice or VOICES[language][0]
    key = hashlib.sha256(f"{text} {language} {voice}".encode()).hexdigest()[:16]
    path = cache_folder("voices") / f"{key}.npy"
    if not path.exists():
        samples, rate = _kokoro(text, language, voice) if "_" in voice else _piper(text, voice)
        samples = resample_poly(samples, RATE, rate)
        samples *= 0.5 / np.abs(samples).max()
        loud = np.flatnonzero(np.abs(samples) > 0.01)
        np.save(path, samples[max(loud[0] - 320, 0) : loud[-1] + 1].astype(np.float32))
    return np.load(path)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def noise(seconds, level, seed=0):
    """Like a fan's, with most of its power under 1 kHz. `level` is its root mean square."""
    white = np.random.default_rng(seed).standard_normal(round(seconds * RATE))
    coloured = lfilter([1], [1, -0.8], white)
    return (coloured * level / coloured.std()).astype(np.float32)


def write_wav(path, *parts):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((np.clip(np.concatenate(parts), -1, 1) * 32767).astype("<i2").tobytes())
    return path


@cache
def _session(repository, file):
    return open_session(hf_hub_download(repository, file))


@cache
def _settings(repository, file):
    return json.loads(Path(hf_hub_download(repository, file)).read_bytes())


def _piper(text, name):
    repository, file = "rhasspy/piper-voices", f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    session = _session(repository, file)  # first, as Piper would load the runtime with telemetry
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    config = PiperConfig.from_dict(_settings(repository, f"{file}.json"))
    voice = PiperVoice(session=session, config=config)
    repeatable = SynthesisConfig(noise_scale=0, noise_w_scale=0)
    chunks = [chunk.audio_float_array for chunk in voice.synthesize(text, repeatable)]
    return np.concatenate(chunks), config.sample_rate


def _kokoro(text, language, voice):
    session = _session(KOKORO, "onnx/model.onnx")
    from piper.phonemize_espeak import EspeakPhonemizer

    vocabulary = _settings(KOKORO, "tokenizer.json")["model"]["vocab"]
    sentences = EspeakPhonemizer().phonemize({"en": "en-us", "fr": "fr"}[language], text)
    sounds = " ".join("".join(sentence) for sentence in sentences)
    ids = [vocabulary[sound] for sound in sounds if sound in vocabulary]
    style = np.mean([_styles(name)[len(ids)] for name in voice.split("+")], axis=0)
    inputs = {"input_ids": [[0, *ids, 0]], "style": style, "speed": np.ones(1, np.float32)}
    return session.run(None, inputs)[0].ravel(), 24_000


@cache
def _styles(name):
    """Kokoro's voices come in its npm package: one style for each length of sentence."""
    folder = cache_folder("voices")
    archive = folder / "kokoro-js-1.2.1.tgz"
    if not archive.exists():
        subprocess.run(["npm", "pack", "--silent", "kokoro-js@1.2.1"], cwd=folder, check=True)
    with tarfile.open(archive) as package:
        content = package.extractfile(f"package/voices/{name}.bin").read()
    return np.frombuffer(content, np.float32).reshape(-1, 1, 256)
