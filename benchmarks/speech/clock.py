"""Plays sound to a listener as if it were live, counting time spent computing in CPU time.

As at the microphone, stops and transcriptions each have a thread, here taken to have a core each.
"""

import time

import numpy as np
from public_data import SHARED_DATA
from speech_rig import recording
from voices import silence

from agent_planner.speech.activity import FRAME
from agent_planner.speech.audio import RATE

SHARED = SHARED_DATA / "speech"


def play(ear, samples):
    """Each thing heard, with the time at which it would have been."""
    samples = np.concatenate((samples, silence(0.6)))
    jobs, timed = [], []
    ear.listener.defer = jobs.append

    def run(job, start, *arguments):
        before, began = len(ear.heard), time.process_time()
        job(*arguments)
        end = start + time.process_time() - began
        timed.extend((end, heard) for heard in ear.heard[before:])
        return end

    listening = transcribing = 0.0
    for at in range(0, len(samples), FRAME):
        arrival = (at + FRAME) / RATE
        listening = run(ear.listener.feed, max(listening, arrival), samples[at : at + FRAME])
        while jobs:
            transcribing = run(jobs.pop(0), max(transcribing, listening))
    return timed


def noises_of(data):
    noises = [recording(path) for path in sorted(data.glob("en/silence/*.flac"))]
    if not noises:
        raise SystemExit(f"there are no noises in {data}/en/silence")
    return noises


def in_noise(speech, noise, decibels, lead, tail=1.5):
    samples = np.pad(speech, (round(lead * RATE), round(tail * RATE)))
    noise = np.resize(noise, len(samples))
    return samples + noise * (speech.std() / (noise.std() or 1) * 10 ** (-decibels / 20))


def percentiles(seconds):
    median, p95 = np.percentile(seconds, (50, 95)) * 1000
    return f"median {median:.0f} ms, p95 {p95:.0f} ms"
