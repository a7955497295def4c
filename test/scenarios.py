"""How the agent must react, whichever way it is wired. Each scenario takes a rig.

A rig holds the robot `arm` in its default scene; test/rig.py is the in-process one. Each scenario
leaves the arm at home and the scene as it was, so one set of nodes can serve them all.
"""

from functools import wraps

import numpy as np
from rig import oracle_of

SCENARIOS = []
LONG_MOVE = "reach for the bin"
BRAKING_SECONDS = 0.5
STILL = 1e-6


def scenario(body):
    @wraps(body)
    def tidily(rig):
        before = rig.scene
        body(rig)
        for thing in rig.scene:
            if thing.name not in before:
                rig.remove(thing.name)
        for thing in before:
            if thing.name not in rig.scene or rig.scene[thing.name].position != thing.position:
                rig.put(thing.to_dict())
        rig.wait(rig.latency)
        assert do(rig, "go home").code == "done"

    SCENARIOS.append(tidily)
    return tidily


def until(rig, condition, seconds=30):
    deadline = rig.samples[-1][0] + seconds
    while not condition():
        assert rig.samples[-1][0] < deadline, f"nothing happened for {seconds} s"
        rig.wait(0.004)


def outcome(rig, order):
    until(rig, lambda: rig.outcomes(order))
    (only,) = rig.outcomes(order)
    return only


def do(rig, text):
    return outcome(rig, rig.order(text))


def position(rig):
    return rig.samples[-1][1]


def under_way(rig, text, distance=0.3):
    """Give the order, and come back once some joint has gone that far."""
    start, order = position(rig), rig.order(text)
    until(rig, lambda: np.abs(position(rig) - start).max() > distance or rig.outcomes(order))
    assert not rig.outcomes(order)
    return order


def keeps_still(rig, seconds=0.3):
    """Joint states may trail an outcome by the rig's latency."""
    rig.wait(rig.latency)
    first = len(rig.samples) - 1
    rig.wait(seconds)
    return np.ptp(path(rig, first), axis=0).max() < STILL


def after_a_stop(rig):
    """Text that has no epoch is refused for 200 ms after a stop."""
    rig.wait(0.25 + rig.latency)


def path(rig, first):
    return np.array([q for _, q, _ in rig.samples[first:]])


def distance_to_path(points, line):
    starts, spans = line[:-1], np.diff(line, axis=0)
    offsets = points[:, None] - starts
    along = np.clip((offsets * spans).sum(2) / np.maximum((spans**2).sum(1), 1e-18), 0, 1)
    return np.linalg.norm(offsets - along[..., None] * spans, axis=2).min(1).max()


def touches(rig, first, name):
    """Whether coal finds the robot or its load in contact with that object, since that sample."""
    judge = oracle_of(rig.robot)
    return any(
        name in pair for _, q, scene in rig.samples[first::3] for pair in judge.collisions(q, scene)
    )


def tool_position(rig, q):
    return rig.robot.link_pose(q, rig.robot.arms[0].tool)[:3, 3]


def ball(position, radius=0.04):
    return {"name": "ball", "shape": "sphere", "radius": radius, "position": list(position)}


def is_in_bin(rig, name):
    until(rig, lambda: not rig.scene.held, seconds=1)
    offset = np.subtract(rig.scene[name].position, rig.scene["bin"].position)
    return (np.abs(offset) < rig.scene["bin"].shape.half_extents).all()


def rehearse(rig, text):
    """The path that the order takes from home when nothing disturbs it."""
    first = len(rig.samples) - 1
    assert do(rig, text).code == "done"
    rig.wait(rig.latency)
    whole = path(rig, first)
    assert do(rig, "go home").code == "done"
    rig.wait(rig.latency)
    return whole


@scenario
def every_stop_route_brakes_along_the_path(rig):
    whole = rehearse(rig, LONG_MOVE)
    for stop in (lambda _: rig.stop(), lambda _: rig.order("arrète toi"), rig.withdraw):
        order = under_way(rig, LONG_MOVE)
        first, asked = len(rig.samples), rig.samples[-1][0]
        stop(order)
        assert outcome(rig, order).code == "stopped"
        assert keeps_still(rig)
        moving = np.flatnonzero(np.abs(np.diff(path(rig, first), axis=0)).max(axis=1) > STILL)
        assert rig.samples[first + moving[-1]][0] - asked < BRAKING_SECONDS + rig.latency
        assert distance_to_path(path(rig, first), whole) < 2e-3
        assert np.abs(position(rig) - whole[-1]).max() > 0.05
        assert do(rig, "go home").code == "done"


@scenario
def a_stop_catches_an_order_that_is_on_its_way(rig):
    order = rig.order(LONG_MOVE)
    rig.wait(0.004)
    rig.stop()
    assert outcome(rig, order).code in ("stopped", "refused")
    assert keeps_still(rig, 0.6)


