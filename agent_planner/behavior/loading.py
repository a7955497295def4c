"""Loads a user's subclass of `Mind` from their Python file."""

from pathlib import Path

from agent_planner.behavior.mind import Mind
from agent_planner.errors import BadInput
from agent_planner.planning.rule_files import run_python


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
