"""What is left of orders that were cut short, such that nothing is done twice."""

from collections.abc import Container, Iterable, Iterator

from agent_planner.messages import Action3D, Target
from agent_planner.planning.engine import Node, Rule
from agent_planner.planning.skills.orders import Problem, Resumed
from agent_planner.planning.skills.world import Where, World


def remaining(roots: Iterable[Node], done: int, stock: Container[Rule]) -> tuple[Action3D, ...]:
    """The orders that are left after `done` chains."""
    left: list[Action3D] = []
    for root, begun in _unfinished(roots, done):
        if root.problem[0] != "carry out":
            continue
        first, *others = root.problem[1].actions
        target = first.target or first.go or first.face
        # Words that name an end, not a change, can simply be planned again.
        if begun is not None and (
            first.verb == "task" or isinstance(first, Resumed) or (target and _is_change(target))
        ):
            first = Resumed(**{**vars(first), "problems": _rest_of(root, begun, stock)})
        left += [first, *others]
    return tuple(left)


def _rest_of(root: Node, done: int, stock: Container[Rule]) -> tuple[Problem, ...]:
    """The stock skills that are left of a tree, and the steps of the users' own rules."""
    rest: list[Problem] = []
    pending = list(_unfinished(root.children, done))[::-1]
    while pending:
        node, begun = pending.pop()
        if node.rule in stock and node.rule.name == "perform" and begun:
            rest.append(("perform", list(node.steps[begun:])))
        elif node.rule in stock:
            rest += [node.problem] if begun is None else _resumption(node)
        else:
            begun = -1 if begun is None else begun
            if own := list(node.steps[max(begun, 0) :]):
                rest.append(("perform", own))
            pending += list(_unfinished(node.children, begun - len(node.steps)))[::-1]
    return tuple(rest)


def _resumption(node: Node) -> list[Problem]:
    """The problems that end as the node does, from anywhere along its motion."""
    name, target = node.problem[0], node.problem[-1]
    before: World = node.before
    after: World = node.after
    robot = after.robot
    if name != "move" and not (isinstance(target, Target) and _is_change(target)):
        return [node.problem]
    if name in ("place all", "place"):
        moved = [thing for thing in after.scene if thing != before.scene[thing.name]]
        return [("place", thing.name, Where.at(thing.position)) for thing in moved]
    if robot.mobile and name == "go":
        x, y, yaw = after.base
        return [("make way", Where.at((x, y, 0.0), yaw))]
    if robot.mobile and name == "face":
        return [("turn to", after.base[2])]
    if name in ("look", "point") and before.base != after.base:
        return [next(one.problem for one in node.walk() if _is_point(one))]
    ends = zip(robot.joint_names, before.q.tolist(), after.q.tolist(), strict=True)
    return [("move the joints", {joint: end for joint, start, end in ends if end != start})]


def _is_change(target: Target) -> bool:
    return not target.name and (target.offset is not None or target.angle is not None)


def _is_point(node: Node) -> bool:
    return isinstance(node.problem[-1], Where) and node.problem[-1].point is not None


def _unfinished(nodes: Iterable[Node], done: int) -> Iterator[tuple[Node, int | None]]:
    """The nodes that are not over, with how many chains the one under way has finished."""
    for node in nodes:
        count = len(node.all_steps)
        if done < count:
            yield node, done if done >= 0 else None
        done -= count
