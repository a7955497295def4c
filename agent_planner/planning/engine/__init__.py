"""The plan generator: it decomposes a stack of problems by first-order rules."""

from agent_planner.planning.engine.conditions import absent, each, holds, let, pure
from agent_planner.planning.engine.facts import Facts
from agent_planner.planning.engine.failure import Failure, GaveUp, Unsolvable
from agent_planner.planning.engine.generator import PlanGenerator
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.solution import Node, Solution, SubPlan

__all__ = [
    "Facts",
    "Failure",
    "GaveUp",
    "Node",
    "PlanGenerator",
    "Rule",
    "Solution",
    "SubPlan",
    "Unsolvable",
    "absent",
    "each",
    "holds",
    "let",
    "pure",
]
