"""The whole agent on the hardware back end, with a robot's side in virtual time."""

from dataclasses import replace
from functools import partial
from heapq import heappop, heappush
from itertools import count
from unittest.mock import patch

import numpy as np
from rig import robot_named
from standin import StandIn

from agent_planner import Agent, Scene
from agent_planner.control.controller import TICK, Controller
from agent_planner.ros.hardware.config import Config
from agent_planner.ros.hardware.driver import Driver
from agent_planner.ros.hardware.links import Clocks, Reference, Ticket
from agent_planner.ros.hardware.roster import Roster
from agent_planner.ros.mock.goals import Goal
from agent_planner.ros.mock.options import Build, Faults
from agent_planner.ros.mock.plant import Plant
from agent_planner.ros.mock.spline import JointTrajectory, Point
from agent_planner.ros.mock.trajectory_controller import Tolerances

EPOCH = 1_800_000_000 * 10**9


class Wire:
    """What any link has: a delay, goals in transit, and a record of what was sent."""

    def __init__(self, rig):
        self.rig, self.sent, self.tickets, self.cancels = rig, [], [], 0
        self.delay, self.up, self.newest = 0.0, True, None

    def ready(self):
        return self.up

    def reference(self):
        newest, self.newest = self.newest, None
        return newest

    def start(self, what, arrive, cancel, delay=0.0):
        """`arrive(ticket)` says whether the goal is accepted."""
        rig = self.rig

        def send_cancel():
            self.cancels += 1
            rig.later(0.0, cancel)

        ticket = Ticket(rig.now, send_cancel)
        self.sent.append(what)
        self.tickets.append(ticket)
        rig.later(self.delay + delay, lambda: ticket.answer(arrive(ticket), rig.now))
        return ticket

    def goal(self, tickets):
        def on_end(goal):
            result = (goal.result.get("error_code", 0), goal.result.get("error_string", ""))
            self.rig.later(0.025, lambda: tickets[0].finish(goal.ending, *result))

        return Goal(on_end)


class MockArm(Wire):
    def __init__(self, rig, controller):
        super().__init__(rig)
        self.controller, self.rejections = controller, []

    def send(self, horizon):
        rows = zip(horizon.nanoseconds.tolist(), *horizon.states, strict=True)
        message = JointTrajectory(horizon.joints, [Point(*row) for row in rows], horizon.stamp)
        tickets = []
        goal = self.goal(tickets)

        def arrive(ticket):
            tickets.append(ticket)
            if objection := self.controller.objection(message, self.rig.stamp()):
                self.rejections.append(objection)
            else:
                self.controller.accept(message, goal, Tolerances())
            return not objection

        cancel = partial(self.controller.cancel, goal)
        return self.start(horizon, arrive, cancel, self.rig.plant.faults.accept_delay)


class MockGripper(Wire):
    def __init__(self, rig, controller):
        super().__init__(rig)
        self.controller = controller

    def send(self, joint, position, effort):
        tickets = []
        goal = self.goal(tickets)

        def arrive(ticket):
            tickets.append(ticket)
            self.controller.accept(position, goal, self.rig.stamp())
            return True

        return self.start(position, arrive, partial(self.controller.cancel, goal))


class MockBase(Wire):
    def send(self, forward, left, turn):
        self.sent.append((forward, left, turn))
        if self.up:
            self.rig.plant.drive(forward * self.rig.traction, turn, self.rig.stamp())


