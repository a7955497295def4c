import json
from collections import Counter

import pytest
from random_hddl import RandomProblem

from agent_planner import Cancel, Cancelled
from agent_planner.planning.engine import Unsolvable, search
from agent_planner.planning.hddl import Problem

ORDERS = {
    "as written": {"_WEIGHTS": ()},
    "in turns": {"_HEAD_START": 0, "_ITEMS_PER_TURN": 3},
    **{f"best first {w}": {"_HEAD_START": -(10**9), "_WEIGHTS": [w]} for w in search._WEIGHTS},
}


@pytest.mark.parametrize("order", ORDERS)
def test_random_problems_get_a_valid_plan_exactly_when_one_exists(order, hddl_files, monkeypatch):
    for name, value in ORDERS[order].items():
        monkeypatch.setattr(search, name, value)
    verdicts = Counter()
    for seed in range(250):
        random = RandomProblem(f"{order} {seed}")
        solvable = random.is_solvable(most_steps=3000)
        verdicts[solvable] += 1
        problem = Problem.load(*hddl_files(*random.files()))
        if solvable:
            random.check(problem.ipc_plan(problem.solve()))
        elif solvable is not None:
            with pytest.raises(Unsolvable):
                problem.solve()
    assert min(verdicts[True], verdicts[False]) > 50


FEATURES = {
    "abort-iteration": ["noop a"],
    "arguments": ["noop b b"],
    "constants": ["noop a"],
    "empty-methods-empty-plan": [],
    "forall": ["noop"],
    "forall2": ["noop f"],
    "only-primitive": ["noop"],
    "sortof": ["noop a"],
    "synonymes": ["noop1", "noop2"] * 4,
}


@pytest.mark.parametrize("name", FEATURES)
def test_the_competitions_feature_tests(name, shared_data):
    folder = shared_data / "hddl" / "feature-tests"
    problem = Problem.load(folder / f"{name}-domain.hddl", folder / f"{name}.hddl")
    assert [" ".join(node.problem) for node in problem.actions(problem.solve())] == FEATURES[name]


def competition_problem(shared_data, name, index):
    pairs = json.loads((shared_data / "hddl" / "manifest.json").read_text())[name]
    return Problem.load(*(shared_data / "hddl" / name / file for file in pairs[index]))


@pytest.mark.parametrize(
    "name",
    [
        "Blocksworld-GTOHP",
        "Childsnack",
        "Depots",
        "Logistics-Learned-ECAI-16",
        "Minecraft-Regular",
        "Monroe-Fully-Observable",
        "Multiarm-Blocksworld",
        "Robot",
        "Snake",
        "Towers",
        "Transport",
        "Woodworking",
    ],
)
def test_a_middling_competition_problem_is_solved_in_little_memory(name, shared_data, monkeypatch):
    monkeypatch.setattr(search, "MAX_BYTES", 64 * 2**20)  # counted, so no matter of speed
    problem = competition_problem(shared_data, name, 5)
    assert problem.actions(problem.solve())


class CancelAfter(Cancel):
    def __init__(self, checks):
        super().__init__()
        self.left = checks

    def check(self):
        self.left -= 1
        if not self.left:
            self.set()
        super().check()


@pytest.mark.parametrize("checks", [1, 3, 10, 300])
def test_a_cancel_ends_a_search_at_any_stage(checks, hddl_files):
    switches = " ".join(f"s{index}" for index in range(60))
    files = hddl_files(
        """(define (domain switches) (:predicates (on ?s) (never))
          (:task play)
          (:method more :parameters (?s) :task (play) :ordered-tasks (and (flip ?s) (play)))
          (:method enough :task (play))
          (:action flip :parameters (?s) :effect (on ?s)))""",
        f"""(define (problem p) (:objects {switches}) (:htn :tasks (play))
          (:goal (or (never) (never))))""",
    )
    with pytest.raises(Cancelled):
        Problem.load(*files).solve(cancel=CancelAfter(checks))
