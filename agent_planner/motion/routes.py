"""Routes for a mobile base, which turns in place, drives straight and rounds corners in arcs.

A base pose is (x, y, yaw) in the scene's frame. Yaws along a route are unwrapped.
"""

import heapq
import math
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise

import numpy as np

from agent_planner.cancel import Cancel
from agent_planner.errors import NoPath
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.motion.checker import Checker
from agent_planner.motion.contact import Collides, Contact, hitting
from agent_planner.motion.floor_map import FloorMap, Footprint
from agent_planner.motion.geometry.world import Contacts
from agent_planner.motion.timing.curve import Curve

Pose = tuple[float, float, float]

_BACKING = (0.15, 0.3, 0.5, 0.8, 1.3, 2.0, 3.0)
"""How far the robot may back out, or line up before its goal."""
_WAYS_BACK = 5
"""How many of those distances it may also back in from."""
_LEG_COST, _TURN_COST, _BACKING_COST = 0.25, 0.15, 1.5
_GREED = 1.1
"""A route may be this much longer than the best, which spares most of the proofs."""
_MOST_TRIALS = 1500
"""The search's limit. It counts moves tried rather than seconds, so that a route repeats."""
_SPACING, _FEW_WAYPOINTS, _MOST_WAYPOINTS = 0.2, 30, 600
_SAME = 1e-4


@dataclass(frozen=True)
class Leg:
    """One straight stretch, with the turns beside it."""

    poses: Array
    """(n, 3), without the pose that it starts from."""
    radii: Array
    """(n,): blend radii. The last is not 0 where it runs on into the next leg."""


def wrapped(angle: float) -> float:
    """The same direction, within half a turn of 0."""
    return math.remainder(angle, math.tau)


