"""A rest pose: within limits, free of self-contact, and with each hand free to move every way."""

from collections.abc import Iterator, Mapping

import numpy as np

from agent_planner.model.guess.contacts import Pair, SelfContact
from agent_planner.model.guess.frames import part_frame
from agent_planner.model.guess.structure import finite_range, link_of, moving_chain
from agent_planner.model.profile import PartSpec
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array

_MIN_DEXTERITY = 0.06
_STEP, _STEP_SHARE = 0.08, 0.2
"""A hand at rest can move this far every way, or this share of the reach of a small arm."""
_CLEARANCE = 0.01
_SEEDS = 48
_EASING_TRIES = 400
_UP, _FORWARD = np.eye(3)[2], np.eye(3)[0]


class ArmPoser:
    """Judges and proposes poses of one arm. Lengths are in units of its reach."""

    def __init__(self, robot: Robot, arm: PartSpec, q: Array, pinned: Mapping[str, float]) -> None:
        self._robot, self._columns = robot, robot.indices(arm.joints)
        self._free = np.array([joint not in pinned for joint in arm.joints])
        self._link, self._tool = part_frame(robot, arm)
        self._joints = [link_of(robot, joint) for joint in arm.joints]
        lower, upper = (bound[self._columns] for bound in finite_range(robot))
        self._bounds = lower, upper
        spare = np.minimum(0.15 * (upper - lower), 0.5)
        middle = np.clip(0, lower + spare, upper - spare)
        self._roomy = np.maximum(lower + spare, middle - 3), np.minimum(upper - spare, middle + 3)
        self._middle, self._rng = middle, np.random.default_rng(0)
        self._shoulder = robot.link_poses(q)[self._joints[0], :3, 3]
        # A snake's random poses coil up, so the given pose counts too.
        poses = [q, *(self._put(q, self._rng.uniform(*self._roomy)) for _ in range(50))]
        hands = np.array([self._hand(pose)[:3, 3] for pose in poses])
        self._reach = max(float(np.linalg.norm(hands - self._shoulder, axis=1).max()), 0.01)

    def _put(self, q: Array, values: Array) -> Array:
        result = q.copy()
        result[self._columns[self._free]] = values[self._free]
        return result

    def _hand(self, q: Array) -> Array:
        return self._robot.kinematics.chain_poses(q, self._link)[-1] @ self._tool

    def _jacobian(self, q: Array) -> tuple[Array, Array]:
        """The tool's pose and Jacobian."""
        link = self._robot.kinematics.chain_poses(q, self._link)[-1]
        jacobian = self._robot.kinematics.jacobian(q, self._link)[:, self._columns]
        jacobian[:3] += np.cross(jacobian[3:].T, link[:3, :3] @ self._tool[:3, 3]).T
        jacobian[:3] /= self._reach
        return link @ self._tool, jacobian

    def dexterity(self, q: Array, keeping_aim: bool = True) -> float:
        """1 if far from a singularity and from limits that a short move would meet; down to 0."""
        jacobian = self._jacobian(q)[1][: 6 if keeping_aim and len(self._columns) >= 6 else 3]
        weakest = np.linalg.svd(jacobian, compute_uv=False)[-1]
        step = min(_STEP / self._reach, _STEP_SHARE)
        travel = np.abs(np.linalg.pinv(jacobian)[:, :3]).max(axis=1) * step
        lower, upper = self._robot.limits.lower, self._robot.limits.upper
        room = np.minimum(q - lower, upper - q)[self._columns]
        leeway = np.minimum(room, 0.8) / np.maximum(travel, 1e-9)
        return float(min(1.0, weakest / _MIN_DEXTERITY, *leeway[travel > 1e-6]))

    def allows(self, q: Array, pose: Array) -> bool:
        """Whether the arm may go from `q` to `pose`, and would be the better for it."""
        values, limits = pose[self._columns], self._robot.limits
        within = (limits.lower <= pose) & (pose <= limits.upper)
        kept = (self._put(q, values) == pose).all()
        return bool(kept and within.all() and self.dexterity(pose) > self.dexterity(q))

    def proposals(self, q: Array, has_twin: bool) -> list[Array]:
        """Poses with the hand ahead of the robot and the elbow bent, best first."""
        lowest = self._robot.link_poses(q)[:, 2, 3].min() if has_twin else self._hand(q)[2, 3]
        hangs = lowest < self._shoulder[2] - self._reach / 2
        scored = []
        for k in range(_SEEDS):
            offset = np.array([0.5, 0, -0.45] if hangs else [0.45, 0, 0.3])
            offset += self._rng.normal(0, 0.12, 3) * (k >= _SEEDS // 2)
            start = self._middle + (self._rng.uniform(*self._roomy) - self._middle) * (
                min(1, 7 / len(self._middle))
            )
            goal = self._shoulder + offset * self._reach
            pose, error = self._toward(self._put(q, start), goal, _FORWARD if hangs else -_UP)
            heights = self._robot.link_poses(pose)[self._joints, 2, 3] - self._shoulder[2]
            elbow = heights.mean() / self._reach * (1 if hangs else -2.5)
            twist = np.abs(pose[self._columns] - self._middle).mean()
            cost = 3 * error + elbow + 0.3 * twist + 0.3 * (k >= _SEEDS // 2)
            scored.append((cost - 2 * self.dexterity(pose), k, pose))
        # For a robot that does not face +x, or has something in the way.
        for k in range(_SEEDS, 3 * _SEEDS):
            pose = self._put(q, np.clip(self._rng.uniform(*self._roomy).round(2), *self._bounds))
            twist = np.abs(pose - q)[self._columns].mean()
            scored.append((1.5 + twist - 2 * self.dexterity(pose), k, pose))
        return [entry[-1] for entry in sorted(scored)]

    def _toward(self, q: Array, goal: Array, pointing: Array) -> tuple[Array, float]:
        """Damped least squares; the joints that the goal leaves free drift to their middles."""
        weight = 0.3 if len(self._columns) >= 6 else 0.05
        for pull in np.geomspace(0.05, 0.002, 25):
            hand, jacobian = self._jacobian(q)
            turning = np.cross(jacobian[3:].T, hand[:3, 2]).T
            rows = np.vstack([jacobian[:3], weight * turning]) * self._free
            error = np.r_[(goal - hand[:3, 3]) / self._reach, weight * (pointing - hand[:3, 2])]
            values = q[self._columns]
            damping = pull + 0.002
            drift = pull / damping * (self._middle - values) / 4
            normal = rows @ rows.T + damping * np.eye(len(rows))
            step = drift + rows.T @ np.linalg.solve(normal, error - rows @ drift)
            q = self._put(q, np.clip(values + np.clip(step, -0.4, 0.4), *self._roomy))
        values = np.clip(q[self._columns].round(2), *self._bounds) + 0.0
        return self._put(q, values), float(np.linalg.norm(error))


def rest_pose(
    robot: Robot,
    arms: Mapping[str, PartSpec],
    start: Array,
    pinned: Mapping[str, float],
    contact: SelfContact,
    exempt: set[Pair],
) -> tuple[Array, list[str]]:
    """As near `start` as will do, and warnings. The `pinned` joints keep their values."""
    # First, as no pose of an arm clears a contact that a lowered torso causes.
    q, warnings = _eased_apart(robot, start, pinned, contact, exempt), []
    posed: list[PartSpec] = []
    for name, arm in arms.items():
        if all(joint in pinned for joint in arm.joints):
            continue
        poser, columns = ArmPoser(robot, arm, q, pinned), set(robot.indices(arm.joints))

        def is_clear(pose: Array, margin: float, columns: set[int] = columns) -> bool:
            # Near neighbours may stay close whatever the pose.
            return not any(
                len(between := _joints_between(robot, pair) & columns) > 2
                or (between and contact.touches(pose, pair))
                for pair in contact.pairs(pose, exempt, margin)
            )

        if poser.dexterity(q) == 1 and is_clear(q, 1e-3):
            continue
        twins = [_mirrored(robot, q, other, arm) for other in posed]
        proposals = [pose for pose in twins if poser.allows(q, pose) and is_clear(pose, 1e-3)]
        proposals = proposals or poser.proposals(q, has_twin=len(arms) > 1)
        posed.append(arm)
        clear = (pose for gap in (_CLEARANCE, 1e-3) for pose in proposals if is_clear(pose, gap))
        q = next(clear, q)
        if len(arm.joints) >= 3 and poser.dexterity(q, keeping_aim=False) < 0.5:
            warnings.append(f"at rest, the hand of {name} may not be free to move every way")
    return _eased_apart(robot, q, pinned, contact, exempt), warnings


def _mirrored(robot: Robot, q: Array, model: PartSpec, arm: PartSpec) -> Array:
    """With `arm` as the left-right image of `model`; or as it is, if the two are not twins."""
    poses = robot.link_poses(np.zeros(len(q)))

    def axes(part: PartSpec) -> Array:
        links = [link_of(robot, joint) for joint in part.joints]
        return np.array([poses[i, :3, :3] @ robot.links[i].axis for i in links])

    first, second, result = axes(model), axes(arm), q.copy()
    if len(first) == len(second):
        signs = (first * (-1, 1, -1) * second).sum(axis=1)  # an axis of rotation mirrors so
        if (np.abs(signs) > 0.95).all():
            result[robot.indices(arm.joints)] = q[robot.indices(model.joints)] * np.sign(signs)
    return result + 0.0


def _joints_between(robot: Robot, pair: Pair) -> set[int]:
    first, second = (set(moving_chain(robot, robot.link_index(name))) for name in pair)
    return {robot.links[i].source for i in first ^ second}


def _eased_apart(
    robot: Robot, q: Array, pinned: Mapping[str, float], contact: SelfContact, exempt: set[Pair]
) -> Array:
    """Moves few joints, and little, until nothing touches or the tries run out."""
    touching, tries = set(contact.pairs(q, exempt)), 0
    for pair in sorted(touching):
        columns = sorted(_joints_between(robot, pair) - set(robot.indices(pinned)))
        for trial in _nudges(robot, q, columns) if pair in touching else ():
            if contact.touches(trial, pair):
                continue
            now = set(contact.pairs(trial, exempt))
            tries += 1
            if len(now) < len(touching):
                q, touching = trial, now
                break
            if tries > _EASING_TRIES:
                return q
    return q


def _nudges(robot: Robot, q: Array, columns: list[int]) -> Iterator[Array]:
    """One joint at a time, then all of them at random, by growing amounts."""
    lower, upper = finite_range(robot)
    rng, each = np.random.default_rng(0), np.eye(len(q))[columns]
    for share in (0.02, 0.05, 0.1, 0.2, 0.4) if columns else ():
        for direction in (*each, *-each, *rng.uniform(-1, 1, (10, len(columns))) @ each):
            step = (direction * share * np.minimum(upper - lower, 2 * np.pi)).round(3)
            yield np.clip(q + step, robot.limits.lower, robot.limits.upper)
