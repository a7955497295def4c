import pytest

from agent_planner import BadInput
from agent_planner.planning.engine import PlanGenerator, Rule, Unsolvable
from agent_planner.planning.rule_files import TaskWords, load_rules

SKILL = Rule("place_on", "thing target", plan=lambda thing, target: [(thing, target)])
PYTHON = """
from agent_planner.planning.engine import Rule

FUNCTIONS = {"is_dirty": lambda world, thing: thing in world}
FACTS = [("rack", "drainer")]
RULES = [Rule("wash_up", words="wash up", problems=[("tidy", "sink")])]
"""
HDDL = """
(define (domain chores)
  (:predicates (rack ?r))
  (:task tidy :parameters (?to) :words ("tidy into ?TO" "range dans ?to"))
  (:method one :parameters (?thing ?to ?rack) :task (tidy ?to)
    :precondition (and (rack ?rack) (is-dirty ?thing))
    :ordered-subtasks (and (place-on ?thing ?to) (place-on ?thing ?rack))))
"""


@pytest.fixture
def load(tmp_path):
    def loaded(python=PYTHON, hddl=HDDL):
        (tmp_path / "own.py").write_text(python, encoding="utf-8")
        (tmp_path / "own.hddl").write_text(hddl, encoding="utf-8")
        own = load_rules(sorted(tmp_path.glob("own.*")))
        return own, PlanGenerator([*own.rules, SKILL], own.functions)

    return loaded


def test_python_and_hddl_rules_call_one_another_and_the_skills(load):
    own, generator = load()
    solution = generator.solve([("wash_up",)], {"plate"}, own.facts, ["cup", "plate"])
    assert solution.steps == [("plate", "sink"), ("plate", "drainer")]
    with pytest.raises(Unsolvable, match=r"rule “one”, precondition “\(is-dirty cup\)”"):
        generator.solve([("wash_up",)], set(), own.facts, ["cup", "plate"])


def test_tasks_have_their_words(load):
    assert load()[0].words == (
        TaskWords("wash_up", (), ("wash up",)),
        TaskWords("tidy", ("to",), ("tidy into ?to", "range dans ?to")),
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(is-dirty ?thing)", "(is-dirt ?thing)", "own.hddl, line 6: “is-dirt”.* are: is_dirty"),
        ("(is-dirty ?thing)", "(is-dirty)", "own.hddl, line 6: “is-dirty”.*thing"),
        ("(place-on ?thing ?to)", "(plaec ?to)", "own.hddl, line 5.*“plaec”.*place_on"),
        ("(place-on ?thing ?to)", "(place-on ?to)", "own.hddl, line 5.*takes 2 arguments"),
        ("(:predicates", "(:action place_on :parameters (?a ?b)) (:predicates", "already a skill"),
        ("(:predicates", "(:action place-on :parameters (?a ?b)) (:predicates", "already a skill"),
        ("range dans ?to", "range", r"own.hddl, line 4: “range” must name.*\?to"),
        ('words="wash up"', 'words="?"', "own.py: .*has no words"),
        ("FACTS = [", "FACTS = [1 / 0, ", "own.py, line 5: ZeroDivisionError"),
        ("FACTS = [", "FACTS = [[", r"own.py: SyntaxError.*line 5"),
        ("FACTS = [", 'FACTS = ["rack", ', "own.py: FACTS must be a list, each of them a tuple"),
        ("RULES = [", "RULES = [None, ", "own.py: RULES must be a list, each of them a Rule"),
        ('"sink"', '"?where"', r"own.py, line 6: rule “wash_up”: nothing binds \?where"),
    ],
)
def test_a_mistake_is_named_with_its_file_when_loading(load, old, new, message):
    with pytest.raises(BadInput, match=message):
        load(PYTHON.replace(old, new), HDDL.replace(old, new))


def test_a_robot_takes_no_tasks_from_a_problem_file(load):
    with pytest.raises(BadInput, match="tasks come from orders"):
        load(hddl=HDDL + "(define (problem p) (:htn :tasks (tidy sink)))")


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone.py", "No such file"), ("gone.hddl", "No such file"), ("own.txt", r"\.py or \.hddl")],
)
def test_a_file_that_cannot_be_rules(tmp_path, name, message):
    with pytest.raises(BadInput, match=f"{name}: .*{message}"):
        load_rules(tmp_path / name)
