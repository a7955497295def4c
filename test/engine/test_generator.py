import sys
from itertools import count

import pytest

from agent_planner import BadInput, Cancel, Cancelled, NoPlan
from agent_planner.planning.engine import (
    GaveUp,
    PlanGenerator,
    Rule,
    Unsolvable,
    absent,
    each,
    facts,
    holds,
    let,
    pure,
    search,
)


def solve(rules, *problems, **options):
    return PlanGenerator(rules).solve(problems, **options)


def emits(name, variables="", **fields):
    return Rule(name, variables, plan=lambda: [name], **fields)


WALL = 3
TRAVEL = [
    Rule(
        "go",
        "goal",
        label="round the wall",
        when=[lambda world, goal: world < WALL < goal, let("corner", lambda: WALL)],
        problems=[("leg", "?corner"), ("leg", "?goal")],
    ),
    Rule("go", "goal", label="straight", problems=[("leg", "?goal")]),
    Rule("leg", "end", plan=lambda world, end: [(world, end)], change=lambda end: end),
]


def test_each_rule_plans_on_the_world_that_earlier_ones_left():
    solution = solve(TRAVEL, ("go", 5), ("go", 7), world=0)
    assert solution.steps == [(0, 3), (3, 5), (5, 7)]
    assert solution.world == 7


def test_each_first_level_problem_is_one_sub_plan():
    sub_plans = solve(TRAVEL, ("go", 5), world=0).sub_plans
    assert [(one.problem, one.steps, one.before, one.after) for one in sub_plans] == [
        (("leg", 3), ((0, 3),), 0, 3),
        (("leg", 5), ((3, 5),), 3, 5),
    ]


def test_the_explanation_is_the_tree_with_the_rules_chosen():
    assert solve(TRAVEL, ("go", 5), world=0).explain().splitlines() == [
        "(go 5)  by “round the wall”",
        "  (leg 3)",
        "  (leg 5)",
    ]


def test_a_rules_own_steps_come_before_those_of_its_problems():
    rules = [emits("top", problems=[("first",), ("second",)]), emits("first"), emits("second")]
    assert solve(rules, ("top",)).steps == ["top", "first", "second"]


def test_a_later_failure_undoes_an_earlier_choice_with_its_world_and_facts():
    rules = [
        Rule(
            "grasp",
            when=[each("side", lambda: ["top", "front", "back"])],
            plan=lambda side: [side],
            change=lambda world, side: (*world, side),
            add=[("held", "?side")],
        ),
        Rule("shelve", when=[lambda world: world[-1] != "top"]),
    ]
    solution = solve(rules, ("grasp",), ("shelve",), world=())
    assert (solution.steps, solution.world) == (["front"], ("front",))
    assert solution.facts == {("held", "front")}


def test_alternatives_are_computed_only_when_needed():
    numbers = count()
    rule = Rule("choose", when=[each("n", lambda: numbers), lambda n: n == 2])
    solve([rule], ("choose",))
    assert next(numbers) == 3


def test_facts_bind_variables_and_change():
    rule = Rule(
        "fill",
        when=[holds("cup", "?cup"), absent("full", "?cup"), absent("on", "?lid", "?cup")],
        plan=lambda cup: [cup],
        add=[("full", "?cup")],
    )
    given = [("cup", "a"), ("cup", "b"), ("cup", "c"), ("cup", "d"), ("on", "saucer", "b")]
    assert solve([rule], ("fill",), ("fill",), facts=[*given, ("full", "a")]).steps == ["c", "d"]


def test_a_fact_both_deleted_and_added_holds():
    rule = Rule("stay", add=[("here",)], delete=[("here",)])
    assert ("here",) in solve([rule], ("stay",), facts=[("here",)]).facts


def test_a_generator_keeps_nothing_from_one_search_to_the_next():
    generator = PlanGenerator([Rule("take", when=[holds("has", "?x")], plan=lambda x: [x])])
    for name in "ab":
        assert generator.solve([("take",)], facts=[("has", name)]).steps == [name]


@pytest.mark.parametrize("declare", [lambda function: function, pure])
def test_only_pure_functions_have_their_results_reused(declare):
    calls = []

    def measured():
        calls.append(None)
        return True

    rules = [
        Rule("top", problems=[("prepare",), ("fail",)]),
        Rule("top", problems=[("prepare",), ("rest",)]),
        Rule("prepare", when=[declare(measured)], problems=[("rest",)]),
        Rule("fail", when=[pure(lambda: False)]),
        Rule("rest"),
    ]
    solve(rules, ("top",))
    assert len(calls) == (1 if declare is pure else 2)


def test_recursion_is_not_bounded_by_pythons():
    depth = 20 * sys.getrecursionlimit()
    rules = [
        Rule("down", "n", when=[lambda n: n == 0]),
        Rule("down", "n", problems=lambda n: [("down", n - 1), ("up",)]),
        emits("up"),
    ]
    solution = solve(rules, ("down", depth), timeout=None)
    assert solution.steps == ["up"] * depth
    assert len(solution.explain()) < 200 * depth


ROADS = [
    Rule("reach", "to", when=[holds("road", "?by", "?to")], problems=[("reach", "?by"), ("on",)]),
    Rule("reach", "to", when=[holds("start", "?to")]),
    Rule("on", plan=pure(lambda: ["on"])),
]
RING = [("road", "a", "b"), ("road", "b", "c"), ("road", "c", "a"), ("road", "a", "a")]


def test_left_recursion_round_a_cycle_finds_its_plan():
    assert solve(ROADS, ("reach", "c"), facts=[*RING, ("start", "a")]).steps == ["on", "on"]


