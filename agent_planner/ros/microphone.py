"""The command node's ears: what is said at the microphone becomes its orders and stops."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from std_msgs.msg import Empty, String

from agent_planner.hearing import Situated, needing_speech
from agent_planner.language import Interpreter
from agent_planner.messages import Action3D, Epoch
from agent_planner.model.scene import Scene
from agent_planner.ros import topics
from agent_planner.ros.mirror import Mirror
from agent_planner.ros.node import AgentNode

with needing_speech():
    from agent_planner.speech.listener import Heard, Listener
    from agent_planner.speech.microphone import Microphone

_STATE_PERIOD = 0.25


class Ears:
    """Speech runs in threads of its own, and hands what it hears to the executor's."""

    def __init__(
        self,
        owner: AgentNode,
        interpreter: Interpreter,
        hear: Callable[[str | Sequence[Action3D], Epoch | None], None],
    ) -> None:
        node, settings = owner.node, owner.settings
        self.fault = ""
        self._owner, self._log, self._hear = owner, owner.log, hear
        self._microphone = Microphone(settings.microphone)
        self._scene, self._q = Scene(), [0.0, 0.0, 0.0]
        situated = Situated(
            interpreter, owner.robot, lambda: self._scene, lambda: self._q, lambda: owner.now
        )
        self._listener = listener = Listener(
            situated,
            partial(self._hand_over, self._on_heard),
            language=settings.language.lower(),
            wake_word=settings.required_word,
            push_to_talk=settings.push_to_talk,
            model=settings.speech_model,
            stop_model=settings.stop_model,
        )
        self._jobs: deque[Callable[[], None]] = deque()
        self._wake = node.create_guard_condition(self._run_jobs)
        self._replies = node.create_publisher(String, topics.REPLY, topics.BACKLOG)
        self._transcripts = node.create_publisher(String, topics.HEARD, 10)
        node.create_subscription(String, topics.REPLY, lambda reply: listener.said(reply.data), 10)
        node.create_subscription(Empty, topics.TALK, lambda _: listener.press(), 1)
        self._advice = (
            f' Start orders with "{settings.required_word}".' if settings.required_word else ""
        )

    def start(self, mirror: Mirror) -> None:
        def copy_state() -> None:  # the mirror is for the executor's thread alone
            self._scene, self._q = mirror.scene, mirror.q.tolist()

        self._owner.every(_STATE_PERIOD, copy_state)
        self._microphone.start(self._listener, partial(self._hand_over, self._on_deaf))
        self._log.info(f"Listening to {self._microphone.name}.{self._advice}")

    def close(self) -> None:
        self._microphone.close()

    def _hand_over(self, callback: Callable[..., None], news: object) -> None:
        self._jobs.append(partial(callback, news))
        self._wake.trigger()

    def _run_jobs(self) -> None:
        while self._jobs:
            self._jobs.popleft()()

    def _on_heard(self, heard: Heard) -> None:
        if heard.kind == "ignored":  # its words are not kept: they may be anybody's conversation
            self._log.info(f"Ignored some speech: {heard.remark}.", throttle_duration_sec=2.0)
        elif heard.kind == "unsure":
            self._replies.publish(String(data=heard.remark))
        else:
            self._hear(heard.order, heard.epoch)
            self._transcripts.publish(String(data=heard.text))

    def _on_deaf(self, why: str) -> None:
        """Whoever counts on a spoken stop has just lost it."""
        self._hear([Action3D("stop")], None)
        self.fault = why
        self._log.error(why)
        self._replies.publish(String(data=f"I cannot hear: {why}."))
