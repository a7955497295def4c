"""Joint states as drivers really publish them."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hardware_rig import Rig
from hypothesis import given, settings
from hypothesis import strategies as st
from rig import robot_named

from agent_planner import Robot
from agent_planner.errors import BadInput
from agent_planner.ros.hardware.config import Config, read_config
from agent_planner.ros.hardware.findings import examine
from agent_planner.ros.hardware.joints import Joints

TURNTABLE = """<robot name="turntable"><link name="a"/><link name="b"/>
<link name="c"><collision><geometry><sphere radius="0.05"/></geometry></collision></link>
<joint name="spin" type="continuous"><parent link="a"/><child link="b"/><axis xyz="0 0 1"/></joint>
<joint name="wide" type="revolute"><parent link="b"/><child link="c"/><origin xyz="0.3 0 0.3"/>
<axis xyz="0 1 0"/><limit lower="-6.28" upper="6.28" velocity="2" effort="9"/></joint></robot>"""


@pytest.fixture(scope="module")
def turntable():
    return Robot.load(TURNTABLE)


@settings(max_examples=20)
@given(st.permutations(range(8)), st.sampled_from([[], [math.nan] * 9, [0.0]]))
def test_joints_are_matched_by_name_and_missing_speeds_derived(order, velocities):
    robot = robot_named("arm")
    joints = Joints(robot, Config())
    names = ["stranger", *(robot.joint_names[i] for i in order)]
    speeds = np.linspace(0.01, 0.08, 8)
    for now in np.arange(40) * 0.01:
        q = robot.rest + speeds * now
        joints.hear(names, [7.0, *q[order]], velocities, 0.0, now)
        joints.update(now)
    assert np.array_equal(joints.q, q) and not joints.stale
    assert joints.velocity == pytest.approx(speeds, rel=0.02)


@pytest.mark.parametrize("positions", [[math.nan] * 8, [math.inf] * 8, [], [0.0]])
def test_positions_that_are_no_numbers_count_as_silence(positions):
    rig = Rig()
    rig.report = lambda *_: rig.roster.joints.hear(rig.robot.joint_names, positions, [], 0, rig.now)
    rig.wait(0.4)
    assert np.array_equal(rig.agent.q, rig.robot.rest)
    assert "stale" in rig.do("(( (move #elbow [1]) ))").message and not rig.arm.sent


class Separate(Rig):
    """The arm's states come on each tick, and the gripper's at 10 Hz, with zero velocities."""

    arm_heard = gripper_heard = True

    def report(self, names, positions, velocities):
        if self.arm_heard:
            super().report(names[:7], positions[:7], velocities[:7])
        if self.gripper_heard and len(self.path) % 25 == 1:
            super().report(names[7:], positions[7:], [0.0, 0.0])


def test_separate_publishers_are_merged_with_an_age_for_each_joint():
    rig = Separate()
    assert rig.do("(( (move #finger [0.01]) PUIS (move #elbow [1.6]) ))").code == "done"
    assert rig.agent.q == pytest.approx(rig.path[-1])
    rig.arm_heard = False
    rig.wait(0.4)
    assert rig.modes[-1] == "halted"
    assert "stopped giving shoulder_pan" in examine(rig.roster, ["js"], "").problems[0]


def test_a_joint_that_was_never_reported_is_not_taken_for_zero():
    rig = type("Handless", (Separate,), {"gripper_heard": False})()
    rig.begin("(( (move #elbow [1.6]) ))")
    rig.wait(1.0)
    assert not rig.arm.sent
    assert "no position for finger" in examine(rig.roster, ["js"], "").problems[0]


@pytest.mark.parametrize("every", [1, 25, 250])
def test_a_publisher_of_zeros_is_reported_and_never_believed(every):
    rig = Rig()
    report, seen = rig.report, []

    def both(names, positions, velocities):
        report(names, positions, velocities)
        if len(rig.path) % every == 0:
            report(names, [0.0] * len(names), [])
        seen.append(rig.agent.q[3])

    rig.report = both
    rig.until(lambda: rig.modes[-1] == "halted", 3.0)
    assert "two publishers" in rig.agent.controller.state.latched and min(seen) > 1.6


def test_noise_is_not_motion():
    rig = Rig(noise=1e-3)
    assert rig.do("(( (move #elbow [1.6]) ))").code == "done" and rig.now < 0.8


class Wrapping(Rig):
    def report(self, names, positions, velocities):
        super().report(names, [math.remainder(positions[0], math.tau), positions[1]], velocities)


def test_a_reading_that_flips_at_pi_is_unwrapped(turntable):
    rig = Wrapping(turntable, speed=1.0, start={"spin": 3.1})
    assert rig.do("(( (move #spin [3.4]) ))").code == "done"
    assert rig.agent.q[0] == pytest.approx(3.4) and np.ptp(rig.commands, axis=0)[0] < 0.31
    rig.arm = next(iter(rig.arms.values()))
    rig.begin("(( (move #spin [3.5]) ))")
    rig.until(lambda: rig.arm.sent[-1].states[0, 0, 0] < 0)
    commanded = rig.arm.sent[-1].states[0, [0, -1], 0]
    assert commanded == pytest.approx(np.array([3.4, 3.5]) - math.tau), "from the driver's reading"


@pytest.mark.parametrize(("start", "goal", "end"), [(3.1, -3.1, 3.183), (7.0, 0.5, 6.783)])
def test_a_continuous_joint_goes_the_short_way_from_where_it_is_measured(
    turntable, start, goal, end
):
    robot = replace(turntable, poses={**turntable.poses, "home": {"spin": goal}})
    rig = Rig(robot, speed=1.0, start={"spin": start})
    assert rig.do("go home").code == "done"
    assert rig.value("spin") == pytest.approx(end, abs=1e-3)
    assert np.ptp(rig.commands, axis=0)[0] < 0.25


def test_a_bounded_joint_is_never_wrapped(turntable):
    robot = replace(turntable, poses={**turntable.poses, "home": {"wide": -3.1}})
    rig = Rig(robot, speed=1.0, start={"wide": 3.1})
    assert rig.do("go home").code == "done" and rig.value("wide") == pytest.approx(-3.1)


@pytest.mark.parametrize(
    ("section", "named"),
    [
        ({"controlers": []}, "did you mean 'controllers'"),
        ({"controllers": {"arm": ["elbo"]}}, "'elbo'"),
        ({"grippers": {"claw": "/a/b"}}, "'claw'"),
        ({"ignore": ["caster"]}, "'caster'"),
        ({"horizon": "0"}, "horizon must be from"),
        ({"stamped": "perhaps"}, "stamped"),
    ],
)
def test_a_wrong_hardware_section_is_refused_by_name(section, named):
    with pytest.raises(BadInput, match=named):
        read_config(replace(robot_named("arm"), hardware=section))
