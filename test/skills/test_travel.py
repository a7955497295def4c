import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jobs import box
from rig import oracle_of, robot_named

from agent_planner import Action3D, NoPath, Scene, Target, understand
from agent_planner.motion.routes import Router
from agent_planner.planning.planner import Planner


def base(judge):
    return np.array([judge.agent.positions[f"base_{axis}"] for axis in ("x", "y", "yaw")])


def off_axis(judge, link, axis, name):
    pose = judge.oracle.link_pose(judge.agent.q, link)
    sight = judge.agent.scene[name].position - pose[:3, 3]
    return np.arccos(min(pose[:3, axis] @ sight / np.linalg.norm(sight), 1))


def test_the_humanoid_goes_round_the_crate_to_the_table_and_looks_at_the_cup(judged):
    judge = judged("humanoid")
    assert judge.do("go to the table and look at the cup").code == "done"
    x, y, _ = base(judge)
    assert 2.7 < x < 3.3 and abs(y) < 0.7
    assert off_axis(judge, "eye", 0, "cup") < 0.02


def test_a_detour_has_one_sub_plan_for_each_leg(robot):
    mobile, scene = robot("mobile"), Scene.load("room")
    direct = Planner(mobile).plan(understand("go to the crate", scene), scene, mobile.rest)
    detour = Planner(mobile).plan(understand("go to the table", scene), scene, mobile.rest)
    assert len(direct.chains) == 1 < len(detour.chains)
    assert all(chain.goal.route for chain in detour.chains)
    assert detour.explanation.count("(travel a leg") == len(detour.chains)


def test_reaching_goes_round_an_obstacle_and_ends_just_clear(judged):
    scene = Scene.load("arm").with_object(box("wall", (0.35, 0.02, 0.45), (0.6, 0.24, 0.225)))
    judge = judged("panda", scene)
    tool = judge.agent.robot.arms[0].tool
    for name, top in (("bottle", 0.2), ("tray", 0.02)):
        assert judge.do(f"reach for the {name}").code == "done"
        point = judge.oracle.link_pose(judge.agent.q, tool)[:3, 3]
        assert np.hypot(*(point - scene[name].position)[:2]) < 0.15 and 0 < point[2] - top < 0.1
    assert judge.agent.scene.objects == scene.objects


def test_distances_and_angles_are_exact_even_after_a_stop(judged):
    judge = judged("mobile")
    for order, end in {
        "back up a meter": (-1, 0, 0),
        "turn left by 270 degrees": (-1, 0, 1.5 * np.pi),
        "go forward 50 cm": (-1, -0.5, 1.5 * np.pi),
    }.items():
        assert judge.do(order, 0.6) is None
        judge.do("stop")
        assert base(judge) != pytest.approx(end, abs=0.01)
        assert judge.do("continue").code == "done"
        assert base(judge) == pytest.approx(end, abs=1e-3), order


def test_facing_looking_and_pointing(judged):
    judge = judged("humanoid")
    judge.do("face the door")
    assert base(judge) == pytest.approx((0, 0, np.arctan2(3.05, 1.2)), abs=1e-3)
    judge.do("turn around, then look at the shelf")
    assert off_axis(judge, "eye", 0, "shelf") < 0.02
    judge.do("point at the shelf with your left hand")
    assert off_axis(judge, "left_tool", 2, "shelf") < 0.02


def test_an_arm_looks_and_faces_with_its_hand(judged):
    judge = judged("arm")
    judge.do("look at the bottle")
    assert off_axis(judge, "tool", 2, "bottle") < 0.02
    judge.do("go home, then face the tray")
    assert judge.agent.positions["shoulder_pan"] == pytest.approx(np.pi / 4, abs=1e-3)


@pytest.mark.parametrize("other", ["wave", "raise your hand by 10 cm"])
def test_orders_given_together_run_together(robot, other):
    humanoid, scene = robot("humanoid"), Scene.load("room")
    actions = understand(f"{other} while you go to the door", scene)
    chains = Planner(humanoid).plan(actions, scene, humanoid.rest).chains
    assert chains[0].goal.route and chains[-1].meanwhile


def doorway(width):
    walls = [box(f"wall_{y}", (0.1, 3, 2), (1.5, y * (1.5 + width / 2), 1)) for y in (-1, 1)]
    sides = [box(f"side_{y}", (4, 0.1, 2), (-0.5, y * 3, 1)) for y in (-1, 1)]
    return Scene([*walls, *sides, box("back", (0.1, 6, 2), (-2.5, 0, 1))])


