"""What makes a chain fit to run on a robot, whether it was compiled here or received."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from agent_planner.chains.chain import GRASP, RELEASE, Chain, Event, Operator
from agent_planner.errors import BadInput
from agent_planner.model.robot import BASE_JOINTS, Robot

MAX_OPERATORS = 20_000
MAX_PASSES = 1_000_000
MAX_SECONDS = 86_400.0
MAX_TRAVEL = 1_000.0
"""Metres or radians from zero, for a joint that has no bounds."""
LIMIT_NOISE = 1e-6
"""How far past a limit a value is taken for rounding."""
SPEEDS = (0.01, 100.0)
STRIDES = (0.01, 10.0)


def check_chains(chains: Sequence[Chain], robot: Robot) -> None:
    """Raise `BadInput`, naming the sub-plan, unless every chain can run on the robot."""
    size = sum(max(len(chain.operators), 1) + len(chain.goal.route) for chain in chains)
    if size > MAX_OPERATORS:
        raise BadInput(f"the plan has more than the limit of {MAX_OPERATORS:,} operators")
    for index, chain in enumerate(chains):
        try:
            if not (index and chain.operators == chains[index - 1].operators):  # legs of a walk
                for operator in chain.operators:
                    check_operator(operator, robot)
            check_chain(chain, chains[index - 1] if index else None, robot)
        except BadInput as error:
            raise BadInput(f"sub-plan {index + 1}: {error}") from None


def check_distinct(joints: Sequence[str]) -> None:
    if len(set(joints)) < len(joints):
        [(twice, _)] = Counter(joints).most_common(1)
        raise BadInput(f"{twice} is moved twice at once; put PUIS between the two moves")


def check_operator(operator: Operator, robot: Robot) -> None:
    if len(operator.joints) != len(operator.targets):
        raise BadInput("an operator needs one target for each of its joints")
    check_distinct(operator.joints)
    _check_targets(operator.joints, operator.targets, robot)
    _check_range("blend", operator.blend, 0, MAX_TRAVEL)
    _check_range("seconds", operator.seconds, 0, MAX_SECONDS)
    _check_range("dwell", operator.dwell, 0, MAX_SECONDS)
    for event in operator.events:
        _check_event(event, robot)


def check_chain(chain: Chain, previous: Chain | None, robot: Robot) -> None:
    """All but its operators, which `check_operator` covers."""
    _check_range("speed", chain.speed, *SPEEDS)
    _check_range("passes", chain.goal.passes, 0, MAX_PASSES)
    if chain.loop is not None and not 0 <= chain.loop < len(chain.operators):
        raise BadInput("BOUCLE has nothing to repeat")
    if chain.goal.passes and (chain.loop is None or chain.goal.route):
        raise BadInput("a goal of passes needs a BOUCLE, and no goal for the base")
    if chain.goal.route:
        _check_route(chain, robot)
    if chain.gaze is not None:
        if robot.head is None:
            raise BadInput(f"{robot.name} has no head, so it has no gaze")
        for value in () if isinstance(chain.gaze, str) else chain.gaze:
            _check_range("gaze", value, -MAX_TRAVEL, MAX_TRAVEL)
    if chain.meanwhile:
        if previous is None:
            raise BadInput("(meanwhile) needs a sub-plan before it")
        if _handles(chain.operators) or chain.goal.route:
            raise BadInput("a (meanwhile) sub-plan cannot grasp, release or have a base goal")
    elif previous is not None and previous.endless and not previous.meanwhile:
        raise BadInput("it follows a BOUCLE that never ends; give that one a (goal (passes N))")


def _check_route(chain: Chain, robot: Robot) -> None:
    if robot.base == "fixed":
        raise BadInput(f"{robot.name} has a fixed base, so a goal cannot move it")
    for pose in chain.goal.route:
        _check_targets(BASE_JOINTS, (pose.x, pose.y, pose.yaw), robot)
        _check_range("blend", pose.blend, 0, MAX_TRAVEL)
    if chain.gait:
        _check_range("the (stride METRES) of a walk", chain.stride, *STRIDES)
        if _handles(chain.gait) or any(set(BASE_JOINTS) & set(o.joints) for o in chain.gait):
            raise BadInput("the BOUCLE of a walk cannot grasp, release or move the base")


def _check_event(event: Event, robot: Robot) -> None:
    if event.name == RELEASE and len(event.arguments) != 1:
        raise BadInput("write (release OBJECT)")
    if event.name == GRASP:
        grippers = [gripper.part for gripper in robot.grippers]
        if len(event.arguments) != 2 or event.arguments[1] not in grippers:
            choices = ", ".join(f"#{part}" for part in grippers) or "none"
            raise BadInput(f"write (grasp OBJECT #GRIPPER); the grippers are: {choices}")


def _handles(operators: Iterable[Operator]) -> bool:
    return any(event.changes_scene for operator in operators for event in operator.events)


def _check_targets(joints: Sequence[str], targets: Sequence[float], robot: Robot) -> None:
    bounds = _bounds(robot)
    for joint, target in zip(joints, targets, strict=True):
        if joint not in bounds:
            raise BadInput(f"{robot.name} has no joint {joint!r}; it has: {', '.join(bounds)}")
        lower, upper = bounds[joint]
        if not lower - LIMIT_NOISE <= target <= upper + LIMIT_NOISE:
            raise BadInput(f"{joint} cannot reach {target:g}; its range is {lower:g} to {upper:g}")


def _check_range(name: str, value: float, lower: float, upper: float) -> None:
    if not lower <= value <= upper:
        raise BadInput(f"{name} must be from {lower:g} to {upper:g}, not {value:g}")


@lru_cache(maxsize=16)
def _bounds(robot: Robot) -> Mapping[str, tuple[float, float]]:
    return {
        joint: (
            float(lower) if math.isfinite(lower) else -MAX_TRAVEL,
            float(upper) if math.isfinite(upper) else MAX_TRAVEL,
        )
        for joint, lower, upper in zip(
            robot.joint_names, robot.limits.lower, robot.limits.upper, strict=True
        )
    }
