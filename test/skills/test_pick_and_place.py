from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from job_judge import Judge, is_done, meets, supports
from jobs import SPOILERS, box, cubes, fetch, impossible, tabletop, turned

from agent_planner import Action3D, Agent, Scene, Target, understand
from agent_planner.chains.compiler import compile_text
from agent_planner.model.scene import SceneObject
from agent_planner.planning.planner import Planner

TABLE = box("table", (1.2, 1.4, 0.04), (0.35, 0, -0.02))
TRAY = box("tray", (0.2, 0.4, 0.02), (0.45, 0.4, 0.01))


def cube(name, x, y, level=0, size=0.04):
    return box(name, [size] * 3, (x, y, size * (level + 0.5)), movable=True)


def done(judge, order):
    outcome = judge.do(order)
    assert outcome.code == "done", outcome.message
    return judge.agent.scene


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["arm", "panda", "so101"])
def test_tabletop_jobs(judged, name, seed):
    job = tabletop(seed, 0.45, (0.14, 0.27)) if name == "so101" else tabletop(seed)
    assert is_done(job, done(judged(name, job.scene), job.order))


@pytest.mark.parametrize("name", ["humanoid", "mobile", "tiago"])
def test_fetch_jobs(judged, name):
    job = fetch(0)
    assert is_done(job, done(judged(name, job.scene), job.order))


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_an_impossible_job_is_refused_before_any_motion(judged, spoiler):
    job = impossible(tabletop(3), spoiler)
    judge = judged("arm", job.scene)
    assert judge.do(job.order).code == "failed"
    assert not judge.moved


def test_the_judge_sees_a_collision_and_a_floating_object(robot):
    job = tabletop(3)
    judge = Judge(Agent(robot("arm"), job.scene))
    done(judge, f"pick up the {job.thing}")
    assert not judge.faults
    judge.agent.play(
        f"(((release {job.thing}) (allow finger_a {job.thing}) (allow finger_b {job.thing})))"
    )
    judge.look()
    judge.agent.put(box("wall", (0.3, 0.3, 0.02), (0, 0, 0.3)))
    judge.agent.step(0.02)
    judge.look()
    assert f"{job.thing} was left floating" in judge.faults
    assert any(fault.endswith("hit wall") for fault in judge.faults)


def test_contact_is_allowed_only_with_fingers_and_supports_and_only_while_needed(robot):
    arm, scene = robot("arm"), Scene.load("arm")
    plan = Planner(arm).plan(understand("put the red cube on the tray", scene), scene, arm.rest)
    fingers = {("finger_a", "red_cube"), ("finger_b", "red_cube")}
    allowed = [set(chain.contacts) for chain in plan.chains]
    lift, lower = {("red_cube", "table")}, {("red_cube", "tray")}
    assert allowed == [set(), set(), set(), fingers, lift, set(), lower, fingers, set()]
    assert compile_text(plan.text, arm) == plan.chains


def test_approach_lift_lowering_and_retreat_are_straight(judged):
    judge, points = judged("arm"), {}
    judge.agent.observers.append(
        lambda event: (
            hasattr(event, "operator")
            and points.setdefault(event.chain, []).append(
                judge.oracle.link_pose(event.q, "tool")[:3, 3]
            )
        )
    )
    done(judge, "put the red cube on the tray")
    for chain in (2, 4, 6, 8):
        line = np.array(points[chain])
        assert np.ptp(line[:, 2]) > 0.03
        assert np.ptp(line[:, :2], axis=0).max() < 0.0015


def test_a_rod_is_carried_past_a_wall(judged):
    rod = box("rod", (0.3, 0.02, 0.02), (0.5, -0.3, 0.01), movable=True)
    wall = box("wall", (0.3, 0.02, 0.45), (0.72, 0, 0.225))
    tray = box("tray", (0.4, 0.15, 0.02), (0.5, 0.3, 0.01))
    judge = judged("arm", Scene([TABLE, rod, wall, tray]))
    assert supports(done(judge, "put the rod on the tray"), "rod") == ["tray"]


def test_a_rod_that_fits_nowhere_in_the_bin_stays_where_it_is(judged):
    rod = box("rod", (0.3, 0.02, 0.02), (0.5, -0.2, 0.01), movable=True)
    small = box("bin", (0.18, 0.18, 0.05), (0.45, 0.3, 0.025), shape="bin")
    judge = judged("arm", Scene([TABLE, rod, small]))
    outcome = judge.do("put the rod in the bin")
    assert outcome.code == "failed" and "the rod in the bin" in outcome.message
    assert not judge.moved


