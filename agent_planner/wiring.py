"""What both wirings share: where the Interpreter's outputs go, and what it is told of the robot."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from agent_planner.behavior.protocol import Teach
from agent_planner.chains import protocol as control
from agent_planner.language import Remember, Stop, TeachPose
from agent_planner.messages import Action3D, Epoch, Order, Outcome, Reply, Vec3
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array


@dataclass
class Routed:
    to_controller: list[control.Input] = field(default_factory=list)
    """Deliver these first: they hold the stops."""
    to_mind: list[Order | Teach] = field(default_factory=list)
    to_user: list[Reply | Outcome] = field(default_factory=list)


def whereabouts(robot: Robot, q: Array) -> tuple[Vec3, Vec3 | None]:
    """The `pose` and `hand` that the Interpreter hears an utterance with."""
    if not robot.arms:
        return robot.base_pose(q), None
    x, y, z = robot.link_pose(q, robot.arms[0].tool)[:3, 3].tolist()
    return robot.base_pose(q), (x, y, z)


def route(outputs: Iterable[object], epoch: Epoch) -> Routed:
    """`epoch` is the controller's, as last known. The Mind answers a stop once at rest."""
    routed = Routed()
    for output in outputs:
        match output:
            case Stop():
                routed.to_controller.append(control.Stop())
                stop = Action3D("stop", language=output.language)
                routed.to_mind.append(Order(output.order_id, (stop,), epoch, output.language))
            case Order():
                routed.to_mind.append(output)
            case TeachPose():
                routed.to_mind.append(Teach(output.name))
            case Remember():
                routed.to_controller.append(control.EditScene(put=(output.thing,)))
            case Outcome() | Reply():
                routed.to_user.append(output)
    return routed
