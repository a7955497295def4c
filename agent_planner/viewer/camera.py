"""Orthographic views, fitted round what they must show."""

from dataclasses import dataclass

import numpy as np

from agent_planner.model.shapes import Array


@dataclass(frozen=True, eq=False)
class Shot:
    """What to show, and from where. Angles are in degrees, toward the camera."""

    points: Array
    """(n, 3): all of these are in the picture."""
    azimuth: float
    elevation: float
    floor: float
    """The height at which the floor is drawn."""


def direction(azimuth: float, elevation: float) -> Array:
    """The unit vector at these angles, in degrees."""
    yaw, pitch = np.radians([azimuth, elevation])
    return np.array([np.cos(yaw) * np.cos(pitch), np.sin(yaw) * np.cos(pitch), np.sin(pitch)])


def fitted(toward_camera: Array, points: Array, size: tuple[int, int], margin: float) -> Array:
    """The 4x4 map from the scene to (column, row, depth) that just shows all of (n, 3) points.

    `margin` is the share of the picture that stays free on each side.
    """
    right = np.cross([0.0, 0.0, 1.0], toward_camera)
    right /= np.linalg.norm(right)
    axes = np.array([right, np.cross(right, toward_camera), -toward_camera])
    seen = points @ axes[:2].T
    low, high = seen.min(axis=0), seen.max(axis=0)
    scale = (1 - 2 * margin) * np.min(np.array(size) / np.maximum(high - low, 1e-3))
    projection = np.eye(4)
    projection[:3, :3] = axes * [[scale], [scale], [1]]
    projection[:2, 3] = np.array(size) / 2 - scale * (low + high) / 2
    return projection
