"""Turns utterances into orders, and gives each the epoch that a stop will void."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import inf
from typing import TYPE_CHECKING
from uuid import uuid4

from agent_planner.language.dialogue import Dialogue
from agent_planner.language.lexicon import lexicon
from agent_planner.language.reading import Refusal
from agent_planner.language.repertoire import Repertoire
from agent_planner.language.stops import is_stop
from agent_planner.language.talk import Talk
from agent_planner.language.understanding import Meaning
from agent_planner.messages import Action3D, Code, Epoch, Language, Order, Outcome, Vec3

if TYPE_CHECKING:
    from agent_planner.model.scene import Scene, SceneObject

OVERTAKEN = 0.2
"""For this many seconds after a stop, an order with no epoch may have been sent before it."""
SILENCE = 2.0
"""Seconds to wait for the controller's news of a stop."""


@dataclass(frozen=True)
class Stop:
    order_id: str
    language: Language = "en"


@dataclass(frozen=True)
class Remember:
    """Put this named place in the scene."""

    thing: "SceneObject"


@dataclass(frozen=True)
class TeachPose:
    """Give this name to the present posture."""

    name: str


Output = Order | Stop | Remember | TeachPose | Outcome


class Interpreter:
    """Stepped: it owns no thread or clock. An utterance gives an Order, Stop or Outcome."""

    def __init__(self, repertoire: Repertoire | None = None) -> None:
        self.epoch: Epoch | None = None
        """The controller's, as last known."""
        self._dialogue = Dialogue(repertoire or Repertoire())
        self._unconfirmed = 0
        """Stops that were heard here, and that the controller has yet to count."""
        self._stopped_at = -inf
        self._waiting: list[Order] = []
        self._ids = (f"{prefix}-{number}" for prefix in [uuid4().hex[:8]] for number in count(1))

    @property
    def language(self) -> Language:
        """That of the last utterance."""
        return self._dialogue.context.language

    @property
    def utterance_epoch(self) -> Epoch | None:
        """The epoch of an utterance that begins now: after a stop, the one that is to come."""
        return self.epoch and replace(self.epoch, count=self.epoch.count + self._unconfirmed)

    def click(self, point: Vec3) -> None:
        """Say what "there" means."""
        self._dialogue.context = replace(self._dialogue.context, click=point, just_clicked=True)

    def preview(
        self,
        text: str,
        scene: "Scene",
        now: float,
        pose: Vec3 = (0.0, 0.0, 0.0),
        exact: bool = False,
    ) -> tuple[Action3D, ...]:
        """The actions that `hear` would give, or `NotUnderstood`. It changes nothing.

        There are none for talk, or where a question would be asked. `exact` repairs no typo.
        """
        meaning = self._dialogue.preview(text, scene, now, pose, typed=not exact)
        return meaning.actions if meaning else ()

    def hear(
        self,
        order: str | Sequence[Action3D],
        scene: "Scene",
        now: float,
        pose: Vec3 = (0.0, 0.0, 0.0),
        epoch: Epoch | None = None,
        order_id: str = "",
        hand: Vec3 | None = None,
    ) -> list[Output]:
        """`pose` is the base's x, y and yaw; `epoch` is that at which the utterance began."""
        order_id, context = order_id or next(self._ids), self._dialogue.context
        stops = is_stop(order) if isinstance(order, str) else any(a.verb == "stop" for a in order)
        if not stops and epoch is None and 0 <= now - self._stopped_at < OVERTAKEN:
            return [self._outcome("refused", "overtaken", order_id)]
        if isinstance(order, str):
            try:
                meaning, text = self._dialogue.hear(order, scene, now, pose), order
            except Refusal as refusal:
                return [Outcome("refused", str(refusal), order_id=order_id)]
        else:
            self._dialogue.forget_question()
            self._dialogue.may_be_moving = True
            meaning = Meaning(order[0].language if order else self.language, tuple(order))
            text = ", ".join(action.text or action.verb for action in order)
        if any(action.verb == "stop" for action in meaning.actions):
            self._unconfirmed, self._stopped_at = self._unconfirmed + bool(self.epoch), now
            return [Stop(order_id, meaning.language), *self._drop_waiting("stopped", "overtaken")]
        if (talk := meaning.talk) and talk.kind.startswith("remember"):
            click = context.click if context.just_clicked else None
            return self._remember(talk, scene, click, pose, hand, order_id)
        if talk:
            return [Outcome("done", talk.text, order_id=order_id)]
        if not meaning.actions:
            return [self._outcome("refused", "empty", order_id)]
        if not (epoch := epoch or self.utterance_epoch):
            return [self._outcome("failed", "no_controller", order_id)]
        given = Order(order_id, meaning.actions, epoch, meaning.language, text)
        if self._unconfirmed and epoch == self.utterance_epoch:
            self._waiting.append(given)
            return []
        return [given]

    def observe(self, epoch: Epoch, now: float) -> list[Output]:
        """Take note of the controller's epoch."""
        known, self.epoch = self.epoch, epoch
        if known is None or epoch == known:
            return []
        if epoch.boot == known.boot and epoch.count < known.count:  # news that came late
            self.epoch = known
            return []
        self._dialogue.forget_question()
        stops = epoch.count - known.count if epoch.boot == known.boot else inf
        if stops > self._unconfirmed:  # someone else has stopped it
            self._unconfirmed, self._stopped_at = 0, now
            return self._drop_waiting("stopped", "overtaken")
        self._unconfirmed -= int(stops)
        if self._unconfirmed:
            return []
        released, self._waiting = self._waiting, []
        return list(released)

    def tick(self, now: float) -> list[Output]:
        if self._unconfirmed and abs(now - self._stopped_at) > SILENCE:
            self._unconfirmed = 0
            return self._drop_waiting("failed", "no_controller")
        return []

    def _drop_waiting(self, code: Code, key: str) -> list[Output]:
        dropped, self._waiting = self._waiting, []
        return [Outcome(code, lexicon(o.language).say(key), order_id=o.id) for o in dropped]

    def _outcome(self, code: Code, key: str, order_id: str, **slots: str) -> Outcome:
        return Outcome(code, lexicon(self.language).say(key, **slots), order_id=order_id)

    def _remember(
        self,
        talk: Talk,
        scene: "Scene",
        click: Vec3 | None,
        pose: Vec3,
        hand: Vec3 | None,
        order_id: str,
    ) -> list[Output]:
        """A fixed arm's "this" is both its posture and the place of its hand."""
        from agent_planner.model.scene import SceneObject

        name, repertoire = talk.text, self._dialogue.repertoire
        words, fixed = name.replace("_", " "), repertoire.mobile is False
        outputs: list[Output] = []
        place = click or (hand if fixed else (*pose[:2], 0.0))
        if talk.kind == "remember place" and place is not None:
            if name in scene and scene[name].shape is not None:
                return [self._outcome("refused", "name_taken", order_id, word=words)]
            outputs.append(Remember(SceneObject(name, place)))
        if talk.kind == "remember pose" or (fixed and not click):
            poses = tuple(dict.fromkeys((*repertoire.poses, name)))
            self._dialogue.repertoire = replace(repertoire, poses=poses)
            outputs.append(TeachPose(name))
        return [*outputs, self._outcome("done", "remembered", order_id, word=words)]
