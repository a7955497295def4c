"""Rehearsals on copies, so that the first real order finds every kernel and table loaded."""

from contextlib import suppress

from agent_planner.chains.chain import Chain, Operator
from agent_planner.chains.protocol import Execute, Stop
from agent_planner.control.controller import TICK, Controller
from agent_planner.errors import AgentPlannerError
from agent_planner.language import Repertoire, understand
from agent_planner.messages import Action3D, Target
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene
from agent_planner.planning.planner import Planner


def warm_up_language(scene: Scene, repertoire: Repertoire) -> None:
    for text in ("look at the thing", "regarde la chose"):
        with suppress(AgentPlannerError):
            understand(text, scene, repertoire=repertoire)


def warm_up_planning(robot: Robot, scene: Scene) -> None:
    planner = Planner(robot)
    things = [thing for thing in scene if thing.movable] or list(scene)
    target = Target(things[0].name) if things else Target(point=(0.4, 0.1, 0.4))
    for action in (
        Action3D("look", target=target),
        Action3D("reach", target=target),
        Action3D("pick", object=target),
    ):
        with suppress(AgentPlannerError):
            _ = planner.plan([action], scene, robot.rest).text


def warm_up_control(robot: Robot, scene: Scene) -> None:
    controller, q, limits = Controller(robot, scene), robot.rest, robot.limits
    nudged = (q + 0.001).clip(limits.lower, limits.upper)
    operators = [Operator(robot.joint_names, tuple(end.tolist()), 1.0) for end in (nudged, q)]
    controller.step(0.0, [Execute("rehearsal", controller.epoch, (Chain(tuple(operators)),))])
    for tick in range(1, 100):
        controller.step(tick * TICK, [Stop()] if tick == 5 else [])
