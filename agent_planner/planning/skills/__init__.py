"""The stock skills, as rules of the plan generator."""

from agent_planner.planning.skills import (
    gaze,
    gestures,
    nudges,
    offering,
    orders,
    picking,
    placing,
    postures,
    reach,
    travel,
)
from agent_planner.planning.skills.predicates import FUNCTIONS
from agent_planner.planning.skills.world import Where, World

_MODULES = (orders, travel, gaze, reach, nudges, picking, placing, offering, postures, gestures)
RULES = [rule for module in _MODULES for rule in module.RULES]

__all__ = ["FUNCTIONS", "RULES", "Where", "World"]
