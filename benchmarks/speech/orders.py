"""Synthesised orders, in quiet and in real noise: how many are right, and how soon.

python -m benchmarks.speech.orders [--language en|fr] [--told] [--snr DB] [--every N]
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
import yaml
from speech_rig import Ear, recording
from voices import RATE, VOICES, say

from agent_planner.speech.recogniser import bare
from benchmarks.speech.clock import SHARED, percentiles, play

SENTENCES = yaml.safe_load(Path(__file__).with_name("orders.yaml").read_bytes())
LEAD, TAIL = 1.0, 1.5


def spoken(sentences, language, noises, snr):
    """Each sentence, its sound, and when the speech ends. Voices and noises take turns."""
    for number, text in enumerate(sentences):
        speech = say(text, language, VOICES[language][number % len(VOICES[language])])
        samples = np.pad(speech, (round(LEAD * RATE), round(TAIL * RATE)))
        if noises:
            noise = np.resize(noises[number % len(noises)], len(samples))
            samples += noise * (speech.std() / noise.std() * 10 ** (-snr / 20))
        yield text, samples, LEAD + len(speech) / RATE


def judge(cases, told):
    counts, delays = Counter(), []
    for text, samples, end in cases:
        timed = play(Ear(language=told), samples)
        orders = [(time, heard) for time, heard in timed if heard.kind == "words" and heard.verbs]
        meaning = Ear(language=told).situated.meaning
        meant = bare(meaning(text) or ())
        if not orders:
            verdict = "no order"
        elif [bare(meaning(heard.text) or ()) for _, heard in orders] == [meant]:
            verdict = "right"
            delays.append(orders[0][0] - end)
        else:
            verdict = "wrong"
        counts[verdict] += 1
        if verdict != ("right" if meant else "no order"):
            print(f"  {verdict}: {text} -> {[(heard.kind, heard.text) for _, heard in timed]}")
    return f"{dict(counts)}; {percentiles(delays)}" if delays else str(dict(counts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=VOICES)
    parser.add_argument("--told", action="store_true", help="tell the listener the language")
    parser.add_argument("--snr", type=float, default=10, help="of the noisy run, in decibels")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--data", type=Path, default=SHARED)
    args = parser.parse_args()
    noises = [recording(path) for path in sorted(args.data.glob("en/silence/*.flac"))]
    if not noises:
        parser.error(f"there are no noises in {args.data}/en/silence")
    for language in [args.language] if args.language else VOICES:
        orders, others = (SENTENCES[key][:: args.every] for key in (language, f"not_{language}"))
        for title, sentences, added in (
            ("quiet", orders, []),
            (f"noise at {args.snr:g} dB", orders, noises),
            ("not orders", others, []),
        ):
            cases = spoken(sentences, language, added, args.snr)
            print(f"{language}, {title}: {judge(cases, language if args.told else '')}", flush=True)


if __name__ == "__main__":
    main()
