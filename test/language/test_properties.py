import re
import unicodedata
from contextlib import suppress
from math import isfinite
from pathlib import Path
from string import Formatter

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import agent_planner.language
from agent_planner import NotUnderstood, Scene, understand
from agent_planner.behavior import phrases
from agent_planner.language import Interpreter, Repertoire, vocabulary
from agent_planner.language.lexicon import lexicon
from agent_planner.messages import LANGUAGES, Epoch, Order

SECTIONS = yaml.safe_load(Path(__file__).with_name("orders.yaml").read_bytes())
ORDERS = {text: label for section in SECTIONS.values() for text, label in section.items()}
DATA = {
    code: yaml.load(
        (Path(agent_planner.language.__file__).parent / f"data/{code}.yaml").read_bytes(),
        yaml.BaseLoader,
    )
    for code in LANGUAGES
}
orders = st.sampled_from(sorted(ORDERS))
WORDS = sorted({word for text in ORDERS for word in text.split()})

ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
FRENCH = """zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze
seize dix-sept dix-huit dix-neuf vingt trente quarante cinquante soixante soixante quatre-vingt
quatre-vingt"""


def spelt(number, french):
    words, (hundreds, rest) = (FRENCH if french else ENGLISH).split(), divmod(number, 100)
    if hundreds:
        start = (
            f"{words[hundreds]} cent".removeprefix("un ")
            if french
            else f"{words[hundreds]} hundred"
        )
        return f"{start}{' ' if french else ' and '}{spelt(rest, french)}" if rest else start
    if number < 20:
        return words[number]
    tens, units = divmod(number, 10)
    units += 10 * (french and tens in (7, 9))
    joint = " et " if french and units in (1, 11) and tens < 8 else "-"
    return f"{words[18 + tens]}{joint}{words[units]}" if units else words[18 + tens]


def motions(text, scene):
    try:
        return [action for action in understand(text, scene) if action.verb != "stop"]
    except NotUnderstood:
        return []


def check(actions, scene):
    """Each names only what is there, and has what its verb needs."""
    assert actions
    for action in actions:
        targets = (action.object, action.target, action.look, action.face, action.go)
        for target in filter(None, targets):
            assert all(name in scene for name in filter(None, (target.name, *target.members)))
            assert all(map(isfinite, (*(target.point or ()), *(target.offset or ()))))
            assert (
                target.name
                or target.members
                or target.point
                or target.offset
                or target.angle
                or target.speaker
            )
        assert action.object or action.verb not in ("pick", "place")
        assert action.target or action.verb not in ("go", "face", "look", "find", "reach", "point")


def test_numbers_in_words(flat):
    for number in range(1, 1000):
        for text in (
            f"move forward {spelt(number, False)} cm",
            f"avance de {spelt(number, True)} cm",
        ):
            assert understand(text, flat)[0].target.offset[0] == pytest.approx(number / 100), text


@given(orders, st.sampled_from(["NFC", "NFD"]), st.sampled_from([" ", "  ", "\u00a0", "\t"]))
def test_case_accents_and_spacing_do_not_matter(parse, text, form, space):
    typed = unicodedata.normalize(form, text.upper()).replace(" ", space).replace("'", "’")
    assert parse(f"\ufeff{typed}\r\n") == ORDERS[text]
    bare = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    assert parse(bare) == ORDERS[text]


def test_a_typo_never_gives_another_order(parse):
    """A letter dropped, doubled or swapped, in each long word: most are mended."""
    mended = tried = 0
    for text, label in ORDERS.items():
        for word in re.finditer(r"[^\W\d]{5,}", text):
            at = (word.start() + word.end()) // 2
            for middle in (text[at + 1], text[at] + text[at : at + 2], text[at + 1] + text[at]):
                tried += 1
                with suppress(NotUnderstood):
                    got = parse(typed := text[:at] + middle + text[at + 2 :])
                    assert got == label or "?" in got or got == "stop", typed
                    mended += got == label
    assert mended > 0.8 * tried


def test_a_negation_anywhere_moves_nothing(flat):
    for text in ORDERS:
        words = text.split()
        for at in range(len(words) + 1):
            for negation in ("not", "never", "don't") if text.isascii() else ("pas", "jamais"):
                denied = " ".join([*words[:at], negation, *words[at:]])
                assert all(action.doubt for action in motions(denied, flat)[:1]), denied


