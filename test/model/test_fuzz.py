"""A damaged file loads, or is refused with our own error; nothing else may happen."""

import json
import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from robot_builder import chain, joint, link, urdf

from agent_planner import Robot, Scene
from agent_planner.errors import BadInput
from agent_planner.files import share_folder

FINGER = '<box size="0.01 0.01 0.05"/>'
URDF = urdf(
    *chain(2),
    link("finger_a", FINGER, "0 0.006 0.22"),
    link("finger_b", FINGER, "0 -0.006 0.22"),
    joint("finger", "l2", "finger_a", "prismatic", axis="0 1 0", span=(0, 0.03)),
    joint("twin", "l2", "finger_b", "prismatic", axis="0 -1 0", more='<mimic joint="finger"/>'),
)
SAMPLES = {
    "scene.yaml": (share_folder() / "config/scenes/desk.yaml").read_text("utf-8"),
    "scene.json": json.dumps(Scene.load("desk").to_dict()),
    "robot.urdf": URDF,
    "robot.srdf": '<robot><group_state name="home"><joint name="j1" value="1"/></group_state>'
    '<disable_collisions link1="l0" link2="l2"/></robot>',
    "profile.yaml": """urdf: clean.urdf
base: wheels
parts:
  arm: {joints: [j1, j2], link: l2, position: [0, 0, 0.22], rpy: [0, 0, 0]}
  gripper: {joints: [finger], closed: [0], open: [0.03]}
  head: [j1]
rest: {j1: 0, j2: 1}
poses: {low: {j2: 1.5}}
limits: {j2: {lower: -1, upper: 2, velocity: 1}}
exempt: [[l0, l2]]
""",
}
SPLINTERS = [
    *'[]{},:-"<>/~0é \n\0',
    *("", "&a", "*a", "<<", "[]", "{}", "-1", "1e308", "1e-320", "9" * 400, "nan", "true"),
    *("l0", "l2", "j1", "finger", "fixed", "continuous", "mesh", "arm"),
]


@st.composite
def damaged(draw, text):
    """With a few of its words, numbers and marks replaced."""
    tokens = re.findall(r"[\w.]+|.", text, re.DOTALL)
    words = [i for i, token in enumerate(tokens) if token[0].isalnum()]
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.sampled_from(words) | st.integers(0, len(tokens) - 1))
        tokens[at] = draw(st.sampled_from(SPLINTERS) | st.sampled_from(tokens))
    return "".join(tokens)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_damaged_files(tmp_path, monkeypatch, name, data):
    monkeypatch.setenv("AGENT_PLANNER_CACHE", str(tmp_path))
    clean, path = tmp_path / "clean.urdf", tmp_path / name
    clean.write_text(URDF, "utf-8")
    path.write_text(data.draw(damaged(SAMPLES[name])), "utf-8")
    with suppress(BadInput):
        if name.startswith("scene"):
            assert np.isfinite(Scene.load(path).table).all()
        else:
            robot = Robot.load(clean, path) if name.endswith("srdf") else Robot.load(path)
            assert np.isfinite(robot.link_poses(robot.rest)).all()
            assert (robot.limits.lower <= robot.rest).all()
            assert (robot.rest <= robot.limits.upper).all()
