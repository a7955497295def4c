import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rig import robot_named

from agent_planner import BadInput
from agent_planner.chains import compiler
from agent_planner.chains.checks import MAX_OPERATORS
from agent_planner.chains.compiler import compile_text, load_plan

CLEAN = """\
; tête à gauche, puis à droite
( ( (move #head (0 0 0.5))
    PUIS (move #head [-0.5 0.05]) ) )
"""


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \n\n").rstrip(),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.upper(),
        CLEAN.lower(),
        CLEAN.replace("-", "\N{MINUS SIGN}"),
        CLEAN.replace("0.05", "5e-2").replace("0 0.5", "0 +.5"),
        CLEAN.replace("0 0 0.5", "0, 0, 0.5"),
        CLEAN.replace("0 0 0.5", "0,0,0.5").replace("5 0.05", "5,0.05"),
    ],
)
def test_a_plan_as_people_save_it_is_the_clean_plan(saved, tmp_path):
    file, robot = tmp_path / "mon plan é.txt", robot_named("mobile")
    file.write_bytes(saved.encode())
    (chain,) = load_plan(file, robot)
    assert [operator.targets for operator in chain.operators] == [(0.5, 0.0), (-0.5, 0.05)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace(".", ",").encode(), "line 2: the comma in '0,5' is ambiguous"),
        (b"(((move #head [0,1])))", "the comma in '0,1' is ambiguous"),
        (CLEAN.encode("utf-16"), "save it as UTF-8"),
        (CLEAN.encode("cp1252"), "save it as UTF-8"),
        (b"; nothing\n", "there is no plan"),
        (CLEAN.encode()[:-2], r"line 2: this '\(' is never closed"),
        (CLEAN.encode() + b")", r"line 4: this '\)' closes nothing"),
        (CLEAN.encode() * 2, "line 5: .* outside the plan"),
        (b"(((move #head [0 1e999])))", "too large"),
        (b"(" * 100_000, "nested deeper than the limit"),
        (b" " * 5 * 2**20, "larger than the limit of 4 MiB"),
    ],
    ids=range(11),
)
def test_a_doubtful_file_is_refused_by_name(content, cause, tmp_path):
    file = tmp_path / "plan.txt"
    file.write_bytes(content)
    with pytest.raises(BadInput, match=rf"plan\.txt.*{cause}"):
        load_plan(file, robot_named("mobile"))


@pytest.mark.parametrize(("between", "cause"), [(" PUIS ", "20,000"), (" ", "moved twice")])
def test_a_plan_past_a_limit_is_refused_before_its_moves_are_solved(between, cause, monkeypatch):
    solved, solve = [], compiler.joint_targets
    monkeypatch.setattr(compiler, "joint_targets", lambda *a: solved.append(a) or solve(*a))
    moves = between.join(["(move #head (0 0 1))"] * (MAX_OPERATORS + 1))
    with pytest.raises(BadInput, match=cause):
        compile_text(f"(({moves}))", robot_named("mobile"))
    assert len(solved) <= 2


WORDS = [*compiler.USAGE, "PUIS", "BOUCLE", "base", "passes", "#head", "#gripper", "home", '""']
atoms = st.sampled_from([*WORDS, "0", "1", "-2.5", "1e300", "1,,2", "1,2,3"]) | st.text(max_size=3)
items = st.recursive(
    atoms,
    lambda inner: st.builds(
        lambda pair, parts: pair[0] + " ".join(parts) + pair[1],
        st.sampled_from(["()", "()", "[]"]),
        st.lists(inner, max_size=4),
    ),
    max_leaves=6,
)


@settings(max_examples=400)
@given(st.sampled_from(WORDS), st.lists(items, max_size=3))
def test_any_text_compiles_or_is_refused(form, arguments):
    with contextlib.suppress(BadInput):
        assert compile_text(f"((({form} {' '.join(arguments)})))", robot_named("mobile"))
