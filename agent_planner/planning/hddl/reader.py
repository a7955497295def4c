"""Reads HDDL domains and problems. They are data: nothing in them is ever run."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from agent_planner.files import read_text
from agent_planner.planning.engine.conditions import NoneOf
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.rulebook import pythonic
from agent_planner.planning.engine.terms import IS_A, Atom
from agent_planner.planning.engine.words import TaskWords
from agent_planner.planning.hddl.forms import Form, parse, quote
from agent_planner.planning.hddl.formulas import conditions, constrain, effects
from agent_planner.planning.hddl.networks import NETWORK_FIELDS, subtasks
from agent_planner.planning.hddl.vocabulary import Declared, Vocabulary, narrowed

MAX_BYTES = 4 * 2**20

# With a space in them, these cannot be the names of a file's tasks.
NETWORK = "the problem"
GOAL = "the goal"

_SECTIONS = {
    "domain": (
        ":requirements",
        ":types",
        ":constants",
        ":predicates",
        ":task",
        ":method",
        ":action",
    ),
    "problem": (":domain", ":requirements", ":objects", ":htn", ":init", ":goal"),
}
_NEVER = NoneOf((), (), "a method for it")


@dataclass
class Definitions:
    """What some HDDL files define together. A problem's tasks and goal are the rule `NETWORK`."""

    rules: list[Rule] = field(default_factory=list)
    facts: list[Atom] = field(default_factory=list)
    actions: set[str] = field(default_factory=set)
    words: list[TaskWords] = field(default_factory=list)


def read_hddl(paths: Iterable[str | Path], for_robot: bool = False) -> Definitions:
    """Raises `BadInput`, with the file and line, on anything wrong or not supported.

    With `for_robot`, what is not declared is left to the robot's planner: a task is a stock skill,
    a predicate is a registered function, and an object is in the scene.
    """
    sections: dict[str, list[Form]] = {key: [] for keys in _SECTIONS.values() for key in keys}
    for path in paths:
        _gather(parse(read_text(path, MAX_BYTES), str(path)), sections)
    return _Reader(for_robot).read(sections)


def _gather(file: Form, sections: dict[str, list[Form]]) -> None:
    expected = "expected (define (domain NAME) ...) or (define (problem NAME) ...)"
    if not file:
        raise file.error(f"the file is empty; {expected}")
    for define in file:
        if not (isinstance(define, Form) and define.keyword == "define" and len(define) > 1):
            raise file.error(f"{expected}, not {quote(define)}", define)
        title = define.form(define[1])
        if title.keyword not in _SECTIONS or len(title) != 2:
            raise title.error(expected)
        for item in define[2:]:
            section = define.form(item)
            if section.keyword not in _SECTIONS[title.keyword]:
                what = f"unsupported section of a {title.keyword}"
                raise section.unknown(what, section.keyword, _SECTIONS[title.keyword])
            sections[section.keyword].append(section)


