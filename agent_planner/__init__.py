"""Orders in English or French become robot motion that is proven free."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that `--help` and `stop` do not wait for Pinocchio and numba.
_HOMES = {
    "Action3D": "messages",
    "Agent": "agent",
    "AgentPlannerError": "errors",
    "BadInput": "errors",
    "Cancel": "cancel",
    "Cancelled": "errors",
    "MotionPlanner": "motion.planner",
    "NoPath": "errors",
    "NoPlan": "errors",
    "NotUnderstood": "errors",
    "Outcome": "messages",
    "Robot": "model.robot",
    "Scene": "model.scene",
    "Target": "messages",
    "understand": "language",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
