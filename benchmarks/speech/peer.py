"""CPU time from an utterance to its text, beside faster-whisper with the same prompt and thread.

It has Whisper base for English and small for French, from its own hub copies or from DIR/base and
DIR/small. It is installed with `pip install faster-whisper "tokenizers<1"`.

python -m benchmarks.speech.peer [--every N] [--models DIR]
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from speech_rig import Ear, load_model
from voices import RATE

from agent_planner.speech.listener import MODELS
from agent_planner.speech.recogniser import Recogniser, prompt
from agent_planner.speech.verdict import bare
from benchmarks.speech.clock import percentiles
from benchmarks.speech.orders import LEAD, read_set, spoken

SIZES = {"en": "base", "fr": "small"}


def compare(language, every, folder):
    scene, sentences = read_set("flat_1")
    situated = Ear(scene, language=language).situated
    ours = Recogniser(list(map(load_model, MODELS)), [language], situated)
    from faster_whisper import WhisperModel  # after ours, which turns the runtime's telemetry off

    peer = WhisperModel(str(folder / SIZES[language]), "cpu", compute_type="int8", cpu_threads=1)
    earlier = prompt(situated.names(language), language)

    def theirs(samples, beams):
        options = {"beam_size": beams, "temperature": 0, "without_timestamps": True}
        segments, _ = peer.transcribe(samples, language, initial_prompt=earlier, **options)
        return "".join(segment.text for segment in segments)

    contenders = {
        "agent_planner": lambda samples: getattr(ours.transcribe(samples, 0), "text", ""),
        "faster-whisper, 5 beams": lambda samples: theirs(samples, 5),
        "faster-whisper, greedy": lambda samples: theirs(samples, 1),
    }
    seconds, right = defaultdict(list), defaultdict(int)
    for text, samples, end in spoken(sentences[language][::every], language):
        utterance = np.array(samples[round((LEAD - 0.4) * RATE) : round((end + 0.5) * RATE)])
        for name, transcribe in contenders.items():
            began = time.process_time()
            heard = transcribe(utterance)
            seconds[name].append(time.process_time() - began)
            right[name] += bare(situated.meaning(heard) or ()) == bare(situated.meaning(text))
    for name, times in seconds.items():
        print(f"{language}, {name}: {right[name]} of {len(times)} right; {percentiles(times)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--models", type=Path, default=Path())
    args = parser.parse_args()
    for language in SIZES:
        compare(language, args.every, args.models)


if __name__ == "__main__":
    main()