def test_left_recursion_round_a_cycle_proves_that_there_is_none():
    with pytest.raises(Unsolvable):
        solve(ROADS, ("reach", "c"), facts=[*RING, ("start", "island")], timeout=None)


def test_a_failure_names_the_rule_the_precondition_and_the_cause():
    def fits_the_gripper():
        raise NoPlan("it is too wide", french="c'est trop large")

    rules = [Rule("pick", "thing", label="from above", when=[fits_the_gripper])]
    with pytest.raises(Unsolvable) as caught:
        solve(rules, ("pick", "bottle"))
    assert (
        str(caught.value) == "it is too wide (rule “from above”, precondition “fits the gripper”)"
    )
    assert caught.value.in_language("fr").startswith("c'est trop large (règle « from above »")
    assert caught.value.failure.problem == ("pick", "bottle")


def test_a_failure_on_the_way_to_a_solved_problem_is_not_blamed():
    def blocked():
        raise NoPlan("the left is blocked")

    rules = [Rule("pass", when=[blocked]), emits("pass"), Rule("open", when=[holds("key")])]
    with pytest.raises(Unsolvable, match=r"\(open\) fails.*\(key\)"):
        solve(rules, ("pass",), ("open",))


def test_a_fact_that_a_later_problem_lacks_is_blamed():
    rules = [
        Rule("make", problems=[("fetch",), ("rest",), ("brew",)]),
        Rule("fetch", when=[holds("shelf", "?x")], add=[("have", "?x")]),
        Rule("rest"),
        Rule("brew", when=[holds("have", "tea")]),
    ]
    with pytest.raises(Unsolvable, match=r"\(have tea\), needed later"):
        solve(rules, ("make",), facts=[("shelf", "coffee")])


def test_once_forgoes_alternatives_and_so_proves_nothing():
    def rules(once):
        choice = each("n", lambda: [1, 2])
        return [
            Rule("choose", when=[choice], change=lambda n: n, once=once),
            Rule("check", when=[lambda world: world == 2]),
        ]

    assert solve(rules(False), ("choose",), ("check",)).world == 2
    with pytest.raises(GaveUp):
        solve(rules(True), ("choose",), ("check",))


def test_a_function_that_gave_up_proves_nothing():
    def inner_search():
        raise GaveUp([], "out of tries")

    with pytest.raises(GaveUp, match="out of tries"):
        solve([Rule("try", when=[inner_search])], ("try",))


ENDLESS = {
    "recursion": [Rule("run", when=[lambda: True], problems=[("run",)])],
    "alternatives": [Rule("run", when=[each("n", lambda: count()), holds("never", "?n")])],
    "join": [Rule("run", when=[*(holds("n", f"?x{i}") for i in range(9)), lambda: False])],
}


@pytest.mark.parametrize("kind", ENDLESS)
def test_an_endless_search_gives_up_at_its_time_limit(kind):
    with pytest.raises(GaveUp, match=r"gave up after 0\.05 s"):
        solve(ENDLESS[kind], ("run",), facts=[("n", i) for i in range(50)], timeout=0.05)


def test_no_function_runs_after_a_cancel():
    cancel, seen = Cancel(), []

    def tried(n):
        seen.append(n)
        if n == 5:
            cancel.set()

    rule = Rule("run", when=[each("n", lambda: count()), tried])
    with pytest.raises(Cancelled):
        solve([rule], ("run",), timeout=None, cancel=cancel)
    assert seen[-1] == 5


def test_a_cancel_inside_a_function_is_not_a_failed_precondition():
    def interrupted():
        raise Cancelled

    with pytest.raises(Cancelled):
        solve([Rule("run", when=[interrupted]), emits("run")], ("run",))


def test_limits_of_memory_are_giving_up(monkeypatch):
    monkeypatch.setattr(search, "MAX_BYTES", 10**6)
    monkeypatch.setattr(facts, "MAX_CHANGING_FACTS", 10)
    with pytest.raises(GaveUp, match="memory limit"):
        solve(ENDLESS["recursion"], ("run",), timeout=None)
    with pytest.raises(GaveUp, match="changing facts"):
        solve([Rule("mark", "n", add=[("mark", "?n")])], *(("mark", n) for n in range(20)))


def test_a_plan_too_long_to_hold_is_given_up():
    rules = [Rule(f"t{i}", problems=[(f"t{i + 1}",)] * 2) for i in range(80)]
    with pytest.raises(GaveUp, match="memory limit"):
        solve([*rules, Rule("t80")], ("t0",), timeout=None)


def values():
    yield 1


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"when": [lambda cup: True]}, "asks for “cup”; it can have: thing, world, facts"),
        ({"when": ["clear"]}, "expected a function"),
        ({"when": [let("thing", lambda: 1)]}, "“thing” already has a value"),
        ({"when": [let("n", values)]}, r"use each\(\)"),
        ({"when": [values]}, r"wrap it in each\(\)"),
        ({"when": [let("a b", lambda: (1, 2, 3))]}, "gave 3 values, not 2"),
        ({"when": [lambda thing: 1 / 0]}, r"ZeroDivisionError.*test_generator.py, line \d+"),
        ({"problems": [("job", "?other")]}, r"nothing binds \?other"),
        ({"problems": ["job"]}, "lists tuples"),
        ({"problems": [("jbo", "?thing")]}, "no rule solves “jbo”; the problems are: job"),
        ({"problems": lambda: [("job",)]}, "“job” takes 1 arguments, not 0"),
        ({"plan": lambda: "(move #head (0 0 0))"}, "must return a list"),
        ({"change": lambda: None}, "must return the new world"),
    ],
)
def test_a_mistake_in_a_rule_is_named(fields, message):
    with pytest.raises(BadInput, match=f"rule “job”: .*{message}"):
        solve([Rule("job", "thing", **fields)], ("job", "cup"))
