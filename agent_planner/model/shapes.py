"""Solids, each in its own frame. Lengths are in metres."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from agent_planner.messages import Vec3

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Box:
    size: Vec3

    @property
    def half_extents(self) -> Vec3:
        return (self.size[0] / 2, self.size[1] / 2, self.size[2] / 2)


@dataclass(frozen=True)
class Cylinder:
    """Its axis is z."""

    radius: float
    length: float

    @property
    def half_extents(self) -> Vec3:
        return (self.radius, self.radius, self.length / 2)


@dataclass(frozen=True)
class Sphere:
    radius: float

    @property
    def half_extents(self) -> Vec3:
        return (self.radius, self.radius, self.radius)


@dataclass(frozen=True, eq=False)
class Mesh:
    """A triangle mesh, which may be concave. `vertices` (n, 3) already have `scale` applied."""

    vertices: Array
    triangles: NDArray[np.int32]
    file: str = ""
    scale: Vec3 = (1.0, 1.0, 1.0)

    @cached_property
    def half_extents(self) -> Vec3:
        """Of the smallest box centred on the frame's origin that holds the mesh."""
        x, y, z = np.abs(self.vertices).max(axis=0)
        return (float(x), float(y), float(z))


@dataclass(frozen=True, eq=False, kw_only=True)
class Bin(Mesh):
    """A box that is open at +z. Its origin is the centre of its outer `size`."""

    size: Vec3
    wall: float
    """The thickness of its sides and bottom."""


Shape = Box | Cylinder | Sphere | Mesh


def local_bounds(shape: Shape) -> Array:
    """(2, 3): the lowest and highest corners of the box round a shape, in its frame."""
    if isinstance(shape, Mesh):
        return np.array([shape.vertices.min(axis=0), shape.vertices.max(axis=0)])
    return np.outer((-1.0, 1.0), shape.half_extents)
