"""The problems that an order poses, and the skills that users' rules can pose by name."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from agent_planner.errors import NoPlan
from agent_planner.messages import UNTIL_STOPPED, Action3D, Relation, Target
from agent_planner.planning.engine import Rule, let
from agent_planner.planning.skills.world import Where, World

Problem = tuple[Any, ...]

MOST_REPEATS = 100
_FARTHEST = 800.0
_TRAVELLING = ("go", "find", "follow", "face")
_AIMED = {
    "go": "go to",
    "face": "face toward",
    "look": "look at",
    "point": "point at",
    "reach": "reach for",
    "find": "go and see",
    "follow": "keep up with",
}
_RELATIONS: tuple[Relation, ...] = (
    "on", "in", "next_to", "left_of", "right_of", "in_front_of", "behind", "off"
)  # fmt: skip


@dataclass(frozen=True)
class Resumed(Action3D):
    """What is left of an order that was cut short, where its words would do something twice."""

    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Step:
    """One pass of an order, with those that run while it does."""

    action: Action3D
    companions: tuple[Action3D, ...] = ()
    overlaps: bool = False
    """It is planned after the step before it, and runs during that one if it can."""
    pile: tuple[str, ...] = ()
    """If it begins a pile: its base, and the objects that it and the next orders put on top."""

    def __str__(self) -> str:
        return self.action.verb

    @property
    def actions(self) -> tuple[Action3D, ...]:
        together = (replace(action, with_previous=True) for action in self.companions)
        return (replace(self.action, with_previous=self.overlaps), *together)


def steps_of(actions: Sequence[Action3D]) -> list[Step]:
    """A gaze or a gesture joins the journey that it was asked with. Repeats are written out."""
    groups: list[list[Action3D]] = []
    for action in actions:
        _check(action)
        if not (action.with_previous and groups):
            groups.append([])
        groups[-1].append(action)
    steps = [step for group in groups for step in _together(group)]
    start = 0
    while start < len(steps):
        if len(pile := _pile(steps[start:])) > 2:
            steps[start] = replace(steps[start], pile=pile)
        start += max(len(pile) - 1, 1)
    return steps


def _together(group: list[Action3D]) -> Iterator[Step]:
    journey = next((action for action in group if action.verb in _TRAVELLING), None)
    beside = {action.verb: action for action in group if action.verb in ("look", "gesture")}
    companions = tuple(beside.values()) if journey else ()
    others = [action for action in group if not any(action is other for other in companions)]
    if journey and all(action is journey or action.verb in ("move", "point") for action in others):
        others.sort(key=lambda action: action is not journey)
    for action in others:
        own = companions if action is journey else ()
        if action.verb == "gesture" or action.repeat in (1, UNTIL_STOPPED):
            yield Step(action, own, overlaps=action is not others[0])
        else:
            yield from [Step(replace(action, repeat=1), own)] * action.repeat


def _pile(steps: list[Step]) -> tuple[str, ...]:
    """From the bottom up, what the first of these steps pile on one another."""
    names: list[str] = []
    for step in steps:
        target, things = step.action.target or Target(), _names(step.action)
        if step.action.verb != "place" or target.relation != "on" or not target.name:
            break
        names = names or [target.name]
        if target.name != names[-1] or len(things) != 1 or things[0] in names:
            break
        names += things
    return tuple(names)


def _check(action: Action3D) -> None:
    if not 0 <= action.repeat <= MOST_REPEATS:
        raise NoPlan(
            f"I repeat an order at most {MOST_REPEATS} times",
            french=f"je répète un ordre au plus {MOST_REPEATS} fois",
        )
    numbers = [action.speed, action.seconds or 0.0]
    targets = [t for t in (action.object, action.target, action.look, action.face, action.go) if t]
    for target in targets:
        numbers += [
            *(target.point or ()),
            *(target.offset or ()),
            target.heading or 0,
            target.angle or 0,
        ]
    if not all(map(math.isfinite, numbers)) or action.speed <= 0:
        raise NoPlan(
            "the order has a number that is not finite, or a speed that is not positive",
            french="l'ordre contient un nombre non fini, ou une vitesse non positive",
        )
    points = [target.point for target in targets if target.point]
    if any(abs(x) > _FARTHEST for point in points for x in point):
        raise NoPlan(
            f"that point is more than {_FARTHEST:g} m away; positions are in metres",
            french=f"ce point est à plus de {_FARTHEST:g} m ; les positions sont en mètres",
        )


def _begun(world: World, step: Step) -> World:
    order, gesture = step.action, None
    for companion in step.companions:
        if companion.verb == "look":
            order = replace(order, look=companion.target or companion.look)
        else:
            gesture = companion
    if order.verb == "move" and order.object and order.object.name:
        order = _with_its_hand(world, order, order.object.name)
    return replace(world, order=order, gesture=gesture, viewpoint=world.base, lifted=0.0)


def _with_its_hand(world: World, order: Action3D, name: str) -> Action3D:
    """ "Lift the cup 10 cm" moves the hand that holds it, and counts from where the cup stood."""
    order, target = replace(order, side=world.holder(name).side), order.target
    if target and target.offset and target.offset[2] > 0 and not target.vague:
        forward, left, up = target.offset
        return replace(order, target=replace(target, offset=(forward, left, up - world.lifted)))
    return order


def _problems(begun: World, step: Step) -> list[Problem]:
    world, action = begun, begun.order
    problems = list(action.problems) if isinstance(action, Resumed) else _meaning(world, action)
    if step.pile:
        problems.insert(0, ("free the base", step.pile[0], step.pile[1:]))
    for companion in step.companions:  # the base may have had nowhere to go
        looks = companion.verb == "look"
        problems += [("glance at", _target(companion))] if looks else [("finish gesture",)]
    return problems


def _target(action: Action3D) -> Where:
    target = action.target or action.object or action.go or action.face or action.look
    return Where.of(target or Target())


def _names(action: Action3D) -> tuple[str, ...]:
    thing = action.object or (action.target if action.verb == "pick" else None) or Target()
    return thing.members or ((thing.name,) if thing.name else ())


def _are_held(world: World, names: tuple[str, ...]) -> bool:
    return bool(world.scene.held) and all(world.thing(name).grip for name in names)


def _meaning(world: World, action: Action3D) -> list[Problem]:
    match action.verb:
        case "pick":
            return [("pick all", _names(action))]
        case "place" if action.name == "release" and _are_held(world, _names(action)):
            return [("let go of", name) for name in _names(action)] or [("let go",)]
        case "place":
            return [("place all", _names(action), Where.of(action.target or Target()))]
        case "move":
            return _move(world, action)
        case "gesture":
            aim = action.target or action.look
            turns = aim is not None and (world.robot.head or world.robot.mobile)
            return [*([("look", _target(action))] if turns else []), ("gesture", action)]
        case "task":
            return [(action.name or "", *action.arguments)]
        case "wait":
            return [("wait", action.seconds or 0.0)]
        case "stop" | "resume":
            return []
    return [(action.verb, _target(action))]


def _move(world: World, action: Action3D) -> list[Problem]:
    target, part = _target(action), action.part
    if action.name in ("open", "closed") and part in (None, "hand", "gripper", "arm"):
        return [("open_gripper" if action.name == "open" else "close_gripper",)]
    if action.name:
        return [("pose", action.name)]
    if target.offset is None and target.angle is None:
        return [({"head": "look", "torso": "face"}.get(part or "", "reach"), target)]
    if part is None and world.robot.mobile and not (target.offset and target.offset[2]):
        return [("go" if target.offset else "face", target)]
    return [("move", part or "hand", target)]


def _skill(
    name: str, variables: str, problems: Callable[..., list[Problem]], once: bool = True
) -> Rule:
    """An errand: it has its own allowance of trials and, once solved, is not solved again."""
    return Rule(
        name, variables, problems=problems, change=lambda world: world.next_errand(), once=once
    )


def _aimed(verb: str) -> Rule:
    return _skill(verb, "target", lambda target: [(_AIMED[verb], Where.of(target))])


def _placing(relation: Relation) -> Rule:
    def problems(thing: str, target: str) -> list[Problem]:
        return [("place", thing, replace(Where.of(target), relation=relation))]

    return Rule(f"place_{relation}", "thing target", problems=problems)


def _gesture(name: str | Action3D) -> list[Problem]:
    return [
        ("make gesture", name if isinstance(name, Action3D) else Action3D("gesture", name=name))
    ]


def _change(change: Target | Sequence[float] | float) -> Where:
    if isinstance(change, Target):
        return Where.of(change)
    if isinstance(change, int | float):
        return Where(angle=float(change))
    forward, left, up = map(float, change)
    return Where(offset=(forward, left, up))


SKILLS = [
    *map(_aimed, _AIMED),
    # What comes after a pick may call for another grasp.
    _skill("pick", "thing", lambda thing: [("get hold of", thing)], once=False),
    _skill("place", "thing target", lambda thing, target: [("bring to", thing, Where.of(target))]),
    _skill("put_down", "thing", lambda thing: [("bring to", thing, Where())]),
    *map(_placing, _RELATIONS),
    _skill("move", "part change", lambda part, change: [("move by", part, _change(change))]),
    _skill("pose", "name", lambda name: [("take pose", name)]),
    _skill("go_home", "", lambda: [("take pose", "home")]),
    _skill("open_gripper", "", lambda: [("let go",), ("set fingers", True)]),
    _skill("close_gripper", "", lambda: [("set fingers", False)]),
    _skill("gesture", "name", _gesture),
]

RULES = [
    *SKILLS,
    Rule(
        "carry out",
        "step",
        when=[let("begun", _begun)],
        change=lambda begun: begun,
        problems=_problems,
    ),
    Rule(
        "finish gesture",
        change=lambda world: replace(world, gesture=None),
        problems=lambda world: [("gesture", world.gesture)] if world.gesture else [],
    ),
]
