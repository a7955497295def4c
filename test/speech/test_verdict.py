"""Which reading is acted on, given how likely each is."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_planner.messages import Action3D
from agent_planner.speech.verdict import Judge, Reading

JUDGE = Judge("fr", {"pomme", "tasse"}, {"il", "lave"}.__contains__)
PICK, LOOK = (Action3D("pick"),), (Action3D("look"),)


def acted_on(*readings, wary=False):
    verdict = JUDGE.verdict([Reading(*reading) for reading in readings], wary)
    return None if verdict.rival else verdict.reading.meaning


@pytest.mark.parametrize(
    ("heard", "order", "taken_at", "refused_at"),
    [
        ("Salut trois fois", "Salue trois fois", -9, -11),
        ("Ton la main", "Tends la main", -2, -3),
        ("Regardez en vous", "Regardez en haut", -0.5, -1),
        ("Prends la gomme", "Prends la pomme", 0.1, -0.1),
        ("Avance de du", "Avance", 0.1, -0.1),
        ("Avance de 1000 mètres", "Avance de 10 mètres", 0.1, -0.1),
        ("Lave la tasse", "Lève la tasse", 1, 0.5),
        ("Il prend la tasse", "Prends la tasse", 1, 0.5),
        ("Elle regarde la tasse", "Et regarde la tasse", 1, 0.5),
        ("Tourne pas à gauche", "Tourne-toi à gauche", 2, 1),
    ],
)
def test_how_likely_an_order_must_be_beside_what_is_none(heard, order, taken_at, refused_at):
    assert acted_on((heard, 0, None), (order, taken_at, PICK)) == PICK
    assert acted_on((heard, 0, None), (order, refused_at, PICK)) is None


def test_between_two_orders_the_person_is_asked():
    first, second = Reading("Prends la tasse", 0, PICK), Reading("Vise la tasse", -1.3, LOOK)
    assert JUDGE.verdict([second, first]).rival == second
    assert acted_on(("Prends la tasse", 0, PICK), ("Prends la caisse", -0.1, ())) is None
    assert acted_on(("Prends la tasse", 0, PICK), ("Vise la tasse", -2, LOOK)) == PICK
    assert acted_on(("Prends la tasse", 0, PICK), ("Saisis la tasse", 0, PICK)) == PICK


def test_a_wary_judge_needs_a_clear_lead_over_all_that_sounds_different():
    order, nonsense = ("Prends la tasse", -1, PICK), ("Pan la tasse", -2, None)
    assert acted_on(order, nonsense) == PICK
    assert acted_on(order, nonsense, wary=True) is None
    assert acted_on(order, ("Vise la tasse", -3.5, LOOK), wary=True) is None
    assert acted_on(order, ("Prend la tasse", -1.1, None), wary=True) == PICK


@given(
    st.lists(st.sampled_from(["va", "la", "par", "porte", "pa", "tasse"]), max_size=4),
    st.lists(st.sampled_from(["va", "la", "par", "porte", "pa", "tasse"]), min_size=1, max_size=5),
    st.sampled_from(["pas", "ne", "jamais"]),
    st.floats(-20, 1.4),
)
def test_no_negation_is_passed_over(heard, order, negation, score):
    text = " ".join([*heard[:2], negation, *heard[2:]])
    assert acted_on((text, 0, None), (" ".join(order), score, PICK)) is None
