"""Proposes a move that draws the hand back along the arm, the way out of most tight places."""

from agent_planner.motion.jit import step
from agent_planner.motion.kernels.configurations import uniform
from agent_planner.motion.kernels.formula import Real, Vec, Vector, formula, lane
from agent_planner.motion.kernels.ik import descend, read_lane
from agent_planner.motion.kernels.kinematics import hold_joint, pose_body
from agent_planner.motion.kernels.memory import Row, Rows
from agent_planner.motion.kernels.spatial import place, unit
from agent_planner.motion.kernels.tables import WHOLE_POSE

_SHORTEST, _LONGEST = 0.1, 0.3  # metres
_METRES_PER_RADIAN = 0.12
_CHANCE_OF_EARLIER_BODY = 0.85
_STEPS = 3  # only the direction matters, so the solver need not converge


@formula
def _set_task(task: Row, tip: Row, behind: Row, noise: Vector, metres: Real, first: int) -> None:
    middle = (tip.capsule.ends[0] + tip.capsule.ends[1]) * 0.5
    pose, towards = lane(tip.pose, first), lane(behind.pose[3], first)
    point = place(pose, middle)
    task.frame = (Vec((1, 0, 0)), Vec((0, 1, 0)), Vec((0, 0, 1)), middle)
    task.target = (*pose[:3], point + unit(unit(towards - point) + noise) * metres)


@step
def retreat(world: Row, origin: Rows, q: Rows) -> None:
    """An end of the robot slides, without turning, towards a body that carries it."""
    for k in range(world.dof):
        hold_joint(world.joints[world.active[k]], origin[k])
    tip = world.moving[int(uniform(world) * world.moving_count)]
    for m in range(world.moving_count):
        body = world.bodies[world.moving[m]]
        pose_body(world, body)
        if body.parent == tip:
            tip = world.moving[m]
    behind = tip
    while world.bodies[behind].parent and uniform(world) < _CHANCE_OF_EARLIER_BODY:
        behind = world.bodies[behind].parent
    spread = uniform(world)
    x, y, z = uniform(world) - 0.5, uniform(world) - 0.5, uniform(world) - 0.5
    metres = _SHORTEST + (_LONGEST - _SHORTEST) * uniform(world)
    task = world.task
    task.body, task.kind, task.metres_per_radian = tip, WHOLE_POSE, _METRES_PER_RADIAN
    noise = (x * spread, y * spread, z * spread)
    _set_task(task, world.bodies[tip], world.bodies[behind], noise, metres, 0)
    descend(world, task, 1, _STEPS)
    read_lane(world, 0, q)