class Router:
    """Finds routes from `q` to places among (n, 2) `points`. The other joints keep still.

    Each route is proven free for the robot's real body, with all that it holds.
    """

    def __init__(
        self,
        robot: Robot,
        scene: Scene,
        q: Array,
        points: Array,
        contacts: Contacts = (),
        cancel: Cancel | None = None,
    ) -> None:
        self._robot, self._scene, self._q = robot, scene, q
        self._points = np.vstack([q[:2], points])
        self._contacts = tuple(contacts)
        self._cancel = cancel or Cancel()
        self._start: Pose = (float(q[0]), float(q[1]), float(q[2]))
        self._verdicts: dict[tuple[Pose, Pose], Contact | None] = {}

    def turn(self, yaw: float) -> list[Leg]:
        """Turn in place to exactly this unwrapped yaw."""
        return self._straight((*self._start[:2], yaw))

    def route(self, x: float, y: float, yaw: float | None = None) -> list[Leg]:
        """A short route; with no `yaw` it ends facing the way it came. Raises `NoPath`."""
        x0, y0, yaw0 = self._start
        ahead = (x - x0) * math.cos(yaw0) + (y - y0) * math.sin(yaw0)
        aside = (y - y0) * math.cos(yaw0) - (x - x0) * math.sin(yaw0)
        if yaw is not None:
            if contact := self._contact((x, y, yaw), (x, y, yaw)):
                raise hitting(contact)
            in_line = abs(aside) < _SAME and abs(wrapped(yaw - yaw0)) < _SAME
            if in_line and not self._contact(self._start, (x, y, yaw0)):
                return self._straight((x, y, yaw0))
        goal = np.array([x, y])
        length = math.hypot(ahead, aside)
        ends = np.array([(x0, y0), goal])
        roomy = self._map.costs(ends)[0, 1] < length * 1.02 + 0.6
        poses = self._search(goal, yaw, np.empty((0, 2))) if roomy else None
        if poses is None and (way := self._map.way(*ends)) is not None:
            poses = self._search(goal, yaw, _waypoints(way, self._map.cell))
        if poses is None:
            heading = math.atan2(y - y0, x - x0)
            raise _no_way(self._contact((x0, y0, heading), (x, y, heading)))
        return self._rounded(poses)

    @cached_property
    def _map(self) -> FloorMap:
        return FloorMap(self._scene, Footprint.of(self._robot, self._scene, self._q), self._points)

    def _straight(self, end: Pose) -> list[Leg]:
        if contact := self._contact(self._start, end):
            raise hitting(contact)
        return [Leg(np.array([end]), np.zeros(1))] if math.dist(end, self._start) > _SAME else []

    def _search(self, goal: Array, yaw: float | None, way: Array) -> list[Pose] | None:
        """A* over straight moves between the points, each proven only once it is the best left."""
        points, headings, costs = self._moves(goal, yaw, way)
        last, is_roomy = len(points) - 1, self._map.can_turn(points).tolist()
        left = np.zeros(len(points))
        for node in reversed(range(last)):
            left[node] = (costs[node] + left).min()
        left[at_goal := np.hypot(*(points - goal).T) < _SAME] = 0.0
        done: set[tuple[int, int]] = set()
        order = count()
        queue = [(0.0, next(order), 0.0, 0, -1, self._start[2], [self._start])]
        trials = 0
        while queue and trials < _MOST_TRIALS:
            _, _, spent, node, origin, heading, poses = heapq.heappop(queue)
            # Where there is room to turn, it does not matter from where the robot came.
            state = (node, -1 if is_roomy[node] else origin)
            if state in done:
                continue
            self._cancel.check()
            trials += 1
            moved = self._moved(poses, points[node], heading)
            if moved is None:
                continue
            done.add(state)
            if at_goal[node] and (ended := self._turned(moved, heading if yaw is None else yaw)):
                return ended
            totals = spent + costs[node] + _TURN_COST * _turns(headings[node], heading)
            bounds = totals + _GREED * left
            for other in np.flatnonzero(bounds < np.inf).tolist():
                entry = (totals[other], other, node, float(headings[node, other]), moved)
                heapq.heappush(queue, (float(bounds[other]), next(order), *entry))
        return None

    def _moves(self, goal: Array, yaw: float | None, way: Array) -> tuple[Array, Array, Array]:
        """The points that a route may pass, and the (n, n) headings and costs of moves between."""
        start, yaw0 = np.array(self._start[:2]), self._start[2]
        backing = np.array(_BACKING)[:, None]
        ahead = backing * (math.cos(yaw0), math.sin(yaw0))
        exits = np.vstack([start - ahead, start + ahead[:4]])
        lining_up = backing * (math.cos(yaw), math.sin(yaw)) if yaw is not None else way[:0]
        entries = np.vstack([goal + lining_up[:_WAYS_BACK], goal - lining_up[::-1]])
        points = np.vstack([start, exits, way, entries, goal])
        steps = points - points[:, None]
        headings, costs = np.arctan2(steps[..., 1], steps[..., 0]), self._map.costs(points)
        costs[costs < _SAME] = np.inf
        costs[1:, : len(exits) + 1] = np.inf
        costs += _LEG_COST
        headings[0, 1 : len(backing) + 1] = yaw0
        costs[0, 1 : len(backing) + 1] *= _BACKING_COST
        if yaw is not None:
            beyond = slice(
                -1 - len(entries), _WAYS_BACK - 1 - len(entries)
            )  # from these it backs in
            headings[beyond, -1], costs[beyond, :-1] = yaw, np.inf
            costs[beyond, -1] *= 2 * _BACKING_COST
            costs[:, -1] += _TURN_COST * _turns(headings[:, -1], yaw)
        return points, headings, costs

    def _moved(self, poses: list[Pose], point: Array, heading: float) -> list[Pose] | None:
        """The poses, then a turn to the heading and a straight move to the point, if free."""
        x, y = point.tolist()
        if math.dist(poses[-1][:2], (x, y)) < _SAME:
            return poses
        if self._contact((*poses[-1][:2], heading), (x, y, heading)):
            return None
        turned = self._turned(poses, heading)
        return turned and [*turned, (x, y, turned[-1][2])]

    def _turned(self, poses: list[Pose], heading: float) -> list[Pose] | None:
        x, y, yaw = poses[-1]
        short = wrapped(heading - yaw)
        if abs(short) < 1e-9:
            return poses
        for turn in (short, short - math.copysign(math.tau, short)):
            if not self._contact(poses[-1], (x, y, yaw + turn)):
                return [*poses, (x, y, yaw + turn)]
        return None

    def _rounded(self, poses: list[Pose]) -> list[Leg]:
        """The legs, with an arc in place of each turn between two forward moves that has room."""
        sizes = {i: 0.6 for i in range(1, len(poses) - 2) if _is_corner(*poses[i - 1 : i + 3])}
        while True:
            self._cancel.check()
            path, radii, origins = _with_arcs(poses, sizes)
            curve = Curve(path, radii)
            blocked = self._prove(curve.pieces) if sizes else None
            if blocked is None:
                break
            station = curve.knots[min(int(blocked[0]), len(curve.knots) - 1)]
            here = origins[np.abs(curve.stations - station).argmin()]
            corner = min(sizes, key=lambda i: abs(i + 0.5 - here))
            sizes[corner] /= 2
            if sizes[corner] < 0.1:
                del sizes[corner]
        drives = [i + 1 for i, (a, b) in enumerate(pairwise(poses)) if a[:2] != b[:2]]
        cuts = [1, *np.searchsorted(origins, drives[:-1], side="right"), len(path)]
        return [Leg(path[a:b], curve.radii[a:b]) for a, b in pairwise(cuts) if b > a]

    def _contact(self, start: Pose, end: Pose) -> Contact | None:
        if (start, end) not in self._verdicts:
            blocked = self._prove(np.array([[start, end]]))
            self._verdicts[start, end] = blocked and blocked[1]
        return self._verdicts[start, end]

    def _prove(self, base_pieces: Array) -> tuple[float, Contact] | None:
        pieces = np.empty((*base_pieces.shape[:2], len(self._q)))
        pieces[..., :3], pieces[..., 3:] = base_pieces, self._q[3:]
        blocked = Checker.of(self._robot).prove(self._scene, pieces, self._contacts)
        return None if blocked is None else (blocked.where, blocked.contact)


