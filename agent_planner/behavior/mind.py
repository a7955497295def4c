"""The think loop: sense, then maintain the schedule. Subclass `Mind` to change the choices."""

import logging
from collections.abc import Iterable, Sequence
from traceback import walk_tb
from typing import ClassVar

from agent_planner.behavior import phrases
from agent_planner.behavior.conditions import Condition, State
from agent_planner.behavior.protocol import (
    Input,
    Measured,
    Output,
    PlanResult,
    Play,
    Sound,
    Teach,
    Trace,
    Withdraw,
)
from agent_planner.behavior.runner import Runner, task_method
from agent_planner.behavior.schedule import Schedule
from agent_planner.behavior.schedules import STOCK_SCHEDULES
from agent_planner.behavior.senses import Senses
from agent_planner.chains import protocol as control
from agent_planner.chains.chain import Event
from agent_planner.errors import AgentPlannerError, BadInput
from agent_planner.messages import Epoch, Order
from agent_planner.model.robot import Robot
from agent_planner.planning.planner import Planner


class Mind(Senses):
    """It owns no thread, clock or socket: inputs and the time go in, and outputs come out."""

    schedules: ClassVar[Sequence[Schedule]] = STOCK_SCHEDULES
    """A subclass lists its own. They add to these, and replace those of the same name."""
    lively = False
    """Whether to play the robot's "idle" activity when there is nothing to do."""

    def __init__(self, robot: Robot, planner: Planner, autonomous: bool = True) -> None:
        super().__init__(robot, planner, autonomous)
        self._types: dict[str, Schedule] = {}
        for ancestor in reversed(type(self).__mro__):
            own = vars(ancestor).get("schedules", ())
            if not (isinstance(own, Sequence) and all(isinstance(s, Schedule) for s in own)):
                raise BadInput("its `schedules` must be a list of Schedule")
            self._types |= {schedule.name: schedule for schedule in own}
        for schedule in self._types.values():
            self.schedule_of_type(schedule.fail)
            for task in schedule.tasks:
                task_method(self, schedule, task)
        self._runner: Runner | None = None
        self._next_type: str | None = None
        self._events: list[Event] = []
        self._epoch: Epoch | None = None
        self._scene_version = -1
        self._last_bug: object = None

    @property
    def state(self) -> State:
        if self.agenda.current:
            return State.OBEYING
        return State.SUSPENDED if self.agenda.suspended or not self.autonomous else State.IDLE

    @property
    def busy(self) -> bool:
        """Whether any order is still owed its outcome."""
        return self.agenda.busy

    @property
    def schedule_name(self) -> str:
        return self._runner.schedule.name if self._runner else ""

    @property
    def nearing_goal(self) -> bool:
        """Whether an order is under way that will end by itself."""
        errand, intent = self.agenda.current, self._under_way
        if errand is None or errand.endless:
            return False
        moving = self.body.motion is not None and intent is not None and intent.errand is errand
        return moving or errand.deadline is not None

    def sense(self) -> None:
        """Fill `conditions`. To add your own, call this first and then add their names."""
        self.look()
        self.listen(self._runner.schedule if self._runner else None)
        self.check_health()
        self.check_target()

    def select_schedule(self) -> str:
        """The type of the next schedule, by state and then by conditions."""
        if self.state is State.OBEYING:
            return self.select_obeying()
        return self.select_idle() if self.state is State.IDLE else "stand by"

    def select_obeying(self) -> str:
        assert self.order
        if self.order.kind != "obey":
            return self.order.kind
        if Condition.GRIP_LOST in self.conditions:
            return "retry grasp"
        return "yield" if self.order.setback and self.order.blocked else "obey"

    def select_idle(self) -> str:
        if Condition.HEARD_SOUND in self.conditions:
            return "turn to sound"
        return "lively idle" if self.lively and "idle" in self.robot.activities else "idle"

    def schedule_of_type(self, name: str) -> Schedule:
        if name not in self._types:
            raise BadInput(f"there is no schedule {name!r}; there are: {', '.join(self._types)}")
        return self._types[name]

    def handle_event(self, event: Event) -> None:
        """An activity has reached a tagged frame: call `on_<name>` with its arguments, if any."""
        if handler := getattr(self, f"on_{event.name}", None):
            handler(*event.arguments)

    def on_say(self, *words: str) -> None:
        self.task_say(" ".join(words))

    def think(self, now: float, inputs: Iterable[Input] = ()) -> list[Output]:
        """Call it whenever something arrives, and at 20 Hz or more."""
        self.now = now
        self.conditions = set()
        for message in inputs:
            self._receive(message)
        self._review_orders()
        try:
            if Condition.STOPPED in self.conditions or (self.order and self.order.ending):
                self._interrupt(self._why_stopped())
            self.sense()
            while self._events:
                self.handle_event(self._events.pop(0))
            self._maintain_schedule()
        except Exception as error:  # users' code runs here; a bug in it must not leave us moving
            self._break_down(error)
        self.agenda.report(now)
        self.body.beat(now)
        outputs = self._outbox.copy()
        self._outbox.clear()
        return outputs

    def _receive(self, message: Input) -> None:
        match message:
            case Measured():
                self.body.measure(message, self.now)
            case control.State():
                self.body.update_state(message)
            case control.SceneChanged():
                self.body.update_scene(message)
            case control.Result() if self.body.finish(message, self.now) and self._under_way:
                self._under_way.record(message.chains_done, reached=message.code == "done")
                self._results.append(message)
            case control.Fired():
                self._events.append(message.event)
                if message.event.changes_scene and self._under_way:
                    self._under_way.handled.add(message.event.arguments[0])
            case Order() | Play():
                self.agenda.receive(message, self.now)
            case Withdraw():
                self.agenda.withdraw(message.order_id)
            case PlanResult() if message.job is self._job:
                self._answer = message
            case Sound():
                self._sounds.append(message)
            case Teach():
                self.planner.teach_pose(message.name, self.body.q)

    def _review_orders(self) -> None:
        """What no subclass can change: a stop, or the loss of the controller, ends every order."""
        state, known = self.body.state, self._epoch
        if state and state.epoch != known:
            self._epoch = state.epoch
            if known or state.epoch.count:
                self.agenda.stop(self.now, restarted=bool(known and known.boot != state.epoch.boot))
                self.conditions.add(Condition.STOPPED)
        self.agenda.admit(self.now)
        if self.body.silent(self.now) and (self.body.motion or self.agenda.current):
            self.body.abandon()
            self.agenda.fail_all(phrases.SILENT)
            self.conditions.add(Condition.STOPPED)
        if self.body.scene_version != self._scene_version:
            self._scene_version = self.body.scene_version
            self.conditions.add(Condition.SCENE_CHANGED)
        if self.agenda.current not in (None, self.order):
            self.conditions.add(Condition.ORDER)

    def _why_stopped(self) -> str:
        if self.body.state and self.body.state.latched:
            return f"halted, as {self.body.state.latched}"
        return "stopped" if self.agenda.suspended else "its order has ended"

    def _maintain_schedule(self) -> None:
        if self._runner:
            mask = {*self._runner.schedule.interrupts, Condition.HEARD_SOUND}
            if reasons := self.conditions & mask:
                self._interrupt(", ".join(sorted(reasons)))
            elif self.order and self.order.ending:
                self._interrupt("its order has ended")
        started = set()
        while not self._advance():
            schedule = self._choose()
            if (schedule.name, self.order) in started:
                return  # it takes no time, so once a think is enough
            started.add((schedule.name, self.order))
            self._runner, self._next_type, self._intent = Runner(schedule, self), None, None
            self._trace(f"begins, for “{self.order.order.text}”" if self.order else "begins")

    def _advance(self) -> bool:
        """Whether a schedule is still running after its turn."""
        runner = self._runner
        if runner is None:
            return False
        if runner.advance():
            if not (self.order and self.order.ending):
                return True
            self._interrupt("its order has ended")
            return False
        if runner.failure and runner.task:
            self.failure, self._next_type = runner.failure, runner.schedule.fail
            self._trace(f"task {runner.task.name} failed: {runner.failure}")
        else:
            self._trace("completed")
        self._runner = None
        return False

    def _choose(self) -> Schedule:
        if self._next_type:
            return self.schedule_of_type(self._next_type)
        self.agenda.advance(self.now)
        errand = self.agenda.current
        if errand and errand.step and errand.step[0].verb == "resume":
            self.order = None
            return self.schedule_of_type("brake")  # until it is known what is left to continue
        self.order = errand
        return self.schedule_of_type(self.select_schedule())

    def _interrupt(self, reason: str) -> None:
        self._next_type = None
        if runner := self._runner:
            self._trace(f"interrupted: {reason}")
            self._runner = None
            runner.interrupt()

    @property
    def has_raised(self) -> bool:
        """Whether its own code has ever raised an error."""
        return self._last_bug is not None

    def _break_down(self, error: Exception) -> None:
        bug = f"{type(error).__name__}: {error}"
        frame, line = list(walk_tb(error.__traceback__))[-1]
        if (frame.f_code, line) != self._last_bug:  # a broken sense raises on every think
            self._last_bug = (frame.f_code, line)
            trail = None if isinstance(error, AgentPlannerError) else error  # ours say it all
            logging.getLogger(__name__).error("The Mind's own code raised %s", bug, exc_info=trail)
        self.agenda.fail_all(phrases.BROKEN.format(bug))
        self.body.brake()
        try:
            self._interrupt(bug)
        except Exception:
            logging.getLogger(__name__).exception("and so did its clean-up")

    def _trace(self, text: str) -> None:
        self._outbox.append(Trace(self.now, text, self.schedule_name))
