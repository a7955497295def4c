import json
import threading

import numpy as np
import pytest
from motion_judge import faults
from oracle import Oracle
from random_robots import free_values, random_robot

from agent_planner import BadInput, Cancel, Cancelled, MotionPlanner, NoPath, Robot, Scene
from agent_planner.motion.recovery import RECOVERY_SPEED


def scene_of(*things):
    return Scene.from_dict({"objects": list(things)})


def box(name, size, position):
    return {"name": name, "shape": "box", "size": list(size), "position": list(position)}


def clutter(random, count=12):
    places = random.uniform(-0.8, 0.8, (4 * count, 3))
    places = places[np.linalg.norm(places, axis=1) > 0.6][:count]
    return scene_of(*(box(f"plate{i}", (0.25, 0.25, 0.002), p) for i, p in enumerate(places)))


def gantry(third="revolute"):
    """A 10 cm cube that slides along x and y, and turns about z."""
    joints = [("x", "prismatic", "1 0 0", 1), ("y", "prismatic", "0 1 0", 1)]
    joints.append(("turn", third, "0 0 1", 2 * np.pi))
    cube = '<collision><geometry><box size="0.1 0.1 0.1"/></geometry></collision>'
    parts, parent = ['<link name="base"/>'], "base"
    for name, kind, axis, bound in joints:
        parts.append(
            f'<link name="{name}_link">{cube if name == "turn" else ""}</link>'
            f'<joint name="{name}" type="{kind}"><axis xyz="{axis}"/>'
            f'<parent link="{parent}"/><child link="{name}_link"/>'
            f'<limit lower="{-bound}" upper="{bound}" velocity="1" effort="1"/></joint>'
        )
        parent = f"{name}_link"
    robot = Robot.load(f'<robot name="gantry">{"".join(parts)}</robot>')
    return MotionPlanner(robot, ["x", "y", "turn"])


def wall(gap):
    """Across x = 0, with an opening of this width at y = 0.5."""
    return scene_of(
        box("wall", (0.002, 2, 1), (0, -0.5 - gap / 2, 0)),
        box("post", (0.002, 1, 1), (0, 1 + gap / 2, 0)),
    )


@pytest.fixture(scope="module")
def planner():
    return gantry()


@pytest.mark.parametrize("seed", [0, 1])
def test_timed_motion_among_thin_plates_is_free_and_within_limits(seed):
    robot, random = random_robot(seed), np.random.default_rng(seed)
    planner, oracle, detours = MotionPlanner(robot, robot.joint_names), Oracle(robot), 0
    for _ in range(8):
        scene = clutter(random)
        start, goal = (free_values(planner, scene, random) for _ in range(2))
        path = planner.plan(scene, start, goal)
        assert np.array_equal(path[0], start)
        assert np.allclose(np.exp(1j * path[-1]), np.exp(1j * goal))
        assert faults(oracle, planner, scene, planner.trajectory(scene, path)) == []
        detours += len(path) > 2
    assert detours


@pytest.mark.parametrize("name", ["panda", "ur5"])
def test_public_problems_are_all_solved(shared_data, name):
    folder = shared_data / "motion" / name
    problems = [json.loads(line) for line in (folder / "problems.jsonl").read_text().splitlines()]
    robot = Robot.load(folder / f"{name}.urdf", srdf=folder / f"{name}.srdf")
    planner, oracle = MotionPlanner(robot, problems[0]["joints"]), Oracle(robot)
    for index, problem in enumerate(problems):
        scene = scene_of(*problem["objects"])
        path = planner.plan(scene, problem["start"], problem["goal"], checks=500_000, timeout=600)
        trajectory = planner.trajectory(scene, path)
        if index % 50 == 0:
            assert faults(oracle, planner, scene, trajectory) == []


def test_the_seed_alone_decides_the_path(planner):
    query = wall(0.3), [-0.5, 0, 0], [0.5, 0, 0]
    first = planner.plan(*query, seed=3)
    other = planner.plan(*query, seed=4)
    assert np.array_equal(first, planner.plan(*query, seed=3))
    assert np.array_equal(first, gantry().plan(*query, seed=3))
    assert not np.array_equal(first, other)


def test_effort_approaches_the_shortest_path(planner):
    path = planner.plan(wall(0.3), [-0.5, 0, 0], [0.5, 0, 0], effort=20)
    shortest = 2 * np.hypot(0.45, 0.4) + 0.1
    assert np.linalg.norm(np.diff(path, axis=0), axis=1).sum() < 1.03 * shortest


def test_a_goal_with_a_tenth_of_a_millimetre_to_spare_is_reached(planner):
    slot = scene_of(*(box(f"side{y}", (0.1, 0.1, 0.1), (0, y * 0.1001, 0)) for y in (-1, 1)))
    path = planner.plan(slot, [-0.5, 0, 0], [0, 0, 0])
    assert faults(Oracle(planner.robot), planner, slot, planner.trajectory(slot, path)) == []


