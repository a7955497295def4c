from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jobs import box
from rig import robot_named

from agent_planner import Action3D, NoPlan, Scene, Target, understand
from agent_planner.cancel import Cancel
from agent_planner.errors import Cancelled
from agent_planner.messages import Relation, Verb
from agent_planner.motion.timing.rehearsal import rehearse
from agent_planner.planning.engine import Rule
from agent_planner.planning.planner import Planner
from agent_planner.planning.skills import FUNCTIONS, World

ARM = Scene.load("arm")


def plan(order, scene=ARM, name="arm", **options):
    robot = robot_named(name)
    actions = understand(order, scene) if isinstance(order, str) else order
    return Planner(robot, **options).plan(actions, scene, robot.rest)


WIDE = ARM.with_object(box("bottle", (0.1, 0.12, 0.2), (0.52, -0.34, 0.1), movable=True))
FAR = ARM.moved("tray", (2, 0, 0.01))


@pytest.mark.parametrize(
    ("order", "scene", "english", "french"),
    [
        (
            "pick up the bottle",
            WIDE,
            "is 10 cm wide and the gripper opens to 9 cm",
            "s'ouvre à 9 cm",
        ),
        ("pick up the tray", ARM, "the tray is fixed in place", "je ne peux pas déplacer"),
        ("put the cup on the tray", FAR, "on the tray: that is out of reach", "hors de portée"),
        ("reach for the tray", FAR, "out of reach, 1.87 m from", "à 1,87 m de mon épaule"),
        ("go to the tray", ARM, "my base is fixed", "ma base est fixe"),
        ("raise your left hand", ARM, "I have no left arm", "pas de bras gauche"),
        ("raise your hand by 2 m", ARM, "my arm does not reach there", "ne va pas jusque-là"),
    ],
)
def test_a_refusal_names_the_rule_the_precondition_and_why(order, scene, english, french):
    with pytest.raises(NoPlan) as refusal:
        plan(order, scene)
    assert english in str(refusal.value) and french in refusal.value.in_language("fr")
    assert refusal.match("rule “.+”, precondition “.+”")


def test_the_same_seed_gives_the_same_plan():
    assert plan("clear the table", seed=3).chains == plan("clear the table", seed=3).chains


def test_the_explanation_has_the_tree_the_plan_and_the_chains():
    made = plan("put the red cube in the bin")
    tree, text, chains = made.explanation.split("\n\n")
    assert "(take hold of red_cube)" in tree and made.text in text
    assert "grasp red_cube" in chains and len(chains.splitlines()) == len(made.chains) + 1


def test_a_cancelled_search_ends():
    cancel = Cancel()
    cancel.set()
    with pytest.raises(Cancelled):
        Planner(robot_named("arm")).plan(
            understand("clear the table", ARM), ARM, robot_named("arm").rest, cancel
        )


def test_speed_and_repeats():
    slow = plan("slowly raise your hand by 2 cm three times")
    assert [chain.speed for chain in slow.chains] == [0.5] * 3
    assert [len(slow.remaining(done)) for done in range(4)] == [3, 2, 1, 0]


def test_a_users_rule_may_share_a_name_with_a_step_of_a_skill():
    problems = [("pick", "?thing"), ("place_in", "?thing", "bin"), ("go_home",)]
    task = [Action3D("task", name="fetch", arguments=("cup",))]
    made = plan(task, rules=[Rule("fetch", "thing", problems=problems)])
    assert made.scene["cup"].position[:2] == pytest.approx(ARM["bin"].position[:2], abs=0.1)
    [rest] = made.remaining(len(made.chains) - 1)
    assert rest.problems == (("go_home",),)


def test_a_users_own_steps_are_proven_before_anything_moves():
    rule = Rule("dive", plan=lambda: [[("move", "#shoulder_pitch", [1.5])]])
    with pytest.raises(NoPlan, match="would hit"):
        plan([Action3D("task", name="dive")], rules=[rule])


@pytest.mark.parametrize(
    ("name", "true", "false"),
    [
        ("holding", ["cup"], ["bottle"]),
        ("on", ["red_cube", "blue_cube"], ["red_cube", "table"]),
        ("inside", ["green_cube", "bin"], ["blue_cube", "bin"]),
        ("clear", ["red_cube"], ["blue_cube"]),
        ("movable", ["bottle"], ["tray"]),
        ("graspable", ["bottle"], ["table"]),
        ("reachable", ["bin"], ["tray"]),
        ("near", ["green_cube", "bottle"], ["tray", "bottle"]),
        ("smaller", ["red_cube", "bin"], ["red_cube", "blue_cube"]),
        ("has_color", ["cup", "Yellow"], ["cup", "red"]),
    ],
)
def test_functions_for_rules(name, true, false):
    order = "put the red cube on the blue cube, put the green cube in the bin, then take the cup"
    made = plan(order, FAR)
    world = World(made.robot, made.scene, made.q)
    assert FUNCTIONS[name](world, *true) and not FUNCTIONS[name](world, *false)
    assert not FUNCTIONS["hand_empty"](world)


NAMES = st.sampled_from(["cup", "red_cube", "table", "bin", "person", "kitchen", "unicorn"])
NUMBERS = st.sampled_from([0.0, 0.05, -0.3, 1.0, 7.0, 1e9, float("nan")])
VECTORS = st.tuples(NUMBERS, NUMBERS, NUMBERS)
RELATIONS = st.sampled_from(get_args(Relation))
TARGETS = st.one_of(
    st.builds(Target, name=NAMES, relation=RELATIONS, speaker=st.booleans()),
    st.builds(Target, members=st.lists(NAMES, max_size=2).map(tuple), relation=RELATIONS),
    st.builds(
        Target, point=st.none() | VECTORS, heading=st.none() | NUMBERS, speaker=st.booleans()
    ),
    st.builds(Target, offset=st.none() | VECTORS, angle=st.none() | NUMBERS, vague=st.booleans()),
)
ACTIONS = st.builds(
    Action3D,
    verb=st.sampled_from(get_args(Verb)),
    object=st.none() | st.builds(Target, name=NAMES) | TARGETS,
    target=st.none() | TARGETS,
    look=st.none() | TARGETS,
    part=st.sampled_from([None, None, "hand", "arm", "gripper", "head", "torso"]),
    side=st.sampled_from([None, None, None, "left", "both"]),
    name=st.sampled_from([None, None, "home", "open", "wave", "unknown"]),
    seconds=st.sampled_from([None, 0.0, 2.0]),
    repeat=st.sampled_from([1, 1, 2]),
    with_previous=st.booleans(),
)


@pytest.mark.parametrize("name", ["arm", "humanoid", "mobile"])
@settings(max_examples=150)
@given(st.lists(ACTIONS, min_size=1, max_size=2))
def test_any_action_is_planned_or_refused_in_both_languages(name, actions):
    robot = robot_named(name)
    scene = Scene.load(robot.default_scene)
    try:
        made = Planner(robot).plan(actions, scene, robot.rest)
    except NoPlan as refusal:
        assert refusal.in_language("fr") != str(refusal)
        assert not hasattr(refusal, "failure") or refusal.failure.cause, str(refusal)
    else:
        assert rehearse(robot, scene, robot.rest, made.chains).obstruction is None
        for done in range(len(made.chains)):
            assert made.remaining(done)
