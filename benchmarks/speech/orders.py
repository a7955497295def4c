"""Synthesised orders, in quiet and in real noise: how many are right, and how soon.

An order is right when what is heard means the same to the parser as what is written in its set.
The `not_` sentences sound much like orders, and none may move the robot.

python -m benchmarks.speech.orders [SET ...] [--language en|fr] [--wake-word WORD] [--show]
"""

import argparse
from collections import Counter
from functools import partial
from pathlib import Path

import yaml
from speech_rig import Ear
from voices import RATE, VOICES, say, silence

from agent_planner.speech.verdict import bare
from benchmarks.speech.clock import SHARED, in_noise, noises_of, percentiles, play

SETS = Path(__file__).with_name("sets")
LEAD = 1.0


def read_set(name):
    sentences = yaml.safe_load((SETS / f"{name}.yaml").read_bytes())
    return SETS / sentences.pop("scene"), sentences


def spoken(sentences, language, noises=(), decibels=10, wake_word=""):
    """Each sentence, its sound, and when the speech ends. Voices and noises take turns."""
    for number, text in enumerate(sentences):
        said = f"{wake_word}, {text}" if wake_word else text
        speech = say(said, language, VOICES[language][number % len(VOICES[language])])
        noise = noises[number % len(noises)] if noises else silence(1)
        yield text, in_noise(speech, noise, decibels, LEAD), LEAD + len(speech) / RATE


def judge(cases, new_ear, show):
    counts, delays = Counter(), []
    for text, samples, end in cases:
        timed = play(new_ear(), samples)
        orders = [(time, heard) for time, heard in timed if heard.kind == "words" and heard.verbs]
        meaning = new_ear().situated.meaning
        meant = bare(meaning(text) or ())
        if not orders:
            verdict = "stop" if any(heard.kind == "stop" for _, heard in timed) else "no order"
        elif [bare(meaning(heard.text) or ()) for _, heard in orders] == [meant]:
            verdict = "right"
            delays.append(orders[0][0] - end)
        else:
            verdict = "wrong"
        counts[verdict] += 1
        if show and verdict != ("right" if meant else "no order"):
            print(f"  {verdict}: {text} -> {[(heard.kind, heard.text) for _, heard in timed]}")
    return f"{dict(counts)}; {percentiles(delays)}" if delays else str(dict(counts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["flat_1", "workshop", "flat_2"])
    parser.add_argument("--language", choices=VOICES)
    parser.add_argument("--told", action="store_true", help="tell the listener the language")
    parser.add_argument("--wake-word", default="", help="to be said before each sentence")
    parser.add_argument("--snr", type=float, default=10, help="of the noisy run, in decibels")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print the misses")
    parser.add_argument("--data", type=Path, default=SHARED)
    args = parser.parse_args()
    noises = noises_of(args.data)
    for name in args.sets:
        scene, sentences = read_set(name)
        for language in [args.language] if args.language else VOICES:
            told = language if args.told else ""
            new_ear = partial(Ear, scene, language=told, wake_word=args.wake_word)
            for title, key, added in (
                ("quiet", language, ()),
                (f"noise at {args.snr:g} dB", language, noises),
                ("not orders", f"not_{language}", ()),
            ):
                some = sentences[key][:: args.every]
                cases = spoken(some, language, added, args.snr, args.wake_word)
                result = judge(cases, new_ear, args.show)
                print(f"{name}, {language}, {title}: {result}", flush=True)


if __name__ == "__main__":
    main()