@pytest.mark.parametrize("name", ["mobile", "humanoid"])
def test_the_footprint_decides_whether_a_doorway_is_passed(judged, name):
    beyond = [Action3D("go", target=Target(point=(2.6, 1.0, 0.0)))]
    wide, narrow = judged(name, doorway(0.8)), judged(name, doorway(0.35))
    assert wide.do(beyond).code == "done" and base(wide)[:2] == pytest.approx((2.6, 1.0))
    outcome = narrow.do(beyond)
    assert outcome.code == "failed" and "wall" in outcome.message and not narrow.moved


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_routes_among_random_posts_are_free_and_never_slide_sideways(seed):
    mobile, random = robot_named("mobile"), np.random.default_rng(seed)
    points = random.uniform((1.2, -2), (4.8, 2), (8, 2))
    scene = Scene(box(f"post_{i}", (0.3, 0.5, 1), (*p, 0.5), i) for i, p in enumerate(points))
    goal = (6.0, random.uniform(-1, 1), random.uniform(-3, 3))
    try:
        legs = Router(mobile, scene, mobile.rest, np.array([goal[:2]])).route(*goal)
    except NoPath as error:
        pytest.fail(f"there is always a way round: {error}")
    poses = np.vstack([np.zeros(3), *(leg.poses for leg in legs)])
    assert poses[-1, :2] == pytest.approx(goal[:2]) and np.cos(poses[-1, 2] - goal[2]) > 0.999999
    steps, yaws = np.diff(poses, axis=0), (poses[1:, 2] + poses[:-1, 2]) / 2
    assert np.abs(steps[:, 1] * np.cos(yaws) - steps[:, 0] * np.sin(yaws)).max() < 1e-3
    motion = [np.concatenate([pose, mobile.rest[3:]]) for pose in poses]
    assert oracle_of(mobile).first_collision(motion, scene, step=0.05) is None


def test_a_long_winding_way_is_found(robot):
    mobile = robot("mobile")
    walls = [box(f"wall_{i}", (0.1, 8, 2), (1.5 * i, (-1) ** i, 1)) for i in range(1, 11)]
    walls += [box(f"side_{y}", (20, 0.1, 2), (8.5, 4.5 * y, 1)) for y in (-1, 1)]
    scene = Scene([*walls, box("back", (0.1, 9, 2), (-1.5, 0, 1))])
    legs = Router(mobile, scene, mobile.rest, np.array([(16.5, 0)])).route(16.5, 0)
    poses = np.vstack([np.zeros(3), *(leg.poses for leg in legs)])
    motion = [np.concatenate([pose, mobile.rest[3:]]) for pose in poses]
    assert poses[-1, :2] == pytest.approx((16.5, 0))
    assert oracle_of(mobile).first_collision(motion, scene, step=0.2) is None


def test_it_backs_into_a_place_with_no_room_to_turn(judged):
    posts = [box(f"post_{y}", (1.2, 0.1, 1.2), (2, 0.4 * y, 0.6)) for y in (-1, 1)]
    judge = judged("mobile", Scene([*posts, box("end", (0.1, 0.9, 1.2), (2.6, 0, 0.6))]))
    assert judge.do([Action3D("go", target=Target(point=(2, 0, 0), heading=np.pi))]).code == "done"
    x, y, yaw = base(judge)
    assert (x, y, np.cos(yaw)) == pytest.approx((2, 0, -1), abs=1e-3)


def test_a_hand_looks_from_where_it_is_and_points_at_what_is_near(judged):
    judge = judged("so101")
    tool = judge.agent.robot.arms[0].tool
    judge.agent.put(
        {"name": "die", "shape": "box", "size": [0.016] * 3, "position": [0.15, -0.04, 0.008]}
    )
    assert judge.do("point at the die").code == "done"
    assert off_axis(judge, tool, 2, "die") < 0.02
    judge = judged("arm")
    start = judge.oracle.link_pose(judge.agent.q, "tool")[:3, 3]
    judge.do("look at the tray")
    assert judge.oracle.link_pose(judge.agent.q, "tool")[:3, 3] == pytest.approx(start, abs=1e-3)


def test_it_backs_up_to_a_point_just_behind_a_post(judged):
    judge = judged("humanoid", Scene([box("post", (0.3, 0.3, 1), (1.2, 0, 0.5))]))
    assert judge.do([Action3D("go", target=Target(point=(1.48, 0, 0)))]).code == "done"
    x, y, yaw = base(judge)
    assert (x, y) == pytest.approx((1.48, 0), abs=1e-3) and np.cos(yaw) > 0.9


def test_it_finds_the_narrow_range_of_headings_that_fits_among_posts(judged):
    places = [(1.88, 0.35), (1.69, 0.16), (2.04, -0.41)]
    posts = [box(f"post_{i}", (0.1, 0.1, 1.5), (*xy, 0.75)) for i, xy in enumerate(places)]
    judge = judged("mobile", Scene(posts))
    assert judge.do([Action3D("go", target=Target(point=(2, 0, 0)))]).code == "done"
    assert base(judge)[:2] == pytest.approx((2, 0), abs=1e-3)
