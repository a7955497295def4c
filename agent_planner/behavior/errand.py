"""An order in progress: what is left of it, and what has gone wrong so far."""

from dataclasses import dataclass, field, replace

from agent_planner.behavior.phrases import Phrase
from agent_planner.behavior.protocol import Planned, Play
from agent_planner.messages import UNTIL_STOPPED, Action3D, Code, Order


def names_in(action: Action3D) -> list[str]:
    """The scene objects that the action speaks of."""
    targets = (action.object, action.target, action.look, action.face, action.go)
    names = [name for target in targets if target for name in (target.name, *target.members)]
    return [name for name in (*names, *action.arguments) if name]


def _is_the_minds(action: Action3D) -> bool:
    return action.verb == "resume" or (action.verb == "wait" and action.seconds is None)


def _has_no_goal(action: Action3D) -> bool:
    return action.verb == "follow" or action.repeat == UNTIL_STOPPED or _is_the_minds(action)


def first_step(actions: tuple[Action3D, ...]) -> tuple[Action3D, ...]:
    """The actions to plan in one go: all up to one that has no goal, or else that one.

    Actions that run together stay together.
    """
    start = 0
    for end in range(1, len(actions) + 1):
        pair = actions[end - 1 : end + 1]
        if len(pair) == 2 and pair[1].with_previous and not any(map(_is_the_minds, pair)):
            continue
        if any(map(_has_no_goal, actions[start:end])):
            return actions[: start or end]
        start = end
    return actions


@dataclass(eq=False)
class Errand:
    order: Order
    script: Play | None = None
    """What is left of a plan that was given rather than made."""
    step: tuple[Action3D, ...] = field(init=False)
    later: tuple[Action3D, ...] = field(init=False)
    planned: Planned | None = None
    deadline: float | None = None
    """When a timed `follow` ends."""
    setback: Phrase | None = None
    """Why the last motion fell short, until the next one starts."""
    blocked: bool = False
    """Whether that setback was an obstacle."""
    replans: int = 0
    failed_grasps: int = 0
    ending: tuple[Code, Phrase] | None = None

    def __post_init__(self) -> None:
        self.set_actions(self.order.actions)

    @property
    def actions(self) -> tuple[Action3D, ...]:
        return self.step + self.later

    def set_actions(self, actions: tuple[Action3D, ...]) -> None:
        self.step = first_step(actions)
        self.later = actions[len(self.step) :]

    @property
    def finished(self) -> bool:
        return not self.step and self.script is None

    @property
    def resumes(self) -> bool:
        return any(action.verb == "resume" for action in self.actions)

    @property
    def kind(self) -> str:
        """The type of schedule that carries out the present step."""
        verbs = [action.verb for action in self.step if _has_no_goal(action)]
        if not verbs:
            return "obey"
        if "follow" in verbs:
            return "follow"
        return "wait" if _is_the_minds(self.step[0]) else "repeat"

    @property
    def seconds(self) -> float | None:
        """How long the present step follows its target, if that was said."""
        timed = (a for a in self.step if a.verb == "follow" and a.repeat != UNTIL_STOPPED)
        return next((action.seconds for action in timed), None)

    @property
    def endless(self) -> bool:
        """Whether only a stop, or another order, ends the present step."""
        if self.script:
            return any(chain.endless and not chain.meanwhile for chain in self.script.chains)
        return self.kind != "obey" and self.seconds is None

    def end_step(self) -> None:
        self.script = self.deadline = self.setback = None
        self.replans = self.failed_grasps = 0
        self.set_actions(self.later)

    def pause(self, now: float) -> None:
        """Keep only the time that is left of a timed step."""
        if self.deadline is not None:
            left = max(self.deadline - now, 0.0)
            self.step = tuple(
                replace(a, seconds=left) if a.verb == "follow" else a for a in self.step
            )
            self.deadline = None