def _waypoints(way: Array, cell: float) -> Array:
    """Some of the way's cells: close together at its bends and ends, and far apart elsewhere."""
    points = way[:: max(round(_SPACING / cell), 1)]
    steps = points[2:] - points[:-2]
    headings = np.arctan2(steps[:, 1], steps[:, 0])
    kept = np.arange(len(points)) % max(len(points) // _FEW_WAYPOINTS, 1) == 0
    kept[2:-2] |= np.cos(headings[2:] - headings[:-2]) < math.cos(0.3)
    kept[:4] = kept[-4:] = True
    return points[kept][:: kept.sum() // _MOST_WAYPOINTS + 1]


def _turns(headings: Array, heading: float) -> Array:
    return np.abs((headings - heading + np.pi) % math.tau - np.pi)


def _is_corner(before: Pose, arrival: Pose, departure: Pose, after: Pose) -> bool:
    """Whether these are a forward move, a moderate turn in place and another forward move."""
    ahead = (math.cos(arrival[2]), math.sin(arrival[2]))
    forward = np.dot(np.subtract(arrival, before)[:2], ahead) > 0
    in_place = arrival[:2] == departure[:2] and departure[:2] != after[:2]
    return bool(forward and in_place and abs(departure[2] - arrival[2]) < 2.1)


def _with_arcs(poses: list[Pose], sizes: dict[int, float]) -> tuple[Array, Array, Array]:
    """Waypoints, blend radii, and the index in `poses` that each waypoint stands for.

    The arc for the turn from pose `i` starts at most `sizes[i]` metres before the corner.
    """
    rows: list[tuple[float, ...]] = []
    for i, pose in enumerate(poses):
        if i in sizes:
            x, y, yaw = pose
            turn = poses[i + 1][2] - yaw
            beside = (math.dist(pose[:2], poses[j][:2]) for j in (i - 1, i + 2))
            lead = min(sizes[i], 0.45 * min(beside))
            radius = lead / math.tan(turn / 2)
            cx = x - lead * math.cos(yaw) - radius * math.sin(yaw)
            cy = y - lead * math.sin(yaw) + radius * math.cos(yaw)
            steps = max(2, math.ceil(abs(turn) / 0.2))
            for step in range(steps + 1):
                at = yaw + turn * step / steps
                origin = i + (2 * step > steps)
                rows.append(
                    (cx + radius * math.sin(at), cy - radius * math.cos(at), at, np.inf, origin)
                )
        elif i - 1 not in sizes:
            rows.append((*pose, 0.0, i))
    table = np.array(rows)
    return table[:, :3], table[:, 3], table[:, 4]


def _no_way(contact: Contact | None) -> NoPath:
    if contact is None:
        return NoPath("there is no room to turn", french="il n'y a pas la place de tourner")
    return Collides(
        "no way round was found: the direct one", "aucun détour : le trajet direct", contact
    )
