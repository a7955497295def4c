"""A plan that the Mind means to run, and what becomes of its order as it does."""

from dataclasses import dataclass, field, replace
from math import dist

from agent_planner.behavior.errand import Errand, names_in
from agent_planner.behavior.protocol import Planned, Play
from agent_planner.messages import Action3D, Epoch, Target, Vec3
from agent_planner.model.scene import Scene

_HANDLING = ("reach", "pick", "place", "task")
_TOLERANCES = {
    **dict.fromkeys(_HANDLING, 0.01),
    **dict.fromkeys(("go", "find", "face", "look", "point"), 0.5),
}
"""Metres that what an action is aimed at may move before the plan is made again."""


@dataclass(eq=False)
class Intent:
    planned: Planned
    epoch: Epoch
    errand: Errand | None
    """None when the agent moves of its own accord."""
    scene: Scene
    """As it was when the plan was made."""
    handled: set[str] = field(default_factory=set)
    """Objects that the plan itself has moved since."""

    def record(self, chains_done: int, reached: bool) -> None:
        """Strike what has been done from the order, so that nothing is done twice."""
        errand, plan = self.errand, self.planned.plan
        if errand is None:
            return
        if errand.kind != "obey":
            if reached:
                errand.replans = errand.failed_grasps = 0
        elif reached or chains_done >= len(plan.chains):
            errand.end_step()
        elif isinstance(plan, Play):
            errand.script = Play(plan.id, plan.chains[chains_done:], plan.epoch, plan.text)
        else:
            left = tuple(plan.remaining(chains_done))
            if len(left) < len(errand.step):
                errand.replans = errand.failed_grasps = 0
            errand.set_actions(left + errand.later)

    def pick_up_again(self, name: str) -> None:
        """An object was dropped: unless the rest of the order handles it, fetch it first."""
        errand = self.errand
        if errand and not any(
            action.verb == "task" or (action.verb in _HANDLING and name in names_in(action))
            for action in errand.step
        ):
            pick = Action3D("pick", object=Target(name), language=errand.order.language)
            errand.set_actions((pick, *errand.actions))

    def strays(self, scene: Scene, chain: int, follow_tolerance: float) -> tuple[list[str], ...]:
        """The targets that are gone from the scene, and those that have moved too far."""
        errand, plan = self.errand, self.planned.plan
        lost: list[str] = []
        moved: list[str] = []
        if errand is None or isinstance(plan, Play) or errand.finished:
            return lost, moved
        self.handled.update(thing.name for thing in (*self.scene.held, *scene.held))
        tolerances = {"follow": follow_tolerance, **_TOLERANCES}
        for action in plan.remaining(chain) if errand.kind == "obey" else errand.step:
            aims = names_in(replace(action, look=None))  # what it only glances at may move
            for name in names_in(action):
                if name in self.handled or name not in self.scene:
                    continue
                if name not in scene:
                    lost.append(name)
                elif name in aims and action.verb in tolerances:
                    expected: list[Vec3] = [self.scene[name].position, plan.scene[name].position]
                    off = min(dist(scene[name].position, position) for position in expected)
                    if off > tolerances[action.verb]:
                        moved.append(name)
        return lost, moved
