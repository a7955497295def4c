from math import pi

import pytest

from agent_planner import NotUnderstood, Scene
from agent_planner.language import Context, Repertoire, called, vocabulary


def cube(name, x=0.5, y=0.0, side=0.04, **more):
    size, position = [side] * 3, [x, y, side / 2]
    return {
        "name": name,
        "shape": "box",
        "size": size,
        "position": position,
        "movable": True,
    } | more


def scene_of(*objects):
    named = (cube(one, y=0.1 * i) if isinstance(one, str) else one for i, one in enumerate(objects))
    return Scene.from_dict({"objects": list(named)})


@pytest.mark.parametrize(
    ("names", "text", "meant"),
    [
        (["cup_1", "cup_2"], "cup 2", "cup_2"),
        (["cup_01", "cup_02"], "cup number two", "cup_02"),
        (["cup_1", "cup_2"], "cup_1", "cup_1"),
        (["cube_a", "cube_b"], "cube A", "cube_a"),
        (["cube_a", "cube_b"], "cube b", "cube_b"),
        (["Can1", "RedMug"], "the red cup", "RedMug"),
        (["acme_widget", "cup"], "the widget", "acme_widget"),
        (["widget_1", "widget_2"], "the widgets", "widget_1+widget_2"),
        (["obj_a3f9", "obj_b7"], "obj_a3f9", "obj_a3f9"),
        (["tasse_rouge", "tasse_bleue"], "the blue mug", "tasse_bleue"),
        (["cup", "cup_holder"], "the cup", "cup"),
        (["orange", "orange_cube"], "the orange", "orange"),
        (["orange", "orange_cube", "red_cube"], "the orange cube", "orange_cube"),
        (["water_bottle", "oil_bottle"], "the bottle of water", "water_bottle"),
        (["glass", "glasses"], "the glasses", "glasses"),
        (["glass_1", "glass_2"], "the glasses", "glass_1+glass_2"),
        (["left_cup", "right_cup"], "the left cup", "left_cup"),
        (["drop_box", "box"], "the drop box", "drop_box"),
        (["coffee_cup"], "the coffee", "coffee_cup?"),
        (["small_box"], "the big box", "small_box?"),
    ],
)
def test_names_as_people_write_them(parse, names, text, meant):
    assert parse(f"pick up {text}", scene_of(*names)) == f"pick {meant}"


@pytest.mark.parametrize(
    ("names", "text"),
    [
        (["cup_1", "cup_2"], "pick up cup 3"),
        (["apple"], "prends la pomme de terre"),
        (["coffee_machine"], "go to the washing machine"),
        (["orange_cube"], "pick up the orange juice"),
        (["cup"], "pick up the cap"),
        (["table"], "look at the cable"),
    ],
)
def test_a_similar_name_is_not_the_name(parse, names, text):
    with pytest.raises(NotUnderstood):
        parse(text, scene_of(*names))


def test_a_name_that_is_also_a_verb(parse):
    scene = scene_of({"name": "drop_zone", "position": [1, 0, 0]}, "cup")
    assert parse("go to drop zone", scene) == "go drop_zone"
    assert parse("drop the cup in the drop zone", scene) == "place cup in drop_zone"


def test_an_object_called_robot_is_not_the_one_addressed(parse):
    scene = scene_of("cup", {"name": "robot", "words": ["you"], "position": [3, 0, 0]})
    assert parse("pick up the cup robot", scene) == "pick cup"
    assert parse("look at the robot", scene) == "look robot"


def test_colours_in_either_language_or_as_a_code(parse):
    scene = scene_of(cube("cup_1", color="#d02020"), cube("cup_2", y=0.2, color="bleu"))
    assert parse("pick up the red cup", scene) == "pick cup_1"
    assert parse("pick up the blue cup", scene) == "pick cup_2"


def test_sizes_are_measured(parse):
    scene = scene_of(
        cube("cube_1", side=0.03), cube("cube_2", y=0.2, side=0.08), cube("cube_3", y=0.4)
    )
    assert parse("prends le gros cube", scene) == "pick cube_2"
    assert parse("stack the cubes", scene) == "place cube_3 on cube_2; place cube_1 on cube_3"


def test_equal_things_are_never_told_apart_by_chance(parse):
    scene = scene_of(cube("cube_1", y=0.2), cube("cube_2", y=-0.2))
    for text in ("pick up the big cube", "pick up the nearest cube"):
        with pytest.raises(NotUnderstood, match="Which cube"):
            parse(text, scene)


def test_left_is_as_the_agent_sees_it(parse):
    scene = scene_of(cube("cup_1", 3, 0.2), cube("cup_2", 3, -0.2), cube("bowl", 3, 0))
    for pose, meant in (((0, 0, 0), "cup_1"), ((6, 0, pi), "cup_2"), ((6, 0, 0), "cup_2")):
        options = {"repertoire": Repertoire(mobile=True), "context": Context(pose=pose)}
        assert parse("pick up the left cup", scene, **options) == f"pick {meant}"
        assert parse("pick up the cup left of the bowl", scene, **options) == f"pick {meant}"


