"""How a skill that was cut short is taken up again."""

from agent_planner.messages import Target
from agent_planner.model.robot import BASE_JOINTS
from agent_planner.planning.engine import Node
from agent_planner.planning.skills.orders import Problem
from agent_planner.planning.skills.world import Where, World


def resumption(node: Node) -> Problem:
    """The problem that ends as the node does, from anywhere along its motion."""
    name, *arguments = node.problem
    before: World = node.before
    after: World = node.after
    robot, target = after.robot, arguments[-1] if arguments else None
    is_change = isinstance(target, Target) and (
        target.offset is not None or target.angle is not None
    )
    if name != "move" and not is_change:
        return node.problem
    if name == "place_all" or name == "place":
        thing = next(one.problem[1] for one in node.walk() if one.problem[0] == "bring")
        return "place", thing, Where.at(after.thing(thing).position)
    if robot.mobile and name == "go":
        x, y, yaw = after.base
        return "make_way", Where.at((x, y, 0.0), yaw)
    if robot.mobile and name == "face":
        return "turn_to", after.base[2]
    if name in ("look", "point"):
        return next((f"{name}_at", one.problem[1]) for one in node.walk() if _is_point(one))
    moved = zip(robot.joint_names, before.q.tolist(), after.q.tolist(), strict=True)
    return "posture", {
        joint: end for joint, start, end in moved if end != start and joint not in BASE_JOINTS
    }


def _is_point(node: Node) -> bool:
    return isinstance(node.problem[-1], Where) and node.problem[-1].point is not None
