"""Model-written utterances whose nearest reading is a motion that nobody asked for.

"//" separates utterances. The result is that of the last: its actions, or what the agent says.
"""

import numpy as np
import pytest

from agent_planner import Agent, Scene
from agent_planner.language import summary

UP, DOWN = "move hand by (0 0 0.02)", "move hand by (0 0 -0.02)"
ARM_READS = {
    "put the cubes in the bin except the red one": "place green_cube+blue_cube in bin",
    "put the cubes in the bin except the left one": "place red_cube+green_cube in bin",
    "mets les cubes dans le bac sauf le vert": "place red_cube+blue_cube in bin",
    "put the cube in the bin // all of them": "place red_cube+green_cube+blue_cube in bin",
    "put the cup in the bin and the bottle too": "place cup in bin; place bottle in bin",
    "put the red cube in the bin and the cup in it": "place red_cube in bin; place cup in bin",
    "move up and down 2 cm": f"{UP}; {DOWN}",
    "move 2 cm up then down": f"{UP}; {DOWN}",
    "monte de 2 cm puis redescends": f"{UP}; {DOWN}",
    "move up 2 cm // move back down": DOWN,
    "move up 30 cm // move down": "move hand by (0 0 -0.1)",
    "move down 1 cm // move up and down 2 cm": f"{UP}; {DOWN}",
    "lève le bras // baisse-le": "move arm by (0 0 -0.2)",
    "look at the cup // open the gripper // close it": "move gripper closed",
    "look at the cup // raise your hand // move it left // yes": "move hand by (0 0.1 0)",
    "go left 4 cm": "move hand by (0 0.04 0)",
    "move your hand 10 cm above the tray": "reach 0.1 m above tray",
    "mets ta main à 5 cm au-dessus du bac": "reach 0.05 m above bin",
    "jog +z 20 mm": UP,
    "move to 40cm 10cm 300mm": "reach (0.4 0.1 0.3)",
    "mets la tasse à 5 cm à gauche": "place cup by (0 0.05 0)",
    "nod and, um, wave": "gesture nod; gesture wave",
    "up 2cm": UP,
    "put the red cube in the bin, the green cube on the tray and the cup in the bin": (
        "place red_cube in bin; place green_cube on tray; place cup in bin"
    ),
    "put the red cube in the bin and the green cube on the tray and the other one in the bin": (
        "place red_cube in bin; place green_cube on tray; place blue_cube in bin"
    ),
    "2 cm plus bas": DOWN,
    "move up 2 cm // ok, 2 cm down": DOWN,
    "back up 5 cm": "move hand by (-0.05 0 0)",
    "Move up. 2 cm.": UP,
    "Pose la tasse. Dans le bac.": "place cup in bin",
    "Pick up the, uh, the bottle.": "pick bottle",
    "ouvre et ferme la pince deux fois": "; ".join(["move gripper open; move gripper closed"] * 2),
    "take the cup and put in the bin": "pick cup; place cup in bin",
    "pick up the red cube, not the blue one // yes": "pick red_cube",
    "put both the cup and the bottle in the bin": "place cup+bottle in bin",
    "slowly grab the cup and put it down": "pick cup speed 0.5; place cup speed 0.5",
}
ARM_SAYS = {
    "pick up the cup, actually pick up the bottle": "take back",
    "move left, uh, move right": "take back",
    "prends la tasse, enfin prends la bouteille": "corrige",
    "mets la tasse dans le bac, en fait non": "non",
    "pick up the cup // drop it but not here": "not",
    "pick up the cup and give up": "needs an object",
    "prends la tasse et range-toi à droite": "demande un objet",
    "put the cup on the tray // 5 cm to the left": "does not start an order",
    "rotate the wrist 20 degrees // 10 degrees left": "does not start an order",
    "back in 5 minutes": "does not start an order",
    "look, a bottle": "does not start an order",
    "tiens, une bouteille": "tiens",
    "the cup, open the gripper": "does not start an order",
    "put one cube in the bin and one on the tray": "not sure",
    "fetch the cup the bottle and the red cube": "the bottle",
    "apporte la tasse, la bouteille": "la bouteille",
    "tu devrais te reposer": "demande un objet",
    "nice wave": "does not start an order",
    "leave the cup on the table": "Shall I carry it",
    "attends à 5 heures, puis lève le bras": "à 5 heures",
    "pick up the cup, first open the gripper": "order of doing",
    "move by 0.1 0 0.1": "a place or a change",
    "shift 0.1 0 0.2": "a place or a change",
    "monte à 30 cm": "une position ou un déplacement",
    "tourne le poignet à 30°": "une position ou un déplacement",
    "move to 40cm 10 30": "unit",
    "monte de 5 cm au-dessus du plateau": "de 5 cm",
    "pick up the cup and lift it 10 cm above the table": "above the table",
    "move all the way down": "needs a distance",
    "move up and to the left 5 cm": "needs a distance",
    "move left 2 cm // move further": "needs a direction",
    "move left 2 cm // move back": "backwards?",
    "put the cup on the tray // move it back": "backwards?",
    "move the cup a little toward the bin": "whole way",
    "move the cup above the tray": "set it down",
    "move the cup above the tray // ok?": "ok",
    "lift the cup and lower it": "lower it",
    "tilt the gripper 20 degrees": "tilt",
    "penche-toi à gauche": "penche",
    "replace the cup by the bottle": "by the bottle",
    "get off the tray": "get off",
    "get away from the tray": "the tray",
    "touch the cubes": "one object",
    "put the head in the bin": "the head",
    "repose-toi": "repose-toi",
    "look at the cup // raise your hand // move it left": "part of me",
    "regarde la tasse puis le cube rouge // prends-la": "doute",
    "prends la tasse et la bouteille // pose-la sur le plateau": "doute",
}
BASE_READS = {
    "go forward 2 m then go back": "go by (2 0 0); go by (-2 0 0)",
    "turn left and right 20 degrees": "face by 20°; face by -20°",
    "turn around and turn right": "face by 180°; face by -90°",
    "spin": "face by 360°",
    "spin around": "face by 360°",
    "spin round": "face by 360°",
    "spin around clockwise": "face by -360°",
    "tourne sur toi-même": "face by 360°",
    "tournez sur vous-même": "face by 360°",
    "spin left": "face by 90°",
    "spin around 45 degrees": "face by 45°",
    "spin back around": "face by 180°",
    "tourne sur toi-même de 30 degrés à droite": "face by -30°",
    "turn left 30 degrees // turn right": "face by -90°",
    "step sideways to the left": "go by (0 0.5 0)",
    "come back 1 m": "go by (-1 0 0)",
    "give me the cup and the bottle to the shelf": "place cup me; place bottle shelf",
    "tourne à 45 degrés": "face by 45°",
    "go to the door // back up a bit": "go by (-0.15 0 0)",
    "un quart de tour à droite": "face by -90°",
    "turn right 45": "face by -45°",
    "take one small step forward": "go by (0.15 0 0)",
    "recule d'une vingtaine de centimètres": "go by (-0.2 0 0)",
    "lève le bras gauche // baisse le bras": "move left arm by (0 0 -0.2)",
    "look at the cup, raise your left arm and put it down": (
        "look cup; move left arm by (0 0 0.2); move left arm by (0 0 -0.2)"
    ),
    "pick up the cup and go to the door with the cup": "pick cup; go door",
    "va à la table me chercher la tasse": "go table; place cup me",
    "viens-t'en icitte": "go me",
    "tu sais me passer la tasse ?": "place cup me",
    "can I have the bottle, dear": "place bottle me",
    "go and wait by the door": "go next_to door",
}
BASE_SAYS = {
    "go right now": "needs a thing",
    "take a step sideways": "sideways",
    "fais un pas de côté": "de côté",
    "return 1 m": "needs a direction",
    "reviens d'un mètre": "demande une direction",
    "turn back 10 degrees": "needs a direction",
    "turn left in front of the table": "in front of the table",
    "go a little toward the door": "whole way",
    "go to the door // go back": "backwards?",
    "éloigne la tasse de la table": "la tasse",
    "go left 1 m then 50 cm": "needs a direction",
    "turn right 90 degrees and then 45 degrees": "needs a direction",
    "tourne à droite de 30 degrés // tourne encore de 10 degrés": "demande une direction",
    "raise your left arm // 5 cm to the left": "does not start an order",
    "look at the cup // raise your arm // put it down": "part of me",
    "go to the kitchen with the cup": "not holding it",
    "come here with the bottle": "not holding it",
    "watch me wave": "an order for me?",
    "suis-moi des yeux": "des yeux",
    "tourne à gauche à la porte": "à la porte",
    "take the first left": "take the first left",
    "drop the cup on the person": "on the person",
    "put the cup on both trestles": "one object",
    "tu sais danser ?": "danser",
    "go forward 1 m and turn left, four times": "only for the last",
    "wave after you nod and bow": "too intricate",
    "before you nod and bow, wave": "too intricate",
}


