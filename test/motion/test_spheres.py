"""The trees of a scene's meshes, which the controller may have to fit while the robot moves."""

import subprocess
import sys

from agent_planner import Scene
from agent_planner.motion.geometry.solids import solid_of


def test_a_small_mesh_is_fitted_without_scipy():
    code = """
import sys
from agent_planner import Scene
from agent_planner.motion.geometry.solids import solid_of
solid_of(Scene.load("arm")["bin"].shape, is_link=False)
sys.exit("scipy.spatial" in sys.modules or "scipy.ndimage" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_small_mesh_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    entry = {"name": "tub", "shape": "bin", "size": [0.31, 0.23, 0.11], "position": [1, 0, 0]}
    monkeypatch.setenv("AGENT_PLANNER_CACHE", str(tmp_path))
    assert solid_of(Scene.from_dict({"objects": [entry]})["tub"].shape, is_link=False).tree
    assert not list(tmp_path.rglob("*.npz"))
