import json

import pytest
from kitchen_hddl import DOMAIN, PLAN, PROBLEM

from agent_planner.cli.main import main


@pytest.fixture
def solve(hddl_files, capsys):
    def run(domain, problem, *options):
        status = main(["solve", *map(str, hddl_files(domain, problem)), *options])
        return status, *capsys.readouterr()

    return run


def test_it_prints_the_plan_in_the_competitions_format(solve):
    assert solve(DOMAIN, PROBLEM) == (0, PLAN + "\n", "")


def test_json(solve):
    report = json.loads(solve(DOMAIN, PROBLEM, "--json")[1])
    assert (report["code"], report["plan"]) == ("solved", PLAN)
    assert report["actions"] == [["wash", "mug"], ["pour", "teapot", "mug"]]


def test_no_plan_exists_is_said_with_the_reason(solve):
    status, out, error = solve(DOMAIN, PROBLEM.replace("(full teapot)", ""), "--json")
    assert (status, json.loads(out)["code"]) == (1, "unsolvable")
    assert "no plan exists" in error
    assert "“(full ?p)”" in error


def test_giving_up_never_claims_that_no_plan_exists(solve):
    status, out, error = solve(DOMAIN, PROBLEM, "--json", "--timeout", "1e-12")
    assert (status, json.loads(out)["code"]) == (1, "gave up")
    assert "gave up" in error
    assert "no plan" not in error


@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        ("", (), "problem.hddl, line 1: the file is empty"),
        ("(define (problem p))", (), "problem.hddl: no (:htn"),
        (PROBLEM.encode("utf-16"), (), "problem.hddl: not UTF-8"),
        (PROBLEM, ("--timeout", "0"), "above zero"),
        (PROBLEM, ("--timeout", "nan"), "above zero"),
    ],
    ids=["empty", "no tasks", "UTF-16", "no time", "not a number"],
)
def test_bad_input_is_refused(solve, problem, options, message):
    status, out, error = solve(DOMAIN, problem, *options)
    assert (status, out) == (2, "")
    assert message in error
