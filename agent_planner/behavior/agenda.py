"""The order queue. Every order that enters it leaves with exactly one outcome."""

from collections import deque
from collections.abc import Callable

from agent_planner.behavior import phrases
from agent_planner.behavior.body import SILENCE, Body
from agent_planner.behavior.errand import Errand
from agent_planner.behavior.phrases import Phrase
from agent_planner.behavior.protocol import Output, Play
from agent_planner.messages import Code, Epoch, Order, Outcome

MAX_WAITING_ORDERS = 1000


class Agenda:
    def __init__(self, body: Body, emit: Callable[[Output], None]) -> None:
        self.queue: deque[Errand] = deque()
        """Orders of the controller's present epoch. The first is under way."""
        self.suspended = False
        """From a stop until the next order."""
        self.language = "en"
        self._body = body
        self._emit = emit
        self._arrivals: list[tuple[Errand, float]] = []
        self._stops: list[tuple[Order, float]] = []
        self._ending: list[Errand] = []
        self._interrupted: list[Errand] = []
        self._stopped_in: Epoch | None = None
        self._withdrawn_early: deque[str] = deque(maxlen=MAX_WAITING_ORDERS)

    @property
    def current(self) -> Errand | None:
        return self.queue[0] if self.queue else None

    @property
    def busy(self) -> bool:
        return bool(self.queue or self._arrivals or self._stops or self._ending)

    def receive(self, order: Order | Play, now: float) -> None:
        if isinstance(order, Play):
            errand = Errand(Order(order.id, (), order.epoch), script=order)
        elif any(action.verb == "stop" for action in order.actions):
            self._stops.append((order, now))
            return
        else:
            errand = Errand(order)
        if doubt := next((action.doubt for action in errand.actions if action.doubt), None):
            self._answer(errand.order, "refused", Phrase(doubt, doubt))
        elif order.id in self._withdrawn_early:
            self._withdrawn_early.remove(order.id)
            self._answer(errand.order, "stopped", phrases.WITHDRAWN)
        elif len(self.queue) + len(self._arrivals) >= MAX_WAITING_ORDERS:
            self._answer(errand.order, "refused", phrases.QUEUE_FULL.format(MAX_WAITING_ORDERS))
        else:
            self._arrivals.append((errand, now))

    def admit(self, now: float) -> None:
        """Sort new orders by epoch. One from an epoch not yet heard of waits for that news."""
        state = self._body.state
        arrivals, self._arrivals = self._arrivals, []
        for errand, since in arrivals:
            if self._body.is_past(errand.order.epoch):
                self._interrupt(errand, now, "stopped", phrases.STOPPED)
            elif state and state.epoch == errand.order.epoch and state.latched:
                self._close(errand, *self._halted())
            elif state and state.epoch == errand.order.epoch:
                if not errand.resumes:
                    self._interrupted.clear()
                self.queue.append(errand)
                self.suspended, self.language = False, errand.order.language
            elif now - since > SILENCE:
                self._close(errand, "failed", phrases.FAILED.format(phrases.SILENT))
            else:
                self._arrivals.append((errand, since))

    def stop(self, now: float, restarted: bool) -> None:
        """The epoch has changed: every order in the queue is older than a stop."""
        self.suspended = True
        ending: tuple[Code, Phrase] = ("stopped", phrases.STOPPED)
        if restarted:
            ending = ("stopped", phrases.RESTARTED)
        elif self._body.state and self._body.state.latched:
            ending = self._halted()
        while self.queue:
            self._interrupt(self.queue.popleft(), now, *ending)

    def withdraw(self, order_id: str) -> None:
        waiting = (*self.queue, *(errand for errand, _ in self._arrivals))
        errand = next((errand for errand in waiting if errand.order.id == order_id), None)
        if errand is None:
            self._withdrawn_early.append(order_id)  # it may have overtaken its order
            return
        self.suspended |= errand is self.current and len(self.queue) == 1
        self._arrivals = [arrival for arrival in self._arrivals if arrival[0] is not errand]
        self.end(errand, "stopped", phrases.WITHDRAWN)

    def end(self, errand: Errand, code: Code, phrase: Phrase) -> None:
        """The outcome goes out once the robot is at rest. The first ending given stands."""
        if errand.ending:
            return
        if errand in self.queue:
            self.queue.remove(errand)
        self._close(errand, code, phrase)
        if code == "blocked" and not self.queue:
            self._interrupted = [errand]  # so that "continue" works once the way is clear

    def fail_all(self, reason: Phrase) -> None:
        self.suspended = True
        while self.queue:
            self._close(self.queue.popleft(), "failed", phrases.FAILED.format(reason))

    def time_is_up(self, errand: Errand, now: float) -> bool:
        if errand.deadline is not None:
            return now >= errand.deadline
        return len(self.queue) > 1 and errand.endless

    def advance(self, now: float) -> None:
        """Between schedules: close what is over, until the first order has something to do."""
        while errand := self.current:
            if errand.finished:
                self.end(errand, "done", phrases.DONE)
            elif errand.step and errand.step[0].verb == "resume":
                if self._body.braking:
                    return  # how far the interrupted order got is not known yet
                self._resume(errand)
            elif not self.time_is_up(errand, now):
                if errand.deadline is None and errand.seconds is not None:
                    errand.deadline = now + errand.seconds
                return
            elif errand.deadline is not None:
                errand.end_step()
            else:
                self.end(errand, "stopped", phrases.SUPERSEDED)
                self._interrupted = [errand] if self.queue[0].resumes else []

    def report(self, now: float) -> None:
        """Send the outcomes that are due."""
        if self._body.braking:
            return
        ended, self._ending = self._ending, []
        for errand in ended:
            assert errand.ending
            code, phrase = errand.ending
            if code == "stopped" and errand.finished:  # the stop came as the goal was reached
                code, phrase = "done", phrases.DONE
            self._answer(errand.order, code, phrase, errand.planned.text if errand.planned else "")
        stops, self._stops = self._stops, []
        for order, since in stops:
            if not self._body.is_past(order.epoch):
                if now - since > SILENCE:
                    self._answer(order, "failed", phrases.FAILED.format(phrases.SILENT))
                else:
                    self._stops.append((order, since))
            elif self._stopped_in == order.epoch:
                self._answer(order, "stopped", phrases.ALREADY_STILL)
            else:
                self._answer(order, "done", phrases.ALREADY_STILL)

    def _halted(self) -> tuple[Code, Phrase]:
        state = self._body.state
        assert state
        return "halted", phrases.HALTED.format(Phrase(state.latched, state.latched_french))

    def _interrupt(self, errand: Errand, now: float, code: Code, phrase: Phrase) -> None:
        """End the order, and keep it for "continue" unless newer orders have replaced it."""
        errand.pause(now)
        self._close(errand, code, phrase)
        epoch = self._stopped_in = errand.order.epoch
        kept = self._interrupted
        if not self.suspended or any(other.order.epoch.count > epoch.count for other in kept):
            return
        if not errand.resumes:
            kept[:] = [other for other in kept if other.order.epoch == epoch]
        if len(kept) < MAX_WAITING_ORDERS:
            kept.append(errand)

    def _resume(self, errand: Errand) -> None:
        interrupted, self._interrupted = self._interrupted, []
        actions = [a for other in interrupted for a in other.actions if a.verb != "resume"]
        if not actions:
            self.end(errand, "failed", phrases.FAILED.format(phrases.NOTHING_TO_CONTINUE))
            return
        if actions[0].verb == "wait" and actions[0].seconds is None:
            del actions[0]  # "continue" is what it was waiting for
        errand.set_actions((*actions, *errand.later))

    def _close(self, errand: Errand, code: Code, phrase: Phrase) -> None:
        errand.ending = (code, phrase)
        self._ending.append(errand)

    def _answer(self, order: Order, code: Code, phrase: Phrase, plan: str = "") -> None:
        self._emit(Outcome(code, phrase.in_language(order.language), plan, order.id))
