"""Rigid transforms as 4x4 arrays, and rotations as (x, y, z, w) quaternions or roll, pitch, yaw."""

import math
from collections.abc import Sequence

import numpy as np

from agent_planner.messages import Vec3
from agent_planner.model.shapes import Array

Quaternion = tuple[float, float, float, float]
IDENTITY: Quaternion = (0.0, 0.0, 0.0, 1.0)


def pose_matrix(position: Sequence[float], quaternion_xyzw: Sequence[float] = IDENTITY) -> Array:
    x, y, z, w = quaternion_xyzw
    return np.array(
        [
            [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), position[0]],
            [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), position[1]],
            [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), position[2]],
            [0.0, 0.0, 0.0, 1.0],
        ]
    )


def inverse(pose: Array) -> Array:
    result = np.eye(4)
    result[:3, :3] = pose[:3, :3].T
    result[:3, 3] = -pose[:3, 3] @ pose[:3, :3]
    return result


def transformed(pose: Array, points: Array) -> Array:
    """Points (..., 3) of a frame, in its parent frame; or (..., n, 3) of (..., 4, 4) frames."""
    if pose.ndim > 2:
        return points @ pose[..., :3, :3].swapaxes(-1, -2) + pose[..., None, :3, 3]
    return points @ pose[:3, :3].T + pose[:3, 3]


def quaternion_from_rpy(rpy: Sequence[float]) -> Quaternion:
    """Roll, pitch and yaw turn about the fixed x, y and z axes, in that order, as in URDF."""
    cr, cp, cy = (math.cos(angle / 2) for angle in rpy)
    sr, sp, sy = (math.sin(angle / 2) for angle in rpy)
    return (
        sr * cp * cy - cr * sp * sy,
        cr * sp * cy + sr * cp * sy,
        cr * cp * sy - sr * sp * cy,
        cr * cp * cy + sr * sp * sy,
    )


def quaternion_of(matrix: Array) -> Quaternion:
    """The rotation of a 3x3 or 4x4 matrix."""
    (a, b, c), (d, e, f), (g, h, i) = matrix[:3, :3].tolist()
    # Each row is a multiple of the quaternion; the longest one loses the least precision.
    rows = (
        (1 + a - e - i, b + d, c + g, h - f),
        (b + d, 1 - a + e - i, f + h, c - g),
        (c + g, f + h, 1 - a - e + i, d - b),
        (h - f, c - g, d - b, 1 + a + e + i),
    )
    x, y, z, w = rows[max(range(4), key=lambda k: rows[k][k])]
    norm = math.copysign(math.hypot(x, y, z, w), w)
    return (x / norm, y / norm, z / norm, w / norm)


def rpy_of(matrix: Array) -> Vec3:
    """The rotation of a 3x3 or 4x4 matrix. At a pitch of a quarter turn, the yaw is 0."""
    cos_pitch = math.hypot(matrix[0, 0], matrix[1, 0])
    pitch = math.atan2(-matrix[2, 0], cos_pitch)
    if cos_pitch < 1e-8:
        return (math.atan2(-matrix[1, 2], matrix[1, 1]), pitch, 0.0)
    return (math.atan2(matrix[2, 1], matrix[2, 2]), pitch, math.atan2(matrix[1, 0], matrix[0, 0]))
