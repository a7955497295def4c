"""One joint that chases a moving goal, within limits of speed and acceleration."""

import numpy as np

from agent_planner.model.shapes import Array
from agent_planner.motion.jit import kernel


@kernel
def chase(goals: Array, stride: float, change: float, track: Array) -> int:
    """Go on from `track[0]` until the last goal is reached, and count the samples.

    Each move is at most `stride`, and within `change` of the one before.
    """
    value, move, last = track[0], 0.0, len(goals) - 1
    for i in range(1, len(track)):
        if i > last and abs(value - goals[last]) <= 1e-9:
            return i
        before, goal = goals[min(i - 1, last)], goals[min(i, last)]
        gap = abs(before - value)
        closing = min(gap, np.sqrt(2 * change * gap + change * change / 4) - change / 2)
        wanted = goal - before + (closing if before > value else -closing)
        move = max(max(-stride, move - change), min(min(stride, move + change), wanted))
        value += move
        track[i] = value
    return len(track)
