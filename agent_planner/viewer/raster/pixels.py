"""Triangles to depths, and depths to colours.

A projection is a 4x4 affine map from the scene's frame to (column, row, metres from the camera).
A window is (left, top, right, bottom) in pixels, the last two excluded.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agent_planner.model.shapes import Array
from agent_planner.motion.jit import kernel, step

Floats = NDArray[np.float32]
Window = tuple[int, int, int, int]
Triple = tuple[float, float, float]

NOTHING = -1
OVERSAMPLING = 2
"""Samples along each side of a pixel of the picture."""


class Soup(NamedTuple):
    """The triangles of every body, each in its body's frame."""

    corners: Floats
    """(triangles, 3, 3), as are `normals`."""
    normals: Floats
    starts: NDArray[np.int64]
    """Body i has the triangles from `starts[i]` to `starts[i + 1]`."""


class Layers(NamedTuple):
    """What is nearest at each sample. A shadow map has an empty `normal`."""

    depth: Floats
    body: NDArray[np.int32]
    normal: Floats


class Lighting(NamedTuple):
    unprojection: Array
    to_shadow: Array
    sun: Array
    """The unit vector toward the sun."""
    gloss: Array
    """The normal that mirrors the sun into the camera."""
    shadow_bias: float
    floor_height: float
    tile: float


@step
def _turn(matrix: Array, x: float, y: float, z: float) -> Triple:
    return (
        matrix[0, 0] * x + matrix[0, 1] * y + matrix[0, 2] * z,
        matrix[1, 0] * x + matrix[1, 1] * y + matrix[1, 2] * z,
        matrix[2, 0] * x + matrix[2, 1] * y + matrix[2, 2] * z,
    )


@step
def _place(matrix: Array, x: float, y: float, z: float) -> Triple:
    u, v, w = _turn(matrix, x, y, z)
    return u + matrix[0, 3], v + matrix[1, 3], w + matrix[2, 3]


@kernel
def rasterise(
    soup: Soup,
    bodies: NDArray[np.intp],
    poses: Array,
    projected: Array,
    window: Window,
    layers: Layers,
) -> None:
    """Fill `layers` inside the window with these bodies.

    `projected` is the projection times each body's pose.
    """
    left, top, right, bottom = window
    corners, normals, starts = soup
    depth, owner, normal = layers
    for row in range(top, bottom):
        for column in range(left, right):
            depth[row, column] = np.inf
            owner[row, column] = NOTHING
    for body in bodies:
        matrix, pose = projected[body], poses[body]
        for t in range(starts[body], starts[body + 1]):
            ax, ay, az = _place(matrix, corners[t, 0, 0], corners[t, 0, 1], corners[t, 0, 2])
            bx, by, bz = _place(matrix, corners[t, 1, 0], corners[t, 1, 1], corners[t, 1, 2])
            cx, cy, cz = _place(matrix, corners[t, 2, 0], corners[t, 2, 1], corners[t, 2, 2])
            area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
            if abs(area) < 1e-12:
                continue
            first, last = max(min(ax, bx, cx), left), min(max(ax, bx, cx), right - 1)
            high, low = max(min(ay, by, cy), top), min(max(ay, by, cy), bottom - 1)
            scale = 1 / area
            for row in range(math.ceil(high), math.floor(low) + 1):
                for column in range(math.ceil(first), math.floor(last) + 1):
                    b = ((column - ax) * (cy - ay) - (cx - ax) * (row - ay)) * scale
                    c = ((bx - ax) * (row - ay) - (column - ax) * (by - ay)) * scale
                    a = 1 - b - c
                    distance = a * az + b * bz + c * cz
                    if min(a, b, c) < -1e-9 or distance >= depth[row, column]:
                        continue
                    depth[row, column] = distance
                    owner[row, column] = body
                    if len(normal):
                        x, y, z = _turn(
                            pose,
                            a * normals[t, 0, 0] + b * normals[t, 1, 0] + c * normals[t, 2, 0],
                            a * normals[t, 0, 1] + b * normals[t, 1, 1] + c * normals[t, 2, 1],
                            a * normals[t, 0, 2] + b * normals[t, 1, 2] + c * normals[t, 2, 2],
                        )
                        normal[row, column, 0] = x
                        normal[row, column, 1] = y
                        normal[row, column, 2] = z


@step
def _sunlit(shadow: Floats, u: float, v: float, distance: float) -> float:
    """How much of the sun reaches a point of the shadow map, from 0 to 1."""
    if not (0 <= u < shadow.shape[1] - 1 and 0 <= v < shadow.shape[0] - 1):
        return 1.0
    column, row = int(u), int(v)
    across, down = u - column, v - row
    upper = (shadow[row, column] > distance) * (1 - across)
    upper += (shadow[row, column + 1] > distance) * across
    lower = (shadow[row + 1, column] > distance) * (1 - across)
    lower += (shadow[row + 1, column + 1] > distance) * across
    return upper * (1 - down) + lower * down


@kernel
def shade(
    layers: Layers,
    shadow: Floats,
    colors: Array,
    lighting: Lighting,
    window: Window,
    picture: NDArray[np.uint8],
) -> None:
    """Colour a window of the picture. The last two `colors` are the floor's tiles."""
    left, top, right, bottom = window
    depth, owner, normal = layers
    unprojection, to_shadow, sun, gloss, bias, floor_height, tile = lighting
    ahead_x, ahead_y, ahead_z = _turn(unprojection, 0.0, 0.0, 1.0)
    for row in range(top, bottom):
        for column in range(left, right):
            red = green = blue = 0.0
            for sample in range(OVERSAMPLING**2):
                i = row * OVERSAMPLING + sample // OVERSAMPLING
                j = column * OVERSAMPLING + sample % OVERSAMPLING
                body = owner[i, j]
                x, y, z = _place(unprojection, float(j), float(i), 0.0)
                distance = (floor_height - z) / ahead_z if body == NOTHING else depth[i, j]
                x, y, z = x + distance * ahead_x, y + distance * ahead_y, z + distance * ahead_z
                if body == NOTHING:
                    body = len(colors) - 1 - ((math.floor(x / tile) + math.floor(y / tile)) & 1)
                    u, v, w = _place(to_shadow, x, y, z + bias)
                    light, shine = 0.8 + 0.2 * _sunlit(shadow, u, v, w), 0.0
                else:
                    nx, ny, nz = normal[i, j, 0], normal[i, j, 1], normal[i, j, 2]
                    facing = -(nx * ahead_x + ny * ahead_y + nz * ahead_z)
                    if facing < -0.2:  # a mesh that is open, or wound inside out
                        nx, ny, nz, facing = -nx, -ny, -nz, -facing
                    u, v, w = _place(to_shadow, x + bias * nx, y + bias * ny, z + bias * nz)
                    lit = _sunlit(shadow, u, v, w)
                    diffuse = max(nx * sun[0] + ny * sun[1] + nz * sun[2], 0.0) * lit
                    light = 0.53 + 0.05 * nz + 0.22 * facing + 0.34 * diffuse
                    shine = 0.22 * lit * max(nx * gloss[0] + ny * gloss[1] + nz * gloss[2], 0) ** 48
                red += min(colors[body, 0] * light + shine, 1.0)
                green += min(colors[body, 1] * light + shine, 1.0)
                blue += min(colors[body, 2] * light + shine, 1.0)
            picture[row, column, 0] = red * 255 / OVERSAMPLING**2
            picture[row, column, 1] = green * 255 / OVERSAMPLING**2
            picture[row, column, 2] = blue * 255 / OVERSAMPLING**2
