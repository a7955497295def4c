"""Turns orders into compiled chains. The whole of an order is planned before anything moves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from agent_planner.cancel import Cancel
from agent_planner.chains.chain import Chain
from agent_planner.chains.checks import SPEEDS, check_chains
from agent_planner.chains.compiler import compile_plan
from agent_planner.chains.holding import carried
from agent_planner.chains.printer import print_chains
from agent_planner.errors import BadInput, NoPlan
from agent_planner.messages import Action3D
from agent_planner.model.robot import Robot
from agent_planner.model.scene import Scene
from agent_planner.model.shapes import Array
from agent_planner.motion.checker import joint_values
from agent_planner.motion.kernels.planning import LIMIT_NOISE
from agent_planner.motion.timing.rehearsal import rehearse
from agent_planner.planning import skills
from agent_planner.planning.engine import GaveUp, PlanGenerator, Rule, Solution, Unsolvable
from agent_planner.planning.rule_files import TaskWords, load_rules
from agent_planner.planning.skills.gestures import performed
from agent_planner.planning.skills.orders import Problem, steps_of
from agent_planner.planning.skills.resuming import remaining
from agent_planner.planning.skills.starts import starts_well
from agent_planner.planning.skills.wording import Naming, plain_name
from agent_planner.planning.skills.world import Exhausted, Search, World

TASK_TIMEOUT = 60.0
"""In seconds, for users' rules, which may recurse for ever. Stock skills count their trials."""

_STOCK = frozenset(skills.RULES)


class _OutOfTrials(GaveUp):
    pass


@dataclass(frozen=True, eq=False)
class Plan:
    robot: Robot
    chains: tuple[Chain, ...]
    solution: Solution
    """Each of its steps is the sub-plan of one chain."""

    @property
    def q(self) -> Array:
        """The configuration at the end."""
        world: World = self.solution.world
        return world.q

    @cached_property
    def scene(self) -> Scene:
        """The scene at the end."""
        return carried(self.robot, self.solution.world.scene, self.q)

    @cached_property
    def text(self) -> str:
        """It reads back to the same chains."""
        return print_chains(self.chains, self.robot)

    @property
    def explanation(self) -> str:
        """The decomposition tree, the symbolic plan and the chains."""
        chains = "\n".join(f"{i}. {_summary(chain)}" for i, chain in enumerate(self.chains, 1))
        sections = {"Decomposition": self.solution.explain(), "Plan": self.text, "Chains": chains}
        return "\n\n".join(f"{title}:\n{text}" for title, text in sections.items())

    def remaining(self, chains_done: int) -> tuple[Action3D, ...]:
        """The orders that are left after so many chains, such that nothing is done twice."""
        return remaining(self.solution.roots, chains_done if self.chains else -1, _STOCK)


