import pytest

from agent_planner.errors import BadInput
from agent_planner.speech.attention import OPEN_SECONDS, Attention
from agent_planner.speech.repair import only_known, respelt, said_once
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


def test_a_stretch_is_respelt_only_as_what_sounds_just_the_same():
    def spellings(text):
        return set(respelt(text, "fr", ["mets", "pomme", "évier", "empile"]))

    assert spellings("En pile les cubes.") == {"Empile les cubes."}
    assert spellings("mais la gomme") == {"mets la gomme"}
    assert "Mets ça dans l'évier" in spellings("Mais ça dans lévier")


@pytest.mark.parametrize(
    ("text", "ended", "allowed"),
    [
        ("Pre", False, True),
        ("Pre", True, False),
        ("Pre,", False, False),
        ("Prends 2 zorg", False, True),
        ("Prends le Zorglub.", True, True),
        ("Prends l'", False, False),
        ("Prends la go", False, False),
        ("Prend zorg", False, False),
        ("Prends l\ufffd", False, True),
    ],
)
def test_a_search_is_kept_to_names_and_known_words(text, ended, allowed):
    def knows(word, whole):
        return any(one == word or (not whole and one.startswith(word)) for one in ("prends", "la"))

    assert only_known(["le zorglub"], knows)(text, ended) == allowed


def test_a_repeated_transcript_is_one_order():
    assert said_once("Turn left. Turn left.") == "Turn left."
    assert said_once("turn left turn left turn") == "turn left."
    assert said_once("go up go up go go up go up go") == "go up."
    assert said_once("Turn left, then turn left.") == "Turn left, then turn left."
    assert said_once("Turn left, turn right.") == "Turn left, turn right."


@pytest.mark.parametrize(
    ("wake", "text", "rest"),
    [
        ("robot", "Robot, go home.", "go home."),
        ("robot", "Hey robot! Wave", "Wave"),
        ("robot", "Robeau, avance", "avance"),
        ("robot", "Robose, regarde", "regarde"),
        ("robot", "Robin, avance", None),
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
