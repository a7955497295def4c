"""A run of links, at many configurations: its poses, and turning its last link to look at points.

`terms` is (links, 4, 4, 4): a link's pose in its parent is the sum of its four matrices, times 1,
sin, 1 - cos and the joint's value. `drives` is (links, 3): source, multiplier and offset.
"""

import math

import numpy as np

from agent_planner.model.shapes import Array
from agent_planner.motion.jit import kernel, step


@step
def _place(terms: Array, drives: Array, q: Array, poses: Array) -> None:
    """Fill (links + 1, 4, 4) poses, which start as identities."""
    for n in range(len(terms)):
        value = drives[n, 1] * q[int(drives[n, 0])] + drives[n, 2]
        sine, versine = math.sin(value), 1 - math.cos(value)
        for column in range(4):
            x = y = z = 0.0
            for k in range(4):
                local = terms[n, 0, k, column] + sine * terms[n, 1, k, column]
                local += versine * terms[n, 2, k, column] + value * terms[n, 3, k, column]
                x += poses[n, 0, k] * local
                y += poses[n, 1, k] * local
                z += poses[n, 2, k] * local
            poses[n + 1, 0, column], poses[n + 1, 1, column], poses[n + 1, 2, column] = x, y, z


@kernel
def place_all(terms: Array, drives: Array, qs: Array, poses: Array) -> None:
    """Fill (n, links + 1, 4, 4) poses, which start as identities."""
    for i in range(len(qs)):
        _place(terms, drives, qs[i], poses[i])


@kernel
def turns_to(poses: Array, pivot: int, axis: Array, targets: Array, turns: Array) -> None:
    """The turns of one pose about its axis that bring the last pose's x nearest to the targets."""
    vectors = np.empty((3, 3))
    seen, wanted, about = vectors[0], vectors[1], vectors[2]
    for i in range(len(poses)):
        joint, eye, squared = poses[i, pivot], poses[i, -1], 0.0
        for k in range(3):
            squared += (targets[i, k] - eye[k, 3]) ** 2
        for k in range(3):
            seen[k] = eye[k, 3] + math.sqrt(squared) * eye[k, 0] - joint[k, 3]
            wanted[k] = targets[i, k] - joint[k, 3]
            about[k] = joint[k, 0] * axis[0] + joint[k, 1] * axis[1] + joint[k, 2] * axis[2]
        sine = cosine = seen_along = wanted_along = 0.0
        for k in range(3):
            ahead, behind = (k + 1) % 3, (k + 2) % 3
            sine += about[k] * (seen[ahead] * wanted[behind] - seen[behind] * wanted[ahead])
            cosine += seen[k] * wanted[k]
            seen_along += seen[k] * about[k]
            wanted_along += wanted[k] * about[k]
        turns[i] = math.atan2(sine, cosine - seen_along * wanted_along)
