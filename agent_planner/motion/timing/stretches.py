"""Unrolls chains into stretches: the runs of operators that make one curve each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from agent_planner.chains.chain import Chain, Operator
from agent_planner.model.robot import BASE_JOINTS

_BATCH = 200
"""A long loop rests after about this many operators, so that its curves stay small."""


@dataclass(frozen=True)
class Step:
    """One visit to an operator, or to a pose of a route."""

    operator: Operator
    chain: int
    index: int | None = None
    """The operator's place in its chain."""
    done: int = 0
    """How many chains have reached their goal after this step; 0 if it ends none."""


@dataclass(frozen=True)
class Stretch:
    steps: tuple[Step, ...]
    manner: Chain
    """The contacts, speed and gaze that the steps share. Its operators are their gait."""
    companions: tuple[tuple[int, Chain], ...] = ()
    """The `meanwhile` chains that start with it, and their indices."""


def stretches(chains: Sequence[Chain], most_passes: int | None = None) -> Iterator[Stretch]:
    """The plan's stretches; without `most_passes`, an endless loop gives them without end."""
    steps: list[Step] = []
    companions: tuple[tuple[int, Chain], ...] = ()
    current, closed, escorts = Chain(), False, _escorts(chains)
    for number, chain in enumerate(chains):
        if chain.meanwhile:
            continue
        done = number + 1
        while done < len(chains) and chains[done].meanwhile:
            done += 1
        waiting = escorts.get(number, ())
        standing = Chain(contacts=chain.contacts, speed=chain.speed, gaze=chain.gaze)
        walking = replace(standing, operators=chain.gait, stride=chain.stride)
        for step in _steps(chain, number, done, most_passes):
            manner = walking if chain.gait and step.index is None else standing
            long = len(steps) >= _BATCH and step.index is not None and step.index == chain.loop
            if steps and (closed or long or waiting or manner != current):
                yield Stretch(tuple(steps), current, companions)
                steps, companions = [], ()
            steps.append(step)
            current, companions, waiting = manner, companions + waiting, ()
            operator = step.operator
            closed = operator.dwell > 0 or any(event.changes_scene for event in operator.events)
        closed = closed or done > number + 1  # what follows waits for the companions
    if steps:
        yield Stretch(tuple(steps), current, companions)


def _escorts(chains: Sequence[Chain]) -> dict[int, tuple[tuple[int, Chain], ...]]:
    """The `meanwhile` chains, by the chain that they start with: a journey's first leg."""
    escorts: dict[int, list[tuple[int, Chain]]] = {}
    host = 0
    for number, chain in enumerate(chains):
        if chain.meanwhile:
            escorts.setdefault(host, []).append((number, chain))
        elif not (number and chain.goal.route and chains[number - 1].goal.route):
            host = number
    return {host: tuple(found) for host, found in escorts.items()}


def _steps(chain: Chain, number: int, done: int, most_passes: int | None) -> Iterator[Step]:
    """Every step of a chain, and at least one; the last says that `done` chains are over."""
    visits = _visits(chain, most_passes)
    operator, index = next(visits, (Operator(), None))
    for following in visits:
        yield Step(operator, number, index)
        operator, index = following
    yield Step(operator, number, index, done)


def _visits(chain: Chain, most_passes: int | None) -> Iterator[tuple[Operator, int | None]]:
    numbered = [(operator, index) for index, operator in enumerate(chain.operators)]
    yield from numbered[: chain.loop]
    for pose in chain.goal.route:
        yield Operator(BASE_JOINTS, (pose.x, pose.y, pose.yaw), pose.blend), None
    if chain.loop is not None and not chain.goal.route:
        limits = [limit for limit in (chain.goal.passes, most_passes) if limit]
        for _ in range(min(limits)) if limits else count():
            yield from numbered[chain.loop :]