def test_it_takes_from_the_side_what_is_to_go_under_a_shelf(judged):
    can = box("can", (0.04, 0.04, 0.14), (0.55, -0.3, 0.17), movable=True)
    stand = box("stand", (0.1, 0.1, 0.1), (0.55, -0.3, 0.05))
    tray = box("tray", (0.16, 0.3, 0.1), (0.62, 0.25, 0.05))
    shelf = box("shelf", (0.16, 0.4, 0.02), (0.62, 0.25, 0.3))
    judge = judged("arm", Scene([TABLE, can, stand, tray, shelf]))
    assert supports(done(judge, "pick up the can, then put it on the tray"), "can") == ["tray"]


def test_it_unstacks_and_first_puts_down_what_it_holds(judged):
    things = [cube("red_cube", 0.45, 0), cube("blue_cube", 0.45, 0, 1), cube("die", 0.45, 0, 2)]
    judge = judged("arm", Scene([TABLE, *things, cube("block", 0.4, -0.25)]))
    done(judge, "pick up the block")
    scene = done(judge, "put the red cube on the blue cube")
    assert [supports(scene, name) for name in ("red_cube", "blue_cube", "die", "block")] == [
        ["blue_cube"], ["table"], ["table"], ["table"]
    ]  # fmt: skip


def test_ten_cubes_go_into_a_bin(judged):
    scene = done(judged("panda", cubes(10, 0)), "put all the cubes in the bin")
    inside = replace(scene["bin"], shape=box("x", (0.28, 0.28, 0.08), (0, 0, 0)).shape)
    assert all(meets(thing, inside) for thing in scene if thing.movable)


def test_clearing_the_table_leaves_nothing_loose_on_it(judged):
    scene = done(judged("arm"), "clear the table")
    assert not any("table" in supports(scene, thing.name) for thing in scene if thing.movable)


@pytest.mark.parametrize("levels", list(permutations(range(3))))
def test_a_pile_is_rebuilt_from_any_order(robot, levels):
    sizes = {"red_cube": 0.05, "blue_cube": 0.04, "green_cube": 0.03}
    things, top = [], 0.0
    for name in (list(sizes)[level] for level in levels):
        things.append(box(name, [sizes[name]] * 3, (0.45, 0, top + sizes[name] / 2), movable=True))
        top += sizes[name]
    arm, scene = robot("arm"), Scene([TABLE, *things])
    scene = Planner(arm).plan(understand("stack the cubes", scene), scene, arm.rest).scene
    assert [supports(scene, name) for name in sizes] == [["table"], ["red_cube"], ["blue_cube"]]


def test_a_bowl_is_taken_by_its_rim_and_a_rod_does_not_lie_across_it(judged):
    profile = [(0, 0), (0.04, 0), (0.07, 0.06), (0.065, 0.06), (0.037, 0.005), (0, 0.005)]
    bowl = SceneObject("bowl", (0.45, -0.3, 0), shape=turned(profile), movable=True)
    rod = box("rod", (0.2, 0.01, 0.01), (0.5, 0, 0.005), movable=True)
    judge = judged("arm", Scene([TABLE, TRAY, bowl, rod]))
    assert judge.do("put the rod in the bowl").code == "failed"
    assert supports(done(judge, "put the bowl on the tray"), "bowl") == ["tray"]


@pytest.mark.parametrize(
    ("words", "direction"),
    [
        ("to the left of", (0, 1)),
        ("to the right of", (0, -1)),
        ("behind", (1, 0)),
        ("in front of", (-1, 0)),
    ],
)
def test_sides_are_as_the_robot_sees_them(judged, words, direction):
    scene = Scene([TABLE, cube("cube", 0.35, -0.35), cube("block", 0.5, 0.1)])
    scene = done(judged("arm", scene), f"put the cube {words} the block")
    offset = np.subtract(scene["cube"].position, scene["block"].position)[:2]
    assert offset @ direction > 0.9 * np.linalg.norm(offset) and np.linalg.norm(offset) < 0.15