def test_of_several_goals_one_that_can_be_reached_is_taken(planner):
    path = planner.plan(wall(0.0), [-0.5, 0, 0], [[0, 0, 0], [0.2, 0, 0], [-0.5, 0.9, 0]])
    assert path[-1].tolist() == [-0.5, 0.9, 0]


def test_failures_name_their_cause(planner):
    with pytest.raises(NoPath, match="the goal puts turn_link into wall"):
        planner.plan(wall(0.3), [-0.5, 0, 0], [0, 0, 0])
    with pytest.raises(NoPath, match=r"no way round .* turn_link into wall"):
        planner.plan(wall(0.09), [-0.5, 0, 0], [0.5, 0, 0], timeout=0.05)
    with pytest.raises(NoPath, match=r"x is 0\.5 past its limit"):
        planner.plan(Scene(), [0, 0, 0], [1.5, 0, 0])
    with pytest.raises(NoPath, match="the path puts turn_link into wall"):
        planner.trajectory(wall(0.3), [[-0.5, 0, 0], [0.5, 0, 0]])


@pytest.mark.parametrize("bad", [[0, 0], [0, 0, np.nan], [0, np.inf, 0], "abc", None, []])
def test_bad_values_are_refused(planner, bad):
    for query in ((bad, [0, 0, 0]), ([0, 0, 0], bad)):
        with pytest.raises(BadInput):
            planner.plan(Scene(), *query)


@pytest.mark.parametrize(
    "option", [{"seed": 0.5}, {"seed": 2**70}, {"effort": -1}, {"timeout": np.nan}]
)
def test_bad_options_are_refused(planner, option):
    with pytest.raises(BadInput, match=next(iter(option))):
        planner.plan(Scene(), [0, 0, 0], [0.1, 0, 0], **option)


def test_names_in_place_of_a_robot_or_a_scene_are_refused(planner):
    with pytest.raises(BadInput, match=r"Robot\.load"):
        MotionPlanner("arm")
    with pytest.raises(BadInput, match=r"Scene\.load"):
        planner.plan(None, [0, 0, 0], [0.1, 0, 0])
    assert MotionPlanner(planner.robot, "turn").joints == ("turn",)


def test_another_thread_cancels_a_hopeless_search(planner):
    cancel = Cancel()
    threading.Timer(0.05, cancel.set).start()
    with pytest.raises(Cancelled):
        planner.given(cancel=cancel).plan(wall(0.09), [-0.5, 0, 0], [0.5, 0, 0], timeout=600)


def test_a_continuous_joint_goes_the_short_way_and_a_bounded_one_never_wraps(planner):
    continuous = gantry("continuous")
    for start, end in ((3.1, 2 * np.pi - 3.1), (7.0, 4 * np.pi - 3.1)):
        assert continuous.plan(Scene(), [0, 0, start], [0, 0, -3.1])[-1, 2] == pytest.approx(end)
    assert planner.plan(Scene(), [0, 0, 3.1], [0, 0, -3.1])[-1, 2] == -3.1


def test_a_start_past_a_limit_is_accepted_eased_back_or_refused(planner):
    assert len(planner.plan(Scene(), [1 + 1e-7, 0, 0], [0, 0, 0])) == 2
    trajectory = planner.trajectory(Scene(), planner.plan(Scene(), [1.02, 0, 0], [0, 0, 0]))
    positions, velocities, _ = trajectory.state(np.linspace(0, trajectory.duration, 2000))
    assert positions[:, 0].max() == pytest.approx(1.02)
    assert np.abs(velocities[positions[:, 0] > 1]).max() <= RECOVERY_SPEED
    with pytest.raises(NoPath, match=r"x is 0\.5 past its limit"):
        planner.plan(Scene(), [1.5, 0, 0], [0, 0, 0])


def test_a_start_in_contact_backs_out_slowly_and_never_deeper(planner, caplog):
    table = scene_of(box("table", (0.2, 0.6, 1), (0.149, 0, 0)))
    trajectory = planner.trajectory(table, planner.plan(table, [0, 0, 0], [0.5, 0, 0]))
    assert "turn_link touches table" in caplog.text
    positions, velocities, _ = trajectory.state(np.linspace(0, trajectory.duration, 3000))
    oracle = Oracle(planner.robot)
    touches = np.array([bool(oracle.collisions(q, table)) for q in positions])
    assert np.abs(velocities[touches]).max() <= RECOVERY_SPEED
    assert oracle.first_collision(positions, table.moved("table", (0.1502, 0, 0))) is None
    with pytest.raises(NoPath, match="the start puts turn_link into table"):
        planner.plan(table, [0.02, 0, 0], [0.5, 0, 0])


def test_a_blend_does_not_cut_through_a_plate_beside_its_corner(planner):
    plate = scene_of(box("plate", (0.002, 0.2, 1), (0.447, 0.153, 0)))
    trajectory = planner.trajectory(plate, [[0, 0, 0], [0.5, 0, 0], [0.5, 0.5, 0], [0.5, 0, 0]])
    assert faults(Oracle(planner.robot), planner, plate, trajectory) == []