@given(
    orders,
    st.sampled_from(
        ["he said {}", "{}, she said", "if {}", "did you {}", "I will {}", "il a dit {}"]
    ),
)
def test_an_order_that_is_only_spoken_of_moves_nothing(flat, text, frame):
    assert not motions(frame.format(text), flat)


@given(orders, st.sampled_from(["juggle the moon", "pick up the unicorn", "move 3", "lave le bol"]))
def test_one_clause_that_fails_voids_the_utterance(flat, text, failing):
    assert not motions(f"{text}. {failing}", flat) + motions(f"{failing}. {text}", flat)


@settings(max_examples=300)
@given(st.text(max_size=60) | st.text("0123456789.,-+/ xyzm°", max_size=20).map("go to {}".format))
def test_any_text_is_understood_or_refused(flat, text):
    with suppress(NotUnderstood):
        check(understand(text, flat), flat)


@st.composite
def garbled(draw):
    words = draw(orders).split()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 2))] = draw(
            st.lists(st.sampled_from(WORDS), max_size=2)
        )
    return " ".join(words)


@settings(max_examples=500)
@given(st.lists(garbled(), min_size=1, max_size=3), st.booleans(), st.booleans())
def test_every_utterance_of_a_garbled_talk_gets_one_sound_answer(flat, texts, empty, mobile):
    interpreter, scene = Interpreter(Repertoire(mobile=mobile)), Scene() if empty else flat
    for now, text in enumerate([*texts, "yes"]):
        interpreter.observe(interpreter.utterance_epoch or Epoch("boot", 0), now - 0.5)
        (output,) = interpreter.hear(text, scene, now)
        if isinstance(output, Order):
            check(output.actions, scene)


@given(st.text(min_size=1, max_size=20).filter(str.strip))
def test_any_name_can_be_in_a_scene(name):
    place = {"name": "door", "position": [1, 0, 0]}
    scene = Scene([*Scene.from_dict({"objects": [place]})])
    scene = scene.with_object(type(scene["door"])(name, (2.0, 0.0, 0.0), words=(name,), color=name))
    assert vocabulary(scene, "fr")
    for text in (f"look at {name}", "look at the gizmo"):
        with suppress(NotUnderstood):
            check(understand(text, scene), scene)


@pytest.mark.parametrize(
    "piece", ["the ", "go ", "please ", "and ", "near the cup ", "1 ", "red ", "le "]
)
def test_the_longest_utterance_does_not_blow_up(flat, piece):
    for start in ("", "put the apple ", "prends "):
        with suppress(NotUnderstood):
            check(understand(start + piece * (1980 // len(piece)), flat), flat)
    with pytest.raises(NotUnderstood, match="2000 characters"):
        understand(piece * 100_000, flat)


def test_the_agents_own_words_never_move_it(flat):
    replies = [text for data in DATA.values() for text in data["say"].values()]
    spoken = [one for one in vars(phrases).values() if isinstance(one, phrases.Phrase)]
    replies += [phrase.in_language(code) for phrase in spoken for code in LANGUAGES]
    for template in replies:
        for thing, order in (("the apple", "pick up the apple"), ("la pomme", "prends la pomme")):
            slots = {None: "", "word": order, "clause": order}
            pieces = Formatter().parse(template)
            text = "".join(words + slots.get(name, thing) for words, name, *_ in pieces)
            if text.strip("«» ") != order:  # the template of a bare name
                assert not motions(text, flat), text


def test_both_languages_can_say_the_same_things():
    english, french = (DATA[code] for code in LANGUAGES)

    def slots(data):
        return {
            key: {name for _, name, *_ in Formatter().parse(text)} - {None}
            for key, text in data["say"].items()
        }

    assert slots(english) == slots(french)
    assert english["words"]["colour"].keys() == french["words"]["colour"].keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_verb_of_the_data_has_a_meaning(flat, language):
    verbs = [
        phrase
        for phrase in lexicon(language).phrases.senses
        if lexicon(language).phrases.values(phrase, "verb")
    ]
    assert len(verbs) > 200
    for verb in verbs:
        with suppress(NotUnderstood):
            check(understand(f"{verb} apple", flat), flat)