class Planner:
    """Keep one for a robot: it compiles its rules as it first needs them.

    `rules` are users' rules and rule files. `naming` gives the words for an object in refusals.
    """

    def __init__(
        self,
        robot: Robot,
        rules: Iterable[str | Path | Rule] = (),
        seed: int = 0,
        naming: Naming = plain_name,
    ) -> None:
        self.robot, self.seed, self.naming = robot, seed, naming
        own = load_rules(rules)
        self.tasks: tuple[TaskWords, ...] = own.words
        """The users' tasks that have words."""
        self.poses = dict(robot.poses)
        self._facts, self._has_own_rules = own.facts, bool(own.rules)
        self._generator = PlanGenerator(
            [*own.rules, *skills.RULES], {**skills.FUNCTIONS, **own.functions}
        )

    def teach_pose(self, name: str, q: ArrayLike) -> None:
        values = self._configuration(q).clip(self.robot.limits.lower, self.robot.limits.upper)
        self.poses = {
            **self.poses,
            name: dict(zip(self.robot.joint_names, values.tolist(), strict=True)),
        }

    def plan(
        self, actions: Sequence[Action3D], scene: Scene, q: ArrayLike, cancel: Cancel | None = None
    ) -> Plan:
        """The same orders, scene, configuration and seed give the same plan.

        Raises `Cancelled`, or `NoPlan` with the rule that failed, its precondition and why.
        """
        search = Search(self.seed, cancel or Cancel(), self.naming, self.poses)
        world = World(self.robot, scene, self._configuration(q), search)
        steps = steps_of(actions)
        for action in actions:
            self._check_task(action)
        problems: list[Problem] = [("carry out", step) for step in steps]
        moves = any(action.verb not in ("wait", "stop", "resume") for action in actions)
        if moves and not starts_well(world):
            problems.insert(0, ("make a safe start",))
        try:
            solution = self._solve(problems, world)
        except (GaveUp, Unsolvable) as error:
            if not search.trials or isinstance(error, _OutOfTrials):
                raise
            thorough = replace(search, seed=self.seed + 1, is_thorough=True, trials=Counter())
            solution = self._solve(problems, replace(world, search=thorough))
        chains = compile_plan(solution.steps, self.robot)
        if any(action.speed != 1 for action in actions):
            chains = tuple(map(_at_speed, chains, _speeds(solution)))
            check_chains(chains, self.robot)
        if self._has_own_rules and any(
            node.steps and node.rule not in _STOCK
            for root in solution.roots
            for node in root.walk()
        ):
            solution = replace(solution, world=performed(world, solution.steps).world)
        return Plan(self.robot, _overlapped(world, solution, chains), solution)

    def _solve(self, problems: list[Problem], world: World) -> Solution:
        objects = [thing.name for thing in world.scene] if self._has_own_rules else ()
        timeout = TASK_TIMEOUT if self._has_own_rules else None
        try:
            return self._generator.solve(
                problems, world, self._facts, objects, timeout, world.search.cancel
            )
        except (GaveUp, Unsolvable) as error:
            telling = [one for one in error.failures if not isinstance(one.cause, Exhausted)]
            if len(telling) < len(error.failures):
                limit = Exhausted()
                raise _OutOfTrials(telling, str(limit), limit.in_language("fr")) from None
            raise

    def _configuration(self, q: ArrayLike) -> Array:
        values = joint_values(q, len(self.robot.joint_names), "the configuration")
        inside = values.clip(self.robot.limits.lower, self.robot.limits.upper)
        return np.where(np.abs(values - inside) <= LIMIT_NOISE, inside, values)

    def _check_task(self, action: Action3D) -> None:
        name, count = action.name or "", len(action.arguments)
        if action.verb == "task" and not self._generator.solves(name, count):
            known = ", ".join(dict.fromkeys(words.task for words in self.tasks))
            raise NoPlan(
                f"I know no task “{name}” of {count} objects; I know: {known or 'none'}",
                french=f"je ne connais pas de tâche « {name} » à {count} objets ; "
                f"je connais : {known or 'aucune'}",
            )


def _speeds(solution: Solution) -> Iterator[float]:
    for root in solution.roots:
        speed = root.problem[1].action.speed if root.problem[0] == "carry out" else 1.0
        yield from (speed for _ in root.all_steps)


def _at_speed(chain: Chain, factor: float) -> Chain:
    return replace(chain, speed=float(np.clip(chain.speed * factor, *SPEEDS)))


def _overlapped(world: World, solution: Solution, chains: tuple[Chain, ...]) -> tuple[Chain, ...]:
    """Orders that were asked for together run together, where that is proven and ends alike."""
    end = 0
    for root in solution.roots:
        start, end = end, end + len(root.all_steps)
        if root.problem[0] != "carry out" or not root.problem[1].overlaps or not 0 < start < end:
            continue
        together = (replace(chain, meanwhile=True) for chain in chains[start:end])
        trial = (*chains[:start], *together, *chains[end:])
        with suppress(BadInput):  # they share joints, or one of them travels or grasps
            check_chains(trial, world.robot)
            rehearsal = rehearse(world.robot, world.scene, world.q, trial)
            if not rehearsal.obstruction and np.allclose(rehearsal.q, solution.world.q, atol=1e-6):
                chains = trial
    return chains


def _summary(chain: Chain) -> str:
    count = len(chain.operators)
    words = [f"{count} operator{'s' * (count != 1)}"]
    if chain.loop is not None:
        words.append(f"looping back to operator {chain.loop + 1}")
    if chain.goal.route:
        end = chain.goal.route[-1]
        words.append(f"until the base is at ({end.x:.2f} {end.y:.2f} {end.yaw:.2f})")
    elif chain.loop is not None:
        words.append(f"for {chain.goal.passes} passes" if chain.goal.passes else "until stopped")
    words += [
        f"{event.name} {event.arguments[0]}"
        for operator in chain.operators
        for event in operator.events
        if event.changes_scene
    ]
    words += [f"{first} may touch {second}" for first, second in chain.contacts]
    return ", ".join(words + ["meanwhile"] * chain.meanwhile)
