"""CPU time from an utterance to its text, beside faster-whisper: same weights, prompt and thread.

python -m benchmarks.speech.peer [--every N]     (needs `pip install faster-whisper "tokenizers<1"`)
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel
from huggingface_hub import hf_hub_download
from speech_rig import Ear, load_model
from voices import RATE

from agent_planner.speech.listener import MODELS
from agent_planner.speech.models import prepared
from agent_planner.speech.recogniser import Recogniser, bare
from benchmarks.speech.clock import percentiles
from benchmarks.speech.orders import LEAD, SENTENCES, spoken


def load_peer(name):
    files = {path.name: path.read_bytes() for path in prepared(name).iterdir()}
    files["tokenizer.json"] = Path(hf_hub_download(name, "tokenizer.json")).read_bytes()
    return WhisperModel(name, "cpu", compute_type="int8", cpu_threads=1, files=files)


def compare(language, every):
    situated, peer = Ear(language=language).situated, load_peer(MODELS[language][0])
    ours = Recogniser({language: list(map(load_model, MODELS[language]))}, situated)
    prompt = ours.prompt(situated.names(language), language)

    def theirs(samples, beams):
        options = {"beam_size": beams, "temperature": 0, "without_timestamps": True}
        segments, _ = peer.transcribe(samples, language, initial_prompt=prompt, **options)
        return "".join(segment.text for segment in segments)

    contenders = {
        "agent_planner": lambda samples: getattr(ours.transcribe(samples, 0), "text", ""),
        "faster-whisper, 5 beams": lambda samples: theirs(samples, 5),
        "faster-whisper, greedy": lambda samples: theirs(samples, 1),
    }
    seconds, right = defaultdict(list), defaultdict(int)
    for text, samples, end in spoken(SENTENCES[language][::every], language, [], 0):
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
    args = parser.parse_args()
    for language in MODELS:
        compare(language, args.every)


if __name__ == "__main__":
    main()
