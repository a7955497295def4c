"""Pictures of the robot and its scene from a still camera, with no screen or GPU."""

import numpy as np
from PIL import Image

from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import transformed
from agent_planner.viewer.bodies import Body, Cast, box_corners
from agent_planner.viewer.camera import Shot, direction, fitted
from agent_planner.viewer.raster.pixels import (
    NOTHING,
    OVERSAMPLING,
    Layers,
    Lighting,
    Soup,
    Window,
    rasterise,
    shade,
)
from agent_planner.viewer.surfaces import surface

FLOOR_TILES = ((0.925, 0.935, 0.95), (0.895, 0.91, 0.93))


class Renderer:
    """Redraws only the part of the picture that changed since the last call."""

    def __init__(self, cast: Cast, shot: Shot, size: tuple[int, int]) -> None:
        self._cast = cast
        self._size = size
        self._floor = shot.floor
        samples = (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING)
        toward_camera = direction(shot.azimuth, shot.elevation)
        self._projection = fitted(toward_camera, shot.points, samples, margin=0.07)
        self._layers = _layers(samples, with_normals=True)
        self._shadow_size = (samples[0], samples[0])
        self._shadow = _layers(self._shadow_size, with_normals=False)
        self._picture = np.zeros((size[1], size[0], 3), np.uint8)
        self._lighting = self._light(shot, toward_camera)
        self._bodies: tuple[Body, ...] | None = None
        self._poses = np.empty((0, 4, 4))

    def draw(self, q: Array, scene: Scene) -> Image.Image:
        bodies, poses = self._cast.bodies(scene), self._cast.poses(q, scene)
        if bodies != self._bodies:
            self._load(bodies)
            self._paint(poses, (0, 0, *self._size), (0, 0, *self._shadow_size))
        elif (moved := (poses != self._poses).any(axis=(1, 2))).any():
            both = np.array([self._poses[moved], poses[moved]])
            points = transformed(both, self._boxes[moved]).reshape(-1, 3)
            from_sun = transformed(self._lighting.to_shadow, points)[:, :2]
            self._paint(poses, self._window(points), _window_round(from_sun, 2, self._shadow_size))
        self._poses = poses
        return Image.fromarray(self._picture)

    def robot_area(self, q: Array, scene: Scene) -> int:
        """How many samples of the picture show the robot."""
        self.draw(q, scene)
        body = self._layers.body
        return int(((body != NOTHING) & (body < len(self._cast.parts))).sum())

    def _light(self, shot: Shot, toward_camera: Array) -> Lighting:
        sun = direction(shot.azimuth + 45, 58)
        unprojection = np.linalg.inv(self._projection).astype(float)
        height, width = self._layers.depth.shape
        frame = np.array([[0, 0, 0], [width, 0, 0], [0, height, 0], [width, height, 0]], float)
        ground = self._on_floor(transformed(unprojection, frame), toward_camera)
        to_shadow = fitted(
            sun, np.concatenate([ground, shot.points]), self._shadow_size, margin=0.02
        )
        texel = 1 / float(np.linalg.norm(to_shadow[0, :3]))
        gloss = (sun + toward_camera) / np.linalg.norm(sun + toward_camera)
        tile = 0.5 if np.ptp(shot.points, axis=0).max() > 1.5 else 0.2
        return Lighting(unprojection, to_shadow, sun, gloss, 2 * texel, shot.floor, tile)

    def _on_floor(self, points: Array, along: Array) -> Array:
        return points - (points[:, 2:] - self._floor) / along[2] * along

    def _load(self, bodies: tuple[Body, ...]) -> None:
        surfaces = [surface(body.shape) for body in bodies]
        empty = np.empty((0, 3, 3))
        self._soup = Soup(
            np.concatenate([empty, *(each.corners for each in surfaces)], dtype=np.float32),
            np.concatenate([empty, *(each.normals for each in surfaces)], dtype=np.float32),
            np.cumsum([0, *(len(each.corners) for each in surfaces)]),
        )
        self._colors = np.array([*(body.color for body in bodies), *FLOOR_TILES])
        self._boxes = np.array([box_corners(body.shape) for body in bodies]).reshape(-1, 8, 3)
        self._bodies = bodies

    def _window(self, points: Array) -> Window:
        """The pixels that hold these points and, as they lie between, all of their shadows."""
        shadows = self._on_floor(points, self._lighting.sun)
        seen = transformed(self._projection, np.concatenate([points, shadows]))[:, :2]
        blur = 3 * self._lighting.shadow_bias * np.linalg.norm(self._projection[0, :3]) + 2
        return _window_round(seen / OVERSAMPLING, blur / OVERSAMPLING, self._size)

    def _paint(self, poses: Array, window: Window, shadow_window: Window) -> None:
        left, top, right, bottom = (OVERSAMPLING * side for side in window)
        self._fill(self._shadow, self._lighting.to_shadow, poses, shadow_window)
        self._fill(self._layers, self._projection, poses, (left, top, right, bottom))
        shade(self._layers, self._shadow.depth, self._colors, self._lighting, window, self._picture)

    def _fill(self, layers: Layers, projection: Array, poses: Array, window: Window) -> None:
        projected = projection @ poses
        boxes = transformed(projected, self._boxes)[..., :2]
        inside = (boxes.max(axis=1) + 1 >= window[:2]) & (boxes.min(axis=1) - 1 <= window[2:])
        rasterise(self._soup, np.flatnonzero(inside.all(axis=1)), poses, projected, window, layers)


def _window_round(points: Array, margin: float, size: tuple[int, int]) -> Window:
    """The window round (n, 2) points."""
    bounds = np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])
    (left, top), (right, bottom) = np.clip(bounds, 0, size).astype(int).tolist()
    return left, top, right, bottom


def _layers(size: tuple[int, int], with_normals: bool) -> Layers:
    rows_columns = size[::-1]
    normals = np.empty((*rows_columns, 3) if with_normals else (0, 0, 3), np.float32)
    return Layers(np.empty(rows_columns, np.float32), np.empty(rows_columns, np.int32), normals)
