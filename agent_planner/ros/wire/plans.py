"""Operator chains, and what the controller says of them."""

from array import array
from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

import numpy as np
from agent_planner_interfaces import msg
from agent_planner_interfaces.action import ExecutePlan

from agent_planner.behavior.protocol import Planned, Play
from agent_planner.chains.chain import BasePose, Chain, Event, Goal, Operator
from agent_planner.chains.protocol import Execute, Fired, Result, State
from agent_planner.errors import BadInput
from agent_planner.messages import Epoch
from agent_planner.model import fields
from agent_planner.ros.wire.orders import epoch_message, read_epoch


def _finite(values: Sequence[float], what: str) -> tuple[float, ...]:
    return fields.numbers(list(values), what, len(values))


def _groups(values: Sequence[Any], size: int, what: str) -> list[Any]:
    if len(values) % size:
        raise BadInput(f"the length of {what} must be a multiple of {size}, not {len(values)}")
    return [tuple(values[start : start + size]) for start in range(0, len(values), size)]


def _event_message(event: Event) -> msg.Event:
    return msg.Event(name=event.name, arguments=list(event.arguments))


def _read_event(message: msg.Event) -> Event:
    return Event(message.name, tuple(message.arguments))


def _operator_message(operator: Operator) -> msg.Operator:
    return msg.Operator(
        joints=list(operator.joints),
        targets=array("d", operator.targets),
        blend=float(operator.blend),
        events=[_event_message(event) for event in operator.events],
        seconds=float(operator.seconds),
        dwell=float(operator.dwell),
    )


def _read_operator(message: msg.Operator) -> Operator:
    if not all(value >= 0 for value in (message.blend, message.seconds, message.dwell)):
        raise BadInput("an operator's blend, seconds and dwell must be 0 or more")
    return Operator(
        tuple(message.joints),
        fields.numbers(list(message.targets), "targets", len(message.joints)),
        message.blend,
        tuple(_read_event(event) for event in message.events),
        fields.number(message.seconds, "seconds"),
        fields.number(message.dwell, "dwell"),
    )


def _chain_message(chain: Chain) -> msg.Chain:
    gaze = chain.gaze
    return msg.Chain(
        operators=[_operator_message(operator) for operator in chain.operators],
        loop=[] if chain.loop is None else [chain.loop],
        route=array("d", [value for pose in chain.goal.route for value in astuple(pose)]),
        passes=chain.goal.passes,
        contacts=[name for pair in chain.contacts for name in pair],
        speed=float(chain.speed),
        gaze_object=gaze if isinstance(gaze, str) else "",
        gaze_point=array("d", gaze if isinstance(gaze, tuple) else ()),
        stride=float(chain.stride),
        meanwhile=chain.meanwhile,
    )


def _read_chain(message: msg.Chain) -> Chain:
    if message.loop and message.loop[0] >= len(message.operators):
        raise BadInput(f"a chain loops to operator {message.loop[0]}, which it does not have")
    poses = _groups(message.route, 4, "route")
    route = tuple(BasePose(*fields.vector(pose[:3], "route"), pose[3]) for pose in poses)
    if not all(pose.blend >= 0 for pose in route):  # an infinite one is as large as fits
        raise BadInput("a route's blend radii must be 0 or more")
    point = fields.vector(list(message.gaze_point), "gaze_point") if message.gaze_point else None
    return Chain(
        operators=tuple(_read_operator(operator) for operator in message.operators),
        loop=message.loop[0] if message.loop else None,
        goal=Goal(route, message.passes),
        contacts=tuple(_groups(message.contacts, 2, "contacts")),
        speed=fields.positive(message.speed, "speed"),
        gaze=message.gaze_object or point,
        stride=fields.number(message.stride, "stride"),
        meanwhile=message.meanwhile,
    )


def execute_message(execute: Execute) -> ExecutePlan.Goal:
    return ExecutePlan.Goal(
        id=execute.id,
        epoch=epoch_message(execute.epoch),
        chains=[_chain_message(chain) for chain in execute.chains],
        start=array("d", execute.start),
    )


def read_execute(goal: ExecutePlan.Goal) -> Execute:
    chains = tuple(_read_chain(chain) for chain in goal.chains)
    return Execute(goal.id, read_epoch(goal.epoch), chains, _finite(goal.start, "start"))


def plan_message(planned: Planned) -> msg.Plan:
    chains = [_chain_message(chain) for chain in planned.chains]
    start = array("d", planned.q)
    return msg.Plan(order_id=planned.order_id, text=planned.text, chains=chains, start=start)


def read_plan(message: msg.Plan) -> Planned:
    chains = tuple(_read_chain(chain) for chain in message.chains)
    plan = Play(message.order_id, chains, Epoch("", 0), message.text)
    return Planned(message.order_id, plan, np.array(message.start))


def result_message(result: Result) -> ExecutePlan.Result:
    converted = {"q": array("d", result.q), "epoch": epoch_message(result.epoch)}
    return ExecutePlan.Result(**{**vars(result), **converted})


def read_result(message: ExecutePlan.Result) -> Result:
    return Result(
        id=message.id,
        code=message.code,
        message=message.message,
        french=message.french,
        chains_done=message.chains_done,
        names=tuple(message.names),
        q=tuple(message.q),
        scene_version=message.scene_version,
        epoch=read_epoch(message.epoch),
    )


def state_message(state: State) -> msg.State:
    return msg.State(**{**vars(state), "epoch": epoch_message(state.epoch)})


def read_state(message: msg.State) -> State:
    return State(
        epoch=read_epoch(message.epoch),
        mode=message.mode,
        latched=message.latched,
        latched_french=message.latched_french,
        running=message.running,
        chain=message.chain,
        fresh=message.fresh,
        sequence=message.sequence,
    )


def fired_message(fired: Fired) -> msg.Fired:
    return msg.Fired(id=fired.id, chain=fired.chain, event=_event_message(fired.event))


def read_fired(message: msg.Fired) -> Fired:
    return Fired(message.id, message.chain, _read_event(message.event))
