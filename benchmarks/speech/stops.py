"""Real recordings: stops heard and how soon, and what other words and noises cause.

python -m benchmarks.speech.stops [--language en|fr] [--every N] [--only stops|others]
"""

import argparse
from pathlib import Path

import numpy as np
from speech_rig import Ear, recording
from voices import RATE, silence

from benchmarks.speech.clock import SHARED, percentiles, play

LEAD = 0.5


def word_end(samples):
    """When the power last comes within 25 dB of its peak, and 6 dB above the background."""
    power = np.convolve(samples**2, np.ones(320) / 320, "same")
    threshold = max(power.max() * 10**-2.5, 4 * np.percentile(power, 10))
    return np.flatnonzero(power >= min(threshold, power.max() / 4))[-1] / RATE


def listen_to(path, language):
    return play(Ear(language=language), np.concatenate((silence(LEAD), recording(path))))


def stops(paths, language):
    delays = []
    for path in paths:
        timed = listen_to(path, language)
        if times := [time for time, heard in timed if heard.kind == "stop"]:
            delays.append(times[0] - LEAD - word_end(recording(path)))
        else:
            print(f"  missed {path.name}: {[heard.text for _, heard in timed]}")
    print(
        f"stops: {len(delays)} of {len(paths)} heard; after the word's end, {percentiles(delays)}"
    )


def others(title, paths, language):
    moved = stopped = 0
    for path in paths:
        heard = [heard for _, heard in listen_to(path, language)]
        verbs = {verb for one in heard for verb in one.verbs}
        moved += bool(verbs - {"stop"})
        stopped += "stop" in verbs
        if verbs:
            print(f"  {path.parent.name}/{path.name}: {[(one.text, one.verbs) for one in heard]}")
    print(f"{title}: {len(paths)} recordings, {moved} orders, {stopped} stops", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=SHARED)
    parser.add_argument("--language", default="")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--only", choices=("stops", "others"))
    args = parser.parse_args()

    def found(pattern):
        return sorted(args.data.glob(f"{pattern}/*.flac"))[:: args.every]

    if args.only != "others":
        stops(found("en/stop"), args.language)
    if args.only != "stops":
        words = [path for path in found("en/*") if path.parent.name not in ("stop", "silence")]
        others("other words", words, args.language)
        others("noises", found("en/silence"), args.language)
        others("French commands", found("fr"), args.language)


if __name__ == "__main__":
    main()
