"""The mock against the trajectory controller's contract, with SciPy as the judge of its splines."""

import numpy as np
import pytest
from scipy.interpolate import BPoly

from agent_planner.errors import BadInput
from agent_planner.ros.mock.goals import Goal
from agent_planner.ros.mock.gripper_controller import GripperController
from agent_planner.ros.mock.options import Build, Faults
from agent_planner.ros.mock.spline import JointTrajectory, Point, Spline
from agent_planner.ros.mock.trajectory_controller import Tolerances, TrajectoryController

SECOND = 10**9
NOW = 100 * SECOND
RAMP = [Point(0, [0, 0]), Point(SECOND, [1, 2])]


def started(points=RAMP, stamp=0, names="ab", tolerances=None, **build):
    controller, goal = (
        TrajectoryController("ab", [False, True], np.zeros(2), Build(**build)),
        Goal(),
    )
    controller.accept(JointTrajectory(names, points, stamp), goal, tolerances or Tolerances())
    return controller, goal


def run(controller, seconds, scale=1.0, measured=None):
    for _ in range(round(seconds * 100) + 1):
        state = controller.reference[:2] if measured is None else np.array([measured, [0, 0]])
        command = controller.update(NOW, SECOND / 100, scale, state)
    return command


@pytest.mark.parametrize(
    "trajectory",
    [
        JointTrajectory("a", [Point(0, [0])]),
        JointTrajectory("ac", RAMP),
        JointTrajectory("", RAMP),
        JointTrajectory("ab", []),
        JointTrajectory("ab", [Point(0, [0, 0], [0, 2e-7])]),
        JointTrajectory("ab", RAMP, NOW - SECOND - 1),
        JointTrajectory("ab", [RAMP[1], RAMP[1]]),
        JointTrajectory("ab", [Point(0, [0])]),
        JointTrajectory("ab", [Point(0, [], [0, 0])]),
        JointTrajectory("ab", [Point(0, [0, 0], [0, 0], [0])]),
        JointTrajectory("ab", [Point(0, [0, 0], effort=[1, 1])]),
    ],
)
def test_rejections(trajectory):
    assert started()[0].objection(trajectory, NOW)


def test_it_checks_neither_distance_nor_nan_but_must_be_active():
    controller, goal = started()
    wild = JointTrajectory("ba", [Point(0, [99, np.nan], [1e-7, 0])], NOW)
    assert not controller.objection(wild, NOW)
    controller.set_active(False)
    assert controller.objection(wild, NOW)
    assert (goal.ending, goal.result["error_code"]) == ("aborted", -1)


@pytest.mark.parametrize("given", [1, 2, 3])
def test_segments_are_linear_cubic_or_quintic(given):
    ends = np.random.default_rng(given).normal(size=(2, given, 1))
    spline = Spline(None, [Point(0, *ends[0]), Point(SECOND // 2, *ends[1])])
    judge = BPoly.from_derivatives([0, 0.5], ends[..., 0])
    for t in (0.0, 0.1, 0.37):
        assert spline.sample(t * SECOND)[:, 0] == pytest.approx(
            [float(judge(t, n)) for n in range(3)]
        )


def test_stamps_scaling_and_the_order_of_joints():
    assert run(started(names="ba")[0], 0.5) == pytest.approx([1, 0.5])
    assert run(started(stamp=NOW - SECOND // 4)[0], 0.5, scale=0.5)[0] == pytest.approx(0.5)
    assert run(started(stamp=NOW + SECOND // 4)[0], 0.5)[0] == pytest.approx(0.25)


def test_the_first_point_is_approached_from_the_measured_state_the_short_way():
    controller, _ = started([Point(SECOND, [1, -3])])
    assert run(controller, 0.5, measured=[3, 3]) == pytest.approx([2, -np.pi])


@pytest.mark.parametrize(("splice", "position"), [(False, 0.25), (True, 0.0)])
def test_a_new_goal_replaces_the_old_which_aborts(splice, position):
    controller, old = started(splice=splice)
    run(controller, 0.3)
    controller.accept(JointTrajectory("ab", RAMP, NOW - SECOND // 4), Goal(), Tolerances())
    assert run(controller, 0)[0] == pytest.approx(position)
    assert (old.ending, old.result["error_code"]) == ("aborted", -1)


def test_a_cancel_holds_the_measured_position_at_once_with_error_code_zero():
    controller, goal = started()
    run(controller, 0.5, measured=[0.4, 0.8])
    controller.cancel(goal)
    assert run(controller, 0.1) == pytest.approx([0.4, 0.8])
    assert (goal.ending, goal.result["error_code"]) == ("canceled", 0)


@pytest.mark.parametrize(
    ("options", "ending", "code"),
    [
        ({}, "succeeded", 0),
        ({"path_tolerance": 0.2}, "aborted", -4),
        ({"path_tolerance": 0.2, "tolerances": Tolerances({"a": -1, "b": -1})}, "succeeded", 0),
        ({"goal_tolerance": 0.1}, None, None),
        ({"tolerances": Tolerances(goal={"a": 0.1}, goal_time=0.1)}, "aborted", -5),
    ],
)
def test_a_stuck_arm_succeeds_unless_a_tolerance_is_set(options, ending, code):
    controller, goal = started(**options)
    run(controller, 1.2, measured=[0, 0])
    assert (goal.ending, goal.result.get("error_code")) == (ending, code)


@pytest.mark.parametrize(
    ("position", "speed", "allow", "ending"),
    [(0.009, 0, False, "succeeded"), (0.02, 0, False, "aborted"), (0.02, 0, True, "succeeded"),
     (0.02, 0.002, True, None)],
)  # fmt: skip
def test_gripper_results(position, speed, allow, ending):
    gripper, goal = GripperController("finger", 0.04, allow), Goal()
    gripper.accept(0.0, goal, NOW)
    gripper.update(NOW + SECOND + 1, position, speed, mute=False)
    assert goal.ending == ending and gripper.command == 0.0


@pytest.mark.parametrize("options", [{"lag": -1.0}, {"noise": float("nan")}])
def test_faults_that_mean_nothing_are_refused(options):
    with pytest.raises(BadInput, match=next(iter(options))):
        Faults(**options)
