"""An action in one line."""

from math import degrees

from agent_planner.messages import UNTIL_STOPPED, Action3D, Target, Vec3


def _vector(values: Vec3) -> str:
    return f"({' '.join(f'{round(value, 3) + 0:g}' for value in values)})"


def _target(target: Target) -> str:
    if target.offset is not None and target.name:
        return f"{target.offset[2]:g} m above {target.name}"
    if target.offset is not None:
        return f"by {_vector(target.offset)}"
    if target.angle is not None:
        return f"by {round(degrees(target.angle), 1):g}°"
    where = _vector(target.point) if target.point else target.name or "+".join(target.members)
    where = "me" if target.speaker else where
    return where if target.relation == "to" else f"{target.relation} {where}"


def summary(action: Action3D) -> str:
    """Such as "place cup in bin", "go by (0.5 0 0) speed 0.5" or "while gesture left wave x3"."""
    words = ["while" if action.with_previous else None, action.verb, action.side, action.part]
    words += [action.name if action.verb != "place" else None, *action.arguments]
    words += [_target(target) for target in (action.object, action.target) if target]
    if action.seconds is not None:
        words.append(f"{action.seconds:g} s")
    if action.speed != 1:
        words.append(f"speed {action.speed:g}")
    if action.repeat != 1:
        words.append("until stopped" if action.repeat == UNTIL_STOPPED else f"x{action.repeat}")
    return " ".join(filter(None, words))
