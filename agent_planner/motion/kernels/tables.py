"""The records that describe a robot, a scene and a query to the kernels.

Each lane holds one *interval* of a motion: a configuration in its middle, and how far each joint
moves from there to either end. A single configuration is an interval of no length.
"""

from numba import types
from numba.types import UniTuple, float32, float64, int64

from agent_planner.motion.kernels.memory import LANES, Record, Table, opener

POINT, POINTS = UniTuple(float32, 3), UniTuple(LANES, 3)
POSE, POSES = UniTuple(POINT, 4), UniTuple(POINTS, 4)
INTEGERS, REALS = Table(int64), Table(float64)

FIXED, REVOLUTE, PRISMATIC = range(3)
LEAF_TRIANGLES = 4
CHART_JOINTS = 3
JUDGED_PAIRS = 512
WORK_PER_CHECK, WORK_PER_TRIANGLE = 50, 12

JOINT = Record(
    "Joint",
    value=LANES,
    rate=LANES,  # the joint is within `slack` of `value + t * rate`, for t from -1 to 1
    slack=LANES,
    lower=float64,
    upper=float64,
    sample_lower=float64,  # finite, where the limits are not
    sample_upper=float64,
    radians=float64,  # what one unit of it counts for when a motion is cut into intervals
    lever=float64,  # metres of rounding error for each unit of its value
    least_extent=float64,
    extent=float64,  # a bound on its absolute value in this query
    period=float64,  # of a continuous joint; else 0
    bend=float64,  # a bound on its second derivative along the piece being proven
    column=int64,  # its place among the active joints; -1 if it is held still
)

NODE = Record(
    "Node",  # eight spheres, each round one patch of a mesh's surface
    centre=POINTS,
    radius=LANES,
    inner=LANES,  # some point of the solid is as near to anything as this smaller sphere is
    core=LANES,  # a guess at the largest ball inside the solid, for a search that may give up
    first=int64,  # sphere i encloses node, or leaf, `first + i`
    is_last=int64,
)

TREE = Record(
    "Tree",  # node 0 holds only the root sphere, and node 1 its children
    nodes=Table(NODE),
    leaves=Table(types.int32),  # LEAF_TRIANGLES sorted indices each
    triangles=Table(UniTuple(POINT, 3)),
    triangle_count=int64,
    enclosed=Table(types.uint8),  # voxels that may be inside the solid; none for a bare surface
    voxel_counts=UniTuple(int64, 3),
    voxel_size=float64,
    offset=POINT,  # of the tree's frame in the mesh's: the centre of its bounding box
    half=POINT,
)

CAPSULE = Record("Capsule", ends=UniTuple(POINT, 2), radius=float32)

SOLID = Record(
    "Solid",  # a piece of the robot, a held object or an obstacle
    capsule=CAPSULE,  # in its body's frame, as is `pose`
    pose=POSE,
    half=POINT,
    rounding=float32,  # extra margin for an obstacle that is large or far away
    kind=int64,
    owner=int64,  # a link's index, or the number of links plus an object's
    body=int64,
    grounded=int64,  # a floor, or what stands on one: two of them may touch
    tree=Table(TREE),
)

BODY = Record(
    "Body",  # what one joint carries rigidly; the joint turns about z, or slides along it
    pose=POSES,
    twist=UniTuple(POINTS, 2),
    # Sums over the joints from the root to here, which bound what the twist leaves out.
    turn=LANES,
    turn_slack=LANES,
    slide=LANES,
    slide_slack=LANES,
    length=LANES,
    origin_error=LANES,
    # Where its capsule is over the interval.
    error=LANES,
    ends=UniTuple(POINTS, 2),
    end_velocities=UniTuple(POINTS, 2),
    ball_centre=POINTS,
    ball_radius=LANES,
    capsule=CAPSULE,
    origin=POSE,  # in its parent's frame
    offset_length=float32,
    reach=float32,  # from its origin to its farthest point
    half_length=float32,
    multiplier=float32,
    offset=float32,
    kind=int64,
    parent=int64,
    joint=int64,
    first_solid=int64,
    solid_count=int64,
)

