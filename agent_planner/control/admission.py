"""What must hold before an `Execute` may start to move the robot."""

import numpy as np

from agent_planner.chains.chain import Chain, Operator
from agent_planner.chains.checks import check_chains
from agent_planner.chains.protocol import Execute
from agent_planner.control import reasons
from agent_planner.control.backend import Reading
from agent_planner.control.reasons import Reason
from agent_planner.control.tolerances import tolerances
from agent_planner.errors import BadInput
from agent_planner.model.robot import BASE_JOINTS, Robot
from agent_planner.model.shapes import Array

_RECOVERY_SPEED = 0.1
_NOISE_SHARE = 0.1
"""Of the arrival tolerance: a smaller excess over a limit is noise."""


def objection(robot: Robot, execute: Execute, reading: Reading, hardware: bool) -> Reason | None:
    """Why the plan cannot start from this reading. Malformed chains raise `BadInput`."""
    check_chains(execute.chains, robot)
    if hardware and not robot.has_geometry:
        return reasons.NO_GEOMETRY
    if hardware and any(
        chain.gait or (robot.base == "legs" and _moves_base(chain)) for chain in execute.chains
    ):
        return reasons.WALKING
    if not reading.fresh:
        return reasons.NO_STATES
    if reason := beyond_recovery(robot, reading.q):
        return reason
    if len(execute.start):
        if len(execute.start) != len(reading.q):
            raise BadInput(
                f"the plan's start has {len(execute.start)} joints, not {len(reading.q)}"
            )
        allowed = tolerances(robot)
        if away := allowed.excess(reading.q - execute.start, allowed.arrival):
            return reasons.moved(*away)
    return None


def beyond_recovery(robot: Robot, q: Array) -> Reason | None:
    """Names a joint that is too far past a limit to be eased back."""
    allowed = tolerances(robot)
    beyond = allowed.excess(q - _within_limits(robot, q), allowed.recoverable)
    return reasons.out_of_limits(*beyond) if beyond else None


def recovery(robot: Robot, q: Array, chains: tuple[Chain, ...]) -> tuple[Chain, ...]:
    """A chain that eases joints back within their limits; none if they are, or nothing moves."""
    inside = _within_limits(robot, q)
    joints = np.flatnonzero(np.abs(q - inside) > _NOISE_SHARE * tolerances(robot).arrival)
    if not joints.size or not chains:
        return ()
    move = Operator(tuple(robot.joint_names[j] for j in joints), tuple(inside[joints].tolist()))
    return (Chain((move,), contacts=chains[0].contacts, speed=_RECOVERY_SPEED),)


def _within_limits(robot: Robot, q: Array) -> Array:
    return q.clip(robot.limits.lower, robot.limits.upper)


def _moves_base(chain: Chain) -> bool:
    base = set(BASE_JOINTS)
    return bool(chain.goal.route) or any(base & set(o.joints) for o in chain.operators)
