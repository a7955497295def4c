"""Poses and twists of the bodies for eight intervals at once, with a bound on the rest.

Over an interval, a point `p` of a body stays within `error` of `p + t * velocity(p)`, for t from
-1 to 1. docs/motion.md gives the argument.
"""

from agent_planner.motion.jit import step
from agent_planner.motion.kernels.formula import Real, Vec, formula, lane, lanes, larger, sqrt
from agent_planner.motion.kernels.memory import Row, Rows
from agent_planner.motion.kernels.spatial import (
    compose,
    cross,
    place,
    sine_and_cosine,
    velocity_at,
)
from agent_planner.motion.kernels.tables import PRISMATIC, REVOLUTE


def _swing(turn: Real, turn_slack: Real) -> Real:
    """How far a unit vector strays from its tangent when its joints turn by this much in all."""
    return 0.5 * turn * turn + turn_slack


def _inherit(body: Row, parent: Row, length: Real, error: Real) -> None:
    body.length = parent.length + length
    body.origin_error = error + length * _swing(parent.turn, parent.turn_slack)


@formula
def _pose_turning(body: Row, parent: Row, joint: Row) -> None:
    x, y, z, origin = compose(parent.pose, body.origin)
    sine, cosine = sine_and_cosine(joint.value * body.multiplier + body.offset)
    body.pose = (x * cosine + y * sine, y * cosine - x * sine, z, origin)


@formula
def _pose_sliding(body: Row, parent: Row, joint: Row) -> None:
    x, y, z, origin = compose(parent.pose, body.origin)
    body.pose = (x, y, z, origin + z * (joint.value * body.multiplier + body.offset))


@formula
def _pose_fixed(body: Row, parent: Row) -> None:
    body.pose = compose(parent.pose, body.origin)


@formula
def _sweep_turning(body: Row, parent: Row, joint: Row) -> None:
    rate = joint.rate * body.multiplier
    spin = body.pose[2] * rate
    body.twist = (parent.twist[0] + spin, parent.twist[1] + cross(body.pose[3], spin))
    body.turn = parent.turn + abs(rate)
    body.turn_slack = parent.turn_slack + joint.slack * abs(body.multiplier)
    body.slide, body.slide_slack = parent.slide, parent.slide_slack
    _inherit(body, parent, body.offset_length, parent.origin_error)


@formula
def _sweep_sliding(body: Row, parent: Row, joint: Row) -> None:
    """Also for a fixed body, whose multiplier and offset are 0."""
    rate, slack = joint.rate * body.multiplier, joint.slack * abs(body.multiplier)
    body.twist = (parent.twist[0], parent.twist[1] + body.pose[2] * rate)
    body.turn, body.turn_slack = parent.turn, parent.turn_slack
    body.slide, body.slide_slack = parent.slide + abs(rate), parent.slide_slack + slack
    extension = abs(joint.value * body.multiplier + body.offset) + abs(rate) + slack
    error = parent.origin_error + abs(rate) * parent.turn + slack
    _inherit(body, parent, body.offset_length + extension, error)


@step
def pose_body(world: Row, body: Row) -> None:
    parent, joint = world.bodies[body.parent], world.joints[body.joint]
    if body.kind == REVOLUTE:
        _pose_turning(body, parent, joint)
    elif body.kind == PRISMATIC:
        _pose_sliding(body, parent, joint)
    else:
        _pose_fixed(body, parent)


@step
def sweep_body(world: Row, body: Row) -> None:
    pose_body(world, body)
    parent, joint = world.bodies[body.parent], world.joints[body.joint]
    if body.kind == REVOLUTE:
        _sweep_turning(body, parent, joint)
    else:
        _sweep_sliding(body, parent, joint)


@formula
def bound_body(body: Row) -> None:
    """Place the body's capsule, and a ball that holds it over the whole interval."""
    body.error = error = body.origin_error + body.reach * _swing(body.turn, body.turn_slack)
    body.ends = ends = tuple(place(body.pose, end) for end in body.capsule.ends)
    body.end_velocities = a, b = tuple(velocity_at(body.twist, end) for end in ends)
    body.ball_centre = (ends[0] + ends[1]) * 0.5
    body.ball_radius = sqrt(larger(a @ a, b @ b)) + error + (body.capsule.radius + body.half_length)


@formula
def relative_error(pair: Row, mover: Row, other: Row, ancestor: Row) -> Real:
    """The mover's `error` as seen from the other body: only the joints between them count."""

    def between(name: str) -> Real:
        return getattr(mover, name) + getattr(other, name) - 2 * getattr(ancestor, name)

    turn = between("turn")
    span = between("length") + (mover.reach - pair.still_length)
    error = span * _swing(turn, between("turn_slack"))
    return error + between("slide") * turn + between("slide_slack")


@formula
def hold_joint(joint: Row, value: Real) -> None:
    joint.value, joint.rate, joint.slack = lanes(value), 0.0, 0.0


@formula
def _keep_upright(task: Row, body: Row, first: int) -> None:
    up = Vec(lane(axis[2], first) for axis in body.pose[:3])
    task.frame = (up, up, up, task.frame[3])


@step
def set_posture(world: Row, posture: Rows, start: Rows) -> None:
    """Place every body. Those that the active joints do not move then stay as they are."""
    for j in range(world.joint_count):
        joint = world.joints[j]
        value = posture[j] if joint.column < 0 else start[joint.column]
        hold_joint(joint, value)
        joint.extent = max(joint.least_extent, abs(value))
    for b in range(world.body_count):
        if b:
            sweep_body(world, world.bodies[b])
        bound_body(world.bodies[b])
    _keep_upright(world.upright, world.bodies[world.upright.body], 0)
