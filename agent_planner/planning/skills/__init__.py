"""The stock skills, as rules of the plan generator."""

from agent_planner.planning.skills import gaze, gestures, nudges, orders, postures, reach, travel
from agent_planner.planning.skills.resuming import resumption
from agent_planner.planning.skills.world import Where, World

RULES = [
    rule
    for part in (orders, travel, gaze, reach, nudges, postures, gestures)
    for rule in part.RULES
]
FUNCTIONS: dict = {}

__all__ = ["FUNCTIONS", "RULES", "Where", "World", "resumption"]
