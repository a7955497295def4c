"""Turns a scene's table into the solids and bounding boxes that a check reads."""

from typing import Any

from agent_planner.model.scene import MESH, NO_SOLID
from agent_planner.model.shapes import Array
from agent_planner.motion.jit import kernel
from agent_planner.motion.kernels.formula import Real, Vec, Vector, each, formula, wide, with_lane
from agent_planner.motion.kernels.memory import WIDTH, Row, table_of
from agent_planner.motion.kernels.spatial import norm, place, rotate
from agent_planner.motion.kernels.tables import open_world

_ROUNDING_PER_METRE = 8 * 2.0**-24
_NOWHERE = 1e30


@formula
def _set_obstacle(
    solid: Row, position: Vector, quaternion: Any, centre: Vector, half: Vector
) -> Any:
    """Returns the corners of its bounding box."""
    x, y, z, w = quaternion
    s = 2 / (x * x + y * y + z * z + w * w)
    axes = (
        Vec((1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w))),
        Vec((s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w))),
        Vec((s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y))),
    )
    middle = place((*axes, position), centre)
    rounding = (norm(middle) + norm(half)) * _ROUNDING_PER_METRE
    solid.pose, solid.half, solid.rounding = (*axes, middle), half, rounding
    extent = Vec(e + rounding for e in rotate(each(abs, axes), half))
    return middle - extent, middle + extent


@formula
def _set_box(block: Row, index: Real, lower: Vector, upper: Vector) -> None:
    block.lower = each(lambda x, value: with_lane(x, index, value), block.lower, lower)
    block.upper = each(lambda x, value: with_lane(x, index, value), block.upper, upper)


@kernel
def load_obstacles(address: int, table: Array) -> None:
    """The solids of meshes must already point to their trees."""
    world = open_world(address)
    world.block_count = (len(table) + WIDTH - 1) // WIDTH
    for i in range(world.block_count * WIDTH):
        lower = upper = (_NOWHERE, _NOWHERE, _NOWHERE)
        row = table_of(table) + i * table.shape[1]
        if i < len(table) and row[0] != NO_SOLID:
            solid = world.obstacles[i]
            solid.kind, solid.owner = int(row[0]), world.link_count + i
            centre, half = (0.0, 0.0, 0.0), (row[8], row[9], row[10])
            if solid.kind == MESH:
                centre, half = wide(solid.tree[0].offset), wide(solid.tree[0].half)
            position, quaternion = (row[1], row[2], row[3]), (row[4], row[5], row[6], row[7])
            lower, upper = _set_obstacle(solid, position, quaternion, centre, half)
            solid.grounded = upper[2] < world.floor_height
        _set_box(world.blocks[i // WIDTH], i % WIDTH, lower, upper)
