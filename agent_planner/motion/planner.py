"""Short paths that are proven free, and their timing."""

import logging
import time
from dataclasses import fields

import numpy as np
from numpy.typing import ArrayLike

from agent_planner.errors import BadInput, NoPath
from agent_planner.model.robot import Limits
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.motion.checker import count_of, numbers
from agent_planner.motion.group import segments
from agent_planner.motion.kernels import planning
from agent_planner.motion.kernels.proof import BLEND, VERIFY
from agent_planner.motion.kernels.tables import WORK_PER_CHECK
from agent_planner.motion.reaching import Reaching
from agent_planner.motion.recovery import RECOVERY_SPEED, Recovering
from agent_planner.motion.timing.curve import Curve
from agent_planner.motion.timing.trajectory import Trajectory

TIMEOUT = 5.0
_BLEND_SHRINKING, _SMALLEST_BLEND = 0.6, 0.004


class MotionPlanner(Reaching, Recovering):
    """Plans for some joints of a robot. Cheap to make; any thread may call it."""

    def plan(
        self,
        scene: Scene,
        start: ArrayLike,
        goal: ArrayLike,
        seed: int = 0,
        *,
        effort: int = 0,
        timeout: float = TIMEOUT,
        checks: int | None = None,
    ) -> Array:
        """A short (n, joints) path, proven free, to the goal or to any one of (m, joints) goals.

        A continuous joint goes the short way, so it may end whole turns from the goal's value. A
        start that needs it begins with its `recovery`. `effort` counts further searches for a
        shorter path. It raises `NoPath` after `timeout` seconds or, where the result must not
        depend on the machine's load, after the work of `checks` plain checks (a million a second).
        """
        count = len(self.joints)
        first, goals = numbers(start), numbers(goal)
        if first.shape != (count,) or goals.shape[-1:] != (count,) or goals.ndim > 2:
            raise BadInput(
                f"the start has numbers in the shape {first.shape} and the goal {goals.shape}, "
                f"but there are {count} joints: {', '.join(self.joints)}"
            )
        if not 0 < goals.size <= planning.MOST_GOALS * count:
            raise BadInput(f"give from 1 to {planning.MOST_GOALS} goals")
        if not timeout >= 0:
            raise BadInput(f"the timeout is 0 or more seconds, not {timeout}")
        seed, effort = count_of(seed, "seed"), count_of(effort, "effort")
        world = self.world(scene)
        query = world.address, self.posture, first, goals.ravel(), seed, effort
        status = planning.plan(*query, True)
        began = time.monotonic()  # only now, as the first call may have to compile
        while status == planning.RUNNING:
            self.check_cancel()
            spent = world.fields["work"] / WORK_PER_CHECK
            if time.monotonic() - began > timeout or (checks is not None and spent >= checks):
                status = int(world.fields["best_count"])
                if not status:
                    raise self._given_up(scene, first, goals)
                break
            status = planning.plan(*query, False)
        self.check_cancel()
        if status > 0:
            return world.best[:status].copy()
        if status == planning.GOAL_BLOCKED:
            raise self.refusal(scene, "the goal", "le but")
        if status == planning.BAD_GOAL:
            self.within_limits(self.values(goals.reshape(-1, count)[0], "the goal"), 0.0, "goal")
        recovery = self.recovery(scene, first)
        if recovery is None:
            raise self.refusal(scene, "the start", "la position de départ")
        rest = self.plan(
            scene, recovery.end, goal, seed, effort=effort, timeout=timeout, checks=checks
        )
        logging.getLogger(__name__).warning(
            "At the start, %s: easing away slowly.", recovery.reason
        )
        return np.vstack([first, rest])

    def _given_up(self, scene: Scene, start: Array, goals: Array) -> NoPath:
        goal = goals.reshape(-1, len(start))[0]
        self.blocked_at(scene, segments(np.array([start, goal])), VERIFY)
        direct = self.refusal(scene, "the direct move", "le mouvement direct")
        return NoPath(
            f"no way round was found in the time allowed; {direct}",
            french=f"aucun détour trouvé dans le temps imparti ; {direct.french}",
        )

    def blend(self, scene: Scene, path: ArrayLike) -> Array:
        """For each waypoint, a wide blend radius such that the curve is proven free; 0 rests.

        Raises `NoPath` if the path itself is not free, or breaks a limit.
        """
        return self._rounded(scene, self.values(path, "the path", 2))[0].radii

    def trajectory(self, scene: Scene, path: ArrayLike, speed: float = 1.0) -> Trajectory:
        """The path, blended and timed within the limits, at `speed` times full velocity."""
        curve, recovers = self._rounded(scene, self.values(path, "the path", 2))
        indices = list(self.indices)
        limits = Limits(*(getattr(self.robot.limits, f.name)[indices] for f in fields(Limits)))
        rates = None
        if recovers:
            slowest = RECOVERY_SPEED * limits.velocity.min()
            rates = np.where(curve.knots[:-1] < curve.stations[1], slowest, np.inf)
        return Trajectory.along(curve, limits, speed, rates)

    def _rounded(self, scene: Scene, path: Array) -> tuple[Curve, bool]:
        """The proven curve, and whether its first segment is a recovery."""
        lower, upper = self.bounds
        is_outside = np.logical_or.reduce((path < lower) | (path > upper), axis=1)
        for q in path[1:][is_outside[1:]]:
            self.within_limits(q, 0.0, "path's waypoint")
        radii, recovers = np.full(len(path), np.inf), False
        if is_outside[0]:
            recovers = self.is_recovery(scene, path[[0, min(1, len(path) - 1)]])
        while True:
            radii[: 2 * recovers] = 0.0
            curve = Curve(path, radii)
            first = int(np.searchsorted(curve.knots, curve.stations[1])) if recovers else 0
            pieces = curve.pieces[first:]
            where = self.blocked_at(scene, pieces, BLEND) if len(pieces) else None
            if where is None:
                return curve, recovers
            corner, radii = curve.rounds[first + min(int(where), len(pieces) - 1)], curve.radii
            if corner >= 0:
                is_worthwhile = radii[corner] > _SMALLEST_BLEND
                radii[corner] *= _BLEND_SHRINKING if is_worthwhile else 0.0
                continue
            error = self.refusal(scene, "the path", "le trajet")
            if recovers or len(path) < 2 or not self.is_recovery(scene, path[:2]):
                raise error
            recovers = True
