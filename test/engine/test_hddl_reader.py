import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kitchen_hddl import DOMAIN, PLAN, PROBLEM

from agent_planner import BadInput, NoPlan
from agent_planner.planning.engine import Unsolvable
from agent_planner.planning.hddl import Problem, forms, formulas, reader, vocabulary


def plan_of(files):
    problem = Problem.load(*files)
    return problem.ipc_plan(problem.solve())


def edited(old, new):
    assert (DOMAIN + PROBLEM).count(old) == 1
    return DOMAIN.replace(old, new), PROBLEM.replace(old, new)


SAVED = {
    "as it is": lambda text: text,
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "tabs and blank lines": lambda text: text.replace(" ", "\t").replace("\n", "\n\n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "comments": lambda text: text.replace("\n", ' ; not (this "one\n').rstrip(),
    "keywords in capitals": lambda text: re.sub(
        r"[:?]\S+|define|and", lambda m: m[0].upper(), text
    ),
    "tight types": lambda text: text.replace(" - ", " -"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way, hddl_files):
    assert plan_of(hddl_files(*map(SAVED[way], (DOMAIN, PROBLEM)))) == PLAN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(serve mug)", "(SERVE Mug)"),
        ("(< first second)", "(first < second)"),
        (":ordering", ":order"),
        ("(clean ?v - vessel)", "(clean ?v - vessel) (near ?v ?v)"),
        ("?p - vessel", "?p - (either pot cup)"),
        ("(not (full ?c))", "(or (clean ?c) (not (full ?c)))"),
        ("(not (full ?c))", "(imply (full ?c) (clean ?c))"),
        ("(not (full ?c))", "(exists (?x - pot) (full ?x))"),
        ("(not (full ?c))", "(forall (?x - cup) (not (full ?x)))"),
        (":ordering", ":constraints (and (not (= ?p ?c)) (sortof ?p - pot)) :ordering"),
        (":ordered-subtasks (serve mug)", ":parameters (?x - cup) :tasks (serve ?x)"),
    ],
)
def test_other_ways_to_say_the_same(old, new, hddl_files):
    assert plan_of(hddl_files(*edited(old, new))) == PLAN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(not (full ?c))", "(or (clean ?c) (full ?c))"),
        ("(not (full ?c))", "(or)"),
        ("(not (full ?c))", "(exists (?x - cup) (full ?x))"),
        ("(not (full ?c))", "(forall (?x - vessel) (full ?x))"),
        (":ordering", ":constraints (= ?p ?c) :ordering"),
        (":ordering", ":constraints (not (sortof ?p - pot)) :ordering"),
        ("(< first second)", "(second < first)"),
        ("(serve mug)", "(serve teapot)"),
        ("(:goal (full mug))", "(:goal (full teapot))"),
    ],
)
def test_no_condition_is_dropped(old, new, hddl_files):
    with pytest.raises(Unsolvable):
        plan_of(hddl_files(*edited(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "where", "message"),
    [
        (":effect (clean ?v)", ":effect (when (full ?v) (clean ?v))", "domain 13", "“when”"),
        (":effect (clean ?v)", ":effect (forall (?x) (clean ?x))", "domain 13", "“forall”"),
        (":effect (clean ?v)", ":effect (increase (total-cost) 1)", "domain 13", "“increase”"),
        (":effect (clean ?v)", ":effect (clean ?v) :duration (1)", "domain 13", ":duration"),
        (":effect (clean ?v)", ":effect (clean ?v) :effect ()", "domain 13", "given twice"),
        (":effect (clean ?v)", ":effect (clean ?w)", "domain 13", "undeclared variable “?w”"),
        (":effect (clean ?v)", ":effect (clean)", "domain 13", "takes 1 arguments, not 0"),
        ("(:action wash", "(:durative-action wash", "domain 13", ":durative-action"),
        ("(:action wash", "(:action serve", "domain 13", "declared twice"),
        ("(:task serve", "(:functions (cost)) (:task serve", "domain 6", ":functions"),
        ("(not (full ?c))", "(> (level ?c) 1)", "domain 10", "“>”"),
        ("(not (full ?c))", "(ful ?c)", "domain 10", "“ful”; the choices are: clean, full"),
        (":ordering (and (< first second))", "", "domain 11", "only total orders"),
        ("(< first second)", "(< first second) (< second first)", "domain 11", "circle"),
        ("(< first second)", "(< first third)", "domain 12", "unknown subtask “third”"),
        (":task (serve ?c)", ":task (wash ?c)", "domain 9", "is an action"),
        ("?p - vessel", "?p - kettle", "domain 8", "unknown type “kettle”"),
        ("(not (full ?from)))))", "(not (full ?from))))", "domain 2", "never closed"),
        ("(:goal (full mug)))", "(:goal (full mug))))", "problem 5", "closes nothing"),
        ("(:goal (full mug))", "(:metric minimize (cost))", "problem 5", ":metric"),
        ("(full teapot)", "(= (cost) 0)", "problem 4", "unsupported"),
        ("(full teapot)", "(full kettle)", "problem 4", "unknown object “kettle”"),
        ("teapot - pot", "teapot – pot", "problem 2", "“–” does not"),
        ("teapot - pot", "teapot mug - pot", "problem 2", "two types"),
    ],
)
def test_what_is_wrong_or_unsupported_is_refused_with_its_line(
    old, new, where, message, hddl_files
):
    place = "{}.hddl, line {}: ".format(*where.split())
    with pytest.raises(BadInput, match=f"{re.escape(place)}.*{re.escape(message)}"):
        Problem.load(*hddl_files(*edited(old, new)))


def test_a_failure_shows_the_objects_concerned(hddl_files):
    with pytest.raises(Unsolvable, match="“mug is of type cup”"):
        plan_of(hddl_files(DOMAIN, PROBLEM.replace("mug - cup", "mug - pot")))
    with pytest.raises(Unsolvable, match=re.escape("“(not (full mug))”")):
        plan_of(hddl_files(*edited("(full teapot)", "(full mug)")))


def many(pattern, count):
    return " ".join(pattern.format(index) for index in range(count))


def nested(depth):
    return "(not (full ?c))", "(or (clean ?c) " * depth + "(not (full ?c))" + ")" * depth


def conditions(count):
    return "(not (full ?c))", f"(and {many('(not (full ?c))', count)})"


def variables(count):
    return "?p - vessel", f"?p {many('?x{}', count - 2)} - vessel"


def types(count):
    return "cup pot -", f"cup pot {many('t{}', count - 4)} -"


def size(count):
    return "; Thé", ";" * (count - len(DOMAIN.encode())) + "; Thé"


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (nested, forms.MAX_NESTING - 4),
        (variables, vocabulary.MAX_PARAMETERS),
        (types, vocabulary.MAX_TYPES),
        (conditions, formulas.MAX_CONDITIONS),
        (size, reader.MAX_BYTES),
    ],
)
def test_each_limit_can_be_reached_and_not_passed(make, limit, hddl_files):
    assert plan_of(hddl_files(*edited(*make(limit)))) == PLAN
    with pytest.raises(BadInput, match=r"domain\.hddl.* the limit of"):
        Problem.load(*hddl_files(*edited(*make(limit + 1))))


