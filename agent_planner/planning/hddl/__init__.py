"""Total-order HDDL, read into the plan generator's rules."""

from agent_planner.planning.hddl.problem import Problem
from agent_planner.planning.hddl.reader import Definitions, read_hddl

__all__ = ["Definitions", "Problem", "read_hddl"]
