import json
import os
import subprocess
import sys
from math import pi
from pathlib import Path

import pytest
import yaml

from agent_planner import NotUnderstood, Target, understand
from agent_planner.cli.main import main
from agent_planner.language import Context, Repertoire
from agent_planner.planning.engine.words import TaskWords

SECTIONS = yaml.safe_load(Path(__file__).with_name("orders.yaml").read_bytes())

# Each with what its refusal must name.
REFUSED = {
    "": "no order",
    "do not pick up the apple": '"not"',
    "don't move the cup": "don't",
    "go to the kitchen, no, go to the bedroom": '"no"',
    "turn left, right": "right",
    "bring me the bowl, no spoon": '"no"',
    "if you see the cup pick it up": '"if"',
    "go to the door on monday": "monday",
    "he said go to the door": "said",
    '"go to the door" she said': "said",
    "I will pick the cube": '"I"',
    "you go to the door": "statement",
    "picked up the apple": "picked",
    "the cup is on the table": '"the"',
    "kick the ball": "kick",
    "lock the door": "lock",
    "open the door": "gripper",
    "turn the lamp on": '"on"',
    "take a seat": "take a seat",
    "throw the ball": "throw nothing",
    "throw the ball at the window": "throw nothing",
    "walk with the spoon": "spoon",
    "pick up the door": "cannot carry the door",
    "go to the door, then juggle the moon": "juggle",
    "pick up the unicorn": "unicorn",
    "pick up the green cup": "only the red cup and the blue cup",
    "pick up the cup": "Which cup: the red or the blue?",
    "put four cubes in the bin": "four cubes",
    "put the apple": "destination",
    "put the apple back": "destination",
    "put the bowl in the bowl": "itself",
    "pick it up": '"it"',
    "go there": '"there"',
    "move forward 2": "unit",
    "move forward 500 meters": "at most 100 m",
    "move forward -1 m": "above 0",
    "move forward 1,500 mm": "several ways",
    "go to 1 - 2 3": "1",
    "reach for 0.3 0.2": "three coordinates",
    "go to 1000 0": "meters",
    "before you go to the door": "another order",
    "what do you see?": "not a motion",
    "go out the kitchen": "kitchen",
    "prends la pomme après le bol": "le",
    "go to the door and back": '"back"',
    "turn left 30 degrees and back": '"back"',
    "monte sur la table": "sur la table",
    "reset": '"reset"',
    "pick up the red and blue cup": "blue cup",
    "va à 1,2,3": "plusieurs façons",
    "va à 1,2": "plusieurs façons",
    "avance de 1.500 mm": "plusieurs façons",
    "ne prends pas la pomme": "« ne »",
    "prends pas la pomme": "« pas »",
    "tu regardes la porte": "affirmation",
    "Paul m'a dit d'aller à la cuisine": "rapportées",
    "lave la tasse rouge": "lave",
    "prends la tasse": "Quelle tasse : la rouge ou la bleue ?",
    "prends la tasse verte": "seulement la tasse rouge et la tasse bleue",
}
# What a recogniser makes of noise, or of the edge of a sentence.
FRAGMENTS = (
    "go left right up down forward backward follow yes no on off one the pick look va prends"
)


@pytest.mark.parametrize("section", SECTIONS)
def test_orders(parse, section):
    def attempt(text):
        try:
            return parse(text)
        except NotUnderstood as error:
            return str(error)

    assert {text: attempt(text) for text in SECTIONS[section]} == SECTIONS[section]


@pytest.mark.parametrize("text", REFUSED)
def test_a_refusal_names_its_cause(flat, text):
    with pytest.raises(NotUnderstood) as refusal:
        understand(text, flat)
    assert REFUSED[text] in str(refusal.value)


def test_fragments_are_not_orders(flat):
    for word in FRAGMENTS.split():
        with pytest.raises(NotUnderstood):
            understand(word, flat)


def test_look_face_and_go_are_filled_from_the_verb_and_what_was_said(flat):
    def filled(text):
        action = understand(text, flat)[-1]
        return [target and target.name for target in (action.look, action.face, action.go)]

    assert filled("look at the door") == ["door", None, None]
    assert filled("face the door") == ["door", "door", None]
    assert filled("go to the door") == ["door", "door", "door"]
    assert filled("look at the window while you go to the door") == ["window", "door", "door"]


