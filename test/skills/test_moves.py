from dataclasses import replace

import numpy as np
import pytest
from jobs import box
from rig import oracle_of
from robot_catalogue import BUNDLED

from agent_planner import Action3D, Agent, NoPlan, Scene, Target
from agent_planner.motion.recovery import RECOVERY_SPEED
from agent_planner.planning.planner import Planner

FOUR_JOINTS = "turtlebot3_manipulation"


def tools(judge):
    agent = judge.agent
    return {arm.side: judge.oracle.link_pose(agent.q, arm.tool) for arm in agent.robot.arms}


def shifts(judge, order):
    before = tools(judge)
    outcome = judge.do(order)
    assert outcome.code == "done", outcome.message
    return {side: pose[:3, 3] - before[side][:3, 3] for side, pose in tools(judge).items()}


@pytest.mark.parametrize("name", [*(entry.name for entry in BUNDLED), FOUR_JOINTS])
def test_every_arm_raises_its_hand_by_five_centimetres(judged, name):
    moves = sorted(
        shifts(judged(name), "raise your hand by 5 centimeters").values(), key=np.linalg.norm
    )
    assert moves[-1] == pytest.approx((0, 0, 0.05), abs=2e-4)
    assert not np.any(moves[:-1])


def test_a_hand_moves_as_the_body_faces_and_keeps_its_rotation(judged):
    judge = judged("humanoid")
    judge.do("turn left")
    before = tools(judge)
    moves = shifts(judge, "move your left hand forward by 10 cm")
    assert moves["left"] == pytest.approx((0, 0.1, 0), abs=2e-4) and not moves["right"].any()
    assert tools(judge)["left"][:3, :3] == pytest.approx(before["left"][:3, :3], abs=1e-3)
    for move in shifts(judge, "raise both hands by 8 cm").values():
        assert move == pytest.approx((0, 0, 0.08), abs=2e-4)


def test_an_amount_that_was_said_is_kept_and_one_that_was_not_gives_way(judged):
    roof = box("roof", (0.3, 0.3, 0.02), (0.45, 0, 0.2))
    judge = judged("arm", Scene([roof]))
    height = tools(judge)[None][2, 3]
    outcome = judge.do(f"lower your hand by {100 * height - 10:.0f} cm")
    assert outcome.code == "failed" and "the roof" in outcome.message and not judge.moved
    vague = Action3D("move", part="hand", target=Target(offset=(0, 0, -height), vague=True))
    assert -height + 0.2 < shifts(judge, [vague])[None][2] < 0


def test_a_stopped_move_ends_where_it_would_have(judged):
    judge = judged("arm")
    start = tools(judge)[None][2, 3]
    assert judge.do("lower your hand by 20 cm", 0.2) is None
    judge.do("stop")
    assert 0.005 < start - tools(judge)[None][2, 3] < 0.195
    judge.do("continue")
    assert start - tools(judge)[None][2, 3] == pytest.approx(0.2, abs=2e-4)


@pytest.mark.parametrize(
    ("order", "joint", "value"),
    [
        ("turn your torso left by 30 degrees", "torso_yaw", np.pi / 6),
        ("turn your head to the right", "head_yaw", None),
        ("lower your head", "head_pitch", None),
    ],
)
def test_parts_turn(judged, order, joint, value):
    judge = judged("humanoid")
    judge.do(order)
    moved = {
        j: v
        for j, v in judge.agent.positions.items()
        if abs(v - judge.agent.robot.positions(judge.agent.robot.rest)[j]) > 1e-3
    }
    assert list(moved) == [joint]
    assert (
        moved[joint] == pytest.approx(value) if value else (moved[joint] > 0) == ("lower" in order)
    )


def test_poses_and_the_gripper(judged):
    judge = judged("arm")
    agent = judge.agent
    judge.do("reach for the tray, then close the gripper")
    assert agent.positions["finger"] == 0
    taught = agent.q
    agent.mind.planner.teach_pose("ready", taught)
    judge.do("go home")
    assert agent.q[:7] == pytest.approx(agent.robot.rest[:7])
    judge.do([Action3D("move", name="Ready")])
    assert agent.q == pytest.approx(taught)
    judge.do("open the gripper")
    assert agent.positions["finger"] == pytest.approx(0.044)


