"""A plan, with the tree of problems that it came from."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from agent_planner.planning.engine.facts import Facts
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.terms import Atom, show

_DEEPEST_INDENT = 40  # or the text of a long recursion would grow with the square of its length


@dataclass(frozen=True)
class SubPlan:
    """The steps that solve one first-level problem, and the worlds on either side of them."""

    problem: Atom
    steps: tuple[Any, ...]
    before: Any
    after: Any


@dataclass(eq=False, slots=True)
class Node:
    """A problem and the rule that solved it. `steps` are the rule's own, without its children's."""

    problem: Atom
    rule: Rule
    steps: tuple[Any, ...]
    before: Any
    after: Any
    children: list["Node"] = field(default_factory=list, repr=False)

    def walk(self) -> Iterator["Node"]:
        """This node and all those under it, in the order of the plan."""
        return (node for node, _ in self.walk_with_depth())

    def walk_with_depth(self) -> Iterator[tuple["Node", int]]:
        pending = [(self, 0)]
        while pending:
            node, depth = pending.pop()
            yield node, depth
            pending += [(child, depth + 1) for child in reversed(node.children)]

    @property
    def all_steps(self) -> tuple[Any, ...]:
        return tuple(step for node in self.walk() for step in node.steps)

    @property
    def sub_plans(self) -> list[SubPlan]:
        """One for the rule's own steps, then one per sub-problem; none is empty."""
        after = self.children[0].before if self.children else self.after
        found = [SubPlan(self.problem, self.steps, self.before, after)]
        found += [SubPlan(n.problem, n.all_steps, n.before, n.after) for n in self.children]
        return [sub_plan for sub_plan in found if sub_plan.steps]


@dataclass(frozen=True)
class Solution:
    """`roots` has one tree per problem given. `world` and `facts` are those at the end."""

    roots: list[Node]
    world: Any
    facts: Facts

    @property
    def steps(self) -> list[Any]:
        return [step for root in self.roots for step in root.all_steps]

    @property
    def sub_plans(self) -> list[SubPlan]:
        return [sub_plan for root in self.roots for sub_plan in root.sub_plans]

    def explain(self) -> str:
        """The decomposition tree: each problem, and the rule chosen where it has a label."""
        return "\n".join(
            "  " * min(depth, _DEEPEST_INDENT)
            + show(node.problem)
            + (f"  by “{node.rule.label}”" if node.rule.label != node.rule.name else "")
            for root in self.roots
            for node, depth in root.walk_with_depth()
        )
