"""Loads a user's subclass of `Mind` from their Python file."""

from pathlib import Path

from agent_planner.behavior.mind import Mind
from agent_planner.errors import BadInput
from agent_planner.model.robot import Robot
from agent_planner.planning.planner import Planner
from agent_planner.planning.rule_files import run_python


def make_mind(
    source: type[Mind] | str | Path | None, robot: Robot, planner: Planner, autonomous: bool = True
) -> Mind:
    """From a class, or from what `load_mind` takes."""
    kind = source if isinstance(source, type) else load_mind(source)
    try:
        return kind(robot, planner, autonomous)
    except Exception as error:  # users' code runs here
        cause = error if isinstance(error, BadInput) else f"{type(error).__name__}: {error}"
        raise BadInput(f"the Mind {kind.__name__} could not be made: {cause}") from error


def load_mind(source: str | Path | None) -> type[Mind]:
    """`FILE`, or `FILE:Class` where the file has several. None gives the stock Mind."""
    if not source:
        return Mind
    file, _, name = str(source).rpartition(":")
    if not file or not name.isidentifier():
        file, name = str(source), ""
    members = run_python(Path(file))
    minds = {
        key: value
        for key, value in members.items()
        if isinstance(value, type) and issubclass(value, Mind) and value is not Mind
    }
    if not minds:
        raise BadInput(f"{file}: it defines no subclass of agent_planner.behavior.Mind")
    if name in minds:
        return minds[name]
    if name:
        raise BadInput(f"{file}: no Mind is named {name!r}; it has: {', '.join(minds)}")
    leaves = {
        mind for mind in minds.values() if not any(mind in m.__mro__[1:] for m in minds.values())
    }
    if len(leaves) > 1:
        raise BadInput(f"{file}: choose one with {file}:NAME; it has: {', '.join(minds)}")
    return leaves.pop()
