"""An arm, alone or with the torso that carries it, and the poses that it can give its hand."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from agent_planner.errors import NoPlan
from agent_planner.model.robot import Arm, Robot
from agent_planner.model.scene import SceneObject
from agent_planner.model.shapes import Array
from agent_planner.model.transforms import inverse, transformed
from agent_planner.planning.skills.grasps import ToolGoal
from agent_planner.planning.skills.kinds import spills
from agent_planner.planning.skills.motions import Motion, Pairs, planner_of, transit
from agent_planner.planning.skills.solids import frame
from agent_planner.planning.skills.world import World, listed


@dataclass(frozen=True, eq=False)
class Limb:
    arm: Arm
    joints: tuple[str, ...]
    root: int
    """The link that carries its first joint; -1 is the scene's frame."""
    centre: Array
    """In that link's frame, the middle of the ball in which the tool always is."""
    length: float
    """The radius of that ball."""

    def __str__(self) -> str:
        return self.arm.part if self.joints == self.arm.joints else f"torso+{self.arm.part}"

    @property
    def swinging(self) -> bool:
        """Whether it has too few joints to choose the yaw of a tilted hand."""
        return len(self.arm.joints) < 6

    def shoulder(self, world: World) -> Array:
        if self.root < 0:
            return self.centre
        return transformed(world.pose(world.robot.links[self.root].name), self.centre)

    def may_reach(self, world: World, point: Array, slack: float = 0.0) -> bool:
        return bool(np.linalg.norm(point - self.shoulder(world)) <= self.length + slack)

    def heights(self, robot: Robot) -> tuple[float, float]:
        """About how low and how high the tool can go."""
        return _extreme_height(robot, self, -1.0), _extreme_height(robot, self, 1.0)

    def strain(self, world: World, points: Array, slack: float) -> Array:
        """How far each of (n, 3) points is from the easy part of its reach; infinite beyond it."""
        offsets = points - self.shoulder(world)
        distances, level = np.linalg.norm(offsets, axis=1), np.hypot(offsets[:, 0], offsets[:, 1])
        strain = np.maximum(distances - 0.65 * self.length, 0) + np.maximum(
            0.3 * self.length - level, 0
        )
        return np.where(distances <= self.length + slack, 1.5 * strain, np.inf)

    def bearing(self, world: World, point: Array) -> float:
        x, y, _ = point - self.shoulder(world)
        return float(np.arctan2(y, x))

    def values(self, world: World) -> Array:
        return world.q[world.robot.indices(self.joints)]

    def solve(self, world: World, goal: ToolGoal, contacts: Pairs = (), free: str = "") -> World:
        """The world with the tool at the goal and nothing in contact, or `NoPath`."""
        world.spend()
        pose, offset = goal.pose, None
        if goal.pivot is not None:
            pose, free = frame(goal.pivot), "z"
            offset = inverse(goal.pose) @ pose
        values = planner_of(world, self.joints, contacts).solve_ik(
            world.scene,
            self.arm.tool,
            pose,
            self.values(world),
            free=free,
            offset=offset,
            seed=world.search.seed,
            attempts=world.search.attempts,
        )
        return world.with_joints(self.joints, values)

    def straight(
        self, world: World, displacement: Array, contacts: Pairs = (), free: str | None = None
    ) -> Array:
        """The path that moves the tool in a line without tipping it, or `NoPath`.

        `free` is "" to keep its rotation, "z" to let it swing about the vertical and "xyz" to let
        it tip after all. By default it swings only if the arm has few joints.
        """
        world.spend()
        free = ("z" if self.swinging else "") if free is None else free
        return planner_of(world, self.joints, contacts).straight(
            world.scene,
            self.arm.tool,
            self.values(world),
            displacement,
            free=free,
            offset=frame(np.zeros(3), world.pose(self.arm.tool)[:3, :3].T),
        )

    def continued(self, world: World, path: Array) -> Array:
        """The path, moved by whole turns if a continuous joint came to its start the short way."""
        return path + (self.values(world) - path[0])

    def transit(self, world: World, goal: World) -> Motion:
        return transit(world, self.joints, self.values(goal))


