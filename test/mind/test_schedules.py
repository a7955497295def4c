import logging

import numpy as np
import pytest
from rig import InProcess
from scenarios import LONG_MOVE, do, keeps_still, outcome, under_way, until

from agent_planner import BadInput
from agent_planner.behavior import Condition, Mind, Schedule, Task, TaskFailed, load_mind
from agent_planner.behavior.protocol import Trace
from agent_planner.messages import Reply


class Diarist(Mind):
    schedules = (
        Schedule("idle", [Task("note", "a"), Task("note", "b")], {"bell"}, {"crash"}, fail="sulk"),
        Schedule("sulk", [Task("say", lambda mind: str(mind.failure)), Task("wait_indefinitely")]),
    )

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.diary, self.ringing, self.script = [], False, []

    def sense(self):
        super().sense()
        if self.ringing:
            self.ringing = False
            self.conditions.add("bell")

    def task_note(self, name):
        self.diary.append(f"start {name}")
        try:
            while not self.script:
                self.diary.append("run")
                yield
            if error := self.script.pop():
                raise error
        finally:
            self.diary.append(f"clean {name}")

    def on_tap(self, side):
        self.diary.append(f"tap {side}")


def diary(rig):
    rig.wait(0.1)
    return [line for line in rig.agent.mind.diary if line != "run"]


def trace(rig):
    return [f"{line.schedule}: {line.text}" for line in rig.told(Trace)]


def test_a_task_starts_once_runs_on_each_think_and_then_the_next_starts():
    rig = InProcess(mind=Diarist)
    assert diary(rig) == ["start a"] and rig.agent.mind.diary.count("run") == 6
    rig.agent.mind.script.append(None)
    assert diary(rig) == ["start a", "clean a", "start b"]


def test_only_what_is_in_the_masks_interrupts_and_the_task_is_cleaned_up():
    rig = InProcess(mind=Diarist)
    rig.agent.hear("whisper", (1, 0, 0))
    rig.put({"name": "spot", "position": [1, 0, 0]})
    assert diary(rig) == ["start a"]
    rig.agent.mind.ringing = True
    assert diary(rig) == ["start a", "clean a", "start a"]
    rig.agent.hear("crash", (1, 0, 0))
    assert diary(rig)[3] == "clean a"
    assert [line for line in trace(rig) if "interrupted" in line] == [
        "idle: interrupted: bell",
        "idle: interrupted: heard sound",
    ]


def test_a_failed_task_leads_to_the_fail_schedule():
    rig = InProcess(mind=Diarist)
    rig.agent.mind.script.append(TaskFailed("no ink"))
    assert diary(rig) == ["start a", "clean a"] and rig.told(Reply) == [Reply("no ink")]
    assert trace(rig)[-2:] == ["idle: task note failed: no ink", "sulk: begins"]


def test_a_task_that_fails_with_no_order_says_why_once():
    class Lost(Mind):
        schedules = (Schedule("idle", [Task("look", "dor")]),)

    rig = InProcess("mobile", mind=Lost)
    rig.wait(3)
    (reply,) = rig.told(Reply)
    assert "'dor'" in reply.text and "door" in reply.text


def test_an_unknown_schedule_is_named_without_a_traceback(caplog):
    InProcess(mind=type("Vague", (Mind,), {"select_idle": lambda _: "nap"})).wait(0.1)
    (record,) = caplog.records
    assert "no schedule 'nap'" in record.getMessage() and not record.exc_info


def test_a_stop_ends_any_schedule_and_events_reach_their_handler_once_a_pass():
    rig = InProcess(mind=Diarist)
    rig.stop()
    assert diary(rig) == ["start a", "clean a"] and rig.agent.mind.schedule_name == "stand by"
    loop = "BOUCLE (move #wrist_roll [0.1]) (event tap left) PUIS (move #wrist_roll [0])"
    assert rig.agent.play(f"(((goal (passes 3)) {loop}))").code == "done"
    assert diary(rig).count("tap left") == 3


def test_a_bug_in_a_subclass_brakes_and_fails_the_order(caplog):
    class Buggy(Mind):
        def sense(self):
            super().sense()
            assert self.body.q[0] > -0.3, "too far"

    rig = InProcess(mind=Buggy)
    with caplog.at_level(logging.ERROR):
        failed = do(rig, LONG_MOVE)
    assert failed.code == "failed" and "too far" in failed.message
    assert keeps_still(rig) and len(caplog.records) == 1


