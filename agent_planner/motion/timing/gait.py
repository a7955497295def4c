"""Moves the limbs through a looped gait as the base travels.

The phase follows the distance covered, so a planted foot stays put at any speed, and braking
stops the legs too.
"""

import math
from collections.abc import Collection, Sequence

import numpy as np

from agent_planner.chains.chain import Operator
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.timing.cycle import cycle_of

_TURN_RADIUS = 0.25
"""Turning by a radian counts as walking this many metres."""
_TURN_SWING = 0.3
"""How much of their swing the limbs keep while turning on the spot."""
_FADE, _LEG_FADE = 0.6, 0.03
"""The share of a stride over which the gait blends in and out. A planted foot slips meanwhile."""
_CATMULL_ROM = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2


def walk(
    robot: Robot, samples: Array, gait: Sequence[Operator], stride: float, scale: float,
    spared: Collection[str],
) -> list[tuple[int, int]]:  # fmt: skip
    """Write the gait into the samples, which it ends in the rest posture, sparing some joints.

    `scale` shortens the steps. Returns each sample at which a frame is reached, and that frame.
    """
    moves = np.diff(samples[:, :3], axis=0)
    forward = moves[:, 0] * np.cos(samples[1:, 2]) + moves[:, 1] * np.sin(samples[1:, 2])
    shifts = np.hypot(moves[:, 0], moves[:, 1])
    lengths = np.hypot(shifts, _TURN_RADIUS * moves[:, 2])
    travelled = np.concatenate([[0.0], lengths.cumsum()])
    total = travelled[-1]
    if total < 1e-6:
        return []
    cycle = cycle_of(robot, tuple(gait))
    names = dict.fromkeys(j for operator in gait for j in operator.joints if j not in spared)
    joints = robot.indices(list(names))

    # A whole number of steps, from the frame most like standing, also ends like standing.
    size = total / (math.ceil(2 * total / (stride * scale) - 1e-6) * stride / 2)
    signed = np.concatenate([[0.0], np.where(forward < -shifts / 2, -lengths, lengths).cumsum()])
    phase = cycle.first + signed / (stride * size) * len(gait)

    shifted = np.concatenate([[0.0], shifts.cumsum()])
    near = (travelled + np.array([[-1], [1]]) * stride / 5).clip(0, total)
    straightness = np.diff(np.interp(near, travelled, shifted), axis=0) / np.diff(near, axis=0)
    swing = size * (_TURN_SWING + (1 - _TURN_SWING) * straightness[0])

    fade = np.minimum(np.where(cycle.in_legs[joints], _LEG_FADE, _FADE) * stride, total / 2)
    begun = _ease(travelled[:, None] / fade)
    root = np.sqrt(swing)[:, None] * begun * _ease((total - travelled)[:, None] / fade)
    linear, square = (_interpolate(terms[:, joints], phase) for terms in cycle.terms)
    rest, start = robot.rest[joints], samples[:, joints]
    bounds = robot.limits.lower[joints], robot.limits.upper[joints]
    limbs = (rest + root * (linear + root * square)).clip(*bounds)
    samples[1:, joints] = (limbs + (1 - begun) * (start - rest)).clip(*bounds)[1:]
    return _frames_reached(phase, len(gait))


def _interpolate(frames: Array, phase: Array) -> Array:
    whole = np.floor(phase)
    weights = (phase - whole)[:, None] ** np.arange(4) @ _CATMULL_ROM
    around = frames[(whole.astype(int)[:, None] + np.arange(-1, 3)) % len(frames)]
    return np.einsum("nk,nkj->nj", weights, around)


def _ease(x: Array) -> Array:
    x = x.clip(0, 1)
    return x * x * (3 - 2 * x)


def _frames_reached(phase: Array, frames: int) -> list[tuple[int, int]]:
    reached, last = [], round(phase[0])
    for sample, value in enumerate(phase.tolist()):
        while abs(value - last) >= 1 - 1e-6:
            last += 1 if value > last else -1
            reached.append((sample, last % frames))
    return reached
