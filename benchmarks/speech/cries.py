"""Synthesised stops: alone, in noise, in the middle of a sentence and over another voice.

python -m benchmarks.speech.cries [--language en|fr]
"""

import argparse
from itertools import product

import numpy as np
from speech_rig import Ear
from voices import RATE, VOICES, say, silence

from benchmarks.speech.clock import SHARED, in_noise, noises_of, percentiles, play

CRIES = {
    "en": ("Stop!", "Stop it!", "Halt!", "Freeze!", "No no stop!", "Wait!", "Don't move!"),
    "fr": (
        *("Stop !", "Arrête !", "Arrête-toi !", "Arrêtez !", "Halte !", "Non non stop !"),
        *("Attends !", "Ne bouge plus !"),
    ),
}
TALK = {
    "en": ("I left my coat in the other room", "because the meeting was moved to the afternoon."),
    "fr": ("J'ai laissé mon manteau dans le couloir", "parce que la réunion commence à midi."),
}
LEAD = 1.0


def settings(cry, talk, other_talk, noise):
    """Each way to hear it, and when the cry starts."""
    yield "quiet", np.concatenate((silence(LEAD), cry)), LEAD
    yield "noise at 10 dB", in_noise(cry, noise, 10, LEAD), LEAD
    yield "amid one's own talk", np.concatenate((talk[0], cry, talk[1])), len(talk[0]) / RATE
    for decibels in (6, 0):
        mixed = np.concatenate(other_talk)
        mixed *= cry.std() / mixed.std() * 10 ** (-decibels / 20)
        mixed[round(1.4 * RATE) :][: len(cry)] += cry
        yield f"{decibels} dB over another voice", mixed, 1.4


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=VOICES)
    args = parser.parse_args()
    noises = noises_of(SHARED)
    for language in [args.language] if args.language else VOICES:
        voices, delays = VOICES[language], {}
        for number, (text, voice) in enumerate(product(CRIES[language], voices)):
            cry, other = say(text, language, voice), voices[voices.index(voice) - 1]
            talks = (
                [say(part, language, one) for part in TALK[language]] for one in (voice, other)
            )
            for title, samples, start in settings(cry, *talks, noises[number % len(noises)]):
                timed = play(Ear(), samples)
                times = [time for time, heard in timed if "stop" in heard.verbs and time > start]
                delays.setdefault(title, []).append(times and [times[0] - start - len(cry) / RATE])
                if not times:
                    print(f"  missed, {title}: {text} {voice} {[one.text for _, one in timed]}")
        for title, found in delays.items():
            heard = np.concatenate(found)
            print(f"{language}, {title}: {len(heard)} of {len(found)}; {percentiles(heard)}")


if __name__ == "__main__":
    main()