@pytest.fixture(scope="module")
def scenes():
    return {False: Scene.load("arm"), True: Scene.load("room")}


@pytest.mark.parametrize(("text", "meant"), (ARM_READS | BASE_READS).items())
def test_what_is_read(converse, scenes, text, meant):
    mobile = text in BASE_READS
    assert "; ".join(map(summary, converse(text, scenes[mobile], mobile))) == meant


@pytest.mark.parametrize(("text", "cause"), (ARM_SAYS | BASE_SAYS).items())
def test_what_is_refused_or_asked(converse, scenes, text, cause):
    mobile = text in BASE_SAYS
    reply = converse(text, scenes[mobile], mobile)
    assert isinstance(reply, str) and cause in reply


@pytest.mark.parametrize("text", ["spin around twice", "tourne sur toi-même deux fois"])
def test_each_spin_is_a_full_turn(converse, scenes, text):
    (action,) = converse(text, scenes[True], mobile=True)
    assert (action.target.angle, action.repeat) == (pytest.approx(2 * np.pi), 2)


def test_a_dice_has_its_french_name(converse):
    dice = {"name": "dice", "movable": True, "position": [0.4, 0, 0]}
    (action,) = converse("prends le dé", Scene.from_dict({"version": 1, "objects": [dice]}))
    assert summary(action) == "pick dice"


