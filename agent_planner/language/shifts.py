"""What a shift or a turn owes to the one before it: "up 2 cm and down", "back", "further"."""

from dataclasses import replace
from math import hypot, pi

from agent_planner.language.arguments import Arguments
from agent_planner.messages import Action3D


def _change(action: Action3D) -> tuple[float, ...]:
    """Forward, left, up and the angle; nothing for an action that is no shift or turn."""
    target = action.target
    if target is None or action.verb not in ("go", "face", "move", "place"):
        return ()
    if action.part == "head" or (target.offset is None and target.angle is None):
        return ()
    return (*(target.offset or (0.0, 0.0, 0.0)), target.angle or 0.0)


def _alignment(one: Action3D, other: Action3D) -> int | None:
    """1 if they go the same way, -1 if opposite ways, 0 if across. None if they do not compare."""
    first, second = _change(one), _change(other)
    if not (first and second) or one.verb != other.verb or bool(first[3]) != bool(second[3]):
        return None
    return round(
        sum(a * b for a, b in zip(first, second, strict=True)) / hypot(*first) / hypot(*second)
    )


def _is_vague(action: Action3D) -> bool:
    return bool(action.target and action.target.vague)


def _undoes(vague: Action3D, other: Action3D, gapped: bool) -> bool:
    """A whole "turn right" is a quarter turn, whatever turn comes with it."""
    quarter_turn = vague.verb == "face" and (not gapped or hypot(*_change(other)) > pi / 2)
    return _alignment(vague, other) == -1 and not quarter_turn


def _as_far_as(action: Action3D, measured: Action3D, vague: bool = False) -> Action3D:
    assert action.target is not None
    scale = hypot(*_change(measured)) / hypot(*_change(action))
    x, y, z, angle = (round(scale * value, 9) for value in _change(action))
    target = replace(action.target, vague=vague)
    target = replace(target, angle=angle) if angle else replace(target, offset=(x, y, z))
    go, face = (target if one == action.target else one for one in (action.go, action.face))
    return replace(action, target=target, go=go, face=face)


def on_same_side(last: Action3D | None, action: Action3D) -> Action3D:
    """After "raise your left arm", "your arm" is that one."""
    same = last and last.verb == action.verb == "move" and last.part and action.part
    if last and same and not action.side and not {last.part, action.part} & {"head", "torso"}:
        return replace(action, side=last.side)
    return action


def _goes_on(said: Arguments) -> bool:
    """As in "go left 1 m, then 50 cm" and "turn another 10°", which lean on the way before."""
    chunks = said.clause.chunks
    signed = any(chunk.kind == "amount" and chunk.value.value < 0 for chunk in chunks)
    aimed = signed or " " in said.clause.verb or any(c.way or c.kind == "axis" for c in chunks)
    return not aimed and bool(said.clause.gapped or said.says("more"))


def after_last(said: Arguments, action: Action3D) -> Action3D:
    """A way back with no amount is as long as the way out; in a new utterance, at most that."""
    reading, last = said.reading, said.reading.last
    if last is None or not (change := _change(action)):
        return action
    alignment = _alignment(last, action)
    if said.says("onward") and change[0] > 0 and alignment in (0, -1):  # "further"
        raise said.lacking("needs_direction", "ways_part")
    if alignment in (0, -1) and _goes_on(said):
        raise said.lacking("needs_direction", "ways_turn" if change[3] else "ways_go")
    if change[0] < 0 and not alignment and not said.implied and (back := said.says("undoing")):
        went = last.verb in ("go", "reach", "place") or (last.verb == "move" and _change(last))
        as_far = alignment == 0 and hypot(*change) == hypot(*_change(last))
        if went and (as_far or (_is_vague(action) and not said.says("slightly"))):
            reading.doubts.append(reading.say("doubt_back", back))
    if _is_vague(action) and _undoes(action, last, said.clause.gapped):
        at_once = last is not reading.context.last and not said.says("slightly")
        shorter = action.verb == "move" and hypot(*_change(last)) < hypot(*change)
        if shorter or (at_once and not _is_vague(last)):
            return _as_far_as(action, last, vague=not at_once or _is_vague(last))
    return action


def sharing(first: Action3D, second: Action3D, gapped: bool) -> Action3D | None:
    """The first of "up and down 5 cm". None for "up and left 5 cm", which may be one slant."""
    if not _is_vague(first) or _is_vague(second):
        return first
    if _undoes(first, second, gapped):
        return _as_far_as(first, second)
    return None if gapped and _alignment(first, second) == 0 else first