@scenario
def a_stop_empties_the_queue_and_continue_resumes_it(rig):
    first = under_way(rig, LONG_MOVE)
    second = rig.order("reach for the tray")
    rig.wait(2 * rig.latency)
    rig.stop()
    assert [outcome(rig, first).code, outcome(rig, second).code] == ["stopped", "stopped"]
    assert keeps_still(rig)
    assert do(rig, "continue").code == "done"
    offset = tool_position(rig, position(rig)) - rig.scene["tray"].position
    assert np.linalg.norm(offset) < 0.25
    assert do(rig, "continue").code == "failed"


@scenario
def a_stop_does_not_latch(rig):
    assert do(rig, "stop").code == "done"
    after_a_stop(rig)
    order = under_way(rig, LONG_MOVE)
    rig.stop()
    assert outcome(rig, order).code == "stopped"
    after_a_stop(rig)
    assert do(rig, LONG_MOVE).code == "done"


@scenario
def a_halt_latches_until_reset(rig):
    order = under_way(rig, LONG_MOVE)
    rig.halt()
    assert outcome(rig, order).code == "halted"
    after_a_stop(rig)
    refusal = do(rig, "go home")
    assert refusal.code == "halted" and "reset" in refusal.message
    rig.reset()
    assert keeps_still(rig, 0.5)
    assert do(rig, "continue").code == "done"


@scenario
def the_next_order_starts_only_once_the_last_is_at_rest(rig):
    pick = under_way(rig, "pick up the bottle")
    home = rig.order("go home")
    first = len(rig.samples)
    rig.withdraw(pick)
    assert outcome(rig, pick).code == "stopped"
    assert outcome(rig, home).code == "done"
    line = path(rig, first)
    farthest = np.linalg.norm(line - line[-1], axis=1).argmax()
    assert np.abs(line[farthest + 1] - line[farthest]).max() < 1e-3
    assert not rig.scene.held


@scenario
def a_stop_keeps_the_grip_and_continue_does_not_pick_again(rig):
    order = rig.order("put the red cube in the bin")
    until(rig, lambda: rig.scene.held)
    rig.wait(0.6)
    rig.stop()
    assert outcome(rig, order).code == "stopped"
    assert keeps_still(rig)
    assert [thing.name for thing in rig.scene.held] == ["red_cube"]
    resumed = do(rig, "continue")
    assert resumed.code == "done" and "(grasp" not in resumed.plan
    assert is_in_bin(rig, "red_cube")


@scenario
def an_obstacle_on_the_path_is_gone_round(rig):
    order_text = "reach for the tray, then reach for the bin"
    whole = rehearse(rig, order_text)
    hand = np.array([tool_position(rig, q) for q in whole])
    beyond_tray = hand[hand[:, 1].argmax() :]
    halfway = beyond_tray[np.abs(beyond_tray[:, 1] + 0.15).argmin()]
    order, first = under_way(rig, order_text), len(rig.samples)
    rig.put(ball(halfway, radius=0.03))
    assert outcome(rig, order).code == "done"
    assert not touches(rig, first, "ball")


@scenario
def an_obstacle_on_the_goal_blocks(rig):
    order_text = "move your hand to 0.2 -0.45 0.3"
    order, first = under_way(rig, order_text, distance=0.05), len(rig.samples)
    rig.put(ball((0.2, -0.45, 0.3)))
    blocked = outcome(rig, order)
    assert blocked.code == "blocked" and "ball" in blocked.message
    assert keeps_still(rig) and not touches(rig, first, "ball")
    rig.remove("ball")
    rig.wait(rig.latency)
    assert do(rig, "continue").code == "done"


@scenario
def an_object_that_is_taken_away_is_explained(rig):
    order = under_way(rig, "prends le cube rouge", distance=0.05)
    rig.remove("red_cube")
    failed = outcome(rig, order)
    assert failed.code == "failed" and "n'est plus dans la scène" in failed.message
    assert keeps_still(rig) and not rig.scene.held


@scenario
def a_dropped_object_is_picked_up_again(rig):
    cube = rig.scene["red_cube"]
    order = rig.order("put the red cube in the bin")
    until(rig, lambda: rig.scene.held and rig.scene["red_cube"].position[1] < -0.2)
    rig.put(cube.to_dict())
    assert outcome(rig, order).code == "done"
    assert is_in_bin(rig, "red_cube")


@scenario
def retries_are_bounded(rig):
    cube = rig.scene["red_cube"]
    order, drops = rig.order("put the red cube in the bin"), 0

    def far_from_where_it_was():
        return np.linalg.norm(np.subtract(rig.scene["red_cube"].position, cube.position)) > 0.2

    while not rig.outcomes(order):
        until(rig, lambda: rig.outcomes(order) or far_from_where_it_was())
        if not rig.outcomes(order):
            rig.put(cube.to_dict())
            drops += 1
            until(rig, lambda: not far_from_where_it_was())
    failed = outcome(rig, order)
    assert (failed.code, drops) == ("failed", 3) and "3 tries" in failed.message


@scenario
def what_is_not_understood_never_moves(rig):
    first = len(rig.samples) - 1
    assert do(rig, "reach for the bin, then juggle the moon").code == "refused"
    assert do(rig, "reach for the bin, then move your hand to 3 0 0").code == "failed"
    assert np.ptp(path(rig, first), axis=0).max() < STILL
