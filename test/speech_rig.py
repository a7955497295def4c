"""A listener with a real interpreter and real models, and no motion."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from agent_planner import Robot, Scene
from agent_planner.hearing import Situated
from agent_planner.language import Interpreter, Repertoire
from agent_planner.messages import Epoch
from agent_planner.speech.audio import RATE, read_audio
from agent_planner.speech.listener import Listener
from agent_planner.speech.whisper import Whisper

FLAT = Path(__file__).parents[1] / "benchmarks" / "orders" / "flat.yaml"
load_model = cache(Whisper)
_humanoid = cache(lambda: Robot.load("humanoid"))
_scene = cache(Scene.load)


def recording(path):
    return np.concatenate(list(read_audio(path)))


class Ear:
    """`heard` is all that the listener gave; stops raise the epoch, as a controller's would."""

    def __init__(self, scene=FLAT, **options):
        robot, self.scene = _humanoid(), _scene(scene)
        self.interpreter = Interpreter(Repertoire.of(robot, ()))
        self.interpreter.observe(Epoch("boot", 0), 0)
        self.situated = Situated(
            self.interpreter, robot, lambda: self.scene, lambda: (0, 0, 0), lambda: 0
        )
        self.heard = []
        self.listener = Listener(self.situated, self.on_heard, load=load_model, **options)

    def on_heard(self, heard):
        self.heard.append(heard)
        if heard.kind == "stop":
            self.stop()
        elif heard.kind == "words":
            self.interpreter.hear(heard.text, self.scene, 0, epoch=heard.epoch)

    def stop(self):
        epoch = self.interpreter.epoch
        self.interpreter.observe(replace(epoch, count=epoch.count + 1), 0)

    def hear(self, *parts):
        """What is heard in these sounds and the pause that follows them."""
        before = len(self.heard)
        self.listener.feed(np.concatenate([*parts, np.zeros(round(0.6 * RATE), np.float32)]))
        return self.heard[before:]

    def verbs(self, *parts):
        return [verb for heard in self.hear(*parts) for verb in heard.verbs]