class Rig:
    """`path` has the robot's true configuration at each tick, and `commands` what its servos were
    told. Once `dead`, the agent is stepped no more, as after SIGKILL."""

    traction, clock_paused_at, skew = 1.0, 0, 0.0

    def __init__(self, robot="arm", scene=None, speed=0.25, config=None, start=None, **options):
        self.robot = robot = robot_named(robot) if isinstance(robot, str) else robot
        self.now, self.dead, self._queue, self._numbers = 0.0, False, [], count()
        self.path, self.commands, self.modes = [], [], []
        scene = Scene() if scene is None else Scene.load(scene) if isinstance(scene, str) else scene
        clocks = Clocks(lambda: self.now, self.our_stamp, lambda: not self.skew)
        self.roster = Roster(robot, config or Config(), clocks)
        self.connect(replace(robot, rest=robot.configuration(start or {})), scene, options)
        self.driver = Driver(self.roster)
        with patch(
            "agent_planner.agent.Controller", partial(Controller, backend=self.driver, speed=speed)
        ):
            self.agent = Agent(robot, scene)
        self.wait(0.1)

    def connect(self, robot, scene, options):
        faults = {name: options.pop(name) for name in vars(Faults()) if name in options}
        build = Build(**options)
        self.plant = plant = Plant(robot, build, Faults(**faults))
        plant.world.furnish(list(scene))
        self.arms = {name: MockArm(self, each) for name, each in plant.controllers.items()}
        for name, link in self.arms.items():
            self.roster.add_controller(name, link.controller.joints, link).splices = build.splice
        self.arm = self.arms.get("arm_controller")
        for name, controller in plant.grippers.items():
            self.gripper = MockGripper(self, controller)
            self.roster.add_gripper(f"/{name}/gripper_cmd", controller.joint, self.gripper)
        if robot.base == "wheels":
            self.base = MockBase(self)
            self.roster.set_base("/cmd_vel", self.base)

    def stamp(self):
        return EPOCH + round(self.now * 1e9)

    def our_stamp(self):
        return self.clock_paused_at or self.stamp()

    def later(self, seconds, action):
        heappush(self._queue, (self.now + seconds, next(self._numbers), action))

    def set(self, **faults):
        self.plant.faults = replace(self.plant.faults, **faults)

    def advance(self):
        plant = self.plant
        plant.step(self.stamp())
        self.path.append(plant.q.copy())
        self.commands.append(plant.command.copy())
        if not plant.faults.silent:
            self.report(plant.names, plant.positions.tolist(), plant.velocities.tolist())
        if self.robot.mobile:
            x, y, yaw = plant.q[:3]
            self.roster.joints.hear_base((x, y, np.angle(np.exp(1j * yaw))), self.now, self.now)
        for link in self.arms.values():
            if link.controller.active:
                link.newest = Reference(
                    self.stamp(), link.controller.joints, link.controller.reference[0]
                )

    def report(self, names, positions, velocities):
        self.roster.joints.hear(names, positions, velocities, self.now, self.now)

    def tick(self):
        self.now += TICK
        while self._queue and self._queue[0][0] <= self.now:
            heappop(self._queue)[2]()
        self.advance()
        if not self.dead:
            self.agent.step(TICK)
            self.modes.append(self.agent.controller.state.mode)

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.tick()

    def until(self, condition, seconds=30.0):
        deadline = self.now + seconds
        while not condition():
            assert self.now < deadline, f"nothing happened for {seconds} s: {self.agent.outcomes}"
            self.tick()

    def begin(self, order):
        """An order, or a plan's text."""
        if order.startswith("("):
            with patch.object(self.agent, "finish"):
                self.agent.play(order)
        else:
            self.agent.submit(order)

    def finish(self, seconds=30.0):
        self.until(lambda: not self.agent.busy, seconds)
        return self.agent.outcomes[-1]

    def do(self, order, seconds=30.0):
        self.begin(order)
        return self.finish(seconds)

    def reset(self):
        self.agent.reset()
        self.wait(0.3)

    def value(self, joint):
        return self.path[-1][self.robot.index(joint)]

    def speed(self):
        return np.abs(self.path[-1] - self.path[-2]).max() / TICK

    def peak(self, order, joints=slice(None)):
        """The greatest velocity (1) or acceleration (2) that was commanded."""
        return (
            np.abs(np.diff(np.array(self.commands)[:, joints], order, axis=0)).max() / TICK**order
        )

    def stays(self, seconds=0.5):
        before = self.path[-1]
        self.wait(seconds)
        return np.abs(np.array(self.path[-round(seconds / TICK) :]) - before).max() < 1e-3


class Stranger(Wire):
    def __init__(self, rig, standin, jitter):
        super().__init__(rig)
        self.standin, self._jitter = standin, jitter

    def send(self, horizon):
        rig, tickets = self.rig, []

        def on_end(result):
            rig.later(0.05, lambda: tickets[0].finish(*result))

        def arrive(ticket):
            tickets.append(ticket)
            stamp = (horizon.stamp - EPOCH) / 1e9 if horizon.stamp else 0.0
            times, now = horizon.nanoseconds / 1e9, rig.now + rig.skew
            return self.standin.offer(horizon.joints, stamp, times, horizon.states, now, on_end)

        cancel = partial(self.standin.cancel, on_end)
        return self.start(horizon, arrive, cancel, rig.random.uniform(0, self._jitter))


class StrangeRig(Rig):
    """The arm on `StandIn`s of `split` joints each, on a clock that is `skew` seconds off ours.

    They say what they command every `feedback` seconds, if at all: during a goal, or `always`.
    Joint states come at 50 Hz, `delay` seconds late, `sag` below the command, shuffled, and with
    no velocities.
    """

    def connect(self, robot, scene, options):
        self.skew, self.feedback = options.get("skew", 0.0), options.get("feedback", 0.05)
        self.always = options.get("always", False)
        self.sag, self.delay = options.get("sag", 0.0), options.get("delay", 0.0)
        self.random, self._rest, self.links = np.random.default_rng(1), robot.rest, []
        joints, size = robot.arms[0].joints[::-1], options.get("split", 99)
        for first in range(0, len(joints), size):
            own = joints[first : first + size]
            standin = StandIn(own, robot.rest[robot.indices(own)])
            self.links.append(Stranger(self, standin, options.get("jitter", 0.0)))
            self.roster.add_controller(f"/c{first}/follow_joint_trajectory", own, self.links[-1])

    def advance(self):
        command, ticks = self._rest.copy(), len(self.path)
        for link in self.links:
            link.standin.update(self.now + self.skew)
            command[self.robot.indices(link.standin.joints)] = link.standin.command
            speaking = self.feedback and (link.standin.on_end or self.always)
            if speaking and ticks % round(self.feedback / TICK) == 0:
                stamp = self.stamp() + round(self.skew * 1e9)
                link.newest = Reference(stamp, link.standin.joints, link.standin.command)
        self.commands.append(command)
        self.path.append(command - self.sag)
        if ticks % 5 == 0:
            seen = self.path[max(ticks - round(self.delay / TICK), 0)]
            order = self.random.permutation(len(seen))
            names = [self.robot.joint_names[i] for i in order]
            self.report(["caster", *names], [9.0, *seen[order]], [])
