"""Motions that are proven free: the plan fragments of the stock rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from agent_planner.chains.chain import Chain
from agent_planner.chains.printer import symbolic
from agent_planner.errors import NoPath
from agent_planner.model.robot import Robot
from agent_planner.model.shapes import Array
from agent_planner.motion.checker import Checker, Contact
from agent_planner.motion.contact import hitting
from agent_planner.motion.planner import MotionPlanner
from agent_planner.motion.timing.rehearsal import rehearse
from agent_planner.planning.engine import Rule
from agent_planner.planning.skills.kinds import spills
from agent_planner.planning.skills.world import World

Pairs = Sequence[tuple[str, str]]
SubPlan = Sequence[Any]

SPILL = 0.2
"""How far an open vessel may tip on the way, in radians."""
_SEARCH_CHECKS = 200_000
_SEARCH_TRIALS = 150
"""What a path search that fails counts for, against an errand's allowance."""


@dataclass(frozen=True, eq=False)
class Motion:
    """Sub-plans, and the world after them."""

    world: World
    sub_plans: tuple[SubPlan, ...] = ()

    def __str__(self) -> str:
        """As the decomposition tree shows a leg of a route."""
        return "to {:.2f} {:.2f}".format(*self.world.base)

    def __add__(self, later: "Motion") -> "Motion":
        return Motion(later.world, self.sub_plans + later.sub_plans)

    def ending_with(self, form: tuple[Any, ...], world: World) -> "Motion":
        """With one more form in its last operator, such as a grasp."""
        *earlier, last = self.sub_plans or ([],)
        return Motion(world, (*earlier, [*last, form]))


def motion_rule(name: str, variables: str, **fields: Any) -> Rule:
    """A rule whose plan fragment and simulated change are those of its variable `motion`."""
    return Rule(
        name,
        variables,
        plan=lambda motion: list(motion.sub_plans),
        change=lambda motion: motion.world,
        **fields,
    )


def planner_of(world: World, joints: tuple[str, ...], contacts: Pairs = ()) -> MotionPlanner:
    planner = _planner(world.robot, joints)
    return planner.given(posture=world.q, contacts=contacts, cancel=world.search.cancel)


@lru_cache(maxsize=64)
def _planner(robot: Robot, joints: tuple[str, ...]) -> MotionPlanner:
    return MotionPlanner(robot, joints=joints)


def contact_in(world: World, contacts: Pairs = ()) -> Contact | None:
    return Checker.of(world.robot).contact(world.scene, world.q, contacts)


def line(
    world: World, joints: tuple[str, ...], values: Array, contacts: Pairs = (), speed: float = 1.0
) -> Motion:
    """Straight in joint space, or `NoPath`."""
    after = world.with_joints(joints, values)
    pieces = np.array([[world.q, after.q]])
    if contact := contact_in(after, contacts):  # far quicker than finding where a proof fails
        raise hitting(contact)
    if blocked := Checker.of(world.robot).prove(world.scene, pieces, contacts):
        raise hitting(blocked.contact)
    path = pieces[0][:, world.robot.indices(joints)]
    return _motion(world, joints, path, np.zeros(2), contacts, speed)


def along(
    world: World, joints: tuple[str, ...], path: Array, contacts: Pairs = (), speed: float = 1.0
) -> Motion:
    """Along a path that is proven free, with its corners rounded where that is proven too."""
    radii = planner_of(world, joints, contacts).blend(world.scene, path)
    return _motion(world, joints, path, radii, contacts, speed)


def transit(world: World, joints: tuple[str, ...], values: Array) -> Motion:
    """Round whatever is in the way, or `NoPath`. An upright cup stays upright."""
    world.spend()
    planner = planner_of(world, joints)
    after = world.with_joints(joints, values)
    for link in _vessel_links(world):
        # A goal that tips it was asked for; only the way there is ours to choose.
        if _is_moved(world.robot, link, joints) and _tilt(world, after, link) < SPILL / 2:
            planner = planner.given(upright=(link, SPILL))
    start = world.q[world.robot.indices(joints)]
    try:
        path = planner.plan(
            world.scene, start, values, world.search.seed, timeout=np.inf, checks=_SEARCH_CHECKS
        )
    except NoPath as error:
        world.search.trials[world.errands] += 0 if error.contact else _SEARCH_TRIALS
        raise
    return _motion(world, joints, path, planner.blend(world.scene, path), (), 1.0)


def tipped(world: World, after: World) -> str | None:
    """An open vessel that would spill between the two postures."""
    for thing in world.scene.held:
        if thing.grip and spills(thing) and _tilt(world, after, thing.grip.link) > SPILL / 2:
            return thing.name
    return None


def check_upright(world: World, after: World) -> None:
    if name := tipped(world, after):
        raise world.refusal("that would tip {name}", "cela renverserait {name}", name=name)


def _vessel_links(world: World) -> list[str]:
    return [thing.grip.link for thing in world.scene.held if thing.grip and spills(thing)]


def _tilt(world: World, after: World, link: str) -> float:
    return float(np.arccos(np.clip(world.pose(link)[2, :3] @ after.pose(link)[2, :3], -1, 1)))


@lru_cache(maxsize=64)
def _is_moved(robot: Robot, link: str, joints: tuple[str, ...]) -> bool:
    sources = {carrier.source for carrier in robot.lineage(link)}
    return not sources.isdisjoint(robot.indices(joints).tolist())


def rehearsed(world: World, chains: Sequence[Chain]) -> Motion:
    """Chains as they are written, proven on the very curves that will run; or `NoPath`."""
    rehearsal = rehearse(world.robot, world.scene, world.q, chains)
    if obstruction := rehearsal.obstruction:
        if obstruction.contact:
            raise hitting(obstruction.contact)
        name = obstruction.thing
        raise NoPath(f"{name} would not be in my hand", french=f"{name} ne serait pas dans ma main")
    after = replace(world, q=rehearsal.q, scene=rehearsal.scene)
    return Motion(after, tuple(symbolic(chains, world.robot)))


def touching(links: Iterable[str], name: str) -> Pairs:
    return [(link, name) for link in links]


def _motion(
    world: World, joints: tuple[str, ...], path: Array, radii: Array, contacts: Pairs, speed: float
) -> Motion:
    if np.abs(path - path[0]).max(initial=0) < 1e-9:
        return Motion(world)
    sub_plan: list[Any] = [("allow", *pair) for pair in contacts]
    sub_plan += [("speed", speed)] if speed != 1 else []
    for values, radius in zip(path[1:], radii[1:].tolist(), strict=True):
        sub_plan += [("move", part, values[span]) for part, span in _parts(world.robot, joints)]
        sub_plan += [("blend", radius), "PUIS"] if radius else ["PUIS"]
    return Motion(world.with_joints(joints, path[-1]), (sub_plan[:-1],))


@lru_cache(maxsize=64)
def _parts(robot: Robot, joints: tuple[str, ...]) -> list[tuple[str, slice]]:
    """The joints as whole parts where they make some, and one by one elsewhere."""
    whole = {part.joints: name for name, part in robot.parts.items()}
    found, start = [], 0
    while start < len(joints):
        ends = range(len(joints), start, -1)
        end = next((end for end in ends if joints[start:end] in whole), start + 1)
        found.append((f"#{whole.get(joints[start:end], joints[start])}", slice(start, end)))
        start = end
    return found
