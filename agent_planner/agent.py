"""The whole agent in one process: orders go in, and a simulated robot moves in virtual time."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from math import inf, isfinite
from numbers import Real
from pathlib import Path
from typing import Any

from agent_planner.behavior import Mind, make_mind
from agent_planner.behavior.protocol import Heard, Play, Sound, Withdraw
from agent_planner.chains import protocol as control
from agent_planner.chains.chain import Chain
from agent_planner.chains.compiler import compile_text
from agent_planner.chains.printer import print_chains
from agent_planner.control.controller import TICK, Controller
from agent_planner.errors import BadInput
from agent_planner.language import Interpreter, Repertoire, called, is_stop
from agent_planner.messages import Action3D, Epoch, Outcome, Vec3
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene, SceneObject
from agent_planner.model.shapes import Array
from agent_planner.planning.engine import Rule
from agent_planner.planning.planner import Planner
from agent_planner.switchboard import Delay, Switchboard
from agent_planner.wiring import whereabouts

MAX_KEPT_OUTCOMES = 10_000
ENDLESS_SECONDS = 30.0
"""How long `do` lets an order run that will not end by itself."""


class Agent:
    """A simulated robot that takes orders.

    One thread drives time, with `do`, `play`, `finish` or `step`. Every other method may be called
    from any thread, a signal handler or an observer.
    """

    def __init__(
        self,
        robot: Robot | str | Path = "humanoid",
        scene: Scene | str | Path | None = None,
        *,
        mind: type[Mind] | str | Path | None = None,
        rules: str | Path | Iterable[str | Path | Rule] = (),
        seed: int = 0,
        delay: Delay | None = None,
    ) -> None:
        """With no scene, the robot's own. `delay` makes messages late, for tests."""
        self.robot = robot if isinstance(robot, Robot) else Robot.load(robot)
        scene = self.robot.default_scene if scene is None else scene
        if not isinstance(scene, Scene):
            scene = Scene() if scene is None else Scene.load(scene)
        rules = [rules] if isinstance(rules, str | Path) else rules
        planner = Planner(self.robot, rules, seed, naming=called)
        self.interpreter = Interpreter(Repertoire.of(self.robot, planner.tasks))
        self.mind = make_mind(mind, self.robot, planner)
        self.controller = Controller(self.robot, scene)
        self.outcomes: list[Outcome] = []
        """The latest `MAX_KEPT_OUTCOMES`."""
        self.observers: list[Callable[[object], None]] = []
        """Each is called with every event, one call at a time."""
        self._pending: set[str] = set()
        self._numbers = count(1)
        self._until = 0.0
        self._board = Switchboard(
            self.interpreter, self.mind, self.controller, self._publish, delay
        )

    @property
    def time(self) -> float:
        return self._board.time

    @property
    def scene(self) -> Scene:
        return self.controller.scene

    @property
    def q(self) -> Array:
        return self.controller.q.copy()

    @property
    def positions(self) -> dict[str, float]:
        return self.robot.positions(self.controller.q)

    @property
    def busy(self) -> bool:
        """From `submit` until the outcome, braking included."""
        return bool(self._pending)

    def do(self, order: str | Sequence[Action3D], seconds: float | None = None) -> Outcome:
        """Carry out the order. What is not understood has the outcome "refused"."""
        _check_limit(seconds)
        return self.finish(self.submit(order), seconds)

    def play(self, plan: str | Sequence[Chain], seconds: float | None = None) -> Outcome:
        """Run a plan, given as text or compiled."""
        _check_limit(seconds)
        chains = compile_text(plan, self.robot) if isinstance(plan, str) else tuple(plan)
        text, order_id, board = print_chains(chains, self.robot), self._new_order(), self._board
        board.request(lambda: board.send(Play(order_id, chains, self.controller.epoch, text)))
        return self.finish(order_id, seconds)

    def finish(self, order_id: str, seconds: float | None = None) -> Outcome:
        """Step until that order's outcome, stopping it after `seconds`.

        With no `seconds`, it is stopped after `ENDLESS_SECONDS` spent getting no nearer an end.
        """
        _check_limit(seconds)
        deadline = self.time + (ENDLESS_SECONDS if seconds is None else seconds)
        try:
            while order_id in self._pending:
                if self.time >= deadline:
                    if seconds is None:
                        logging.getLogger(__name__).info(
                            "Stopping after %g s, as this would not end by itself", ENDLESS_SECONDS
                        )
                    deadline = inf
                    self.stop()
                self.step(TICK)
                if seconds is None and deadline < inf and self.mind.nearing_goal:
                    deadline = self.time + ENDLESS_SECONDS
        except KeyboardInterrupt:
            self.stop()
            raise
        for outcome in reversed(self.outcomes):
            if outcome.order_id == order_id:
                return outcome
        raise BadInput(f"no order has the id {order_id!r}")

    def step(self, seconds: float = TICK) -> None:
        """Let virtual time pass. Planning takes none of it."""
        if not (isinstance(seconds, Real) and isfinite(seconds) and seconds >= 0):
            raise BadInput(f"a step is a finite number of seconds, 0 or more; not {seconds!r}")
        board = self._board
        self._until = min(self._until, board.time + TICK / 2) + seconds
        while board.time + TICK / 2 <= self._until:
            if board.tick() and self.observers:
                board.request(self._show)

    def submit(self, order: str | Sequence[Action3D], epoch: Epoch | None = None) -> str:
        """Give an utterance, or actions, without waiting. Returns its `Outcome.order_id`.

        `epoch` is the controller's when the utterance began, if that was earlier than now.
        """
        order = order if isinstance(order, str) else _actions(order)
        stops = is_stop(order) if isinstance(order, str) else _has_stop(order)
        request = self._board.request_stop if stops else self._board.request
        order_id = self._new_order()
        request(partial(self._interpret, order, order_id, epoch))
        return order_id

    def stop(self) -> None:
        """Brake along the path, and drop every order given so far."""
        self._board.request_stop(partial(self._board.control, control.Stop()))

    def halt(self) -> None:
        """A stop that lasts until `reset`."""
        self._board.request_stop(partial(self._board.control, control.Halt()))

    def reset(self) -> None:
        self._tell_controller(control.Reset())

    def withdraw(self, order_id: str) -> None:
        """Drop one order, braking if it is under way."""
        self._board.request(partial(self._board.send, Withdraw(order_id)))

    def put(self, thing: Mapping[str, Any] | SceneObject) -> None:
        """Add an object to the scene, or replace the one of that name."""
        thing = thing if isinstance(thing, SceneObject) else SceneObject.from_dict(thing)
        self._tell_controller(control.EditScene(put=(thing,)))

    def remove(self, name: str) -> None:
        if not self._board.has_requests:  # one of which might put it there
            name = self.scene[name].name
        self._tell_controller(control.EditScene(remove=(name,)))

    def hear(self, kind: str, position: Sequence[float]) -> None:
        """Report a sound, for the schedules' sound masks."""
        self._board.request(partial(self._board.send, Sound(kind, _point(position))))

    def click(self, position: Sequence[float]) -> None:
        """Say what "there" means."""
        self._board.request(partial(self.interpreter.click, _point(position)))

    def _tell_controller(self, message: control.Input) -> None:
        self._board.request(partial(self._board.control, message))

    def _new_order(self) -> str:
        order_id = f"order-{next(self._numbers)}"
        self._pending.add(order_id)
        return order_id

    def _interpret(
        self, order: str | tuple[Action3D, ...], order_id: str, epoch: Epoch | None
    ) -> None:
        said = order if isinstance(order, str) else ", ".join(a.text or a.verb for a in order)
        self._publish(Heard(said, order_id))
        pose, hand = whereabouts(self.robot, self.controller.q)
        epoch = epoch or self.controller.epoch
        self._board.dispatch(
            self.interpreter.hear(order, self.scene, self.time, pose, epoch, order_id, hand)
        )

    def _show(self) -> None:
        self._publish(self._board.snapshot())

    def _publish(self, event: object) -> None:
        if isinstance(event, Outcome):
            if self.observers:
                self._show()
            self.outcomes.append(event)
            del self.outcomes[:-MAX_KEPT_OUTCOMES]
            self._pending.discard(event.order_id)
        for observer in self.observers:
            observer(event)


def _actions(order: Sequence[Action3D]) -> tuple[Action3D, ...]:
    if not (isinstance(order, Sequence) and all(isinstance(one, Action3D) for one in order)):
        raise BadInput(f"an order is a text, or a list of Action3D; not {order!r:.60}")
    return tuple(order)


def _has_stop(actions: Iterable[Action3D]) -> bool:
    return any(action.verb == "stop" for action in actions)


def _check_limit(seconds: float | None) -> None:
    if seconds is not None and not seconds >= 0:
        raise BadInput(f"a time limit is a number of seconds, 0 or more; not {seconds}")


def _point(position: Sequence[float]) -> Vec3:
    try:
        x, y, z = map(float, position)
    except (TypeError, ValueError):
        x = y = z = inf
    if not isfinite(x + y + z):
        raise BadInput(f"a position is three finite numbers, in metres; not {position!r}")
    return x, y, z
