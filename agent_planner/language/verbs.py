"""From one clause to its actions."""

from collections.abc import Callable
from dataclasses import replace

from agent_planner.language import body, handling, travel
from agent_planner.language.arguments import Arguments, is_modifier
from agent_planner.language.clauses import Clause
from agent_planner.language.grounding import Role, landmark, resolved
from agent_planner.language.reading import Reading
from agent_planner.messages import UNTIL_STOPPED, Action3D

Frame = Callable[[Arguments], list[Action3D]]
_OUT_OF_REACH = 2.0
_STANDING = ("room", "furniture", "fixture", "appliance")


def _has_object(said: Arguments) -> bool:
    return any(chunk.kind == "thing" and chunk.preposition is None for chunk in said.chunks)


def _has_own_part(said: Arguments) -> bool:
    return any(chunk.kind == "part" and chunk.preposition is None for chunk in said.chunks)


def _move(said: Arguments) -> list[Action3D]:
    """What moves is a part, a thing or else the whole agent."""
    if _has_own_part(said):
        return body.move_part(said)
    if _has_object(said):
        return handling.handle(said)
    upright = said.implied in ("up", "down") or any(c.value in ("up", "down") for c in said.chunks)
    fixed = said.reading.repertoire.mobile is False and not said.has("pose")
    if fixed and (upright or said.has("direction") or said.implied or said.has("point")):
        return body.reach(said)  # all that a lone arm can move is its hand
    return travel.go(said)


def _handle(said: Arguments) -> list[Action3D]:
    if _has_own_part(said):
        return (
            body.grip(said)
            if said.verb == "drop"
            and len(said.chunks) == 1
            and said.chunks[0].value[0] == "gripper"
            else _limb(said)
        )
    if (
        said.verb in ("take", "pick")
        and not said.has("thing")
        and (said.has("amount") or said.has("pose"))
    ):
        return _do(said)
    return handling.handle(said)


def _limb(said: Arguments) -> list[Action3D]:
    if said.verb not in ("lift", "put", "bring", "drop") or any(
        c.pronoun == "me" and not c.preposition for c in said.chunks
    ):
        raise said.misplaced(next(chunk for chunk in said.chunks if chunk.kind == "part"))
    return body.move_part(said)


def _do(said: Arguments) -> list[Action3D]:
    """ "Take two steps", "fais un quart de tour", "strike the ready pose", "do a wave"."""
    dimensions = [chunk.value.dimension for chunk in said.chunks if chunk.kind == "amount"]
    if activity := said.take("activity"):
        said.implied = activity.value
        return body.gesture(said)
    if said.has("pose"):
        return body.posed(said)
    if "degrees" in dimensions:
        return travel.turn(said)
    if "steps" in dimensions or ("length" in dimensions and said.verb == "do"):
        return travel.go(said)
    raise said.misplaced(said.chunks[0]) if said.chunks else said.lacking("needs_object")


def _attain(said: Arguments) -> list[Action3D]:
    """One reaches a room or a distant table on foot, and a cup with the hand."""
    reading = said.reading
    thing = next((c for c in said.chunks if c.kind == "thing" and not c.preposition), None)
    found = landmark(reading, thing.value) if thing and not said.has("part") else None
    if found and reading.repertoire.mobile is not False:
        index = found.things[0]
        kind, known = reading.catalogue.kind(index), reading.scene.objects[index]
        standing = not known.movable and (known.shape is None or kind in _STANDING)
        if kind == "room" or (standing and reading.space.distances([index])[0] > _OUT_OF_REACH):
            said.verb = "approach"
            return travel.go(said)
    return body.reach(said)


def _task(said: Arguments) -> list[Action3D]:
    reading, side = said.reading, said.side()
    said.finish()
    names = {}
    for place, (thing, *modifiers) in sorted(
        said.clause.slots.items(), key=lambda one: one[1][0].start
    ):
        if modifiers and not is_modifier(modifiers[0]):
            raise said.misplaced(modifiers[0])
        things = resolved(reading, thing.value, modifiers, Role.AIM)
        if len(things) != 1:
            raise reading.refusal("only_one", thing)
        names[place] = reading.scene.objects[things[0]].name
    arguments = tuple(names[place] for place in sorted(names))
    return [Action3D("task", name=said.implied, arguments=arguments, side=side)]


_FRAMES: dict[str, Frame] = {
    **dict.fromkeys(("go", "come", "approach", "near", "enter"), travel.go),
    **dict.fromkeys(("turn", "face"), travel.turn),
    **dict.fromkeys(("reach", "extend"), body.reach),
    **dict.fromkeys(("open", "close"), body.grip),
    **dict.fromkeys(("pick", "lift", "take", "remove", "bring", "put"), _handle),
    **dict.fromkeys(("drop", "leave", "discard", "stack"), _handle),
    "clear": handling.clear,
    "find": travel.find,
    "follow": travel.follow,
    "look": body.look,
    "point": body.point,
    "gesture": body.gesture,
    "home": body.posed,
    "wait": body.wait,
    "resume": body.resume,
    "move": _move,
    "do": _do,
    "attain": _attain,
    "task": _task,
}


def actions_of(reading: Reading, clause: Clause) -> list[Action3D]:
    said = Arguments(reading, clause)
    speed, until, times = said.take("speed"), said.take("until"), said.amount("times")
    if until and times:
        raise said.misplaced(until)
    actions = _FRAMES[said.verb](said)
    repeat = UNTIL_STOPPED if until else int(times or 1)
    if repeat != 1 and len(actions) > 1:
        raise reading.refusal("too_complex")
    if until and actions[0].verb in (
        "look",
        "point",
        "reach",
        "pick",
    ):  # these are kept up, not redone
        actions, repeat = [*actions, Action3D("wait")], 1
    elif until and actions[0].verb in ("wait", "follow"):
        repeat = 1
    reading.travelled |= any(action.go or action.face for action in actions)
    manner = float(speed.value) if speed else 1.0
    return [
        replace(a, speed=manner, repeat=repeat, language=reading.language, text=said.text)
        for a in actions
    ]