def test_a_turned_table_bears_what_is_on_it(parse):
    table = {"name": "table", "shape": "box", "size": [2, 0.4, 0.1], "position": [1, 0, -0.05]}
    scene = scene_of(table | {"rpy": [0, 0, pi / 2]}, cube("cup_1", 1, 0.8), cube("cup_2", 1.8, 0))
    assert parse("pick up the cup on the table", scene) == "pick cup_1"


def test_clearing_leaves_what_is_in_the_bin(parse):
    scene = Scene.load("arm").moved("red_cube", (0.2, -0.45, 0.03))
    assert parse("clear the table", scene) == "place cup+bottle+green_cube+blue_cube off table"
    assert parse("put a cube in the bin", scene.without("green_cube")) == "place blue_cube in bin"


def test_clearing_a_table_on_trestles(parse):
    assert parse("clear the table", Scene.load("room")).startswith("place cup+bottle+red_cube")


def test_home_is_a_place_if_a_mobile_agent_has_one(parse):
    scene = scene_of({"name": "home", "position": [1, 0, 0]})
    assert parse("go home", scene, repertoire=Repertoire(mobile=True)) == "go home"
    assert parse("go home", scene, repertoire=Repertoire(mobile=False)) == "move home"


def test_it_is_what_the_hand_holds(parse):
    grip = {"link": "hand", "position": [0, 0, 0]}
    scene = scene_of(cube("cup_1", grip=grip), "cup_2", "tray")
    assert parse("put it on the tray", scene) == "place cup_1 on tray"
    assert parse("put the cup down", scene) == "place cup_1"
    assert parse("lâche", scene) == "place cup_1"
    assert parse("pick up the other cup", scene) == "pick cup_2"


def test_what_things_are_called(flat):
    names = ("red_cup", "shelf", "big_box")
    assert [called(flat[name], "fr") for name in names] == [
        "la tasse rouge",
        "l'étagère",
        "la grande boîte",
    ]
    assert [called(flat[name], "en") for name in names] == [
        "the red cup",
        "the shelf",
        "the big box",
    ]
    assert {"tasse rouge", "éponge", "télécommande"} <= set(vocabulary(flat, "fr"))


@pytest.mark.parametrize("name", ["dé", "de", "dé_rouge", "A", "cube_a", "vers", "sous"])
@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("soulève-le de 3 cm", "pick bol; move hand bol by (0 0 0.03)"),
        ("déplace-le à gauche", "place bol by (0 0.1 0)"),
        ("déplace-le de 5 cm vers la droite", "place bol by (0 -0.05 0)"),
        ("déplace-le vers la gauche", "place bol by (0 0.1 0)"),
    ],
)
def test_a_pronoun_and_a_preposition_never_name_an_object(parse, name, text, meant):
    assert parse(text, scene_of(name, "bol"), context=Context(mentions=(("bol",),))) == meant


@pytest.mark.parametrize("name", ["dé", "de", "dé_rouge"])
@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("mets le dé sur le bol", "place {0} on bol"),
        ("Mets le DÉ dans le bol", "place {0} in bol"),
        ("soulève le dé de 3 cm", "pick {0}; move hand {0} by (0 0 0.03)"),
        ("soulève le dé 3 cm", "pick {0}; move hand {0} by (0 0 0.03)"),
        ("prends le de", "pick {0}"),
    ],
)
def test_an_accent_tells_a_noun_from_a_preposition(parse, name, text, meant):
    context = Context(mentions=(("bol",),))
    assert parse(text, scene_of(name, "bol"), context=context) == meant.format(name)
    with pytest.raises(NotUnderstood):
        parse(text, scene_of("bol"), context=context)


@pytest.mark.parametrize(
    ("thing", "text", "meant"),
    [
        ("cup", "move the tool 5 cm to the left", "move hand by (0 0.05 0)"),
        ("cup", "lève l'outil de 5 cm", "move hand by (0 0 0.05)"),
        ("cup", "mets la pince au-dessus du bol", "reach above bowl"),
        ("cup", "rotate the base by 30 degrees", "face by 30°"),
        ("cup", "tourne la base de 30 degrés vers la droite", "face by -30°"),
        ("hammer", "put the tool in the bowl", "place hammer in bowl"),
        ("hammer", "move the tool 5 cm to the left", "place hammer by (0 0.05 0)?"),
        ("hammer", "move your tool 5 cm to the left", "move hand by (0 0.05 0)"),
        ("pliers", "mets la pince sur le bol", "place pliers on bowl"),
        ("pliers", "lève la pince de 3 cm", "pick pliers?; move hand pliers by (0 0 0.03)"),
        ("pliers", "lève ta pince de 3 cm", "move hand by (0 0 0.03)"),
        ("pliers", "ouvre la pince", "move gripper open"),
        ("head", "put the head on the bowl", "place head on bowl"),
        ("hand_drill", "raise the hand by 3 cm", "move hand by (0 0 0.03)"),
        ("robot_arm_mount", "raise the arm by 3 cm", "move arm by (0 0 0.03)"),
    ],
)
def test_a_word_for_both_a_part_and_a_thing(parse, thing, text, meant):
    assert parse(text, scene_of(thing, "bowl")) == meant


