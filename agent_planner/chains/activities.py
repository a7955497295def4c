"""Activities: the named sequences of a robot's profile, written in the plan language."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from agent_planner.chains.chain import Chain, Operator
from agent_planner.chains.compiler import compile_text
from agent_planner.errors import BadInput
from agent_planner.model.robot import Robot


def activity(robot: Robot, name: str, without: Collection[str] = ()) -> tuple[Chain, ...]:
    """The activity's chains. `without` names joints that it must leave alone."""
    if name not in robot.activities:
        known = ", ".join(robot.activities)
        raise BadInput(
            f"{robot.name} has no activity {name!r}; it has: {known or 'none'}",
            french=f"{robot.name} n'a pas d'activité « {name} » ; il a : {known or 'aucune'}",
        )
    return _compiled(robot, name, frozenset(without))


@lru_cache(maxsize=64)
def _compiled(robot: Robot, name: str, without: frozenset[str]) -> tuple[Chain, ...]:
    chains = compile_text(robot.activities[name], robot, f"activity {name!r} of {robot.name}")
    return tuple(
        replace(chain, operators=tuple(_sparing(o, without) for o in chain.operators))
        for chain in chains
    )


def _sparing(operator: Operator, spared: frozenset[str]) -> Operator:
    kept = [i for i, joint in enumerate(operator.joints) if joint not in spared]
    joints = tuple(operator.joints[i] for i in kept)
    operator = replace(operator, joints=joints, targets=tuple(operator.targets[i] for i in kept))
    # An operator with nothing in it would not print, so the frame keeps its place by a blend.
    return replace(operator, blend=1.0) if operator == Operator() else operator
