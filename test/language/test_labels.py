"""Things that are told apart by a number, a letter or a code, alone and in lists."""

import pytest

from agent_planner import Scene
from agent_planner.language import summary

LOOSE = (
    "vial_1", "vial_2", "vial_3", "red_cube_1", "red_cube_2", "blue_cube_2", "M6_bolt", "M8_bolt",
    "red_tube", "green_tube", "blue_tube", "orange", "orange_ball",
)  # fmt: skip
FIXED = (
    "rack_A", "rack_B", "shelf_1", "shelf_2", "bin_A3", "bin_B3", "tray", "coffee_table",
    "kitchen_table", "chambre_de_Léa", "chambre_des_parents",
)  # fmt: skip
READS = {
    "put vials 1 and 2 in rack A": "place vial_1+vial_2 in rack_A",
    "put vial one and three on the tray": "place vial_1+vial_3 on tray",
    "mets les flacons 1, 2 et 3 dans le bac B3": "place vial_1+vial_2+vial_3 in bin_B3",
    "put the vials on the tray except vials 1 and 3": "place vial_2 on tray",
    "put the red cubes 1 and 2 on the tray": "place red_cube_1+red_cube_2 on tray",
    "put vial 3 and 2 bolts on the tray": "place vial_3+M6_bolt+M8_bolt on tray",
    "look at shelves 1 and 2": "look shelf_1; look shelf_2",
    "put the red, green and blue tubes on the tray": "place red_tube+green_tube+blue_tube on tray",
    "put the M6 and M8 bolts on the tray": "place M6_bolt+M8_bolt on tray",
    "prends le boulon M8": "pick M8_bolt",
    "pick up the bolt // the M6 one": "pick M6_bolt",
    "pick up the vial // number two": "pick vial_2",
    "put the orange in the rack // A": "place orange in rack_A",
    "put the orange in the rack // in rack B": "place orange in rack_B",
    "mets l'orange dans le bac // dans le B3": "place orange in bin_B3",
    "go to the bin // a three": "go bin_A3",
    "go to Léa's bedroom": "go chambre_de_Léa",
}
SAYS = {
    "put vials 1 and 4 on the tray": 'I do not see "4"',
    "put vials 1, 2 on the tray": "vials 1",
    "put vial 1 on shelf 1 and 2 on shelf 2": "2",
    "pick up the M10 bolt": "10",
    "go to the bin // 3": "Which bin",
    "go to the table": "Which table",
}


@pytest.fixture(scope="module")
def store():
    objects = [
        {"name": name, "position": [1, 0.1 * place, 0], "movable": name in LOOSE}
        | {"shape": "sphere", "radius": 0.02}
        for place, name in enumerate(LOOSE + FIXED)
    ]
    return Scene.from_dict({"objects": objects})


@pytest.mark.parametrize(("text", "meant"), READS.items())
def test_what_is_read(converse, store, text, meant):
    assert "; ".join(map(summary, converse(text, store, mobile=None))) == meant


@pytest.mark.parametrize(("text", "cause"), SAYS.items())
def test_what_is_refused_or_asked(converse, store, text, cause):
    reply = converse(text, store, mobile=None)
    assert isinstance(reply, str) and cause in reply
