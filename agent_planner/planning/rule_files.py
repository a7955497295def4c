"""Loads users' rules, from Python and HDDL files alike."""

import runpy
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from agent_planner.errors import BadInput
from agent_planner.files import read_bytes
from agent_planner.planning.engine.conditions import Function
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.terms import Atom, is_variable
from agent_planner.planning.engine.words import TaskWords
from agent_planner.planning.hddl import read_hddl

__all__ = ["TaskWords", "UserRules", "load_rules", "run_python"]


@dataclass(frozen=True)
class UserRules:
    rules: tuple[Rule, ...] = ()
    facts: tuple[Atom, ...] = ()
    """What is true when an order starts."""
    functions: Mapping[str, Function] = field(default_factory=dict)
    """What HDDL preconditions may call, besides the stock functions."""
    words: tuple[TaskWords, ...] = ()


def load_rules(sources: Iterable[str | Path | Rule] | str | Path) -> UserRules:
    """Gather rules and rule files. A `.py` file is a program, and is run; `.hddl` is only read."""
    rules: list[Rule] = []
    facts: list[Atom] = []
    functions: dict[str, Function] = {}
    hddl_files = []
    for source in dict.fromkeys([sources] if isinstance(sources, str | Path) else sources):
        if isinstance(source, Rule):
            rules.append(source)
        elif Path(source).suffix.lower() == ".hddl":
            hddl_files.append(source)
        elif Path(source).suffix.lower() == ".py":
            defined = _python_rules(source)
            rules += defined.get("RULES", ())
            facts += defined.get("FACTS", ())
            functions |= defined.get("FUNCTIONS", {})
        else:
            raise BadInput(f"{source}: the name of a rules file ends in .py or .hddl")
    hddl = read_hddl(hddl_files, for_robot=True)
    words = (*(_words(rule) for rule in rules if rule.words), *hddl.words)
    return UserRules((*rules, *hddl.rules), (*facts, *hddl.facts), functions, words)


def run_python(path: str | Path) -> dict[str, Any]:
    """Run a user's Python file, and give what it defines. `BadInput` names the line at fault."""
    read_bytes(path)  # for its messages about missing and oversized files
    try:
        return runpy.run_path(str(path))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = "".join([f", line {f.lineno}" for f in frames if f.filename == str(path)][-1:])
        kind = "" if isinstance(error, BadInput) else f"{type(error).__name__}: "
        raise BadInput(f"{path}{line}: {kind}{error}") from error


def _python_rules(path: str | Path) -> dict[str, Any]:
    defined = run_python(path)
    if not defined.keys() & {"RULES", "FACTS", "FUNCTIONS"}:
        raise BadInput(f"{path}: it defines none of RULES, FACTS and FUNCTIONS")
    for name, member in (("RULES", Rule), ("FACTS", tuple)):
        members = defined.get(name, ())
        if not (isinstance(members, list | tuple) and all(isinstance(m, member) for m in members)):
            raise BadInput(f"{path}: {name} must be a list, each of them a {member.__name__}")
    functions = defined.get("FUNCTIONS", {})
    if not (isinstance(functions, dict) and all(map(callable, functions.values()))):
        raise BadInput(f"{path}: FUNCTIONS must be a dict from names to functions")
    for rule in defined.get("RULES", ()):
        rule.source = rule.source or str(path)
    return defined


def _words(rule: Rule) -> TaskWords:
    if not all(map(is_variable, rule.head)):
        raise rule.mistake("a rule with words has only variables for arguments")
    words = TaskWords(rule.name, tuple(name[1:] for name in rule.head), rule.words)
    words.check(rule.source or f"rule “{rule.label}”")
    return words
