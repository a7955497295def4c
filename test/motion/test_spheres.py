"""The trees of a scene's meshes, which the controller may have to fit while the robot moves."""

import subprocess
import sys


def test_a_small_mesh_is_fitted_without_scipy(tmp_path, monkeypatch):
    monkeypatch.setenv("AGENT_PLANNER_CACHE", str(tmp_path))
    code = """
import sys
from agent_planner import Scene
from agent_planner.motion.geometry.solids import solid_of
solid_of(Scene.load("arm")["bin"].shape, is_link=False)
sys.exit("scipy.spatial" in sys.modules or "scipy.ndimage" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
