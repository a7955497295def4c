"""Two orders of your own, in Python: "make tea", and "serve" with an object.

agent-planner run "make tea" --robot arm \
    --scene examples/rules/tea.yaml --rules examples/rules/tea.py
"""

from agent_planner import NoPlan
from agent_planner.planning.engine import Rule, each
from agent_planner.planning.skills import FUNCTIONS as STOCK

STEEPING_SECONDS = 3


def unused_tea_bags(world):
    bags = [thing.name for thing in world.scene if thing.name.endswith("tea_bag")]
    unused = [bag for bag in bags if not STOCK["inside"](world, bag, "teapot")]
    if not unused:
        raise NoPlan("there is no tea left", french="il n'y a plus de thé")
    return unused


RULES = [
    Rule(
        "make_tea",
        words=["make tea", "make some tea", "fais du thé"],
        when=[each("bag", unused_tea_bags)],  # a bag that is out of reach makes it try the next
        problems=[("place_in", "?bag", "teapot"), ("wait", STEEPING_SECONDS), ("serve", "cup")],
    ),
    Rule(
        "serve",
        "thing",
        label="already served",
        when=[lambda world, thing: STOCK["on"](world, thing, "tray")],
    ),
    Rule(
        "serve",
        "thing",
        words=["serve ?thing", "sers ?thing"],
        problems=[("place_on", "?thing", "tray")],
    ),
]
