"""Whether an obstacle lies wholly inside a mesh, where no surfaces cross."""

import math

from agent_planner.model.scene import MESH
from agent_planner.motion.jit import step
from agent_planner.motion.kernels.formula import Real, Vector, formula, wide
from agent_planner.motion.kernels.memory import Row
from agent_planner.motion.kernels.spatial import Pose, cross, norm, unplace


@formula
def _solid_angle(corners: Vector, point: Vector) -> tuple[Real, Real]:
    """The sine and cosine, up to one factor, of half the solid angle of a triangle."""
    a, b, c = (wide(corner) - point for corner in corners)
    la, lb, lc = norm(a), norm(b), norm(c)
    return a @ cross(b, c), la * lb * lc + (a @ b) * lc + (b @ c) * la + (c @ a) * lb


@step
def _may_enclose(tree: Row, point: Vector) -> bool:
    index = 0
    for axis in range(3):
        count = tree.voxel_counts[axis]
        cell = point[axis] / tree.voxel_size + count / 2
        if not 0 <= cell < count:
            return False
        index = index * count + int(cell)
    return tree.enclosed[index] != 0


@step
def encloses(tree: Row, pose: Pose, obstacle: Row) -> bool:
    """By the winding number, which copes with holes and overlapping parts.

    The pose is the tree's, in the obstacle's frame.
    """
    witness = (0.0, 0.0, 0.0)
    if obstacle.kind == MESH:
        witness = wide(obstacle.tree[0].triangles[0][0])
    point = unplace(pose, witness)
    if not _may_enclose(tree, point):
        return False
    half_angles = 0.0
    for i in range(tree.triangle_count):
        sine, cosine = _solid_angle(tree.triangles[i], point)
        half_angles += math.atan2(sine, cosine)
    return abs(half_angles) > math.pi