@pytest.mark.parametrize("text", ["put the tool in the bowl", "mets la pince dans le bol"])
def test_an_absent_tool_is_not_the_hand(parse, text):
    with pytest.raises(NotUnderstood, match=r"not see|ne vois pas"):
        parse(text, scene_of("bowl"))


@pytest.mark.parametrize(
    ("name", "french"),
    [("pile", "la pile"), ("pile_2", "la pile 2"), ("mug", "la tasse"), ("gobelet", "« gobelet »")],
)
def test_a_french_name_keeps_its_sense_and_gets_no_wrong_gender(name, french):
    assert called(scene_of(name)[name], "fr").replace("\xa0", " ") == french


@pytest.mark.parametrize("names", [("A", "B"), ("block_a", "block_b"), ("CubeA", "CubeB")])
@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("put A on B", "place {0} on {1}"),
        ("Put B on top of A.", "place {1} on {0}"),
        ("mets A sur B", "place {0} on {1}"),
        ("pose B à côté de A", "place {1} next_to {0}"),
        ("move A a little to the left", "place {0} by (0 0.03 0)"),
        ("Pick Up A Cup", "pick cup"),
        ("PICK UP A CUP", "pick cup"),
        ("pick up a cup", "pick cup"),
        ("mets la tasse a cote de B", "place cup next_to {1}"),
    ],
)
def test_a_capital_letter_is_a_name(parse, names, text, meant):
    assert parse(text, scene_of(*names, "cup")) == meant.format(*names)


def test_a_letter_after_a_translated_noun(parse):
    scene = scene_of("block_a", "block_b")
    assert parse("mets le bloc A sur le bloc B", scene) == "place block_a on block_b"


@pytest.mark.parametrize("noun", ["lock", "weld", "tip", "chain", "pump", "cover"])
def test_a_name_may_hold_a_verb_that_the_agent_cannot_obey(parse, noun):
    scene = scene_of(f"green_{noun}", "cup")
    assert parse(f"pick up the {noun}", scene) == f"pick green_{noun}"
    with pytest.raises(NotUnderstood):
        parse(f"pick up the cup and {noun} it", scene)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("go up 10 cm", "move hand by (0 0 0.1)"),
        ("come down a bit", "move hand by (0 0 -0.03)"),
        ("move to the cup", "reach cup"),
        ("go above the cup", "reach above cup"),
        ("va au-dessus de la tasse", "reach above cup"),
        ("move 10 cm along z", "move hand by (0 0 0.1)"),
        ("move 10 cm along the z-axis", "move hand by (0 0 0.1)"),
        ("move 10 cm along -Z", "move hand by (0 0 -0.1)"),
        ("move 10 cm along \u2212 z", "move hand by (0 0 -0.1)"),
        ("move 10 cm in the negative x direction", "move hand by (-0.1 0 0)"),
        ("bouge de 2 cm en -y", "move hand by (0 -0.02 0)"),
        ("move the hand -5 cm along the y axis", "move hand by (0 -0.05 0)"),
        ("déplace la pince de -2 cm selon x", "move hand by (-0.02 0 0)"),
        ("move to x 0.3 y 0.2 z 0.1", "reach (0.3 0.2 0.1)"),
        ("go to the cup", "go cup"),
        ("walk over to the cup", "go cup"),
        ("go forward a meter", "go by (1 0 0)"),
    ],
)
def test_what_a_fixed_arm_does_with_its_hand(parse, text, meant):
    assert parse(text, scene_of("cup"), repertoire=Repertoire(mobile=False)) == meant


@pytest.mark.parametrize(
    ("text", "mobile"),
    [
        ("move your hand 5 cm along x", True),
        ("lower your hand 5 cm along z", False),
        ("raise your hand -5 cm", False),
        ("move 5 cm left along x", False),
        ("move 5 cm along z-", False),
        ("move 5 cm along z negative", False),
        ("bouge de 2 cm selon l'axe -z", False),
        ("move the cup 5 cm along x", False),
    ],
)
def test_an_axis_with_two_readings_is_refused(parse, text, mobile):
    with pytest.raises(NotUnderstood):
        parse(text, scene_of("cup"), repertoire=Repertoire(mobile=mobile))


@pytest.mark.parametrize("text", ["dis bonjour", "dites bonjour", "dis coucou", "say hello"])
def test_a_greeting_that_is_asked_for_is_a_wave(parse, text):
    assert parse(text) == "gesture wave"
