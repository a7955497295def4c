import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import limits, load, paths, uneven_limits

from agent_planner.motion.timing.curve import Curve
from agent_planner.motion.timing.trajectory import Trajectory

STEP = 0.001


def times(trajectory, start=0.0):
    return np.arange(start - 5 * STEP, trajectory.duration + 5 * STEP, STEP)


@settings(max_examples=300)
@given(paths(), uneven_limits())
def test_it_keeps_every_limit_and_never_leaves_the_curve(path, bounds):
    curve = Curve(*path)
    trajectory = Trajectory.along(curve, bounds)
    states, places = trajectory.locate(times(trajectory))
    assert load(states[0], STEP, bounds) <= 1
    assert np.allclose(states[0], curve.at(places), atol=1e-8) and (np.diff(places) > -1e-9).all()
    assert np.array_equal(trajectory.sample(trajectory.duration), path[0][-1])
    assert not states[1:, [0, -1]].any()


@settings(max_examples=300)
@given(paths(), uneven_limits(), st.floats(0, 1))
def test_braking_from_any_instant_keeps_the_limits_and_the_curve(path, bounds, when):
    trajectory = Trajectory.along(Curve(*path), bounds)
    t = when * trajectory.duration
    braked = trajectory.braking(t)
    states, places = braked.locate(times(braked))
    assert load(states[0], STEP, bounds) <= 1
    assert np.allclose(braked.state(t), trajectory.state(t), atol=1e-7)
    assert braked.duration <= trajectory.duration and braked.reach <= trajectory.reach
    assert (np.diff(places) > -1e-9).all() and not states[1:, -1].any()


@settings(max_examples=300)
@given(paths(), st.floats(0, 1))
def test_at_the_default_speed_it_rests_within_half_a_second(path, when):
    trajectory = Trajectory.along(Curve(*path), limits(), speed=0.8)
    t = when * trajectory.duration
    assert trajectory.braking(t).duration - t <= 0.5


@settings(max_examples=100)
@given(paths(), uneven_limits())
def test_a_blend_is_never_much_slower_than_a_rest(path, bounds):
    points, radii = path
    resting = Trajectory.along(Curve(points), bounds).duration
    assert Trajectory.along(Curve(points, radii), bounds).duration <= 1.6 * resting + 1e-9


def test_it_brakes_hard_again_after_a_bend_that_allowed_only_gentle_braking():
    bounds = limits(np.array([1.5, 0.3]), np.array([20.0, 0.4]), np.array([170.0, 3.5]), joints=2)
    points = [[0, 0], [-0.11, -0.06], [0.08, 0.21]]
    trajectory = Trajectory.along(Curve(points, np.inf), bounds, np.array([0.8, 0.2]))
    starts = np.linspace(0, trajectory.duration, 300)
    assert max(trajectory.braking(t).duration - t for t in starts) <= 0.5


def test_the_velocities_and_accelerations_are_those_of_the_positions():
    trajectory = Trajectory.along(Curve([[0, 0], [1, 0], [1, 2]], 0.4), limits(joints=2))
    q, velocity, acceleration = trajectory.state(times(trajectory))
    assert np.allclose(np.gradient(q, STEP, axis=0), velocity, atol=1e-4)
    assert np.allclose(np.gradient(velocity, STEP, axis=0), acceleration, atol=0.06)


def test_a_straight_move_takes_the_least_time():
    duration = Trajectory.along(Curve([[0.0], [3.0]]), limits(joints=1)).duration
    assert duration == pytest.approx(3 / 1.5 + 1.5 / 6 + 6 / 96, rel=0.003)


def test_blends_save_time():
    points = [[0, 0], [1, 0.2], [1.5, 1.2], [2.5, 1.0]]
    blended, resting = (Trajectory.along(Curve(points, r), limits(joints=2)) for r in (np.inf, 0))
    assert blended.duration < 0.8 * resting.duration


def test_dense_waypoints_run_in_one_smooth_sweep():
    angles = np.linspace(0, 1, 60)
    curve = Curve(np.stack([np.sin(angles), np.cos(angles)], axis=1), np.inf)
    trajectory = Trajectory.along(curve, limits(joints=2))
    speeds = np.linalg.norm(trajectory.state(times(trajectory))[1], axis=1)
    straight = Trajectory.along(Curve([[0.0], [1.0]]), limits(joints=1))
    assert np.abs(np.diff(speeds)).sum() < 2.2 * speeds.max()
    assert trajectory.duration < 1.15 * straight.duration


@pytest.mark.parametrize("points", [[[1.0]], [[1.0], [1.0]], [[1.0], [1.0], [1.0]]])
def test_a_null_move_takes_no_time(points):
    trajectory = Trajectory.along(Curve(points, np.inf), limits(joints=1))
    assert trajectory.duration == 0 and trajectory.braking(0.0).sample(1.0) == [1.0]


def test_a_tiny_move_takes_some_time():
    assert 1e-6 < Trajectory.along(Curve([[1.0], [1.0 + 1e-9]]), limits(joints=1)).duration < 0.01


def test_speed_scales_the_velocity_limits_and_never_exceeds_them():
    for speed, peak in ((0.25, 0.375), (4.0, 1.5)):
        trajectory = Trajectory.along(Curve([[0.0], [3.0]]), limits(joints=1), speed)
        assert peak * 0.99 < trajectory.state(times(trajectory))[1].max() <= peak