def test_a_start_in_light_contact_eases_away_and_a_deep_one_is_refused(robot):
    arm = robot("arm")
    tip = oracle_of(arm).link_pose(arm.rest, "tool")[:3, 3] - (0, 0, arm.arms[0].gripper.tip)
    up = [Action3D("move", part="hand", target=Target(offset=(0, 0, 0.05)))]

    def touching(depth):
        return Scene([box("table", (0.3, 0.3, 0.1), tip + np.array([0, 0, depth - 0.05]))])

    first = Planner(arm).plan(up, touching(0.001), arm.rest).chains[0]
    assert first.speed == RECOVERY_SPEED and {name for _, name in first.contacts} == {"table"}
    agent = Agent(arm, touching(0.001))
    assert agent.do(up).code == "done"
    assert not oracle_of(arm).collisions(agent.q, agent.scene)
    with pytest.raises(NoPlan, match=r"finger_.\) is in contact with the table"):
        Planner(arm).plan(up, touching(0.015), arm.rest)


def test_a_start_past_a_limit(robot):
    arm, wrist = robot("arm"), robot("arm").index("wrist_roll")
    home, q = [Action3D("move", name="home")], robot("arm").rest.copy()
    q[wrist] = arm.limits.upper[wrist] + 0.02
    plan = Planner(arm).plan(home, Scene(), q)
    assert plan.chains[0].speed == RECOVERY_SPEED and plan.q == pytest.approx(arm.rest)
    q[wrist] += 0.5
    with pytest.raises(NoPlan, match=r"wrist_roll is 0\.52 past"):
        Planner(arm).plan(home, Scene(), q)


@pytest.mark.parametrize("direction", [(0, 0, 1), (1, 0, 0), (0, 1, 0), (0, 0, -1)])
def test_six_joints_keep_the_hand_s_rotation_or_refuse(robot, direction):
    ur5, oracle = robot("ur5"), oracle_of(robot("ur5"))
    stretched, tool = ur5.rest.copy(), ur5.arms[0].tool
    stretched[1:4] = -0.6, 0.1, 0.3
    move = Action3D("move", part="hand", target=Target(offset=tuple(0.1 * np.array(direction))))
    try:
        end = Planner(ur5).plan([move], Scene(), stretched).q
    except NoPlan as refusal:
        assert "I cannot move my hand" in str(refusal)
    else:
        before, after = (oracle.link_pose(q, tool) for q in (stretched, end))
        assert after[:3, :3] == pytest.approx(before[:3, :3], abs=0.05)


def test_a_fixed_arm_goes_to_a_place_with_its_hand(judged):
    judge = judged("arm")
    judge.agent.put({"name": "inspection_point", "position": [0.4, 0.2, 0.3]})
    assert judge.do("go to the inspection point").code == "done"
    assert tools(judge)[None][:3, 3] == pytest.approx((0.4, 0.2, 0.3), abs=0.03)


@pytest.mark.parametrize(("gesture", "joint"), [("nod", "head_tilt"), ("wave", "wrist_pitch")])
def test_a_robot_with_no_activities_improvises(robot, gesture, joint):
    bare = replace(robot("mobile"), activities={})
    plan = Planner(bare).plan([Action3D("gesture", name=gesture)], Scene(), bare.rest)
    assert {operator.joints for chain in plan.chains for operator in chain.operators} == {(joint,)}
    assert plan.q == pytest.approx(bare.rest)


@pytest.mark.parametrize("name", ["arm", "mobile"])
def test_the_finger_tips_end_at_the_height_that_was_said(judged, name):
    judge = judged(name)
    assert judge.do("move your hand 15 cm above the tray").code == "done"
    (tool,), tray = tools(judge).values(), judge.agent.scene["tray"]
    tips = tool[:3, 3] + judge.agent.robot.arms[0].gripper.tip * tool[:3, 2]
    rise = tray.shape.half_extents[2] + 0.15
    assert tips == pytest.approx(np.add(tray.position, (0, 0, rise)), abs=1e-3)