CHART = Record(
    "Chart",  # a grid over the joints between two bodies
    joints=UniTuple(int64, CHART_JOINTS),
    lower=POINT,
    cells_per_unit=POINT,
    last_cell=POINT,
    strides=POINT,
    free_radius=Table(types.uint8),  # in cells: all cells nearer than this are proven free
)

PAIR = Record(
    "Pair",  # two bodies that may collide; `mover` is judged in the frame of `other`
    mover=int64,
    other=int64,
    ancestor=int64,
    still_length=float64,  # of the chain between them, the part that is fixed in `other`
    solids=Table(UniTuple(int64, 2)),
    solid_count=int64,
    chart=Table(CHART),
    is_charted=int64,
    is_tight=int64,  # nearly always too close for rough spheres to tell from contact
)

BLOCK = Record("Block", lower=POINTS, upper=POINTS)  # the bounding boxes of eight obstacles

GROWTH = Record(
    "Growth",  # one tree of the search
    coordinates=Table(LANES),  # for each eight nodes, one item a joint
    nodes=REALS,
    parents=INTEGERS,
    count=int64,
)

WHOLE_POSE, FREE_SPIN, POSITION, AIM, AXIS = range(5)

TASK = Record(
    "Task",  # for inverse kinematics. All but WHOLE_POSE and POSITION align only the z axes
    frame=POSE,  # in the body's frame
    target=POSE,
    body=int64,
    kind=int64,
    metres_per_radian=float64,
)

WORLD = Record(
    "World",
    comfort=LANES,  # the clearance that the search would like, on top of the margin
    roughness=LANES,  # spheres that stand out by less than this count as solid
    middles=LANES,
    halves=LANES,
    starts=GROWTH,
    goals=GROWTH,
    task=TASK,
    upright=TASK,  # keeps an axis vertical; its body is 0 when there is none to keep
    # The robot.
    joints=Table(JOINT),
    joint_count=int64,
    active=INTEGERS,
    dof=int64,
    bodies=Table(BODY),
    body_count=int64,
    moving=INTEGERS,
    moving_count=int64,
    solids=Table(SOLID),
    pairs=Table(PAIR),
    pair_count=int64,
    link_count=int64,
    # The scene.
    obstacles=Table(SOLID),
    blocks=Table(BLOCK),
    block_count=int64,
    floor_height=float64,
    allowed=Table(UniTuple(int64, 2)),
    allowed_count=int64,
    most_lean=float64,  # how far the tip of the upright unit axis may be from vertical
    # One check of eight intervals.
    check=int64,  # the address of `collision.check_lanes`
    least_rounding=float64,
    rounding=float64,
    margin=float64,
    tolerance=float64,  # nearer than margin + tolerance may be called a hit
    clearance=float64,
    most_roughness=float64,
    live=int64,
    hit=int64,
    unsure=int64,
    stops_at_hit=int64,
    looks_inside=int64,
    culprits=Table(UniTuple(int64, 2)),  # for each lane, the owners that last came too near
    pending=Table(UniTuple(int64, 2)),
    judged=Table(UniTuple(int64, 2)),  # a descent, and a pair of triangles that it has judged
    descents=int64,
    # One proof.
    control=REALS,
    weights=Table(LANES),
    intervals=Table(UniTuple(float64, 2)),
    culprit=UniTuple(int64, 2),
    checks=int64,
    work=int64,  # a clock that is the same on any machine: a unit is a node of a sphere tree
    cancel=Table(types.uint8),
    # One search.
    random=int64,
    iteration=int64,
    wanted_clearance=float64,
    anchors=REALS,  # the start, then the goals
    anchor_count=int64,
    scratch=REALS,
    path=REALS,
    path_count=int64,
    best=REALS,
    best_count=int64,
    rounds=int64,
    last_work=int64,  # at which shortening ends
    columns=Table(UniTuple(POINTS, 2)),
    chain=INTEGERS,
)

open_world = opener(WORLD)