def test_things_that_lie_far_apart_are_not_one_destination(converse):
    rooms = [{"name": f"room_{n}", "position": [4, y, 0]} for n, y in ((1, 4), (2, -4))]
    scene = Scene.from_dict({"version": 1, "objects": rooms})
    assert "one object" in converse("go to the rooms", scene, mobile=True)


def test_moving_what_is_held_keeps_hold_of_it():
    agent = Agent("arm")
    assert agent.do("pick up the red cube").code == "done"
    start = agent.scene["red_cube"].position
    for text in ("move it 5 cm to the left", "lower it 2 cm", "lift it a bit"):
        assert agent.do(text).code == "done"
    cube = agent.scene["red_cube"]
    assert cube.grip
    assert np.subtract(cube.position, start) == pytest.approx((0, 0.05, 0.01), abs=1e-3)


def test_a_speaker_called_moi_is_not_the_thing_to_give(converse):
    objects = [{"name": name, "position": [1, 0, 0], "movable": True} for name in ("moi", "verre")]
    scene = Scene.from_dict({"objects": objects})
    (action,) = converse("regarde le verre // donne-le-moi", scene)
    assert summary(action) == "place verre me"


def test_a_set_that_is_picked_up_and_put_away_needs_only_one_hand():
    agent = Agent("arm")
    assert agent.do("pick up the red and blue cubes and put them on the tray").code == "done"
    tray = agent.scene["tray"]
    for name in ("red_cube", "blue_cube"):
        apart = np.subtract(agent.scene[name].position, tray.position)
        assert (np.abs(apart[:2]) < tray.shape.half_extents[:2]).all()
