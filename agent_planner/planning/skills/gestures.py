"""Rules that play an activity of the robot's profile, a plan given as text, or a pause."""

from dataclasses import replace

import numpy as np

from agent_planner.chains.activities import activity
from agent_planner.chains.chain import Chain, Goal, Operator
from agent_planner.chains.checks import MAX_SECONDS
from agent_planner.chains.compiler import compile_plan, compile_text
from agent_planner.errors import NoPath, NoPlan
from agent_planner.messages import UNTIL_STOPPED, Action3D
from agent_planner.planning.engine import Rule, let
from agent_planner.planning.skills.kinds import spills
from agent_planner.planning.skills.limbs import arms_for
from agent_planner.planning.skills.motions import (
    Motion,
    SubPlan,
    check_upright,
    motion_rule,
    rehearsed,
)
from agent_planner.planning.skills.nudges import joint_change
from agent_planner.planning.skills.world import Where, World, listed

_HEAD_WAYS = {"nod": (0.0, 0.0, 1.0), "shake_head": (0.0, 1.0, 0.0)}
_SWAY = 0.3
_OTHER_SIDE = {"left": "right", "right": "left"}


def _joints(chains: tuple[Chain, ...]) -> set[str]:
    return {joint for chain in chains for operator in chain.operators for joint in operator.joints}


def _mirrored(world: World, chains: tuple[Chain, ...]) -> tuple[Chain, ...]:
    """The same values on the other arm, where both arms rest at the same values."""
    robot = world.robot
    sides = {arm.side: arm.joints for arm in robot.arms}
    left, right = sides.get("left", ()), sides.get("right", ())
    alike = (
        len(left) == len(right)
        and (robot.rest[robot.indices(left)] == robot.rest[robot.indices(right)]).all()
    )
    other = dict(zip(left + right, right + left, strict=True)) if alike else {}
    return tuple(
        replace(
            c,
            operators=tuple(
                replace(o, joints=tuple(other.get(j, j) for j in o.joints)) for o in c.operators
            ),
        )
        for c in chains
    )


def _improvised(world: World, gesture: Action3D) -> tuple[Chain, ...]:
    """A nod, a shake of the head or a wave with no profile: one joint goes to and fro."""
    robot = world.robot
    if gesture.name in _HEAD_WAYS and robot.head:
        change = Where(offset=_HEAD_WAYS[gesture.name], angle=_SWAY)
        joint = joint_change(world, robot.head.joints, robot.head.eye, "head", change)[0]
    elif gesture.name == "wave" and robot.arms:
        arms = [arm for arm in arms_for(replace(world, order=gesture)) if not world.load_of(arm)]
        if not arms:
            return ()
        # The last joint may only spin the hand: take the last that carries it sideways.
        sweeps = np.linalg.norm(robot.jacobian(world.q, arms[0].tool)[:3], axis=0)
        hinges = [j for j in arms[0].joints if robot.carried_by(j).kind == "revolute"]
        joint = next((j for j in reversed(hinges) if sweeps[robot.index(j)] > 0.04), "")
    else:
        return ()
    if not joint:
        return ()
    index = robot.index(joint)
    ends = (world.q[index] + np.array([_SWAY, -_SWAY, 0])).clip(
        robot.limits.lower[index], robot.limits.upper[index]
    )
    to, fro, back = (Operator((joint,), (end,)) for end in ends.tolist())
    return Chain((to, fro), loop=0, goal=Goal(passes=2)), Chain((back,))


