import numpy as np
import pytest
from robot_builder import joint, link, mesh_file, urdf

from agent_planner import Robot, Scene
from agent_planner.errors import BadInput
from agent_planner.model.meshes import open_bin, read_mesh, triangulate
from agent_planner.model.shapes import Box, Cylinder, Sphere
from agent_planner.motion.checker import Checker


def volume(mesh):
    """Positive only if the faces point outward."""
    return np.linalg.det(mesh.vertices[mesh.triangles]).sum() / 6


@pytest.mark.parametrize(
    ("suffix", "size", "unit", "scale", "reach"),
    [
        ("stl", (0.1, 0.2, 0.4), 1, "1 1 1", 0.2),
        ("binary.stl", (100, 200, 400), 1, "0.001 0.001 0.001", 0.2),
        ("obj", (0.1, 0.2, 0.4), 1, "1 -1 1", -0.2),
        ("dae", (10, 20, 40), 0.01, "1 1 1", 0.2),
        ("ply", (0.1, 0.1, 0.4), 1, "1 2 1", 0.2),
    ],
)
def test_a_known_contact_for_each_format(tmp_path, suffix, size, unit, scale, reach):
    path = tmp_path / f"box.{suffix}"
    path.write_bytes(mesh_file(suffix, size, unit))
    mesh = f'<mesh filename="{path}" scale="{scale}"/>'
    robot = Robot.load(urdf(link("a"), link("b", mesh), joint("j", "a", "b")))
    assert volume(robot.collisions[0].shape) == pytest.approx(0.008)

    def touches(y):
        ball = {"name": "ball", "shape": "sphere", "radius": 0.02, "position": [0.05, y, 0.3]}
        return Checker.of(robot).contact(Scene.from_dict({"objects": [ball]}), [0]) is not None

    assert touches(reach * 1.095)
    assert not touches(reach * 1.105)
    assert not touches(-reach / 2)


@pytest.mark.parametrize("suffix", ["stl", "binary.stl", "dae", "ply"])
def test_a_file_cut_short_is_refused(tmp_path, suffix):
    path, content = tmp_path / f"cut.{suffix}", mesh_file(suffix)
    path.write_bytes(content[: len(content) * 2 // 3])
    with pytest.raises(BadInput, match=rf"cut\.{suffix}: "):
        read_mesh(path)


def test_an_edited_file_is_read_again(tmp_path):
    path = tmp_path / "box.stl"
    for height in (0.5, 0.25):
        path.write_bytes(mesh_file("stl", (1, 1, height)))
        assert read_mesh(path).vertices[:, 2].max() == height


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        (Box((1, 2, 3)), 6),
        (Cylinder(1, 2), 2 * np.pi),
        (Sphere(1), 4 / 3 * np.pi),
        (open_bin((1, 1, 1), 0.1), 1 - 0.8 * 0.8 * 0.9),
    ],
)
def test_simple_shapes_are_closed_solids(shape, expected):
    assert volume(triangulate(shape)) == pytest.approx(expected, rel=0.02)
