import numpy as np
import pytest
from PIL import Image, ImageSequence
from robot_catalogue import BY_NAME

from agent_planner import Agent, Robot, Scene
from agent_planner.behavior.protocol import Snapshot
from agent_planner.cli.main import main
from agent_planner.viewer import animation
from agent_planner.viewer.bodies import Cast, figure_of
from agent_planner.viewer.camera import Shot
from agent_planner.viewer.framing import shots
from agent_planner.viewer.paint import painted
from agent_planner.viewer.renderer import Renderer


def snapshots_of(robot, order):
    agent, events = Agent(robot), []
    agent.observers.append(events.append)
    assert agent.do(order).code == "done"
    return agent, [event for event in events if isinstance(event, Snapshot)]


def red_spot(frame):
    red, green, blue = np.asarray(frame.convert("RGB"), int).transpose(2, 0, 1)
    return np.argwhere((red > 2.4 * green) & (red > 2.4 * blue) & (green < 1.4 * blue)).mean(axis=0)


def test_a_gif_shows_the_cube_being_moved_in_real_time(tmp_path):
    path, order = tmp_path / "run.gif", "put the red cube on the tray"
    assert main(["run", "--robot", "arm", "--gif", str(path), order]) == 0
    with Image.open(path) as gif:
        frames = [frame.copy() for frame in ImageSequence.Iterator(gif)]
    assert np.linalg.norm(red_spot(frames[-1]) - red_spot(frames[0])) > 60
    seconds = sum(frame.info["duration"] for frame in frames[:-1]) / 1000
    assert seconds == pytest.approx(snapshots_of("arm", order)[0].time, rel=0.15)


def test_a_cube_seen_from_the_front_has_its_true_size_and_hides_what_is_behind():
    cubes = [
        {"name": color, "color": color, "shape": "box", "size": [size] * 3, "position": [x, 0, 0.5]}
        for color, size, x in (("red", 1, 2), ("blue", 0.9, 0))
    ]
    cast = Cast(Robot.load('<robot name="r"><link name="a"/></robot>'))
    shot = Shot(np.array([[0, -1, -0.5], [0, 1, 1.5]]), azimuth=0, elevation=0.01, floor=0)
    picture = Renderer(cast, shot, (100, 100)).draw(
        np.zeros(0), Scene.from_dict({"objects": cubes})
    )
    red, _, blue = np.asarray(picture, int).transpose(2, 0, 1)
    assert (red > blue + 50).sum() == pytest.approx(43**2, rel=0.05)
    assert not (blue > red + 50).any()


def test_redrawing_what_moved_gives_the_whole_picture():
    agent, snapshots = snapshots_of("arm", "pick up the cup")
    cast = Cast(agent.robot)
    shot = shots(cast, snapshots)[0]
    running = Renderer(cast, shot, (240, 150))
    for each in snapshots[:: len(snapshots) // 8]:
        fresh = Renderer(cast, shot, (240, 150)).draw(each.q, each.scene)
        assert running.draw(each.q, each.scene).tobytes() == fresh.tobytes()


def test_the_picture_cuts_to_a_close_up_for_a_pick():
    agent, snapshots = snapshots_of("mobile", "pick up the cup")
    takes = shots(Cast(agent.robot), snapshots)
    assert len(set(takes)) == 2
    assert np.ptp(takes[-1].points[:, 0]) < np.ptp(takes[0].points[:, 0]) / 2


def test_a_long_run_is_sped_up_to_fit(tmp_path, monkeypatch):
    monkeypatch.setattr(animation, "MAX_FRAMES", 10)
    path = tmp_path / "run.gif"
    assert main(["run", "--robot", "arm", "--gif", str(path), "wave"]) == 0
    with Image.open(path) as gif:
        assert 5 <= gif.n_frames <= 11


@pytest.mark.parametrize("name", ["person", "cup"])
def test_a_likeness_lies_inside_its_obstacle(name):
    thing = Scene.load("room")[name]
    points = figure_of(thing).shape.vertices
    assert np.hypot(points[:, 0], points[:, 1]).max() <= thing.shape.radius + 1e-12
    assert np.abs(points[:, 2]).max() <= thing.shape.length / 2 + 1e-12


def test_a_makers_colours_cover_the_same_surface():
    if BY_NAME["ur5"].missing:
        pytest.skip(BY_NAME["ur5"].missing)
    [part] = [part for part in Robot.load("ur5").visuals if part.link == "wrist_1_link"]
    pieces = painted(part)
    points = np.concatenate([piece.shape.vertices for piece in pieces])
    assert len({piece.rgba for piece in pieces}) > 1
    assert points.min(axis=0) == pytest.approx(part.shape.vertices.min(axis=0), abs=1e-5)
    assert points.max(axis=0) == pytest.approx(part.shape.vertices.max(axis=0), abs=1e-5)
