"""One lane's verdict on two solids: down the sphere trees, then the exact triangles.

Poses and twists are the mover's, in the other solid's frame. `Needs` is (margin, error,
tolerance, roughness): FREE proves a gap of margin + error along the sweep, and HIT has found the
solids within margin + tolerance in the middle of it. UNSURE asks for a shorter interval. With some
roughness, which only a search asks for, HIT is a cheap guess; FREE is still a proof.
"""

from typing import Any

from agent_planner.model.scene import BOX, CYLINDER, MESH
from agent_planner.motion.jit import step
from agent_planner.motion.kernels.convex import Convex, are_apart
from agent_planner.motion.kernels.formula import (
    Real,
    Vec,
    Vector,
    bits,
    each,
    formula,
    lane,
    larger,
    lowest,
    smaller,
    sqrt,
    where,
    wide,
)
from agent_planner.motion.kernels.memory import WIDTH, Row
from agent_planner.motion.kernels.spatial import (
    TINY,
    Pose,
    Twist,
    clamp,
    inverse,
    norm,
    place,
    rotate,
    velocity_at,
)
from agent_planner.motion.kernels.tables import JUDGED_PAIRS, LEAF_TRIANGLES, WORK_PER_TRIANGLE

Needs = Any
FREE, UNSURE, HIT = range(3)
_TRUST_PER_ROUGHNESS = 16.0


@formula
def _from_box(half: Vector, point: Vector) -> Vector:
    return each(lambda x, extent: x - clamp(x, -extent, extent), point, half)


@formula
def _from_cylinder(half: Vector, point: Vector) -> Vector:
    x, y, z = point
    outside = larger(1 - half[0] / sqrt(x * x + y * y + TINY), 0)
    return Vec((x * outside, y * outside, z - clamp(z, -half[2], half[2])))


@formula
def _from_sphere(half: Vector, point: Vector) -> Vector:
    return point * larger(1 - half[0] / sqrt(point @ point + TINY), 0)


@step
def _from_primitive(solid: Row, point: Vector) -> Vector:
    """The vector to the point from the nearest point of the solid."""
    if solid.kind == BOX:
        return _from_box(solid.half, point)
    if solid.kind == CYLINDER:
        return _from_cylinder(solid.half, point)
    return _from_sphere(solid.half, point)


def _solid_radius(node: Row, needs: Needs) -> Real:
    """How much of each sphere counts as solid: all of it, if it stands out little enough."""
    roughness = needs[3]
    core = smaller(node.core, node.inner + _TRUST_PER_ROUGHNESS * roughness)  # `inner` if exact
    return where(larger(node.radius - core, 0) < roughness, node.radius, core)


def _judge(gap: Vector, velocity: Vector, radius: Real, inner: Real, needs: Needs) -> Any:
    """Masks of the spheres that are not proven free, that cannot be, and that hit."""
    margin, error, tolerance, _ = needs
    distance = sqrt(gap @ gap + TINY)
    least = distance - abs(gap @ velocity) / distance  # distance to a convex set is convex
    near = ~(least > radius + (margin + error))
    hopeless = least < inner + (margin + 1.5 * error)
    hit = distance < inner + (margin + tolerance)
    return bits(near), bits(near & hopeless), bits(near & hit)


@formula
def _judge_spheres(node: Row, centres: Vector, gap: Vector, twist: Twist, needs: Needs) -> Any:
    return _judge(gap, velocity_at(twist, centres), node.radius, _solid_radius(node, needs), needs)


@formula
def _sphere(node: Row, index: int, needs: Needs) -> Any:
    return (
        lane(node.centre, index),
        lane(node.radius, index),
        lane(_solid_radius(node, needs), index),
    )


@formula
def _judge_mover_children(node: Row, sphere: Any, pose: Pose, twist: Twist, needs: Needs) -> Any:
    centre, radius, inner = sphere
    centres = place(pose, node.centre)
    velocity = velocity_at(twist, centres)
    return _judge(
        centres - centre, velocity, node.radius + radius, _solid_radius(node, needs) + inner, needs
    )


@formula
def _judge_other_children(node: Row, sphere: Any, pose: Pose, twist: Twist, needs: Needs) -> Any:
    centre, radius, inner = place(pose, sphere[0]), sphere[1], sphere[2]
    velocity = velocity_at(twist, centre)
    return _judge(
        centre - node.centre,
        velocity,
        node.radius + radius,
        _solid_radius(node, needs) + inner,
        needs,
    )


@formula
def _at_rest(twist: Twist, needs: Needs) -> tuple[Twist, Needs]:
    return each(lambda x: x * 0, twist), (needs[0], needs[1] * 0, *needs[2:])


@formula
def _as_isotropic(half: Vector, pose: Pose, twist: Twist, needs: Needs) -> Needs:
    """Count all of a primitive's sweep as error, for culling from the other solid's side."""
    travel = norm(velocity_at(twist, pose[3])) + norm(twist[0]) * norm(half)
    return needs[0], needs[1] + travel, *needs[2:]


@formula
def _between(pose: Pose, centre: Vector, other_centre: Vector) -> Vector:
    return place(pose, centre) - other_centre


@formula
def _reversed(pose: Pose, direction: Vector) -> Vector:
    return -rotate(pose, direction)


@step
def _primitive(solid: Row) -> Convex:
    return solid.kind, wide((solid.half, solid.half, solid.half))


@step
def _triangle(tree: Row, index: int) -> Convex:
    return MESH, wide(tree.triangles[index])