def limbs_of(world: World, arm: Arm) -> list[Limb]:
    """The arm alone, then with the torso, unless that would tip what the other hand carries."""
    limbs = _limbs(world.robot, arm)
    others = [thing for thing in world.scene.held if thing is not world.load_of(arm)]
    return limbs[:1] if any(map(spills, others)) else limbs


def arms_for(world: World, point: Array | None = None) -> list[Arm]:
    """The arms that the order allows: free ones first, then the nearest, then the right one."""
    arms, side = list(world.robot.arms), world.order.side
    if not arms:
        raise NoPlan("I have no arm", french="je n'ai pas de bras")
    if side in ("left", "right"):
        arms = [arm for arm in arms if arm.side == side]
        if not arms:
            raise world.refusal(
                "I have no {side} arm; I have: {arms}",
                "je n'ai pas de bras {side} ; j'ai : {arms}",
                side=(side, "gauche" if side == "left" else "droit"),
                arms=listed(arm.part for arm in world.robot.arms),
            )

    def preference(arm: Arm) -> tuple[bool, float, bool]:
        if point is None:
            return False, 0.0, arm.side == "left"
        distance = np.linalg.norm(point - _limbs(world.robot, arm)[0].shoulder(world))
        return world.load_of(arm) is not None, round(float(distance), 2), arm.side == "left"

    return sorted(arms, key=preference) if len(arms) > 1 else arms


def loads_of(world: World) -> list[SceneObject]:
    """What the hands that the order allows are holding."""
    side = world.order.side
    arms = [arm for arm in world.robot.arms if side not in ("left", "right") or arm.side == side]
    return [world.thing(load.name) for arm in arms if (load := world.load_of(arm))]


def limbs_for(world: World, arms: list[Arm]) -> list[Limb]:
    """Each arm alone before any with the torso."""
    limbs = [limb for arm in arms for limb in limbs_of(world, arm)]
    return sorted(limbs, key=lambda limb: limb.joints != limb.arm.joints)


@lru_cache(maxsize=64)
def _extreme_height(robot: Robot, limb: Limb, sign: float) -> float:
    """By giving each joint in turn its best value."""
    q, limits = robot.rest.copy(), robot.limits

    def height(index: int, value: float) -> float:
        q[index] = value
        return sign * float(robot.link_pose(q, limb.arm.tool)[2, 3])

    for index in robot.indices(limb.joints).tolist() * 2:
        values = np.linspace(max(limits.lower[index], -np.pi), min(limits.upper[index], np.pi), 5)
        best = height(index, max((q[index], *values), key=partial(height, index)))
    return sign * (best + 0.1 * limb.length)


@lru_cache(maxsize=64)
def _limbs(robot: Robot, arm: Arm) -> list[Limb]:
    moved_by = {link.joint for link in robot.lineage(arm.tool)}
    torso = robot.parts["torso"].joints if "torso" in robot.parts else ()
    torso = tuple(joint for joint in torso if joint in moved_by and joint not in arm.joints)
    groups = [arm.joints, torso + arm.joints] if torso else [arm.joints]
    return [_limb(robot, arm, joints) for joints in groups]


def _limb(robot: Robot, arm: Arm, joints: tuple[str, ...]) -> Limb:
    poses, sources = robot.link_poses(robot.rest), set(robot.indices(joints).tolist())
    tool = robot.link_index(arm.tool)
    chain = [i for i in robot.kinematics.chains[tool] if robot.links[i].source in sources]
    points = np.array([poses[i][:3, 3] for i in (*chain, tool)])
    first = robot.links[chain[0]]
    if first.kind == "revolute":  # any point of its axis will do: take the one by the next joint
        axis = poses[chain[0]][:3, :3] @ first.axis
        points[0] += axis * (axis @ (points[1] - points[0]))
    slides = [robot.links[i] for i in chain if robot.links[i].kind == "prismatic"]
    span = robot.limits.upper - robot.limits.lower
    length = np.linalg.norm(np.diff(points, axis=0), axis=1).sum()
    length += sum(abs(link.multiplier) * span[link.source] for link in slides)
    centre = points[0] if first.parent < 0 else transformed(inverse(poses[first.parent]), points[0])
    return Limb(arm, joints, first.parent, centre, float(length))
