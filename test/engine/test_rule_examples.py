import json
import re
import shlex
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import yaml
from rig import oracle_of, robot_named

from agent_planner import Agent, Scene
from agent_planner.cli.main import main

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples" / "rules"
DISCS = ["large_disc", "medium_disc", "small_disc"]


def agent_with(rules, **changes):
    """`changes` has new fields for some objects of the example's scene."""
    scene = yaml.safe_load((EXAMPLES / rules).with_suffix(".yaml").read_text())
    for thing in scene["objects"]:
        thing.update(changes.get(thing["name"], {}))
    return Agent(robot_named("arm"), Scene.from_dict(scene), rules=[EXAMPLES / rules])


def watched(agent, order):
    """The configuration and the scene, twenty times a second, until the order is done."""
    agent.submit(order)
    samples = [(agent.q, agent.scene)]
    while agent.busy:
        agent.step(0.05)
        samples.append((agent.q, agent.scene))
    assert agent.outcomes[-1].code == "done", agent.outcomes[-1].message
    return samples


def tower(scene, pad):
    """The discs that rest on the pad, from the lowest."""
    above = [
        thing
        for thing in map(scene.__getitem__, DISCS)
        if not thing.grip and np.allclose(thing.position[:2], scene[pad].position[:2], atol=0.002)
    ]
    above.sort(key=lambda thing: thing.position[2])
    heights = [0.025 + 0.03 * level for level in range(len(above))]
    assert [thing.position[2] for thing in above] == pytest.approx(heights, abs=0.001)
    return [thing.name for thing in above]


def only_rests(scene, *names):
    """Two upright cylinders meet face to face."""
    first, second = (scene[name] for name in names)
    height = (first.shape.length + second.shape.length) / 2
    return abs(first.position[2] - second.position[2]) > height - 1e-5


def test_the_arm_plays_hanoi_by_the_rules_in_seven_moves():
    agent = agent_with("hanoi.hddl")
    samples = watched(agent, "move the tower to the blue pad")
    assert tower(agent.scene, "blue_pad") == DISCS
    held = [[thing.name for thing in scene.held] for _, scene in samples]
    assert sum(bool(after and not before) for before, after in pairwise(held)) == 7
    for (q, scene), in_hand in zip(samples, held, strict=True):
        towers = [tower(scene, f"{color}_pad") for color in ("red", "green", "blue")]
        assert all(discs == sorted(discs) for discs in towers)
        assert sum(map(len, towers)) + len(in_hand) == 3
        for pair in oracle_of(agent.robot).collisions(q, scene):
            is_grip = any("finger" in name for name in pair) and set(pair) & set(DISCS)
            assert is_grip or only_rests(scene, *pair), pair


def test_hanoi_goes_on_after_a_stop_with_a_disc_in_the_hand():
    agent = agent_with("hanoi.hddl")
    agent.submit("déplace la tour sur le socle vert")
    while agent.busy and not agent.scene["medium_disc"].grip:
        agent.step(0.1)
    assert agent.do("stop").code == "stopped"
    assert agent.scene["medium_disc"].grip
    assert agent.do("continue").code == "done"
    assert tower(agent.scene, "green_pad") == DISCS


def test_a_game_that_cannot_be_finished_is_not_begun():
    agent = agent_with("hanoi.hddl", large_disc={"radius": 0.052})
    start = agent.positions
    outcome = agent.do("move the tower to the blue pad")
    assert outcome.code != "done"
    assert re.search(r"large disc.*10\.4 cm", outcome.message)
    assert agent.positions == start


def test_tea_is_made_once_for_each_bag():
    agent = agent_with("tea.py")
    assert agent.do("make tea, then serve the biscuit").code == "done"
    for name, holder in (("green_tea_bag", "teapot"), ("cup", "tray"), ("biscuit", "tray")):
        offset = np.subtract(agent.scene[name].position, agent.scene[holder].position)
        assert (abs(offset[:2]) < np.array(agent.scene[holder].shape.size[:2]) / 2).all()
        assert abs(offset[2]) < 0.06
    assert "il n'y a plus de thé" in agent.do("fais du thé").message.lower()


MANUAL = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")


def test_the_manuals_commands_run(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    commands = re.findall(r"^agent-planner (run .*)", MANUAL.replace("\\\n", ""), re.MULTILINE)
    assert len(commands) == 2
    for command in commands:
        assert main([*shlex.split(command), "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["outcomes"][0]["plan"]


def test_the_manuals_files_and_program_run(tmp_path, capsys):
    rules, program = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    exec(program, {})
    assert capsys.readouterr().out == "['fill b']\n"
    (tmp_path / "own.py").write_text(rules, encoding="utf-8")
    (tmp_path / "own.hddl").write_text(
        re.findall(r"```lisp\n(.*?)```", MANUAL, re.DOTALL)[0], "utf-8"
    )
    agent = Agent(robot_named("arm"), rules=sorted(tmp_path.glob("own.*")))
    assert agent.do("discard the cup").code == "done"
    assert agent.do("tidy the blue things").code == "done"
    for name in ("cup", "blue_cube"):
        assert agent.scene[name].position[:2] == pytest.approx(
            agent.scene["bin"].position[:2], abs=0.13
        )