def _chains_of(world: World, gesture: Action3D) -> tuple[Chain, ...]:
    """The activity, on the arm that was asked for or else on one that is free."""
    robot, name = world.robot, gesture.name or ""
    known = [known for known in robot.activities if known != "walk"]
    if name not in known and (plain := _improvised(world, gesture)):
        return _repeated(plain, gesture.repeat)
    if not known:
        raise world.refusal(
            "I know no gesture called {name}: my profile has no activities",
            "je ne connais pas le geste « {name} » : mon profil n'a aucune activité",
            name=(name, name),
        )
    if name not in known:
        raise world.refusal(
            "I know no gesture called {name}; I know: {known}",
            "je ne connais pas le geste « {name} » ; je connais : {known}",
            name=(name, name),
            known=listed(known),
        )
    loaded = [arm for arm in robot.arms if world.load_of(arm)]
    chains = activity(robot, name, [j for arm in loaded if arm.gripper for j in arm.gripper.joints])
    options = []
    for option in (chains, _mirrored(world, chains)):
        arms = [arm for arm in robot.arms if _joints(option) & set(arm.joints)]
        loads = [load for arm in arms if (load := world.load_of(arm))]
        asked = (
            gesture.side not in _OTHER_SIDE or not arms or any(a.side == gesture.side for a in arms)
        )
        if asked and not any(map(spills, loads)):
            options.append((len(loads), option))
    if not options:
        raise NoPlan(
            "I have no free arm for that gesture", french="je n'ai pas de bras libre pour ce geste"
        )
    chains, posture = min(options, key=lambda option: option[0])[1], world
    for operator in (o for chain in chains for o in chain.operators if world.scene.held):
        posture = posture.with_joints(operator.joints, operator.targets)
        check_upright(world, posture)
    return _repeated(chains, gesture.repeat)


def _repeated(chains: tuple[Chain, ...], times: int) -> tuple[Chain, ...]:
    """Its one loop makes that many passes; an activity with none loops as a whole."""
    loops = [i for i, chain in enumerate(chains) if chain.loop is not None]
    if times == 1:
        return chains
    if len(loops) != 1:
        return (replace(_as_one(chains), loop=0, goal=Goal(passes=times)),)
    at = loops[0]
    ending = () if times == UNTIL_STOPPED else chains[at + 1 :]
    return (*chains[:at], replace(chains[at], goal=Goal(passes=times)), *ending)


def _as_one(chains: tuple[Chain, ...]) -> Chain:
    operators = [
        operator
        for chain in chains
        for operator in chain.operators
        + chain.operators[chain.loop or 0 :] * max(chain.goal.passes - 1, 0)
    ]
    return Chain(tuple(operators))


def alongside(world: World) -> tuple[Chain, ...]:
    """The chain that makes the world's gesture while the chains before it run, if there is one."""
    if world.gesture is None:
        return ()
    chains = _chains_of(world, world.gesture)
    whole = _as_one(tuple(chain for chain in chains if not chain.endless))
    if chains[-1].endless:
        loop = len(whole.operators) + (chains[-1].loop or 0)
        whole = Chain(whole.operators + chains[-1].operators, loop)
    return (replace(whole, meanwhile=True),)


def room_for_gesture(world: World, gesture: Action3D) -> Motion:
    chains = _chains_of(world, gesture)
    try:
        return rehearsed(world, chains)
    except NoPath as error:
        raise world.hindrance(
            "I cannot make that gesture", "je ne peux pas faire ce geste", error
        ) from None


def _start_of(world: World, gesture: Action3D) -> dict[str, float]:
    first = _chains_of(world, gesture)[0].operators[0]
    return dict(zip(first.joints, first.targets, strict=True))


def performed(world: World, plan: str | list[SubPlan]) -> Motion:
    """A plan, as text or as symbols, proven as it is written."""
    chains = (
        compile_text(plan, world.robot)
        if isinstance(plan, str)
        else compile_plan(plan, world.robot)
    )
    try:
        return rehearsed(world, chains)
    except NoPath as error:
        raise world.hindrance(
            "I cannot make that motion", "je ne peux pas faire ce mouvement", error
        ) from None


def _pause(seconds: float | str) -> list[SubPlan]:
    if not 0 <= float(seconds) <= MAX_SECONDS:
        raise NoPlan("I can wait for a day at most", french="je peux attendre un jour au plus")
    return [[("dwell", float(seconds))]] if float(seconds) else []


RULES = [
    Rule("make gesture", "gesture", problems=[("make room",), ("play the gesture", "?gesture")]),
    Rule(
        "make gesture",
        "gesture",
        label="find a way to its first pose",
        when=[let("start", _start_of)],
        problems=[("move the joints", "?start"), ("play the gesture", "?gesture")],
    ),
    motion_rule("play the gesture", "gesture", when=[let("motion", room_for_gesture)]),
    motion_rule("perform", "plan", when=[let("motion", performed)]),
    Rule("wait", "seconds", plan=_pause),
]
