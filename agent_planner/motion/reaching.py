"""Puts a frame of the robot somewhere: inverse kinematics, aiming and straight moves."""

import numpy as np
from numpy.typing import ArrayLike

from agent_planner.errors import BadInput, NoPath
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.motion.checker import count_of, numbers
from agent_planner.motion.geometry.rig import turning_z_onto
from agent_planner.motion.group import JointGroup, segments
from agent_planner.motion.kernels import ik, queries
from agent_planner.motion.kernels.proof import SEARCH
from agent_planner.motion.kernels.tables import AIM, FREE_SPIN, POSITION, WHOLE_POSE

ATTEMPTS = 2048
STRAIGHT_TOLERANCE = 0.001
"""How far, in metres, a straight move may stray from its line."""

_KINDS = {"": WHOLE_POSE, "z": FREE_SPIN, "xyz": POSITION}
_AXES = {"x": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, 1)}
_LONGEST_STEP, _SHORTEST_STEP = 0.05, 2e-4
_LONGEST_LINE = 100.0


def _rigid(pose: ArrayLike, what: str) -> Array:
    matrix = numbers(pose)
    if matrix.shape != (4, 4) or not queries.is_rigid(matrix):
        raise BadInput(f"{what} must be a finite 4x4 matrix made of a rotation and a position")
    return matrix


def _vector(given: ArrayLike, what: str) -> Array:
    vector = numbers(given)
    if vector.shape != (3,) or not np.isfinite(vector).all():
        raise BadInput(f"{what} must be three finite numbers")
    return vector


def _kind(free: str) -> int:
    if free not in _KINDS:
        raise BadInput(f"free axes {free!r} are not known; use '', 'z' or 'xyz'")
    return _KINDS[free]


class _Task:
    """One frame and one kind of goal, solved for any number of targets."""

    def __init__(
        self, group: JointGroup, scene: Scene, frame: str, offset: Array | None, kind: int
    ) -> None:
        self.group, self.world = group, group.world(scene)
        body, pose = group.checker.rig.mounts[group.robot.link_index(frame)]
        self.frame = numbers(pose if offset is None else pose @ offset)
        self.body, self.kind = body, kind

    def solve(self, target: Array, start: Array, seed: int, attempts: int) -> tuple[int, Array]:
        q = start.copy()
        status = queries.solve_ik(
            self.world.address, self.group.posture, self.body, self.frame, self.kind, target,
            start, count_of(seed, "seed"), count_of(attempts, "attempts"), q,
        )  # fmt: skip
        self.group.check_cancel()
        return status, q


def _unreachable(frame: str, point: Array) -> NoPath:
    place = "({:.3g}, {:.3g}, {:.3g})".format(*point.round(3))
    return NoPath(
        f"{frame} cannot take that pose at {place}: it is out of the joints' reach",
        french=f"{frame} ne peut pas prendre cette pose en {place} : elle est hors de portée",
    )


class Reaching(JointGroup):
    """Poses are 4x4, in the scene's frame. `frame` is a link; `offset` is a pose in that link.

    `free` is "z" to let the frame spin about its own z axis, or "xyz" to ask for a position only.
    """

    def solve_ik(
        self,
        scene: Scene,
        frame: str,
        pose: ArrayLike,
        start: ArrayLike,
        *,
        free: str = "",
        offset: ArrayLike | None = None,
        seed: int = 0,
        attempts: int = ATTEMPTS,
    ) -> Array:
        """A free configuration, near `start`, that puts the frame within 0.05 mm of the pose.

        The first attempt is from `start`. Raises `NoPath`; its `contact` is None if the pose is
        out of reach.
        """
        target, first = _rigid(pose, "the pose"), self.values(start, "the start")
        tool = None if offset is None else _rigid(offset, "the offset")
        task = _Task(self, scene, frame, tool, _kind(free))
        status, q = task.solve(target, first, seed, attempts)
        if status == ik.COLLIDES:
            raise self.refusal(scene, "the goal", "le but")
        if status == ik.OUT_OF_REACH:
            raise _unreachable(frame, target[:3, 3])
        return q

    def aim(
        self,
        scene: Scene,
        frame: str,
        axis: str | ArrayLike,
        point: ArrayLike,
        start: ArrayLike,
        *,
        nearest: bool = False,
        seed: int = 0,
        attempts: int = 64,
    ) -> Array:
        """A free configuration in which the frame's axis ("x", or a vector) goes through the point.

        With `nearest`, limits that forbid it give the closest aim instead of `NoPath`.
        """
        direction = _vector(_AXES.get(axis, ()) if isinstance(axis, str) else axis, "the axis")
        if not direction.any():
            raise BadInput("the axis has no direction")
        target = np.eye(4)
        target[:3, 3] = _vector(point, "the point")
        task = _Task(self, scene, frame, turning_z_onto(direction), AIM)
        status, q = task.solve(target, self.values(start, "the start"), seed, attempts)
        if status == ik.OUT_OF_REACH and not nearest:
            raise _unreachable(frame, target[:3, 3])
        if status != ik.SOLVED and (
            not nearest or self.blocked_at(scene, segments(np.array([q, q])), SEARCH) is not None
        ):
            raise self.refusal(scene, "the goal", "le but")
        return q

    def straight(
        self,
        scene: Scene,
        frame: str,
        start: ArrayLike,
        displacement: ArrayLike,
        *,
        free: str = "",
        offset: ArrayLike | None = None,
    ) -> Array:
        """A proven (n, joints) path that moves the frame along a line, to within 1 mm."""
        path, line = [self.values(start, "the start")], _vector(displacement, "the displacement")
        tool = np.eye(4) if offset is None else _rigid(offset, "the offset")
        task = _Task(self, scene, frame, tool, _kind(free))
        origin = self.robot.link_pose(self.whole(path[0]), frame) @ tool
        length = float(np.linalg.norm(line))
        if length > _LONGEST_LINE:
            raise _unreachable(frame, origin[:3, 3] + line)
        target, done, stride = origin.copy(), 0.0, _LONGEST_STEP
        while done < length:
            ahead = done + (length - done) / np.ceil((length - done) / stride - 1e-9)
            target[:3, 3] = origin[:3, 3] + line * (ahead / length)
            status, q = task.solve(target, path[-1], 0, 1)
            stray = queries.stray_between(task.world.address, path[-1], q)
            if status != ik.OUT_OF_REACH and stray < STRAIGHT_TOLERANCE:
                path.append(q)
                stride = min(
                    _LONGEST_STEP, (ahead - done) * (2 if stray < STRAIGHT_TOLERANCE / 5 else 1)
                )
                done = length if length - ahead < 1e-9 else ahead
            elif (stride := (ahead - done) / 2) < _SHORTEST_STEP:
                raise _unreachable(frame, origin[:3, 3] + line)
        waypoints = np.array(path if len(path) > 1 else path * 2)
        if self.blocked_at(scene, segments(waypoints), SEARCH) is not None:
            raise self.refusal(scene, "the straight move", "le mouvement en ligne droite")
        return waypoints
