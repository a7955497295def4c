"""Prints chains as plan text that reads back to the same chains, to the last bit."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from agent_planner.chains.chain import GRASP, RELEASE, Chain, Operator
from agent_planner.chains.text import NUMBER, WORD, Compiled, Symbolic
from agent_planner.model.robot import Robot


def print_chains(chains: Sequence[Chain], robot: Robot) -> str:
    """One operator a line."""
    sub_plans = (
        "( " + "\n    ".join(" ".join(map(_text, line)) for line in _lines(chain, robot)) + " )"
        for chain in chains
    )
    return "( " + "\n  ".join(sub_plans) + " )"


def symbolic(chains: Sequence[Chain], robot: Robot) -> list[Symbolic]:
    """The symbolic plan that compiles to these chains."""
    plan: list[Symbolic] = []
    for chain in chains:
        sub_plan = Compiled(item for line in _lines(chain, robot) for item in line)
        sub_plan.chain = chain
        plan.append(sub_plan)
    return plan


def _lines(chain: Chain, robot: Robot) -> Iterator[Symbolic]:
    if settings := list(_settings(chain)):
        yield settings
    for index, operator in enumerate(chain.operators):
        keyword = ["BOUCLE"] if index == chain.loop else ["PUIS"] if index else []
        yield [*keyword, *_forms(operator, robot)]


def _settings(chain: Chain) -> Iterator[Symbolic]:
    if chain.meanwhile:
        yield ("meanwhile",)
    if chain.goal.route:
        poses = ((p.x, p.y, p.yaw, p.blend)[: 4 if p.blend else 3] for p in chain.goal.route)
        yield ("goal", *(("base", *pose) for pose in poses))
    if chain.goal.passes:
        yield ("goal", ("passes", chain.goal.passes))
    if chain.stride:
        yield ("stride", chain.stride)
    if chain.gaze is not None:
        yield ("gaze", chain.gaze)
    if chain.speed != 1:
        yield ("speed", chain.speed)
    for pair in chain.contacts:
        yield ("allow", *pair)


def _forms(operator: Operator, robot: Robot) -> Iterator[Symbolic]:
    start = 0
    while start < len(operator.joints):
        for name, joints in _names(robot)[operator.joints[start]]:
            end = start + len(joints)
            if operator.joints[start:end] == joints:
                yield ("move", name, list(operator.targets[start:end]))
                break
        start = end
    for name in ("seconds", "blend"):
        if value := getattr(operator, name):
            yield (name, value)
    for event in operator.events:
        if event.name == GRASP:
            yield ("grasp", event.arguments[0], f"#{event.arguments[1]}")
        elif event.name == RELEASE:
            yield ("release", *event.arguments)
        else:
            yield ("event", event.name, *event.arguments)
    if operator.dwell:
        yield ("dwell", operator.dwell)


@lru_cache(maxsize=16)
def _names(robot: Robot) -> Mapping[str, Sequence[tuple[str, tuple[str, ...]]]]:
    """For each joint, the parts that start with it, longest first, and then the joint alone."""
    parts = sorted(robot.parts.items(), key=lambda item: -len(item[1].joints))
    return {
        joint: [
            *((f"#{name}", part.joints) for name, part in parts if part.joints[:1] == (joint,)),
            (joint if joint in robot.parts else f"#{joint}", (joint,)),
        ]
        for joint in robot.joint_names
    }


def _text(item: Any) -> str:
    if isinstance(item, str):
        plain = WORD.fullmatch(item) and item.isprintable() and "," not in item
        looks_numeric = NUMBER.fullmatch(item.replace("\N{MINUS SIGN}", "-"))
        return item if plain and not looks_numeric else json.dumps(item)
    if isinstance(item, list):
        return f"[{' '.join(map(_text, item))}]"
    if isinstance(item, tuple):
        return f"({' '.join(map(_text, item))})"
    return repr(float(item)).removesuffix(".0")