def test_long_lists_of_effects_and_goals(hddl_files):
    facts = many("(seen o{})", 4000)
    domain = f"(define (domain d) (:predicates (seen ?x)) (:action see :effect (and {facts})))"

    def problem(goal):
        objects = f"(:objects extra {many('o{}', 4000)})"
        return f"(define (problem p) {objects} (:htn :tasks (see)) (:goal (and {facts} {goal})))"

    assert "0 see" in plan_of(hddl_files(domain, problem("(not (seen extra))")))
    for goal in ("(seen extra)", "(not (seen o7))"):
        with pytest.raises(Unsolvable, match=re.escape(goal)):
            plan_of(hddl_files(domain, problem(goal)))


def test_names_are_never_run_as_code(hddl_files):
    name = "x'+__import__['os'],{0}\\"
    texts = (text.replace("mug", name).replace("?c", "?" + name) for text in (DOMAIN, PROBLEM))
    assert plan_of(hddl_files(*texts)) == PLAN.replace("mug", name)


TOKENS = re.findall(r"[()]|[^\s()]+", DOMAIN.partition("\n")[2] + "|" + PROBLEM)
EXTRA = ["", "()", "(())", "-", "?", '"', '"x"', "=", "(= ?c)", "(not)", "(either)", "(?c)", "or"]
EXTRA += ["forall", "sortof", ":constraints", ":words", "object", "\0", "(or ())", "(sortof)"]
WORDS = [index for index, token in enumerate(TOKENS) if token not in "()|"]


@settings(max_examples=600)
@given(
    st.dictionaries(
        st.sampled_from(WORDS),
        st.sampled_from(sorted({*TOKENS, *EXTRA} - {"|"})),
        min_size=1,
        max_size=2,
    )
)
def test_a_damaged_file_is_solved_or_refused_by_name(hddl_files, damage):
    text = " ".join(damage.get(index, token) for index, token in enumerate(TOKENS))
    try:
        with suppress(NoPlan):
            assert plan_of(hddl_files(*text.split("|"))).startswith("==>")
    except BadInput as error:
        assert ".hddl" in str(error)
