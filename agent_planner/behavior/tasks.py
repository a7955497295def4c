"""The stock tasks, and the members of the Mind that they work with."""

from collections import deque
from collections.abc import Generator, Sequence

from agent_planner.behavior import phrases
from agent_planner.behavior.agenda import Agenda
from agent_planner.behavior.body import Body
from agent_planner.behavior.errand import Errand, names_in
from agent_planner.behavior.intent import Intent
from agent_planner.behavior.phrases import Phrase
from agent_planner.behavior.protocol import Output, PlanJob, Planned, PlanResult
from agent_planner.behavior.runner import Steps
from agent_planner.behavior.schedule import TaskFailed
from agent_planner.errors import AgentPlannerError, Cancelled, NoPlan
from agent_planner.messages import Action3D, Reply, Target, Vec3
from agent_planner.model.fields import unknown
from agent_planner.model.robot import Robot
from agent_planner.planning.planner import Plan, Planner

Place = str | Vec3
"""The name of a scene object, or a point."""


def _target(place: Place) -> Target:
    if isinstance(place, str):
        return Target(place)
    return Target(point=(place[0], place[1], place[2]))


def _failure(phrase: Phrase) -> TaskFailed:
    return TaskFailed(phrase.english, french=phrase.french)


class StockTasks:
    def __init__(self, robot: Robot, planner: Planner, autonomous: bool = True) -> None:
        self.robot = robot
        self.planner = planner
        self.autonomous = autonomous
        """Whether it may ever move of its own accord."""
        self.now = 0.0
        self.order: Errand | None = None
        """The order that the running schedule was chosen for."""
        self.failure: AgentPlannerError | None = None
        """Why the last task that failed did."""
        self._outbox: list[Output] = []
        self.body = Body(robot, self._outbox.append)
        self.agenda = Agenda(self.body, self._outbox.append)
        self._complaints: deque[Phrase] = deque(maxlen=32)
        self._answer: PlanResult | None = None
        self._job: PlanJob | None = None
        self._intent: Intent | None = None
        self._under_way: Intent | None = None

    def task_stop_moving(self) -> Steps:
        self.body.brake()
        while not self.body.settled:
            yield

    def task_wait(self, seconds: float) -> Steps:
        end = self.now + seconds
        while self.now < end:
            yield

    def task_wait_indefinitely(self) -> Steps:
        while True:
            yield

    def task_wait_for_work(self) -> Steps:
        """If the last plan had nothing to do, wait until the scene changes."""
        intent, version = self._intent, self.body.scene_version
        while intent and not intent.planned.chains and self.body.scene_version == version:
            yield

    def task_say(self, text: str | Phrase) -> None:
        """Given an (English, French) pair, it speaks the language of the last order."""
        if not isinstance(text, str):
            language = self.order.order.language if self.order else self.agenda.language
            text = Phrase(*text).in_language(language)
        self._outbox.append(Reply(text))

    def task_plan(self, actions: Action3D | Sequence[Action3D] | None = None) -> Steps:
        """Plan these actions or, with none, what is left of the order."""
        self._intent = None
        errand = self.order if actions is None else None
        if actions is None and errand is None:
            raise _failure(phrases.NO_ORDER)
        if errand is None and (self.agenda.suspended or not self.autonomous):
            raise _failure(phrases.MUST_KEEP_STILL)
        yield from self.task_stop_moving()
        assert self.body.state
        epoch = errand.order.epoch if errand else self.body.state.epoch
        scene, q = self.body.scene, self.body.q
        if errand and errand.script:
            self._intent = Intent(Planned(errand.order.id, errand.script, q), epoch, errand, scene)
            return
        if errand:
            actions = errand.step
        wanted = (actions,) if isinstance(actions, Action3D) else tuple(actions or ())
        for name in (name for action in wanted for name in names_in(action)):
            if name not in scene:
                if errand is None:  # a schedule's own word, which may be misspelt
                    raise unknown("object", name, [thing.name for thing in scene])
                gone = phrases.GONE.format(name)
                raise NoPlan(gone.english, french=gone.french)
        answer: Plan | AgentPlannerError = Cancelled()
        while isinstance(answer, Cancelled):  # by a stop, whose news will end this task
            answer = yield from self._await(PlanJob(self.planner, wanted, scene, q))
        if isinstance(answer, AgentPlannerError):
            raise answer
        planned = Planned(errand.order.id if errand else "", answer, q)
        self._intent = Intent(planned, epoch, errand, scene)

    def task_replan(self, patience: float) -> Steps:
        """Plan the order; while there is no way, try again each time that the scene changes."""
        deadline = self.now + patience
        while True:
            yield from self.task_stop_moving()
            version = self.body.scene_version
            try:
                yield from self.task_plan()
                return
            except NoPlan:
                while self.body.scene_version == version and self.now < deadline:
                    yield
                if self.now >= deadline:
                    raise

    def task_execute(self) -> Steps:
        """Run the last plan. If this task is interrupted, the robot brakes."""
        intent = self._intent
        if intent is None or intent is self._under_way:
            raise _failure(phrases.NO_PLAN)
        self._under_way = intent
        planned = intent.planned
        if intent.errand:
            intent.errand.setback = None
        if not planned.chains:
            intent.record(0, reached=True)
            return
        if intent.errand:
            intent.errand.planned = planned
        self._outbox.append(planned)
        motion = self.body.execute(planned.chains, intent.epoch, tuple(planned.q.tolist()))
        try:
            while motion.result is None:
                yield
        finally:
            self.body.brake()
        while motion.result.code in ("stopped", "halted"):
            yield  # the new epoch is on its way, and ends this schedule
        if motion.result.code != "done":
            raise _failure(Phrase(motion.result.message, motion.result.french))

    def task_act(self, actions: Action3D | Sequence[Action3D]) -> Steps:
        yield from self.task_plan(actions)
        yield from self.task_execute()

    def task_set_activity(self, name: str) -> Steps:
        """Play one of the robot's activities to its end."""
        yield from self.task_act(Action3D("gesture", name=name))

    def task_go(self, place: Place) -> Steps:
        target = _target(place)
        yield from self.task_act(Action3D("go", target=target, go=target, face=target, look=target))

    def task_face(self, place: Place) -> Steps:
        target = _target(place)
        yield from self.task_act(Action3D("face", target=target, face=target, look=target))

    def task_look(self, place: Place) -> Steps:
        target = _target(place)
        yield from self.task_act(Action3D("look", target=target, look=target))

    def task_turn_to(self, place: Place) -> Steps:
        """With the head if there is one, else with the base. An arm alone keeps still."""
        if self.robot.head:
            yield from self.task_look(place)
        elif self.robot.mobile:
            yield from self.task_face(place)

    def task_explain_setback(self) -> None:
        if self.order and self.order.setback:
            self.task_say(phrases.TRYING_AGAIN.format(self.order.setback))

    def task_give_up(self) -> None:
        """End the order with the reason for the last failure. With no order, say it, once."""
        if self.failure is None:
            return
        errand, reason = self.order, Phrase.of(self.failure)
        if errand is None:
            if reason not in self._complaints:
                self._complaints.append(reason)
                self.task_say(phrases.FAILED.format(reason))
            return
        if errand.setback and errand.setback != reason:
            reason = phrases.BOTH.format(errand.setback, reason)
        self._fall_short(errand, reason)

    def _await(self, job: PlanJob) -> Generator[None, None, Plan | AgentPlannerError]:
        self._job = job
        self._outbox.append(job)
        try:
            while not self._answer:
                yield
            return self._answer.answer
        finally:
            job.cancel.set()
            self._job = self._answer = None

    def _fall_short(self, errand: Errand, reason: Phrase) -> None:
        if errand.setback and errand.blocked:
            self.agenda.end(errand, "blocked", phrases.BLOCKED.format(reason))
        else:
            self.agenda.end(errand, "failed", phrases.FAILED.format(reason))
