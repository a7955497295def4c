import json

import pytest
from robot_builder import mesh_file

from agent_planner import Scene
from agent_planner.errors import BadInput
from agent_planner.model.scene import SceneObject

YAML = """\
version: 1
objects:
  - name: café table
    shape: box
    size: [0.8, 1.2, 0.05]
    position: [0.6, 0, -0.02]
  - name: "007"
    words: [cup, mug]
    color: red
    movable: true
    shape: cylinder
    radius: 0.025
    length: 0.1
    position: [0.5, 0.2, 0.05]
  - {name: kitchen, position: [4, 2, 0]}
"""
CLEAN = {
    "objects": [
        {"name": "café table", "shape": "box", "size": [0.8, 1.2, 0.05],
         "position": [0.6, 0, -0.02]},
        {"name": "007", "words": ["cup", "mug"], "color": "red", "movable": True,
         "shape": "cylinder", "radius": 0.025, "length": 0.1, "position": [0.5, 0.2, 0.05]},
        {"name": "kitchen", "position": [4, 2, 0]},
    ]
}  # fmt: skip
JSON = json.dumps(CLEAN, indent="\t", ensure_ascii=False)
FORMS = {
    "a.yaml": YAML.encode(),
    "bom.yaml": YAML.encode("utf-8-sig"),
    "ma scène.YML": YAML.replace("\n", "\r\n\r\n").encode("utf-16"),
    "exponent.yaml": YAML.replace("0.05", "5e-2").encode(),
    "case.yaml": YAML.replace("shape: box", "Shape: BOX").replace("true", "Yes").encode(),
    "unquoted.yaml": YAML.replace('"', "").encode(),
    "comma.yaml": YAML.replace("0.025", "0,025").encode(),
    "decomposed.yaml": YAML.replace("é", "e\u0301").encode(),
    "pasted.yaml": YAML.replace("é t", "é\xa0t").encode(),
    "tabs.json": JSON.encode(),
    "bom.JSON": JSON.encode("utf-8-sig"),
    "wide.json": JSON.encode("utf-16"),
    "json.yaml": JSON.encode(),
}


def load(folder, text, name="s.yaml"):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return Scene.load(folder / name)


