"""The senses: each turns what has come in since the last think into conditions."""

from collections import deque
from math import radians

from agent_planner.behavior import phrases
from agent_planner.behavior.conditions import Condition
from agent_planner.behavior.errand import Errand
from agent_planner.behavior.people import People
from agent_planner.behavior.phrases import Phrase
from agent_planner.behavior.protocol import Sound
from agent_planner.behavior.schedule import Schedule
from agent_planner.behavior.sight import sees
from agent_planner.behavior.tasks import StockTasks
from agent_planner.chains.protocol import Result
from agent_planner.model.robot import Robot
from agent_planner.planning.planner import Planner

CHASE_TOLERANCE = 1.0
"""Metres that a followed target may stray before a motion toward it is broken off."""


class Senses(StockTasks):
    field_of_view = radians(120)
    near_distance = 1.5
    """Metres from the robot's base, over the floor, within which a person is near."""
    follow_tolerance = 0.05
    """Metres that a followed target may move before the agent goes after it."""
    max_replans = 10
    """For one action, whether for obstacles or for a target that moved."""
    max_grasps = 3

    def __init__(self, robot: Robot, planner: Planner, autonomous: bool = True) -> None:
        super().__init__(robot, planner, autonomous)
        self.conditions: set[str] = set()
        self.people = People(self.body)
        self.sound: Sound | None = None
        """The last one that a schedule listened to."""
        self._sounds: deque[Sound] = deque(maxlen=100)
        self._results: list[Result] = []
        self._watched: object = None

    def sees(self, name: str) -> bool:
        """Whether the object is in the field of view, and not hidden by another."""
        scene = self.body.scene
        return name in scene and sees(
            self.robot, self.body.q, scene, scene[name], self.field_of_view
        )

    def look(self) -> None:
        changed = Condition.SCENE_CHANGED in self.conditions
        self.conditions |= self.people.look(
            self.now, changed, self.field_of_view, self.near_distance
        )

    def listen(self, schedule: Schedule | None) -> None:
        if schedule is None:
            return  # the sounds are kept for the one about to begin
        for sound in self._sounds:
            if schedule.listens_to(sound.kind):
                self.sound = sound
                self.conditions.add(Condition.HEARD_SOUND)
        self._sounds.clear()

    def check_target(self) -> None:
        errand, intent, body = self.agenda.current, self._intent, self.body
        if errand and self.agenda.time_is_up(errand, self.now):
            self.conditions.add(Condition.TIME_UP)
        if errand is None or intent is None or intent.errand is not errand:
            return
        if errand.kind == "obey" and intent is self._under_way and not body.motion:
            return  # it has ended, and its result tells more
        watched = (intent, body.scene_version, body.motion is None)
        if watched == self._watched:
            return
        self._watched = watched
        running = body.motion and body.state and body.state.running == body.motion.id
        chain = body.state.chain if running and body.state else 0
        tolerance = CHASE_TOLERANCE if body.motion else self.follow_tolerance
        lost, moved = intent.strays(body.scene, chain, tolerance)
        if lost:
            self.conditions.add(Condition.TARGET_LOST)
        elif moved:
            self.conditions.add(Condition.TARGET_MOVED)
            if errand.kind != "follow":
                self._count_replan(errand, phrases.KEEPS_MOVING.format(moved[0]))

    def check_health(self) -> None:
        results, self._results = self._results, []
        for result in results:
            self._take_stock(result)
        state = self.body.state
        if self.body.holding:
            self.conditions.add(Condition.HOLDING)
        if state and state.latched:
            self.conditions.add(Condition.HALTED)
        if state and state.mode == "paused":
            self.conditions.add(Condition.NOT_TRACKING)
        if (state and not state.fresh) or self.body.silent(self.now):
            self.conditions.add(Condition.STALE_JOINTS)

    def _take_stock(self, result: Result) -> None:
        """Count a motion that fell short against its order, whichever schedule is running."""
        intent = self._under_way
        errand = intent.errand if intent else None
        reason = Phrase(result.message, result.french)
        if result.code in ("blocked", "moved"):
            self.conditions.add(Condition.BLOCKED)
        elif result.code in ("missed", "dropped"):
            self.conditions.add(Condition.GRIP_LOST)
        if intent is None or errand is None or result.code in ("done", "cancelled", "stopped"):
            return
        errand.setback, errand.blocked = reason, result.code == "blocked"
        if result.code in ("refused", "abandoned") or (errand.script and result.code != "halted"):
            self._fall_short(errand, reason)
        elif result.code in ("blocked", "moved"):
            self._count_replan(errand, reason)
        elif result.code in ("missed", "dropped"):
            errand.failed_grasps += 1
            if errand.failed_grasps >= self.max_grasps:
                self._fall_short(errand, phrases.GAVE_UP.format(reason, errand.failed_grasps))
            elif result.code == "dropped" and result.names:
                intent.pick_up_again(result.names[0])

    def _count_replan(self, errand: Errand, reason: Phrase) -> None:
        errand.replans += 1
        if errand.replans > self.max_replans:
            self._fall_short(errand, phrases.GAVE_UP.format(reason, errand.replans))
