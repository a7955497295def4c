import numpy as np
import pytest
from hypothesis import given
from paths import paths

from agent_planner.errors import BadInput
from agent_planner.motion.timing.curve import Curve, Spline


def bezier(piece, u):
    return np.array([(1 - u) ** 3, 3 * u * (1 - u) ** 2, 3 * u * u * (1 - u), u**3]) @ piece


@given(paths())
def test_it_is_c2_between_rests_and_stays_in_the_waypoints_box(path):
    points, radii = path
    curve = Curve(points, radii)
    pieces, widths = curve.pieces, np.diff(curve.knots)
    assert np.allclose(pieces[0, 0], points[0], atol=1e-11)
    assert np.allclose(pieces[-1, -1], points[-1], atol=1e-8)
    assert np.allclose(pieces[1:, 0], pieces[:-1, -1], atol=1e-8)
    for i in set(range(1, len(pieces))) - set(curve.rests.tolist()):
        (_, b, c, d), x = curve.cubics[i - 1], widths[i - 1]
        assert np.allclose(b + 2 * c * x + 3 * d * x * x, curve.cubics[i, 1], atol=1e-6)
        assert np.allclose(c + 3 * d * x, curve.cubics[i, 2], atol=1e-5 * (1 + np.abs(d).max()))
    along = curve.at(np.linspace(0, curve.length, 200))
    assert (along >= points.min(0) - 1e-9).all() and (along <= points.max(0) + 1e-9).all()


@given(paths())
def test_still_joints_change_nothing_and_cut_radii_give_the_same_curve(path):
    points, radii = path
    curve = Curve(points, radii)
    wider = Curve(np.insert(points, 1, 0.7, axis=1), curve.radii)
    assert np.array_equal(wider.knots, curve.knots)
    assert np.array_equal(np.delete(wider.cubics, 1, axis=2), curve.cubics)
    assert (wider.pieces[:, :, 1] == 0.7).all()


def test_a_blend_misses_its_corner_by_a_sixth_of_radius_times_turn():
    curve = Curve([[0, 0], [1, 0], [1, 1]], [0, 0.3, 0])
    assert np.allclose(curve.at(1.0), [1 - 0.05, 0.05])
    assert curve.rounds.tolist() == [-1, 1, 1, -1]


def test_zero_radii_give_the_polyline_with_a_rest_at_each_waypoint():
    points = np.array([[0.0, 0], [1, 0], [1, 0], [1, 1]])
    curve = Curve(points, [0, 0.5, 0, 0])
    assert np.allclose(curve.pieces[:, 0], points[[0, 1]]) and curve.rests.tolist() == [0, 1, 2]


def test_a_part_of_the_curve_is_the_same_curve():
    curve = Curve([[0, 0], [1, 0], [1, 2], [3, 1]], np.inf)
    pieces, knots = curve.between(0.4, 3.3)
    assert knots[0] == 0.4 and knots[-1] == 3.3
    for piece, start, end in zip(pieces, knots, knots[1:], strict=False):
        assert np.allclose(bezier(piece, 0.3), curve.at(start + 0.3 * (end - start)))


def test_smoothing_starts_and_ends_on_its_samples():
    samples = np.array([[0.1, 0.7], [0.4, 0.7], [0.2, 0.7]])
    spline = Spline.smoothing(samples, 0.05)
    assert np.allclose(spline.at([0, spline.length]), samples[[0, -1]])
    assert spline.moving.tolist() == [True, False]


@pytest.mark.parametrize(
    ("points", "radii"),
    [([], 0), ([1, 2], 0), ([[np.nan]], 0), ([[0], [1]], [0]), ([[0], [1]], -1), ([[0]], np.nan)],
)
def test_bad_paths_are_refused(points, radii):
    with pytest.raises(BadInput):
        Curve(points, radii)
