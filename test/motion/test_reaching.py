import numpy as np
import pytest
from oracle import Oracle
from random_robots import free_values, random_robot

from agent_planner import BadInput, MotionPlanner, NoPath, Robot, Scene

EMPTY = Scene()


@pytest.fixture(scope="module")
def arm():
    robot = Robot.load("arm")
    return MotionPlanner(robot), Oracle(robot), robot.arms[0].tool


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(("free", "columns"), [("", [0, 1, 2, 3]), ("z", [2, 3]), ("xyz", [3])])
def test_every_pose_that_can_be_taken_is_solved(seed, free, columns):
    robot, random = random_robot(seed), np.random.default_rng(0)
    planner, oracle = MotionPlanner(robot, robot.joint_names), Oracle(robot)
    for _ in range(40):
        start, known = (free_values(planner, EMPTY, random) for _ in range(2))
        pose = oracle.link_pose(known, "link6")
        q = planner.solve_ik(EMPTY, "link6", pose, start, free=free)
        assert np.abs(oracle.link_pose(q, "link6") - pose)[:, columns].max() < 1e-3
        assert np.array_equal(q, q.clip(*planner.bounds))
        assert oracle.collisions(q) == []


def test_a_refused_pose_says_why(arm):
    planner, oracle, tool = arm
    rest = planner.robot.rest[list(planner.indices)]
    pose = oracle.link_pose(planner.robot.rest, tool)
    ball = {"name": "ball", "shape": "sphere", "radius": 0.1, "position": pose[:3, 3].tolist()}
    with pytest.raises(NoPath, match="into ball"):
        planner.solve_ik(Scene.from_dict({"objects": [ball]}), tool, pose, rest)
    with pytest.raises(BadInput, match="elbo"):
        planner.solve_ik(EMPTY, "elbo", pose, rest)
    for bad in (2 * pose, pose * np.nan, pose[:3], "pose"):
        with pytest.raises(BadInput, match="4x4"):
            planner.solve_ik(EMPTY, tool, bad, rest)
    pose[0, 3] = 5
    with pytest.raises(NoPath, match="out of the joints' reach"):
        planner.solve_ik(EMPTY, tool, pose, rest)


def tool_poses(arm, scene, path):
    planner, oracle, tool = arm
    trajectory = planner.trajectory(scene, path)
    motion = planner.whole(trajectory.sample(np.linspace(0, trajectory.duration, 200)))
    return np.array([oracle.link_pose(q, tool) for q in motion])


def test_a_straight_move_keeps_to_its_line(arm):
    planner, _, tool = arm
    line = np.array([0.05, 0.2, -0.05])
    path = planner.straight(EMPTY, tool, planner.robot.rest[list(planner.indices)], line)
    points = tool_poses(arm, EMPTY, path)[:, :3, 3]
    points -= points[0]
    assert np.linalg.norm(points[-1] - line) < 1e-4
    assert np.linalg.norm(np.cross(points, line), axis=1).max() < 1e-3 * np.linalg.norm(line)


def test_a_cup_stays_upright_round_an_obstacle(arm):
    planner, oracle, tool = arm
    rest = planner.robot.rest[list(planner.indices)]
    turn = np.eye(len(rest))[0]
    place = oracle.link_pose(planner.robot.rest, tool)[:3, 3].tolist()
    scene = Scene.from_dict(
        {"objects": [{"name": "post", "shape": "box", "size": [0.2, 0.05, 1], "position": place}]}
    )
    for seed in range(5):
        path = planner.given(upright=(tool, 0.2)).plan(scene, rest - turn, rest + turn, seed)
        axes = tool_poses(arm, scene, path)[:, :3, :3]
        assert len(path) > 2
        assert np.arccos((axes @ axes[0, 2])[:, 2].clip(-1, 1)).max() <= 0.2
