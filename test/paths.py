"""Awkward joint paths and limits, and a judge of limits that uses positions alone."""

import numpy as np
from hypothesis import strategies as st

from agent_planner.model.robot import Limits

JOINTS = 4


def limits(velocity=1.5, acceleration=6.0, jerk=96.0, joints=JOINTS):
    ones = np.ones(joints)
    return Limits(-9 * ones, 9 * ones, velocity * ones, acceleration * ones, jerk * ones)


@st.composite
def paths(draw):
    """Waypoints and radii, with repeats, tiny moves, straight runs and out-and-back moves."""
    rng = np.random.default_rng(draw(st.integers(0, 2**31)))
    points = [rng.uniform(-2, 2, JOINTS)]
    kinds = st.sampled_from([1.0, 1.0, 0.3, 0.02, 1e-4, 1e-9, 0.0, "back", "on"])
    for kind in draw(st.lists(kinds, max_size=6)):
        if isinstance(kind, str):
            last = points[-1] - points[-2:][0]
            points.append(points[-1] + (last if kind == "on" else -last))
        else:
            points.append(points[-1] + kind * rng.normal(size=JOINTS) * (rng.random(JOINTS) < 0.8))
    radii = st.sampled_from([np.inf, np.inf, 0.3, 0.05, 1e-3, 2e-5, 1e-9, 0.0])
    return np.array(points), np.array([draw(radii) for _ in points])


@st.composite
def uneven_limits(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**31)))
    velocity = rng.uniform(0.4, 3, JOINTS)
    acceleration = velocity * rng.uniform(1, 8, JOINTS)
    return limits(velocity, acceleration, acceleration * draw(st.sampled_from([3, 16, 500])))


def load(positions, step, bounds):
    """The largest share of any velocity, acceleration or jerk limit, by finite differences."""
    limits = (bounds.velocity, bounds.acceleration, bounds.jerk)
    return max(
        (np.abs(np.diff(positions, order, axis=0)) / step**order / limit).max(initial=0)
        for order, limit in enumerate(limits, 1)
    )
