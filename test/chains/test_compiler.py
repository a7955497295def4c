import numpy as np
import pinocchio as pin
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rig import oracle_of, robot_named

from agent_planner import BadInput, Robot
from agent_planner.chains.activities import activity
from agent_planner.chains.chain import BasePose, Chain, Event, Goal, Operator
from agent_planner.chains.checks import check_chains
from agent_planner.chains.compiler import compile_plan, compile_text
from agent_planner.chains.printer import print_chains
from agent_planner.chains.text import read_plan

GOLDEN = """( ( (move #OBJ1 a1) (move #OBJ2 a2) )
( BOUCLE (move #OBJ3 a3) (move #OBJ4 a4) PUIS (move #OBJ5 a5) ) )"""


def five_dials():
    dials = "".join(
        f'<link name="dial{i}"/><joint name="OBJ{i}" type="revolute"><parent link="base"/>'
        f'<child link="dial{i}"/><axis xyz="0 0 1"/>'
        '<limit lower="-1" upper="1" velocity="1" effort="1"/></joint>'
        for i in range(1, 6)
    )
    return Robot.load(f'<robot name="dials"><link name="base"/>{dials}</robot>')


def test_the_golden_plan_compiles_to_two_chains_of_which_the_second_loops():
    robot, angles = five_dials(), {f"a{i}": (0, 0, i / 10) for i in range(1, 6)}
    chains = compile_plan(read_plan(GOLDEN), robot, variables=angles)
    assert chains == (
        Chain((Operator(("OBJ1", "OBJ2"), (0.1, 0.2)),)),
        Chain((Operator(("OBJ3", "OBJ4"), (0.3, 0.4)), Operator(("OBJ5",), (0.5,))), loop=0),
    )
    english = GOLDEN.replace("BOUCLE", "LOOP").replace("PUIS", "THEN")
    assert compile_plan(read_plan(english), robot, variables=angles) == chains
    assert compile_text(print_chains(chains, robot), robot) == chains


def test_a_loop_in_the_middle_starts_an_operator_and_links_back_to_it():
    text = "(((move #elbow [1]) BOUCLE (move #elbow [0.5]) PUIS (move #elbow [0.2])))"
    (chain,) = compile_text(text, robot_named("arm"))
    assert (len(chain.operators), chain.loop, chain.endless) == (3, 1, True)


@given(st.floats(-0.3, 0.3), st.floats(-0.6, 0.6), st.floats(-1.5, 1.5))
def test_a_rotation_turns_the_part_by_that_much(roll, pitch, yaw):
    robot = robot_named("humanoid")
    ((operator,),) = [
        chain.operators for chain in compile_plan([[("move", "#head", (roll, pitch, yaw))]], robot)
    ]
    positions = dict(zip(operator.joints, operator.targets, strict=True))
    turned = oracle_of(robot).link_pose(positions, robot.head.eye)[:3, :3]
    assert np.allclose(turned, pin.rpy.rpyToMatrix(roll, pitch, yaw), atol=1e-9)


names = st.text(max_size=6)
sizes = st.sampled_from([0.0, 0.0, 1e-7, 0.1 + 0.2, 2.0])


@st.composite
def operators(draw, robot):
    joints = draw(st.lists(st.sampled_from(robot.joint_names[3:]), min_size=1, unique=True))
    if draw(st.booleans()):
        joints = robot.arms[0].joints
    bounds = [(robot.limits.lower[i], robot.limits.upper[i]) for i in robot.indices(joints)]
    event = st.builds(Event, names, st.lists(names, max_size=2).map(tuple))
    events = draw(st.lists(event.filter(lambda e: not e.changes_scene), max_size=2))
    targets = tuple(draw(st.floats(*pair)) for pair in bounds)
    return Operator(tuple(joints), targets, draw(sizes), tuple(events), draw(sizes), draw(sizes))


@given(st.data())
def test_every_plan_prints_as_text_that_reads_back_the_same(data):
    robot = robot_named("humanoid")
    steps = tuple(data.draw(st.lists(operators(robot), min_size=1, max_size=2)))
    grasp = Operator(events=(Event("grasp", (data.draw(names), "left_gripper")),))
    chains = (
        Chain((*steps, grasp), contacts=((data.draw(names), "12"),), speed=0.5, gaze="red cup"),
        Chain(steps, 0, Goal((BasePose(1, 2, 3, 0.25), BasePose(0, 0, -7))), stride=0.8),
        Chain(steps, len(steps) - 1, Goal(passes=3), gaze=(1.0, 0.0, 2.0), meanwhile=True),
    )
    assert compile_text(print_chains(chains, robot), robot) == chains


@pytest.mark.parametrize(
    ("sub_plans", "cause"),
    [
        ("((move #tail [1]))", "no part #tail; its parts are: #head"),
        ("((move #head [1]))", "takes 2 values, not 1: head_pan head_tilt"),
        ("((move #head [0 9]))", "head_tilt cannot reach 9; its range is -1 to 1.4"),
        ("((move #head (0.5 0 0)))", "cannot make the rotation"),
        ("((move #head (0 0 45)))", "cannot make the rotation (0 0 45) in radians"),
        ("((move #head (0 0)))", "ROLL PITCH YAW"),
        ("((move #head [nan 0]))", "expected a number, not 'nan'"),
        ("((move #head a1))", "'a1' is not a value for #head"),
        ("((move #head [0 0]) (move #head_pan [1]))", "head_pan is moved twice"),
        ("((move #head [0 0]) ENSUITE (move #head [1 0]))", "unknown word 'ENSUITE'"),
        ("((mouve #head [0 0]))", "unknown form 'mouve'; the forms are: move"),
        ("(move #head [0 0])", "a plan is a list of sub-plans"),
        ("(BOUCLE)", "nothing to repeat"),
        ("(BOUCLE (dwell 1) BOUCLE (dwell 1))", "BOUCLE is given twice"),
        ("(BOUCLE (dwell 1)) ((dwell 1))", "follows a BOUCLE that never ends"),
        ("((goal (passes 2)) (dwell 1))", "needs a BOUCLE"),
        ("((dwell -1))", "dwell must be from 0"),
        ("((speed 0) (dwell 1))", "speed must be from 0.01"),
        ("((meanwhile) (dwell 1))", "needs a sub-plan before it"),
        ("((grasp cup #head))", "the grippers are: #gripper"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(sub_plans, cause):
    with pytest.raises(BadInput, match=r"^my\.plan, line 2: ") as error:
        compile_text(f"(\n{sub_plans})", robot_named("mobile"), "my.plan")
    assert cause in str(error.value)


def test_chains_that_were_not_compiled_here_are_checked_too():
    with pytest.raises(BadInput, match="sub-plan 2: elbow cannot reach nan"):
        check_chains([Chain(), Chain((Operator(("elbow",), (np.nan,)),))], robot_named("arm"))


@pytest.mark.parametrize("name", ["humanoid", "arm", "mobile"])
def test_the_bundled_activities_compile(name):
    robot = robot_named(name)
    assert all(activity(robot, known) for known in robot.activities)
    with pytest.raises(BadInput, match=r"no activity 'moonwalk'; it has: .*wave"):
        activity(robot, "moonwalk")
