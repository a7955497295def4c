"""The stock skills, as rules of the plan generator.

`orders` has the skills that users' rules pose. The names of the problems beneath those have spaces
in them, so that a user's own "fetch" or "deliver" is never taken for one.
"""

from agent_planner.planning.skills import (
    approach,
    gaze,
    gestures,
    nudges,
    offering,
    orders,
    picking,
    placing,
    postures,
    reach,
    sets,
    starts,
    travel,
)
from agent_planner.planning.skills.predicates import FUNCTIONS
from agent_planner.planning.skills.world import Where, World

_MODULES = (
    orders, travel, approach, gaze, reach, nudges, picking, placing, sets, offering, postures,
    starts, gestures,
)  # fmt: skip
RULES = [rule for module in _MODULES for rule in module.RULES]

__all__ = ["FUNCTIONS", "RULES", "Where", "World"]
