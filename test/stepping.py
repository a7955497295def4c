"""A controller on its own, stepped by hand, with all that it did on record."""

import numpy as np
from rig import robot_named

from agent_planner import Scene
from agent_planner.chains.compiler import compile_text
from agent_planner.chains.protocol import EditScene, Execute, Fired, Result
from agent_planner.control.controller import TICK, Controller
from agent_planner.model.scene import SceneObject


class Stepped:
    def __init__(self, robot="arm", scene=None, **options):
        self.robot = robot_named(robot)
        self.controller = Controller(self.robot, Scene() if scene is None else scene, **options)
        self.now, self.outputs, self.path = 0.0, [], [self.controller.q]

    def send(self, *inputs):
        self.outputs += self.controller.step(self.now, inputs)

    def execute(self, plan, name="plan", **fields):
        chains = compile_text(plan, self.robot) if isinstance(plan, str) else plan
        self.send(Execute(name, fields.pop("epoch", self.controller.epoch), chains, **fields))
        return self

    def put(self, **thing):
        self.send(EditScene(put=(SceneObject.from_dict(thing),)))

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            self.send()
            self.path.append(self.controller.q)

    def finish(self, seconds=60):
        deadline = self.now + seconds
        while self.controller.busy:
            assert self.now < deadline
            self.wait(TICK)
        return self.results[-1]

    def track(self, joint):
        return np.array(self.path)[:, self.robot.index(joint)]

    @property
    def results(self):
        return [output for output in self.outputs if isinstance(output, Result)]

    @property
    def events(self):
        return [output.event for output in self.outputs if isinstance(output, Fired)]
