"""An agent run from the command line: its options, what it prints, and its exit status."""

from __future__ import annotations

import signal
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import inf, isfinite
from typing import TYPE_CHECKING, TextIO

from agent_planner.cli import options, viewing
from agent_planner.cli.main import INTERRUPTED
from agent_planner.cli.outcomes import as_json, exit_status
from agent_planner.messages import Outcome, Reply

if TYPE_CHECKING:
    from agent_planner.agent import Agent
    from agent_planner.model.robot import Robot

_MAX_LAG = 0.1  # seconds of real time that are made up for; planning is not


def add_arguments(parser: ArgumentParser) -> None:
    options.add_shared(parser)
    add_mind_arguments(parser)
    viewing.add_arguments(parser)
    parser.add_argument(
        "--explain", action="store_true", help="print each decomposition tree, plan and chain"
    )
    parser.add_argument(
        "--seconds", type=_seconds, metavar="N", help="stop whatever still runs after N seconds"
    )


def add_mind_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("behaviour")
    options.add_rules(group)
    group.add_argument("--mind", metavar="FILE[:CLASS]", help="your own schedules, in Python")
    group.add_argument(
        "--trace", action="store_true", help="say which schedule runs, and what ends it"
    )


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if isfinite(seconds := float(text.replace(",", "."))) and seconds >= 0:
            return seconds
    raise ArgumentTypeError(f"{text!r} is not a number of seconds, 0 or more")


class Session:
    def __init__(self, args: Namespace, agent: Agent) -> None:
        self.agent = agent
        self.real_time: bool = args.view
        self.interrupted = False
        self.status = 0
        """The exit status of the worst outcome so far."""
        self.write: Callable[[str, TextIO], None] = _write
        self._args = args
        self._endless = False
        self._clock_offset = -inf
        agent.observers.append(self._observe)

    @property
    def time_limit(self) -> float | None:
        """Someone who watches in real time can say stop, so nothing is cut short for them."""
        return inf if self._args.seconds is None and self.real_time else self._args.seconds

    def carry_out(self, order: str) -> Outcome:
        return self.agent.do(order, self.time_limit)

    def advance(self, seconds: float) -> None:
        self.agent.step(seconds)

    def linger(self) -> None:
        """With a page open, stay alive for it until Ctrl-C."""
        if self._args.view and not self.interrupted:
            status = self.status
            self.write("The page stays open until Ctrl-C.", sys.stderr)
            with suppress(KeyboardInterrupt):
                while not self.interrupted or self.agent.busy:
                    self.advance(0.1)
            self.status, self.interrupted = status, False

    def report(self, **extra: object) -> int:
        """Print the `--json` object, and give the exit status."""
        if self._args.json:
            print(as_json(self.agent.outcomes, self.agent.positions, **extra))
        status = max(self.status, int(self.agent.mind.has_raised))
        return INTERRUPTED if self.interrupted else status

    def interrupt(self, *_: object) -> None:
        """Ctrl-C brakes. It leaves at once only if there is nothing to wait for, or if repeated."""
        waiting = self.agent.busy and not self.interrupted
        self.interrupted = True
        self.agent.stop()
        if not waiting:
            raise KeyboardInterrupt

    def _observe(self, event: object) -> None:
        from agent_planner.behavior.protocol import Planned, Snapshot, Trace

        said = sys.stderr if self._args.json else sys.stdout
        match event:
            case Snapshot() if self.real_time:
                self._keep_pace(event.time)
            case Trace():
                if order := self.agent.mind.order:
                    self._endless = order.endless and not order.later
                if self._args.trace:
                    self.write(str(event), sys.stderr)
            case Planned() if self._args.explain:
                self.write(event.explanation, said)
            case Reply():
                self.write(event.text, said)
            case Outcome():
                # A stop is the proper end of an endless order.
                status = 0 if event.code == "stopped" and self._endless else exit_status(event)
                self.status = max(self.status, status)
                self.write(event.message, sys.stderr if status else said)

    def _keep_pace(self, virtual_time: float) -> None:
        ahead = virtual_time + self._clock_offset - time.monotonic()
        if ahead < -_MAX_LAG:
            self._clock_offset = time.monotonic() - virtual_time
        elif ahead > 0:
            time.sleep(ahead)


def _write(text: str, stream: TextIO) -> None:
    print(text, file=stream, flush=True)


@contextmanager
def opened(args: Namespace, robot: Robot | None = None) -> Iterator[Session]:
    """Build the agent and attach what watches it. Ctrl-C ends the block, and no more."""
    from agent_planner.agent import Agent

    robot = robot or options.load_robot(args)
    scene = options.load_scene(args, robot)
    session = Session(args, Agent(robot, scene, mind=args.mind, rules=args.rules, seed=args.seed))
    with viewing.attached(args, session.agent), suppress(KeyboardInterrupt), ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, session.interrupt))
        yield session