def test_an_amount_that_was_not_said_is_vague(flat):
    usual, exact = understand("raise your hand, then raise your hand 10 cm", flat)
    assert usual.target == Target(offset=(0, 0, 0.1), vague=True)
    assert exact.target == Target(offset=(0, 0, 0.1))
    (head,) = understand("turn your head 45 degrees to the left", flat)
    assert head.target == Target(offset=(0, 1, 0), angle=pi / 4)


def test_each_action_has_its_clause_and_its_language(flat):
    actions = understand("Va à la porte, puis regarde-moi !", flat)
    assert [(a.text, a.language) for a in actions] == [
        ("Va à la porte", "fr"),
        ("regarde-moi", "fr"),
    ]


def test_a_fixed_arm_moves_its_hand(parse):
    assert parse("move up 5 cm", repertoire=Repertoire(mobile=False)) == "move hand by (0 0 0.05)"
    assert parse("move left 5 cm", repertoire=Repertoire(mobile=True)) == "go by (0 0.05 0)"


def test_a_profile_names_poses_and_gestures(parse):
    own = {"repertoire": Repertoire(poses=("home", "pre_grasp"), gestures=("victory_dance",))}
    assert parse("go to the pre-grasp pose", **own) == "move pre_grasp"
    assert parse("do the victory dance twice", **own) == "gesture victory_dance x2"


def test_the_words_of_a_users_task(parse):
    tasks = (
        TaskWords("tea", (), ("make tea", "prépare le thé")),
        TaskWords("pour", ("into", "from"), ("pour ?from into ?into", "verse ?from dans ?into")),
    )
    own = {"repertoire": Repertoire(tasks=tasks)}
    assert parse("Could you make tea, please, then wave?", **own) == "task tea; gesture wave"
    assert parse("pourriez-vous préparer le thé", **own) == "task tea"
    assert (
        parse("pour the bottle into the cup left of the bowl", **own) == "task pour red_cup bottle"
    )
    assert parse("prends la bouteille et verse-la dans le bol", **own).endswith("pour bowl bottle")
    for text in ("don't make tea", "make tea tomorrow", "pour the bottle into the cup"):
        with pytest.raises(NotUnderstood):
            parse(text, **own)


def test_a_recognisers_words_are_not_repaired(parse):
    with pytest.raises(NotUnderstood, match="botle"):
        parse("pick up the botle", context=Context(typed=False))


def test_the_locale_changes_nothing():
    program = (
        "import locale, contextlib, agent_planner as a\n"
        "with contextlib.suppress(locale.Error): locale.setlocale(locale.LC_ALL, '')\n"
        "print(a.understand('recule de 0,5 m\\xe8tre', a.Scene())[0].target.offset[0])"
    )
    for name in ("fr_FR.UTF-8", "C"):
        env = os.environ | {"LC_ALL": name, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        assert subprocess.check_output([sys.executable, "-c", program], env=env) == b"-0.5\n"


def test_the_parse_command(capsys):
    assert main(["parse", "--robot", "arm", "put the red cube in the bin, then go home"]) == 0
    assert capsys.readouterr().out == "place red_cube in bin\nmove home\n"
    assert main(["parse", "--robot", "arm", "--json", "prends la tasse"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["object"]["name"] == "cup"
    assert main(["parse", "--robot", "arm", "juggle the cup"]) == 2
    assert "juggle" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("take the apple then let go", "release"),
        ("take the apple then release it", "release"),
        ("drop the apple", "release"),
        ("prends la pomme puis lâche-la", "release"),
        ("take the apple then put it down", None),
        ("take the apple then drop it here", None),
        ("take the apple then drop it in the bin", None),
        ("prends la pomme puis pose-la", None),
    ],
)
def test_only_letting_go_may_release_without_setting_down(flat, text, name):
    action = understand(text, flat)[-1]
    assert (action.verb, action.object.name, action.name) == ("place", "apple", name)
