"""Carries messages between the Interpreter, the Mind and the Controller, in virtual time."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from itertools import count
from threading import Lock
from typing import Any

from agent_planner.behavior import Mind
from agent_planner.behavior.protocol import Command, Measured, PlanJob, PlanResult, Snapshot
from agent_planner.chains import protocol as control
from agent_planner.control.controller import TICK, Controller
from agent_planner.language import Interpreter
from agent_planner.wiring import route

TICKS_PER_THINK = 5
_ROUNDS_PER_TICK = 6

Delay = Callable[[object], float]
"""The seconds that a message to or from the Mind spends in transit."""


class Switchboard:
    """`request` and `request_stop` are for any thread; the rest is for whoever has the turn."""

    def __init__(
        self,
        interpreter: Interpreter,
        mind: Mind,
        controller: Controller,
        publish: Callable[[object], None],
        delay: Delay | None = None,
    ) -> None:
        self.interpreter, self.mind, self.controller = interpreter, mind, controller
        self.time = 0.0
        self._publish = publish
        self._delay = delay
        self._ticks = 0
        self._sent = count()
        self._in_transit: list[tuple[float, int, object]] = []
        self._requests: deque[Callable[[], object]] = deque()
        self._turn = Lock()
        self._job: PlanJob | None = None
        self._stops: list[object] = []
        self.control()
        self.send(Measured(self.time, controller.q.copy()))

    @property
    def has_requests(self) -> bool:
        return bool(self._requests)

    def request(self, *requests: Callable[[], object]) -> None:
        """Serve the requests now or, without ever waiting, leave them to whoever has the turn."""
        self._requests.extend(requests)
        while self._requests and self._turn.acquire(blocking=False):
            try:
                self._serve()
            finally:
                self._turn.release()

    def request_stop(self, stop: Callable[[], object]) -> None:
        """As `request`, but no planning goes on until it has been served."""
        self._stops.append(stop)
        if job := self._job:
            job.cancel.set()
        self.request(self._stops.pop, stop)

    def tick(self) -> bool:
        """Whether the joints were reported in this tick."""
        with self._turn:
            self._serve()
            self._deliver()
            self._ticks += 1
            self.time = self._ticks * TICK
            self.control()
            if reported := self._ticks % TICKS_PER_THINK == 0:
                self.send(Measured(self.time, self.controller.q.copy()))
            self._deliver()
        self.request()
        return reported

    def snapshot(self) -> Snapshot:
        controller = self.controller
        chain = controller.state.chain if controller.state.running else None
        operator = None if chain is None else controller.operator
        q, schedule = controller.q.copy(), self.mind.schedule_name
        return Snapshot(self.time, q, controller.scene, schedule, chain, operator)

    def dispatch(self, outputs: Iterable[object]) -> None:
        """Pass on what the Interpreter made of an utterance."""
        routed = route(outputs, self.controller.epoch)
        if routed.to_controller:
            self.control(*routed.to_controller)
        for message in routed.to_mind:
            self.send(message)
        for event in routed.to_user:
            self._publish(event)

    def control(self, *inputs: control.Input) -> None:
        """Straight to the controller, with no delay."""
        for output in self.controller.step(self.time, inputs):
            self.send(output)
            if isinstance(output, control.State):
                self.dispatch(self.interpreter.observe(output.epoch, self.time))
            elif isinstance(output, control.Fired):
                self._publish(output.event)

    def send(self, message: object) -> None:
        due = self.time + self._delay(message) if self._delay else self.time
        heappush(self._in_transit, (due, next(self._sent), message))

    def _serve(self) -> None:
        while self._requests:
            self._requests.popleft()()

    def _deliver(self) -> None:
        """The messages that are due, and those that they give rise to."""
        rounds = _ROUNDS_PER_TICK
        while rounds and self._in_transit and self._in_transit[0][0] <= self.time:
            rounds -= 1
            commands: list[Any] = []
            news: list[Any] = []
            while self._in_transit and self._in_transit[0][0] <= self.time:
                message = heappop(self._in_transit)[2]
                (commands if isinstance(message, Command) else news).append(message)
            if commands:
                self.control(*commands)
            if news:
                self._think(news)
            self._serve()

    def _think(self, news: Sequence[Any]) -> None:
        for output in self.mind.think(self.time, news):
            if isinstance(output, PlanJob):
                self.send(self._plan(output))
            elif isinstance(output, Command):
                self.send(output)
            else:
                self._publish(output)

    def _plan(self, job: PlanJob) -> PlanResult:
        self._job = job
        if self._stops:
            job.cancel.set()
        return job.run()
