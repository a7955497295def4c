"""From one clause to its actions."""

from collections.abc import Callable
from dataclasses import replace

from agent_planner.language import aiming, body, handling, travel
from agent_planner.language.arguments import Arguments
from agent_planner.language.grounding import landmark, resolved
from agent_planner.language.openings import Clause
from agent_planner.language.reading import Reading, Role
from agent_planner.language.sentence import Words
from agent_planner.language.shifts import after_last, on_same_side
from agent_planner.messages import UNTIL_STOPPED, Action3D, Target

Frame = Callable[[Arguments], list[Action3D]]
_OUT_OF_REACH = 2.0
_HANDS_RANGE = 0.3
_STANDING = ("furniture", "fixture", "appliance")
_KEPT_UP = ("look", "point", "reach", "pick")
"""Until a stop, these are held rather than done again."""


def _move(said: Arguments) -> list[Action3D]:
    """What moves is a part, a thing or else the whole agent."""
    if said.has("part", bare=True):
        return body.move_part(said)
    if said.has("thing", bare=True):
        return handling.handle(said)
    aimed = said.implied or any(map(said.has, ("direction", "axis", "point", "thing", "amount")))
    if said.reading.repertoire.mobile is False and aimed and not said.has("pose"):
        return body.reach(said)  # all that a fixed arm can move is its hand
    return travel.go(said)


def _go(said: Arguments) -> list[Action3D]:
    """No base goes up, down or above a thing, or a few centimetres: a fixed arm's hand does."""
    ways = [c.way or c.preposition for c in said.chunks if c.kind in ("direction", "thing")]
    lengths = [c.value for c in said.chunks if c.kind == "amount" and c.value.dimension == "length"]
    short = lengths and lengths[0].value <= _HANDS_RANGE and said.implied != "away"
    short = short and (said.verb == "go" or said.has("direction"))
    by_hand = ways in (["up"], ["down"], ["above"]) or (short and not said.has("thing"))
    if said.reading.repertoire.mobile is False and by_hand:
        return body.reach(said)
    return travel.go(said)


def _jog(said: Arguments) -> list[Action3D]:
    """With no verb, a way and an amount must leave no doubt about what is to move."""
    last, turns = said.reading.last, said.measures("degrees")
    by_hand = said.reading.repertoire.mobile is False and not turns
    known = not last or last.verb in ("go", "face") or (by_hand and last.verb != "place")
    if not known or not said.measures("degrees", "length", "steps"):
        raise said.reading.misfit("no_verb", said.clause, verbs=said.reading.say("verbs"))
    said.verb = said.clause.verb = "turn" if turns else "move"
    return travel.turn(said) if turns else _move(said)


def _near(said: Arguments) -> list[Action3D]:
    """To "approcher" is to go near, or to bring a part or a thing near."""
    if said.has("part", bare=True):
        return body.move_part(said)
    if not said.has("thing", bare=True):
        return travel.go(said)
    said.verb, near = "move", {"of": "next_to"}
    said.chunks = [
        replace(chunk, preposition=near.get(chunk.preposition or "", chunk.preposition))
        for chunk in said.chunks
    ]
    return handling.handle(said)


def _handle(said: Arguments) -> list[Action3D]:
    if part := next((chunk for chunk in said.chunks if chunk.is_bare("part")), None):
        if said.verb == "drop" and said.chunks == [part] and part.value[0] == "gripper":
            return body.grip(said)
        if said.verb not in ("lift", "put", "bring", "drop") or said.has("thing", bare=True):
            raise said.misplaced(part)
        return body.move_part(said)
    idiom = said.has("amount") or said.has("pose")  # "take two steps", "prends la pose"
    if said.verb in ("take", "pick") and idiom and not said.has("thing", bare=True):
        return _do(said)
    return handling.handle(said)


def _release(said: Arguments) -> list[Action3D]:
    """As putting down, but a person to whom the thing is held out may take it."""
    said.verb = "drop"
    plain = not any(chunk.way or chunk.preposition for chunk in said.chunks)
    return [
        replace(one, name="release") if plain and one.verb == "place" and not one.target else one
        for one in _handle(said)
    ]


def _do(said: Arguments) -> list[Action3D]:
    """Such as "fais un quart de tour", "strike the ready pose" and "do a wave"."""
    if activity := said.take("activity"):
        said.implied = activity.value
        return body.gesture(said)
    if said.has("pose"):
        return body.posed(said)
    if said.measures("degrees"):
        return travel.turn(said)
    if said.measures("steps") or (said.measures("length") and said.verb == "do"):
        return travel.go(said)
    raise said.misplaced(said.chunks[0]) if said.chunks else said.lacking("needs_object")