def test_points_places_and_distances(judged):
    place = {"name": "corner", "position": [0.35, 0.3, 0]}
    judge = judged("arm", Scene([TABLE, cube("cube", 0.45, 0)]))
    judge.agent.put(place)
    for order, end in {
        "move the cube 10 cm to the left": (0.45, 0.1, 0.02),
        "put the cube at 0.5 -0.2 0": (0.5, -0.2, 0.02),
        "put the cube in the corner": (0.35, 0.3, 0.02),
        "lift the cube by 12 cm": (0.35, 0.3, 0.14),
    }.items():
        assert done(judge, order)["cube"].position == pytest.approx(end, abs=0.002), order


@pytest.mark.parametrize("gap", [-0.002, 0.004])
def test_an_object_that_is_written_a_little_off_its_table_is_picked(robot, gap):
    scene = Scene([TABLE, TRAY, box("cube", [0.04] * 3, (0.45, 0, 0.02 + gap), movable=True)])
    agent = Agent(robot("arm"), scene)
    assert agent.do("put the cube on the tray").code == "done"
    assert supports(agent.scene, "cube") == ["tray"]


def test_an_object_that_stands_against_another_is_lifted_away_from_it(robot):
    scene = Scene([TABLE, TRAY, cube("cube", 0.45, 0), cube("block", 0.49, 0)])
    agent = Agent(robot("arm"), scene)
    assert agent.do("put the cube on the tray").code == "done"
    assert supports(agent.scene, "cube") == ["tray"] and agent.scene["block"] == scene["block"]


def test_a_cup_stays_upright_at_home_and_refuses_a_bow(judged):
    judge = judged("humanoid")
    done(judge, "pick up the cup, then go home")
    outcome = judge.do("bow")
    assert outcome.code == "failed" and "tip the cup" in outcome.message


def test_it_holds_a_thing_out_to_a_person_until_told_to_let_go(robot):
    agent = Agent(robot("mobile"))
    assert agent.do("bring me the cup").code == "done"
    offset = np.subtract(agent.scene["cup"].position, agent.scene["person"].position)
    assert agent.scene["cup"].grip and 0.25 < np.hypot(*offset[:2]) < 0.55
    assert agent.do("open your gripper").code == "done"
    assert not agent.scene.held


def test_opening_a_full_hand_elsewhere_sets_the_object_down(judged):
    scene = done(
        judged("arm"), "pick up the bottle, raise your hand by 10 cm, then open the gripper"
    )
    assert supports(scene, "bottle") == ["table"]


def test_each_hand_takes_what_it_is_told_to(robot):
    humanoid, scene = robot("humanoid"), Scene.load("room")
    picks = [Action3D("pick", Target("cup"), side="left"), Action3D("pick", Target("red_cube"))]
    held = Planner(humanoid).plan(picks, scene, humanoid.rest).scene.held
    assert {t.name: t.grip.link for t in held} == {"cup": "left_tool", "red_cube": "right_tool"}


def test_a_job_goes_on_from_wherever_it_is_stopped(judged):
    whole = judged("arm")
    done(whole, "put the red cube in the bin")
    for seconds in np.linspace(0.05, whole.agent.time - 0.2, 14):
        judge = judged("arm")
        assert judge.do("put the red cube in the bin", seconds) is None
        judge.do("stop")
        assert supports(done(judge, "continue"), "red_cube") == ["bin"], seconds


def test_letting_go_hands_over_but_putting_down_does_not(robot):
    mobile, scene = robot("mobile"), Scene.load("room")
    offered = Planner(mobile).plan(understand("bring me the cup", scene), scene, mobile.rest)
    released, put_down = (
        Planner(mobile).plan(
            [Action3D("place", Target("cup"), name=name)], offered.scene, offered.q
        )
        for name in ("release", None)
    )
    assert not released.scene.held
    assert released.scene["cup"].position == pytest.approx(offered.scene["cup"].position)
    assert supports(put_down.scene, "cup")


@pytest.mark.parametrize("name", ["humanoid", "mobile"])
def test_what_is_brought_to_a_room_goes_on_its_nearest_furniture(robot, name):
    scene = Scene.load("room")
    actions = understand("bring the cup to the kitchen", scene)
    plan = Planner(robot(name)).plan(actions, scene, robot(name).rest)
    assert supports(plan.scene, "cup") == ["shelf"]