def test_a_schedule_that_needs_the_arm_starts_once_the_interrupted_pick_is_at_rest():
    class Polite(Mind):
        schedules = (
            Schedule("obey", [Task("plan"), Task("execute")], sounds={"hello"}),
            Schedule("greet", [Task("set_activity", "wave")]),
        )

        def select_obeying(self):
            return "greet" if Condition.HEARD_SOUND in self.conditions else "obey"

    rig = InProcess(mind=Polite)
    order = under_way(rig, "pick up the bottle", distance=0.2)
    rig.agent.hear("hello", (1, 0, 0))
    braking = rig.agent.controller.state.running
    until(rig, lambda: rig.agent.controller.state.running != braking)
    assert not rig.agent.controller.velocity.any()
    assert outcome(rig, order).code == "done" and rig.scene["bottle"].grip
    assert "greet: completed" in trace(rig)


def gaze_error(rig, point):
    eye = rig.robot.link_pose(rig.agent.q, rig.robot.head.eye)
    ray = np.subtract(point, eye[:3, 3])
    return 1 - eye[:3, 0] @ ray / np.linalg.norm(ray)


def test_it_turns_to_a_sound_but_not_between_a_stop_and_the_next_order():
    rig = InProcess("mobile")
    rig.agent.hear("voice", (1, 1, 1))
    rig.wait(2)
    assert gaze_error(rig, (1, 1, 1)) < 1e-3 and not rig.agent.busy and not rig.agent.outcomes
    rig.stop()
    rig.agent.hear("voice", (1, -1, 1))
    assert keeps_still(rig)
    do(rig, "nod")
    rig.agent.hear("voice", (1, -1, 1))
    rig.wait(2.5)
    assert gaze_error(rig, (1, -1, 1)) < 1e-3


def test_a_lively_idle_gives_way_to_an_order_and_is_suspended_by_a_stop():
    rig = InProcess("humanoid", mind=type("Lively", (Mind,), {"lively": True}))
    assert not keeps_still(rig) and not rig.agent.busy
    assert do(rig, "nod").code == "done" and not keeps_still(rig)
    rig.stop()
    rig.wait(0.5)
    assert keeps_still(rig, 2)


def test_sight_has_a_field_of_view_and_walls_hide():
    rig = InProcess("humanoid")
    person, mind = rig.scene["person"].to_dict(), rig.agent.mind
    assert mind.people.in_view == [] and mind.sees("table")
    rig.put({**person, "position": [3, -2, 0.85]})
    rig.wait(0.1)
    assert mind.people.in_view == ["person"] and Condition.SEES_PERSON in mind.conditions
    rig.put({"name": "wall", "shape": "box", "size": [0.1, 1, 2], "position": [1.5, -1, 1]})
    rig.wait(0.1)
    assert mind.people.in_view == []


def test_it_follows_a_moving_target_until_the_next_order():
    rig = InProcess("mobile")
    person, order = rig.scene["person"].to_dict(), rig.order("follow me")
    for x in np.arange(-0.4, -4, -0.1):
        rig.put({**person, "position": [x, 1.9, 0.85]})
        rig.wait(0.4)
    rig.wait(5)
    assert np.linalg.norm(rig.agent.q[:2] - (x, 1.9)) < 1.5 and not rig.outcomes(order)
    assert do(rig, "nod").code == "done" and outcome(rig, order).code == "stopped"


def test_it_goes_to_where_its_target_has_moved():
    rig = InProcess("mobile")
    order = under_way(rig, "go to the kitchen")
    rig.put({"name": "kitchen", "position": [1, -2, 0]})
    assert outcome(rig, order).code == "done"
    assert np.linalg.norm(rig.agent.q[:2] - (1, -2)) < 0.5


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1", "defines no subclass"),
        ("class A(Mind): pass\nclass B(Mind): pass", "choose one with"),
        ("class A(Mind):\n    schedules = [Schedule('idle', [Task('fly')])]", "unknown task 'fly'"),
        ("class A(Mind):\n    schedules = [Schedule('idle', [], fail='x')]", "no schedule 'x'"),
        ("class A(Mind):\n    schedules = Schedule('idle', [])", "a list of Schedule"),
        ("class A(Mind):\n    def __init__(self): pass", "A could not be made"),
        ("1 / 0", "line 2: ZeroDivisionError"),
    ],
)
def test_a_mistaken_subclass_is_refused_before_anything_moves(source, cause, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(f"from agent_planner.behavior import *\n{source}\n")
    with pytest.raises(BadInput, match=cause):
        InProcess(mind=file)


def test_a_subclass_is_chosen_by_name(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("from agent_planner.behavior import *\nclass A(Mind): ...\nclass B(A): ...\n")
    assert [load_mind(name).__name__ for name in (file, f"{file}:A")] == ["B", "A"]
