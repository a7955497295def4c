import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_planner.errors import BadInput
from agent_planner.speech.attention import OPEN_SECONDS, Attention
from agent_planner.speech.repair import repairs, said_once, sounds_alike
from agent_planner.speech.spoken import sound_of, words_of


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("fr", "mais", "mets"),
        ("fr", "maître", "mètre"),
        ("fr", "vers", "vert"),
        ("fr", "verre", "vert"),
        ("fr", "pause", "pose"),
        ("fr", "la siette", "l'assiette"),
        ("fr", "les vier", "l'évier"),
        ("fr", "prend", "prends"),
        ("en", "write", "right"),
        ("en", "weight", "wait"),
        ("en", "waive", "wave"),
        ("en", "blew", "blue"),
    ],
)
def test_homophones_sound_the_same(language, one, other):
    assert sound_of(words_of(one), language) == sound_of(words_of(other), language)


def test_an_unknown_word_is_repaired_to_a_near_one_and_a_known_word_only_to_its_homophone():
    def repaired(text, known):
        words = ["bouteille", "mets", "pomme", "évier"]
        return dict(repairs(text, "fr", words, known.split().__contains__))

    assert repaired("Prends la boutelle.", "prends la")["Prends la bouteille."] == 1
    assert repaired("Va à lévier", "va à")["Va à l'évier"] == 0
    assert repaired("mais la gomme", "mais la gomme") == {"mets la gomme": 0}
    assert repaired("Prends la casserole", "prends la") == {}


@pytest.mark.parametrize(
    ("language", "heard", "other", "alike"),
    [
        ("en", "Wrap the cube.", "Grab the cube", True),
        ("en", "Wrap the cube.", "Bring the cube", False),
        ("en", "I pick the cube", "Pick the cube", False),
        ("en", "Don't go there", "Do go there", False),
        ("en", "Not now", "Nod now", False),
        ("fr", "Va pas là", "Va par là", False),
        ("fr", "Prends pas la tasse", "Prends la tasse", False),
    ],
)
def test_no_word_and_no_negation_is_lost(language, heard, other, alike):
    assert sounds_alike(heard, other, language) == alike


def test_a_repeated_transcript_is_one_order():
    assert said_once("Turn left. Turn left.") == "Turn left."
    assert said_once("turn left turn left turn") == "turn left."
    assert said_once("Turn left, then turn left.") == "Turn left, then turn left."
    assert said_once("Turn left, turn right.") == "Turn left, turn right."


@given(st.lists(st.sampled_from(["va", "la", "par", "porte", "pa", "0,5", "l'"]), max_size=6))
def test_no_repair_touches_a_negation(words):
    text = " ".join([*words[:3], "pas", *words[3:]])
    for repaired, _ in repairs(text, "fr", ["par", "pars", "passe", "porte"], lambda _: False):
        assert "pas" in words_of(repaired)


@pytest.mark.parametrize(
    ("wake", "text", "rest"),
    [
        ("robot", "Robot, go home.", "go home."),
        ("robot", "Hey robot! Wave", "Wave"),
        ("robot", "Robeau, avance", "avance"),
        ("robot", "Robot.", ""),
        ("Léon", "Léon avance", "avance"),
        ("hey marvin", "Hey, Marvin, wave", "wave"),
        ("robot", "The robot goes home", None),
        ("robot", "Robert, go home", None),
        ("robot", "Go home", None),
        ("robot", "", None),
    ],
)
def test_the_wake_word_starts_the_order(wake, text, rest):
    attention = Attention(wake)
    assert attention.admits(text, 0, 1) == (rest is not None)
    assert attention.unaddressed(text) == (text if rest is None else rest)


def test_a_press_admits_one_order_for_a_while():
    attention = Attention(push_to_talk=True)
    attention.open(10)
    assert not attention.admits("go", 8, 9.5)
    assert not attention.admits("go", 10 + OPEN_SECONDS, 20)
    assert attention.admits("go", 11, 12)
    attention.close(12)
    assert not attention.admits("go", 13, 14)


def test_a_wake_word_needs_letters():
    with pytest.raises(BadInput, match="no letters"):
        Attention("!")


def test_a_question_comes_back_as_an_echo_but_its_answer_does_not():
    attention = Attention()
    attention.said("Which cup: the red or the blue?", 5)
    assert attention.is_echo("Which cup, the red or the blue.", 6)
    assert attention.is_echo("The red or the blew", 7)
    assert not attention.is_echo("The red.", 7)
    assert not attention.is_echo("The blue cup.", 7)
