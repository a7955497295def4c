"""Orders and their outcomes."""

from dataclasses import asdict
from typing import Any, get_args

from agent_planner_interfaces import msg

from agent_planner.errors import BadInput
from agent_planner.messages import Action3D, Epoch, Language, Order, Outcome, Relation, Target, Verb
from agent_planner.model import fields

_TARGETS = ("object", "target", "look", "face", "go")
_SIDES = ("left", "right", "both")


def _optional(value: float | None) -> list[float]:
    return [] if value is None else [float(value)]


def _number(values: Any, what: str) -> float | None:
    return fields.number(values[0], what) if values else None


def _choice(word: str, what: str, choices: tuple[str, ...]) -> Any:
    return fields.choice(word, what, choices)


def epoch_message(epoch: Epoch) -> msg.Epoch:
    return msg.Epoch(boot=epoch.boot, count=epoch.count)


def read_epoch(message: msg.Epoch) -> Epoch:
    return Epoch(message.boot, message.count)


def _target_message(target: Target) -> msg.Target:
    return msg.Target(
        name=target.name or "",
        members=list(target.members),
        relation=target.relation,
        point=[float(value) for value in target.point or ()],
        heading=_optional(target.heading),
        offset=[float(value) for value in target.offset or ()],
        angle=_optional(target.angle),
        speaker=target.speaker,
        vague=target.vague,
    )


def _read_target(message: msg.Target) -> Target:
    return Target(
        name=message.name or None,
        members=tuple(message.members),
        relation=_choice(message.relation, "relation", get_args(Relation)),
        point=fields.vector(list(message.point), "point") if message.point else None,
        heading=_number(message.heading, "heading"),
        offset=fields.vector(list(message.offset), "offset") if message.offset else None,
        angle=_number(message.angle, "angle"),
        speaker=message.speaker,
        vague=message.vague,
    )


def action_message(action: Action3D) -> msg.Action3D:
    targets = {name: getattr(action, name) for name in _TARGETS}
    return msg.Action3D(
        verb=action.verb,
        **{name: [_target_message(target)] for name, target in targets.items() if target},
        part=action.part or "",
        side=action.side or "",
        name=action.name or "",
        arguments=list(action.arguments),
        seconds=_optional(action.seconds),
        speed=float(action.speed),
        repeat=action.repeat,
        with_previous=action.with_previous,
        doubt=action.doubt or "",
        language=action.language,
        text=action.text,
    )


def read_action(message: msg.Action3D) -> Action3D:
    if message.seconds and message.seconds[0] < 0:
        raise BadInput(f"seconds must be 0 or more, not {message.seconds[0]:g}")
    targets: dict[str, Any] = {
        name: _read_target(given[0]) for name in _TARGETS if (given := getattr(message, name))
    }
    return Action3D(
        verb=_choice(message.verb, "verb", get_args(Verb)),
        **targets,
        part=message.part or None,
        side=_choice(message.side, "side", _SIDES) if message.side else None,
        name=message.name or None,
        arguments=tuple(message.arguments),
        seconds=_number(message.seconds, "seconds"),
        speed=fields.positive(message.speed, "speed"),
        repeat=message.repeat,
        with_previous=message.with_previous,
        doubt=message.doubt or None,
        language=_choice(message.language, "language", get_args(Language)),
        text=message.text,
    )


def order_message(order: Order) -> msg.Order:
    return msg.Order(
        id=order.id,
        actions=[action_message(action) for action in order.actions],
        epoch=epoch_message(order.epoch),
        language=order.language,
        text=order.text,
    )


def read_order(message: msg.Order) -> Order:
    return Order(
        message.id,
        tuple(read_action(action) for action in message.actions),
        read_epoch(message.epoch),
        _choice(message.language, "language", get_args(Language)),
        message.text,
    )


def outcome_message(outcome: Outcome) -> msg.Outcome:
    return msg.Outcome(**asdict(outcome))


def read_outcome(message: msg.Outcome) -> Outcome:
    return Outcome(message.code, message.message, message.plan, message.order_id)
