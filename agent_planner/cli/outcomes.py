"""How orders' outcomes are reported, whether they ran in this process or over ROS."""

import json
from collections.abc import Iterable, Mapping

from agent_planner.messages import Outcome


def exit_status(outcome: Outcome) -> int:
    return {"done": 0, "refused": 2}.get(outcome.code, 1)


def as_json(outcomes: Iterable[Outcome], positions: Mapping[str, float], **extra: object) -> str:
    entries = [{"code": o.code, "message": o.message, "plan": o.plan} for o in outcomes]
    return json.dumps({"outcomes": entries, "positions": positions, **extra})