@pytest.mark.parametrize("name", FORMS)
def test_a_scene_however_saved(tmp_path, name):
    scene = load(tmp_path, FORMS[name], name)
    assert scene.objects == Scene.from_dict(CLEAN).objects
    assert scene["007"].shape.radius == 0.025


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("radius", "raduis", "object '007': unknown key 'raduis' .did you mean 'radius'"),
        ("objects", "object", "unknown key 'object'"),
        ("name: kitchen", "name: '007'", "duplicate name: 2 objects are called '007'"),
        ("color: red", "radius: 1", "line 7: the key 'radius' is given twice in '007'"),
        ("color: red", "Radius: 1", "object '007': the key 'radius' is given twice"),
        ("0.025", ".nan", "object '007': radius must be a number"),
        ("0.025", "NaN", "object '007': radius must be a finite number"),
        ("1.2", "-1.2", "object 'café table': size must be positive"),
        ("[0.5, 0.2, 0.05]", "[0,5, 0,2, 0,05]", "line 14: .*decimal commas"),
        ("[4, 2, 0]", "[4,5, 2]", "line 15: .*decimal commas"),
        ("[0.8, 1.2, 0.05]", "[800, 1200, 50]", "object 'café table': .*millimetres"),
        ("[0.5, 0.2, 0.05]", "[500, 200, 50]", "object '007': .*millimetres"),
        ("length: 0.1", "length: 100", "object '007': .*millimetres"),
        ("    shape: box\n", "", "object 'café table': it has a size but no shape"),
        ("shape: box", "shape: sphere", "a sphere has no size"),
        ("color: red", "rpy: [0, 0, 90]", "looks like degrees"),
        ("color: red", "quaternion_xyzw: [0, 0, 0, 0]", "all zeros"),
        ("color: red", "quaternion_xyzw: [0, nan, 0, 1]", "finite"),
        ('  - name: "007"', '    name: "007"', "the key 'name' is given twice"),
        ("  - {name: kitchen", "---\nobjects:\n  - {name: kitchen", "several YAML documents"),
        ("    color", "\tcolor", "spaces, not tabs"),
        ("shape: box", "shape:\xa0box", "no-break spaces"),
        ("    position: [0.6, 0, -0.02]\n", "", "object 'café table': position is missing"),
        ("version: 1", "version: 2", "the only version is 1"),
    ],
)
def test_faults_name_the_file_the_item_and_the_cause(tmp_path, old, new, message):
    assert old in YAML
    with pytest.raises(BadInput, match=rf"s\.yaml: .*{message}"):
        load(tmp_path, YAML.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.025", "0,025", "line 26: .*decimal commas"),
        ("0.025", "NaN", "finite"),
        ('"color"', '"radius"', "given twice in '007'"),
    ],
)
def test_faults_in_json(tmp_path, old, new, message):
    with pytest.raises(BadInput, match=rf"s\.json: .*{message}"):
        load(tmp_path, JSON.replace(old, new), "s.json")


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(30))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("s.yaml", BOMB, "limit of 1,000,000 values"),
        ("s.yaml", "objects: &a [*a]", "no anchor that is complete"),
        ("s.yaml", "[" * 100_000, "limit of 32 levels|maximum nesting depth"),
        ("s.yaml", "[" * 40 + "]" * 40, "limit of 32 levels"),
        ("s.json", "[" * 100_000, "limit of 32 levels"),
        ("s.yaml", " " * 2**25 + "x", "limit of 32 MiB"),
        ("s.yaml", "objects: !!python/object/apply:print [1]", "must be a mapping"),
        ("s.yaml", YAML.encode("latin-1"), "save it as UTF-8"),
        ("s.yaml", "", "the file is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_files_past_a_limit(tmp_path, name, text, message):
    with pytest.raises(BadInput, match=message):
        load(tmp_path, text, name)


@pytest.mark.parametrize(
    ("given", "expected"),
    [((0, 0.7071, 0, 0.7071), (0, 0.5**0.5, 0, 0.5**0.5)), ((0, 3, 0, 4), (0, 0.6, 0, 0.8))],
)
def test_quaternions_are_normalised(given, expected):
    thing = SceneObject.from_dict({"name": "a", "position": [0, 0, 0], "quaternion_xyzw": given})
    assert thing.quaternion_xyzw == pytest.approx(expected, abs=1e-15)


def test_a_mesh_is_found_beside_its_scene_and_travels_without_its_file(tmp_path):
    (tmp_path / "vis.stl").write_bytes(mesh_file("stl", (100, 200, 400)))
    text = "objects: [{name: a, shape: mesh, file: vis.stl, scale: 0.001, position: [0, 0, 0]}]"
    scene = load(tmp_path, text)
    with pytest.raises(BadInput, match=r"scale: 0\.001"):
        load(tmp_path, text.replace("0.001", "1"))
    (tmp_path / "vis.stl").unlink()
    copy = Scene.from_dict(json.loads(json.dumps(scene.to_dict())))
    assert copy["a"].shape.half_extents == pytest.approx((0.1, 0.2, 0.4))


def test_edits_give_what_a_fresh_scene_would_and_leave_the_old_one():
    scene = Scene.load("arm")
    before = scene.table.copy()
    box = {"shape": "box", "size": [0.1, 0.1, 0.1], "position": [1, 1, 1]}
    edited = scene.moved("cup", (0.3, 0.3, 0.05))
    for name in ("bin", "new"):
        edited = edited.with_object(SceneObject.from_dict({"name": name, **box}))
    fresh = Scene.from_dict(edited.to_dict())
    assert (edited.table == fresh.table).all() and edited.meshes == fresh.meshes == ()
    assert (scene.table == before).all() and "new" not in scene
    with pytest.raises(BadInput, match="did you mean 'cup'"):
        scene.without("cupp")


def test_a_bundled_robots_name_gives_its_scene():
    assert Scene.load("Humanoid").objects == Scene.load("room").objects


def test_removing_objects_gives_the_scene_of_the_others():
    scene = Scene.load("arm")
    edited = scene.without("table", "red_cube")
    fresh = Scene(thing for thing in scene if thing.name not in ("table", "red_cube"))
    assert edited.objects == fresh.objects and (edited.table == fresh.table).all()
    assert edited.meshes == fresh.meshes == (edited.index("bin"),)
