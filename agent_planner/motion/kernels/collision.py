"""One check: are the eight intervals now in the joints free of the scene and of the robot itself?

It sets `world.hit` and `world.unsure`. The lanes of `world.live` that are in neither are proven.
"""

from typing import Any

from agent_planner.model.scene import MESH
from agent_planner.motion.jit import step
from agent_planner.motion.kernels import broad
from agent_planner.motion.kernels.formula import Real, formula, lane, lanes, lowest
from agent_planner.motion.kernels.inside import encloses
from agent_planner.motion.kernels.kinematics import bound_body, relative_error, sweep_body
from agent_planner.motion.kernels.memory import WIDTH, Row
from agent_planner.motion.kernels.narrow import FREE, HIT, judge_solids
from agent_planner.motion.kernels.spatial import Twist, compose, seen_from, unrotate, velocity_at
from agent_planner.motion.kernels.tables import WORK_PER_CHECK, open_world

TILT = -1
"""In place of an owner: the upright axis leans too far."""

_TOLERANCE_PER_ROUGHNESS = 0.4


@formula
def _relative(body: Row, solid: Row, other_body: Row, other: Row, twist: Twist) -> Any:
    frame = compose(other_body.pose, other.pose)
    spin, velocity = twist[0], velocity_at(twist, frame[3])
    pose = seen_from(frame, compose(body.pose, solid.pose))
    return pose, (unrotate(frame, spin), unrotate(frame, velocity))


@formula
def _needs(world: Row, other: Row, room: Any, error: Real) -> Any:
    comfort, roughness = room
    margin = comfort + (world.margin + other.rounding)
    return margin, error, roughness * _TOLERANCE_PER_ROUGHNESS + world.tolerance, roughness


@step
def _mark(world: Row, index: int, is_hit: bool, first: int, second: int) -> None:
    world.culprits[index] = (first, second)
    if is_hit:
        world.hit |= 1 << index
        world.live &= 0 if world.stops_at_hit else ~(1 << index)
    else:
        world.unsure |= 1 << index


@step
def _may_touch(world: Row, a: Row, b: Row) -> bool:
    for i in range(world.allowed_count):
        first, second = world.allowed[i]
        if (first == a.owner and second == b.owner) or (first == b.owner and second == a.owner):
            return True
    return b.body == 0 and a.grounded != 0 and b.grounded != 0


@step
def _check_solids(world: Row, solid: Row, other: Row, near: int, room: Any, error: Real) -> None:
    if _may_touch(world, solid, other):
        return
    body, other_body = world.bodies[solid.body], world.bodies[other.body]
    twist = broad.relative_twist(body, other_body)
    poses, twists = _relative(body, solid, other_body, other, twist)
    needs = _needs(world, other, room, error)
    while near & world.live:
        i = lowest(near & world.live)
        near &= ~(1 << i)
        pose = lane(poses, i)
        verdict = judge_solids(world, solid, other, pose, lane(twists, i), lane(needs, i))
        may_enclose = world.looks_inside and solid.kind == MESH and verdict == FREE
        if may_enclose and encloses(solid.tree[0], pose, other):
            verdict = HIT
        if verdict != FREE:
            _mark(world, i, verdict == HIT, solid.owner, other.owner)


@step
def _check_against_scene(world: Row, body: Row) -> None:
    gap = broad.plus(broad.plus(body.error, world.comfort), world.margin)
    box, room = broad.swept_box(body, gap), (world.comfort, world.roughness)
    for block in range(world.block_count):
        candidates = broad.overlapping(world.blocks[block], box)
        while candidates:
            obstacle = world.obstacles[block * WIDTH + lowest(candidates)]
            candidates &= candidates - 1
            body_near = broad.body_near_obstacle(body, gap, obstacle) & world.live
            if not body_near:
                continue
            for s in range(body.first_solid, body.first_solid + body.solid_count):
                solid, near = world.solids[s], body_near
                if body.solid_count > 1:
                    near &= broad.solid_near_obstacle(body, solid, gap, obstacle)
                if near:
                    _check_solids(world, solid, obstacle, near, room, body.error)
                    if not world.live:
                        return


@step
def _off_chart(world: Row, chart: Row, near: int) -> int:
    a, b, c = chart.joints
    cells, spreads = broad.chart_cells(chart, world.joints[a], world.joints[b], world.joints[c])
    off = 0
    for i in range(WIDTH):
        off |= (not lane(spreads, i) < chart.free_radius[int(lane(cells, i))]) << i
    return near & off


@step
def _check_pair(world: Row, pair: Row, near: int) -> None:
    mover, other = world.bodies[pair.mover], world.bodies[pair.other]
    comfort, roughness = world.comfort, lanes(0.0) if pair.is_tight else world.roughness
    if pair.is_charted:
        near = _off_chart(world, pair.chart[0], near)
        comfort = lanes(0.0)  # these two are always close
        if not near:
            return
    error = relative_error(pair, mover, other, world.bodies[pair.ancestor])
    gap = broad.plus(broad.plus(error, comfort), world.margin)
    twist = broad.relative_twist(mover, other)
    radii = mover.capsule.radius + other.capsule.radius
    bodies_near = near & broad.capsules_near(mover.ends, other.ends, twist, gap, radii)
    if not bodies_near:
        return
    for k in range(pair.solid_count):
        a, b, near = world.solids[pair.solids[k][0]], world.solids[pair.solids[k][1]], bodies_near
        if mover.solid_count + other.solid_count > 2:
            ends, other_ends = broad.capsule_ends(mover, a), broad.capsule_ends(other, b)
            radii = a.capsule.radius + b.capsule.radius
            near &= broad.capsules_near(ends, other_ends, twist, gap, radii)
        if near & world.live:
            _check_solids(world, a, b, near, (comfort, roughness), error)


def check_lanes(address: int) -> None:
    """Compiled on its own and called by address, so that each kernel does not compile it again."""
    world = open_world(address)
    world.hit = world.unsure = 0
    world.checks += 1
    world.work += WORK_PER_CHECK
    for m in range(world.moving_count):
        sweep_body(world, world.bodies[world.moving[m]])
    if world.upright.body:
        may_tilt, tilts = broad.tilting(world, world.bodies[world.upright.body])
        for i in range(WIDTH):
            if (may_tilt & world.live) >> i & 1:
                _mark(world, i, tilts >> i & 1 != 0, TILT, TILT)
    for m in range(world.moving_count - 1, -1, -1):  # hands hit things most often
        body = world.bodies[world.moving[m]]
        if body.solid_count:
            bound_body(body)
            _check_against_scene(world, body)
        if not world.live:
            return
    gap = broad.plus(world.comfort, world.margin)
    for p in range(world.pair_count):
        pair = world.pairs[p]
        near = broad.balls_near(world.bodies[pair.mover], world.bodies[pair.other], gap)
        if near & world.live:
            _check_pair(world, pair, near & world.live)
