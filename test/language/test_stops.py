import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_planner import understand
from agent_planner.language import is_stop

ANYWHERE = (
    "stop", "STOP!", "Stoooop", "stpo", "sotp", "st0p", "s-t-o-p", "ｓｔｏｐ", "st\u200bop",
    "stopnow", "halt", "freeze", "whoa", "hold still", "arrête", "arrète toi", "ARRETEZ", "arête",
    "arrêtetoi", "non non stop", "halte", "ça suffit", "ne bouge plus",
    "ouch", "you're hurting me", "too close", "wrong one", "cut the power", "🛑", "nonono",
    "let go of my hand", "pas par là", "tu me fais mal", "coupe tout", "ne bougez surtout pas",
    "it's going to fall", "you're spilling it", "ça va tomber", "prends garde", "bouge pu", "ayoye",
    "it's slipping", "heads up", "someone's behind you", "not like that", "tu me marches dessus",
    "ow my hand", "you picked the wrong cube", "la bouteille va tomber", "t'approche pas",
)  # fmt: skip
ALONE = (
    "wait", "wait, please", "hold on", "hang on!", "don't move", "don't move your arm",
    "cancel that", "ne bougez pas", "attends", "robot, pause", "stp",
    "stop stop stop", "wave until I say stop. Stop!", "don't stop", "avance sans t'arrêter",
    "wait what are you doing", "hang on that's wrong", "wait a sec", "wait there", "just a moment",
    "wiat", "attends là",
    "abrot", "nooooo", "s top", "power off", "don't touch that", "leave it", "aïe", "oublie ça",
    "attends c'est pas ça", "attends une seconde", "attention tu vas trop bas", "mets en pause",
    "help me!", "à l'aide !", "wô minute", "grouille pas", "pas si vite", "gare à la tasse",
)  # fmt: skip
NOT_STOPS = (
    "wave until I say stop", "avance jusqu'à ce que je te dise stop", "take a step", "wait 5 s",
    "hold on to the cup", "look at the top shelf", "go to the freezer", "prends la pomme stp",
    "prête-moi le stylo", "recule vers l'arrière", "no", "go", "",
    "I want you to close the gripper", "aie la gentillesse de venir", "wait until I say stop",
    "nod, wait a second, then wave", "wait here for ten seconds", "leave it on the table", "at",
)  # fmt: skip


@pytest.mark.parametrize("text", ANYWHERE + ALONE)
def test_a_stop_is_one_order(flat, text):
    assert [action.verb for action in understand(text, flat)] == ["stop"]


@pytest.mark.parametrize("text", NOT_STOPS)
def test_what_is_not_a_stop(text):
    assert not is_stop(text)


@given(st.text(max_size=40), st.sampled_from(ANYWHERE), st.text(max_size=40))
def test_a_stop_stops_whatever_surrounds_it(before, stop, after):
    assert is_stop(f"{before} {stop} {after}")


def test_a_stop_is_found_in_what_is_too_long_to_read(flat):
    filler = "go to the door and " * 10_000
    for text in (f"{filler} arrête {filler}", f"{filler} stpo"):
        assert [action.verb for action in understand(text, flat)] == ["stop"]


def test_half_a_sentence_stops_only_if_the_whole_would():
    assert is_stop("go to the stop", finished=False)
    for start in ("wait", "hold", "don't move", "don't move the", "attends"):
        assert not is_stop(start, finished=False)


def test_a_stop_has_its_language(flat):
    texts = ("stop", "arrête", "non non stop", "stop s'il te plaît", "please stop")
    assert [understand(text, flat)[0].language for text in texts] == ["en", "fr", "fr", "fr", "en"]
