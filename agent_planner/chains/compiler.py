"""Compiles a symbolic plan into one operator chain for each sub-plan.

Forms that stand side by side join one operator. PUIS starts the next; so does BOUCLE, which also
marks where the chain links back to.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from agent_planner.chains.chain import GRASP, RELEASE, BasePose, Chain, Event, Goal, Operator
from agent_planner.chains.checks import MAX_OPERATORS, check_chain, check_distinct, check_operator
from agent_planner.chains.moves import joint_targets, numbers
from agent_planner.chains.text import MAX_PLAN_CHARACTERS, Compiled, Symbolic, read_plan
from agent_planner.errors import BadInput
from agent_planner.files import read_text
from agent_planner.model.robot import Robot

USAGE = {
    "move": "(move #PART [JOINT VALUES]), (move #PART (ROLL PITCH YAW)) or (move #PART POSE)",
    "blend": "(blend RADIUS)",
    "seconds": "(seconds DURATION)",
    "dwell": "(dwell SECONDS)",
    "event": "(event NAME ARGUMENT ...)",
    "grasp": "(grasp OBJECT #GRIPPER)",
    "release": "(release OBJECT)",
    "goal": "(goal (base X Y YAW) ...) or (goal (passes COUNT))",
    "allow": "(allow NAME NAME)",
    "speed": "(speed FACTOR)",
    "gaze": "(gaze OBJECT) or (gaze (X Y Z))",
    "stride": "(stride METRES)",
    "meanwhile": "(meanwhile)",
}
_THEN, _LOOP = ("PUIS", "THEN"), ("BOUCLE", "LOOP")


def load_plan(path: str | Path, robot: Robot) -> tuple[Chain, ...]:
    """Compile a plan file."""
    return compile_text(read_text(path, MAX_PLAN_CHARACTERS), robot, str(path))


def compile_text(text: str, robot: Robot, source: str = "plan") -> tuple[Chain, ...]:
    return compile_plan(read_plan(text, source), robot, source)


def compile_plan(
    plan: Symbolic, robot: Robot, source: str = "plan", variables: Mapping[str, Any] | None = None
) -> tuple[Chain, ...]:
    """`variables` gives values to the names in moves. `BadInput` says where a mistake is."""
    _check_length(plan, source)
    chains: list[Chain] = []
    for number, sub_plan in enumerate(plan, 1):
        builder = _ChainBuilder(robot, variables or {})
        with _located(builder, plan, source, number):
            chain = sub_plan.chain if isinstance(sub_plan, Compiled) else builder.build(sub_plan)
            check_chain(chain, chains[-1] if chains else None, robot)
        chains.append(chain)
    return tuple(chains)


def _check_length(plan: Symbolic, source: str) -> None:
    """Before any move is solved, which is what takes time."""
    size = 0
    for sub_plan in plan:
        size += 1
        for item in sub_plan if isinstance(sub_plan, tuple | list) else ():
            if isinstance(item, str):
                size += 1
            elif isinstance(item, tuple | list) and item and _word(item[0]) == "goal":
                size += len(item) - 1
    if size > MAX_OPERATORS:
        raise BadInput(f"{source}: more than the limit of {MAX_OPERATORS:,} operators")


class _ChainBuilder:
    def __init__(self, robot: Robot, variables: Mapping[str, Any]) -> None:
        self.robot, self.variables = robot, variables
        self.reading: Any = None
        """The form to blame for an error."""
        self._operators: list[Operator] = []
        self._operator: dict[str, Any] = {}
        self._chain: dict[str, Any] = {}
        self._contacts: list[tuple[str, str]] = []

    def build(self, sub_plan: Any) -> Chain:
        self.reading = sub_plan
        if not isinstance(sub_plan, tuple | list) or (sub_plan and _word(sub_plan[0]) in USAGE):
            raise BadInput("a plan is a list of sub-plans, each in brackets: (((move ...)) (...))")
        for item in sub_plan:
            if isinstance(item, tuple | list):
                self.reading = item
                self._add(item)
            elif (keyword := str(item).upper()) in _THEN:
                self._end_operator()
            elif keyword in _LOOP:
                self._end_operator()
                _set_once(self._chain, "loop", len(self._operators), "BOUCLE")
            else:
                raise BadInput(f"unknown word {item!r:.40}; use PUIS (THEN) or BOUCLE (LOOP)")
        self._end_operator()
        self.reading = sub_plan
        return Chain(tuple(self._operators), contacts=tuple(self._contacts), **self._chain)

    def _add(self, form: Symbolic) -> None:
        name = _word(form[0]) if form else ""
        match name, *form[1:]:
            case "move", str(part), value:
                if isinstance(value, str):
                    value = self.variables.get(value, value)
                joints, targets = joint_targets(self.robot, part, value)
                self._extend("joints", joints)
                self._extend("targets", targets)
                check_distinct(self._operator["joints"])
            case "blend" | "seconds" | "dwell", float() | int() as value:
                _set_once(self._operator, name, float(value), f"({name})")
            case "event", str(event), *arguments if all(np.isscalar(a) for a in arguments):
                words = (a if isinstance(a, str) else f"{a:.15g}" for a in arguments)
                self._extend("events", (Event(event, tuple(words)),))
            case "grasp", str(thing), str(gripper):
                self._extend("events", (Event(GRASP, (thing, gripper.removeprefix("#"))),))
            case "release", str(thing):
                self._extend("events", (Event(RELEASE, (thing,)),))
            case "goal", *conditions if conditions:
                _set_once(self._chain, name, _goal(conditions), "(goal)")
            case "allow", str(first), str(second):
                self._contacts.append((first, second))
            case "speed" | "stride", float() | int() as value:
                _set_once(self._chain, name, float(value), f"({name})")
            case "gaze", target if isinstance(target, str) or len(target := numbers(target)) == 3:
                _set_once(self._chain, name, target, "(gaze)")
            case ("meanwhile",):
                self._chain[name] = True
            case _ if name in USAGE:
                raise BadInput(f"write {USAGE[name]}")
            case _:
                found = repr(name[:40]) if name else "with no name"
                raise BadInput(f"unknown form {found}; the forms are: {', '.join(USAGE)}")

    def _extend(self, field: str, values: tuple[Any, ...]) -> None:
        self._operator.setdefault(field, []).extend(values)

    def _end_operator(self) -> None:
        fields: dict[str, Any] = {
            k: tuple(v) if isinstance(v, list) else v for k, v in self._operator.items()
        }
        if any(fields.values()):
            operator = Operator(**fields)
            check_operator(operator, self.robot)
            self._operators.append(operator)
        self._operator = {}


def _word(item: Any) -> str:
    return item.lower() if isinstance(item, str) else ""


def _set_once(fields: dict[str, Any], field: str, value: Any, written: str) -> None:
    if field in fields:
        raise BadInput(f"{written} is given twice")
    fields[field] = value


def _goal(conditions: Symbolic) -> Goal:
    route, goal = [], Goal()
    for condition in conditions:
        named = isinstance(condition, tuple | list) and condition
        words: Any = (_word(condition[0]), *numbers(condition[1:])) if named else None
        match words:
            case "base", *pose if len(pose) in (3, 4):
                route.append(BasePose(*pose))
            case "passes", count if count >= 1 and count.is_integer() and not goal.passes:
                goal = Goal(passes=int(count))
            case _:
                raise BadInput(f"write {USAGE['goal']}")
    return replace(goal, route=tuple(route))


@contextmanager
def _located(builder: _ChainBuilder, plan: Symbolic, source: str, number: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        line = getattr(builder.reading, "line", getattr(plan, "line", 0))
        place = f"line {line}" if line else f"sub-plan {number}"
        raise BadInput(f"{source}, {place}: {error}") from None