@step
def _is_new(world: Row, first: int, second: int) -> bool:
    """A large triangle is in many leaves, but need be judged only once a descent."""
    entry, place = (world.descents, first << 32 | second), (first * 37 + second) % JUDGED_PAIRS
    is_new = world.judged[place] != entry
    world.judged[place] = entry
    world.work += is_new * WORK_PER_TRIANGLE
    return is_new


@step
def _judge_convex(
    mover: Convex, other: Convex, pose: Pose, twist: Twist, needs: Needs, away: Vector
) -> int:
    margin, error, tolerance, _ = wide(needs)
    if are_apart(mover, wide(pose), wide(twist), other, margin + error, wide(away)):
        return FREE
    still = wide(_at_rest(twist, needs)[0])
    if are_apart(mover, wide(pose), still, other, margin + tolerance, wide(away)):
        return UNSURE
    return HIT


@step
def _mesh_and_primitive(
    world: Row, mover: Row, other: Row, pose: Pose, twist: Twist, needs: Needs
) -> int:
    mesh_moves = mover.kind == MESH
    tree, primitive = (mover.tree[0], other) if mesh_moves else (other.tree[0], mover)
    tree_pose, tree_twist, tree_needs = pose, twist, needs
    if not mesh_moves:
        tree_pose, tree_twist = inverse(pose), _at_rest(twist, needs)[0]
        tree_needs = _as_isotropic(mover.half, pose, twist, needs)
    verdict, count = FREE, 1
    world.pending[0] = (1, 0)
    while count:
        count -= 1
        world.work += 1
        node = tree.nodes[world.pending[count][0]]
        centres = place(tree_pose, node.centre)
        gaps = _from_primitive(primitive, centres)
        near, hopeless, hit = _judge_spheres(node, centres, gaps, tree_twist, tree_needs)
        if hit:
            return HIT
        if hopeless and verdict == FREE:  # from now on, only look for a hit among the spheres
            verdict = UNSURE
            twist, needs = _at_rest(twist, needs)
            tree_twist, tree_needs = twist, needs
            near = _judge_spheres(node, centres, gaps, twist, needs)[0]
        while near:
            i = lowest(near)
            near &= near - 1
            if not node.is_last:
                world.pending[count] = (node.first + i, 0)
                count += 1
                continue
            for k in range(LEAF_TRIANGLES if verdict == FREE else 0):
                index = tree.leaves[(node.first + i) * LEAF_TRIANGLES + k]
                if not _is_new(world, index, 0):
                    continue
                a, b, away = _triangle(tree, index), _primitive(primitive), lane(gaps, i)
                if not mesh_moves:
                    a, b, away = b, a, _reversed(pose, away)
                found = _judge_convex(a, b, pose, twist, needs, away)
                if found != FREE:
                    return found
    return verdict


@step
def _two_meshes(world: Row, mover: Row, other: Row, pose: Pose, twist: Twist, needs: Needs) -> int:
    """`pending` holds pairs of spheres that are near, each as node * WIDTH + place."""
    verdict, count = FREE, 1
    world.pending[0] = (0, 0)
    while count:
        count -= 1
        world.work += 1
        a, b = world.pending[count]
        node_a, node_b = mover.nodes[a >> 3], other.nodes[b >> 3]
        sphere_a, sphere_b = _sphere(node_a, a, needs), _sphere(node_b, b, needs)
        below_a, below_b = node_a.first + (a & 7), node_b.first + (b & 7)
        if node_a.is_last and node_b.is_last:
            if verdict == UNSURE:
                return UNSURE
            away = _between(pose, sphere_a[0], sphere_b[0])
            for k in range(LEAF_TRIANGLES**2):
                i = mover.leaves[below_a * LEAF_TRIANGLES + k // LEAF_TRIANGLES]
                j = other.leaves[below_b * LEAF_TRIANGLES + k % LEAF_TRIANGLES]
                if not _is_new(world, i, j):
                    continue
                first, second = _triangle(mover, i), _triangle(other, j)
                found = _judge_convex(first, second, pose, twist, needs, away)
                if found != FREE:
                    return found
            continue
        is_coarser = sphere_a[1] - sphere_a[2] > sphere_b[1] - sphere_b[2]
        opens_mover = node_b.is_last or (is_coarser and not node_a.is_last)
        if opens_mover:
            node = mover.nodes[below_a]
            near, hopeless, hit = _judge_mover_children(node, sphere_b, pose, twist, needs)
        else:
            node = other.nodes[below_b]
            near, hopeless, hit = _judge_other_children(node, sphere_a, pose, twist, needs)
        if hit:
            return HIT
        if hopeless:
            verdict = UNSURE
            twist, needs = _at_rest(twist, needs)
        while near:
            i = lowest(near)
            near &= near - 1
            world.pending[count] = (
                (below_a * WIDTH + i, b) if opens_mover else (a, below_b * WIDTH + i)
            )
            count += 1
    return verdict


@step
def judge_solids(world: Row, mover: Row, other: Row, pose: Pose, twist: Twist, needs: Needs) -> int:
    world.descents += 1
    if mover.kind == MESH and other.kind == MESH:
        return _two_meshes(world, mover.tree[0], other.tree[0], pose, twist, needs)
    if mover.kind == MESH or other.kind == MESH:
        return _mesh_and_primitive(world, mover, other, pose, twist, needs)
    away = _from_primitive(other, pose[3])
    return _judge_convex(_primitive(mover), _primitive(other), pose, twist, needs, away)