def _tilt(said: Arguments) -> list[Action3D]:
    """Only a head tilts, and only up or down: to tilt is not to turn."""
    head = any(chunk.is_bare("part") and chunk.value[0] == "head" for chunk in said.chunks)
    if not head or any(chunk.way not in (None, "up", "down") for chunk in said.chunks):
        verb = Words(said.clause.start, said.clause.end)
        raise said.reading.misfit("unable", verb, verbs=said.reading.say("verbs"))
    return travel.turn(said)


def _attain(said: Arguments) -> list[Action3D]:
    """One reaches a room or a distant table on foot, and a cup with the hand."""
    reading = said.reading
    named = next((chunk for chunk in said.chunks if chunk.is_bare("thing")), None)
    found = landmark(reading, named.value) if named and not said.has("part") else None
    if found and reading.repertoire.mobile is not False:
        index = found.things[0]
        kind, thing = reading.catalogue.kind(index), reading.scene.objects[index]
        standing = not thing.movable and (thing.shape is None or kind in _STANDING)
        if kind == "room" or (standing and reading.space.distances([index])[0] > _OUT_OF_REACH):
            said.verb = "approach"
            return travel.go(said)
    return body.reach(said)


def _task(said: Arguments) -> list[Action3D]:
    reading, side = said.reading, said.side()
    said.finish()
    names = {}
    for place, (thing, *modifiers) in said.clause.slots.items():
        things = resolved(reading, thing.value, modifiers, Role.AIM)
        if len(things) != 1:
            raise reading.refusal("only_one", thing)
        names[place] = reading.scene.objects[things[0]].name
    arguments = tuple(names[place] for place in sorted(names))
    return [Action3D("task", name=said.implied, arguments=arguments, side=side)]


_FRAMES: dict[str, Frame] = {
    **dict.fromkeys(("go", "come"), _go),
    **dict.fromkeys(("approach", "enter"), travel.go),
    **dict.fromkeys(("turn", "face"), travel.turn),
    **dict.fromkeys(("find", "search"), travel.find),
    **dict.fromkeys(("follow", "accompany"), travel.follow),
    **dict.fromkeys(("reach", "extend"), body.reach),
    **dict.fromkeys(("open", "close"), body.grip),
    **dict.fromkeys(("pick", "lift", "take", "remove", "bring", "put"), _handle),
    **dict.fromkeys(("drop", "leave", "discard", "stack"), _handle),
    "release": _release,
    "clear": handling.clear,
    "look": aiming.look,
    "point": aiming.point,
    "gesture": body.gesture,
    "home": body.posed,
    "wait": body.wait,
    "resume": body.resume,
    "move": _move,
    "jog": _jog,
    "near": _near,
    "tilt": _tilt,
    "do": _do,
    "attain": _attain,
    "task": _task,
}


def _check_adverbs(said: Arguments, action: Action3D) -> None:
    """Words that are mostly padding, but that a default direction or distance would betray."""
    target = action.target or Target()
    lateral = target.offset and not (target.offset[0] or target.offset[2])
    sideways = action.verb in ("go", "move", "place") and said.says("sideways")
    if sideways and not lateral:
        raise said.reading.misfit("misplaced", sideways, clause=said.text)
    if action.verb != "look" and (by_eye := said.says("by_eye")):  # "suis-moi des yeux"
        raise said.reading.misfit("misplaced", by_eye, clause=said.text)
    if target.vague and target.offset and action.part != "head" and said.says("utmost"):
        raise said.lacking("needs_amount")


def actions_of(reading: Reading, clause: Clause) -> list[Action3D]:
    said = Arguments(reading, clause)
    speed, until, times = said.take("speed"), said.take("until"), said.amount("times")
    said.discard("together")
    if until and times:
        raise said.misplaced(until)
    actions = _FRAMES[said.verb](said)
    _check_adverbs(said, actions[-1])
    actions[0] = after_last(said, on_same_side(reading.last, actions[0]))
    repeat = UNTIL_STOPPED if until else int(times or 1)
    if repeat != 1 and len(actions) > 1:
        raise reading.refusal("too_complex")
    if until and actions[0].verb in (*_KEPT_UP, "wait", "follow"):
        actions += [Action3D("wait")] if actions[0].verb in _KEPT_UP else []
        repeat = 1
    factor, language = float(speed.value) if speed else 1.0, reading.language
    return [
        replace(action, speed=factor, repeat=repeat, language=language, text=said.text)
        for action in actions
    ]