class _Reader:
    def __init__(self, for_robot: bool) -> None:
        self.known = Vocabulary(open_ended=for_robot)
        self.found = Definitions()

    def read(self, sections: dict[str, list[Form]]) -> Definitions:
        known, found = self.known, self.found
        for form in sections[":requirements"]:
            for flag in form[1:]:
                if not (isinstance(flag, str) and flag.startswith(":")):
                    raise form.error(f"expected a :requirement, not {quote(flag)}", flag)
        for form in sections[":domain"]:
            if len(form) != 2:
                raise form.error("expected (:domain NAME)")
        for form in sections[":types"]:
            known.declare_types(form)
        for form in sections[":constants"] + sections[":objects"]:
            known.declare_objects(form)
        for section in sections[":predicates"]:
            for form in map(section.form, section[1:]):
                known.declare(known.predicates, form, form.name(0), known.columns(form))
        tasks = [(self._declare(form)[0], form) for form in sections[":task"]]
        found.rules += map(self._action, sections[":action"])
        found.rules += map(self._method, sections[":method"])
        solved = {rule.name for rule in found.rules}
        found.rules += [
            Rule(task.name, tuple(task.parameters), when=[_NEVER], source=form.where(), alone=True)
            for task, form in tasks
            if task.name not in solved
        ]
        found.facts += [(IS_A, *declared) for declared in known.objects.values()]
        for section in sections[":init"]:
            found.facts += [self._fact(section.form(item)) for item in section[1:]]
        found.rules += self._network(sections[":htn"], sections[":goal"])
        return found

    def _declare(self, form: Form, *more_fields: str) -> tuple[Declared, dict[str, Form]]:
        name = form.name(1)
        fields = form.fields(2, (":parameters", ":words", *more_fields))
        parameters = self.known.parameters(fields.get(":parameters"))
        if words := fields.get(":words"):
            if not all(isinstance(item, str) and item.startswith('"') for item in words):
                raise words.error(':words lists phrases in quotes, as ("make tea" "fais du thé")')
            phrases = (re.sub(r"\?[\w-]+", lambda slot: slot[0].lower(), w[1:-1]) for w in words)
            task_words = TaskWords(name, tuple(v[1:] for v in parameters), tuple(phrases))
            task_words.check(words.where())
            self.found.words.append(task_words)
        return self.known.declare(self.known.tasks, form, name, parameters), fields

    def _action(self, form: Form) -> Rule:
        action, fields = self._declare(form, ":precondition", ":effect")
        self.found.actions.add(action.name)
        added, deleted = effects(fields.get(":effect"), action.parameters, self.known)
        return Rule(
            action.name,
            tuple(action.parameters),
            types=action.parameters,
            when=conditions(fields.get(":precondition"), action.parameters, self.known),
            add=added,
            delete=deleted,
            source=form.where(),
            alone=True,
        )

    def _method(self, form: Form) -> Rule:
        known, label = self.known, form.name(1)
        fields = form.fields(2, (":parameters", ":task", ":precondition", *NETWORK_FIELDS))
        if ":task" not in fields:
            raise form.error(f"the method “{label}” has no :task")
        scope = known.parameters(fields.get(":parameters"))
        name, *head = known.task(fields[":task"], scope)
        if name in self.found.actions:
            raise fields[":task"].error(f"“{name}” is an action: it cannot have a method")
        declared = known.tasks.get(name.lower())
        for term, kind in zip(head, declared.parameters.values() if declared else (), strict=False):
            if term in scope:
                scope[term] = narrowed(scope[term], kind)
            elif not known.is_a(term, kind):
                raise fields[":task"].error(f"“{term}” is not of type {kind.name}")
        constraints = constrain(fields.get(":constraints"), scope, known)
        return Rule(
            name if declared else pythonic(name),
            head,
            label=label,
            types=scope,
            when=constraints + conditions(fields.get(":precondition"), scope, known),
            problems=subtasks(fields, scope, known),
            source=form.where(),
            alone=declared is not None,
        )

    def _fact(self, form: Form) -> Atom:
        if form.keyword in ("not", "="):
            raise form.error(f"unsupported: {quote(form)}; :init lists the facts that are true")
        return self.known.atom(self.known.predicates, form, {})

    def _network(self, networks: list[Form], goals: list[Form]) -> list[Rule]:
        if self.known.open_ended and (forms := networks + goals):
            raise forms[0].error(
                f"a robot's tasks come from orders: remove {forms[0][0]}, and give a task :words"
            )
        for form in networks[1:] + goals[1:]:
            raise form.error(f"{form[0]} is given twice")
        if not networks:
            return []
        fields = networks[0].fields(1, (":parameters", *NETWORK_FIELDS))
        scope = self.known.parameters(fields.get(":parameters"))
        constraints = constrain(fields.get(":constraints"), scope, self.known)
        goal = conditions(goals[0].operands(1)[0] if goals else None, {}, self.known)
        tasks = [*subtasks(fields, scope, self.known), (GOAL,)]
        return [Rule(NETWORK, types=scope, when=constraints, problems=tasks), Rule(GOAL, when=goal)]
