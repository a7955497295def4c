"""A standard HDDL problem, solved, and its plan in the format of the IPC 2020."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from agent_planner.cancel import Cancel
from agent_planner.errors import BadInput
from agent_planner.planning.engine import Node, PlanGenerator
from agent_planner.planning.hddl.reader import NETWORK, Definitions, read_hddl


@contextmanager
def collection_paused() -> Iterator[None]:
    """A search keeps nearly all that it makes, so looking for garbage would halve its speed."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@dataclass(frozen=True)
class Problem:
    definitions: Definitions

    @classmethod
    def load(cls, domain: str | Path, problem: str | Path) -> "Problem":
        definitions = read_hddl([domain, problem])
        if not any(rule.name == NETWORK for rule in definitions.rules):
            raise BadInput(f"{problem}: no (:htn ...) gives the tasks to solve")
        return cls(definitions)

    def solve(self, timeout: float | None = None, cancel: Cancel | None = None) -> list[Node]:
        """One tree per task of the problem. Raises `Unsolvable`, `GaveUp` or `Cancelled`."""
        with collection_paused():
            solution = PlanGenerator(self.definitions.rules).solve(
                [(NETWORK,)], facts=self.definitions.facts, timeout=timeout, cancel=cancel
            )
        *tasks, _goal = solution.roots[0].children
        return tasks

    def actions(self, trees: list[Node]) -> list[Node]:
        names = self.definitions.actions
        return [node for tree in trees for node in tree.walk() if node.rule.name in names]

    def ipc_plan(self, trees: list[Node]) -> str:
        """The numbered actions in order, then each task with its method and its subtasks."""
        actions = self.actions(trees)
        names = self.definitions.actions
        tasks = [node for tree in trees for node in tree.walk() if node.rule.name not in names]
        number = {node: str(index) for index, node in enumerate(actions + tasks)}
        lines = [["==>"], *([number[node], *node.problem] for node in actions)]
        lines.append(["root", *(number[tree] for tree in trees)])
        lines += [
            [number[node], *node.problem, "->", node.rule.label, *map(number.get, node.children)]
            for node in tasks
        ]
        return "\n".join([*map(" ".join, lines), "<=="])
