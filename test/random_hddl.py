"""Random small HDDL problems, with a naive solver and plan checker that share no product code.

A formula, fact or task is a nested tuple of words, which `text` writes as HDDL.
"""

import random
from collections import defaultdict
from dataclasses import dataclass
from itertools import product

OBJECTS = {"a": "cup", "b": "cup", "c": "box"}
OF_TYPE = {"cup": "ab", "box": "c", "thing": "abc", "object": "abc", "ghost": ""}
PREDICATES = {"lit": 0, "full": 1, "near": 2, "heavy": 1}
CHANGING = ("lit", "full", "near")


@dataclass
class Schema:
    """An action, which has no subtasks, or a method."""

    name: str
    head: tuple
    types: dict
    precondition: tuple
    effects: tuple = ()
    subtasks: tuple = ()


def text(form):
    return form if isinstance(form, str) else f"({' '.join(map(text, form))})"


def typed(types):
    return tuple(f"{name} - {kind}" for name, kind in types.items())


def ground(atom, values):
    return tuple(values.get(term, term) for term in atom)


def assignments(types):
    for chosen in product(*(OF_TYPE[kind] for kind in types.values())):
        yield dict(zip(types, chosen, strict=True))


def is_true(formula, values, state):
    match formula:
        case ("and" | "or" as word, *parts):
            return (all if word == "and" else any)(is_true(p, values, state) for p in parts)
        case ("not", part):
            return not is_true(part, values, state)
        case ("imply", premise, conclusion):
            return not is_true(premise, values, state) or is_true(conclusion, values, state)
        case ("forall" | "exists" as word, (name, "-", kind), part):
            cases = (is_true(part, values | {name: one}, state) for one in OF_TYPE[kind])
            return all(cases) if word == "forall" else any(cases)
        case ("=", *terms):
            return len(set(ground(terms, values))) == 1
    return ground(formula, values) in state


def applied(schema, values, state):
    deleted = {ground(effect[1], values) for effect in schema.effects if effect[0] == "not"}
    return state - deleted | {ground(e, values) for e in schema.effects if e[0] != "not"}


class RandomProblem:
    def __init__(self, seed):
        self._rng = rng = random.Random(seed)
        self.tasks = {f"task{i}": self._types("t", 2) for i in range(3)}
        self.actions = {f"act{i}": self._types("p", 3) for i in range(4)}
        self.schemas = [*map(self._action, self.actions)]
        self.schemas += [self._method(f"way{i}", f"task{i % 3}") for i in range(rng.randint(4, 12))]
        types = self._types("n", 2)
        self.root = Schema("root", ("root",), types, ("and",), (), self._network(types, 1))
        self.goal = self._conjunction({})
        facts = [(p, *row) for p, n in PREDICATES.items() for row in product(OBJECTS, repeat=n)]
        self.start = frozenset(fact for fact in facts if rng.random() < 0.5)

    def _types(self, prefix, most):
        kinds = self._rng.choices(list(OF_TYPE), (3, 1, 12, 12, 0.2), k=self._rng.randint(0, most))
        return {f"?{prefix}{index}": kind for index, kind in enumerate(kinds)}

    def _terms(self, count, types):
        return self._rng.choices([*types] * 5 + [*OBJECTS], k=count)

    def _fact(self, types, names):
        name = self._rng.choice(list(names))
        fact = name, *self._terms(PREDICATES[name], types)
        return fact if self._rng.random() < 0.6 else ("not", fact)

    def _formula(self, types):
        word = self._rng.choice(["or", "imply", "not", "=", "forall", "exists", *[""] * 14])
        if word in ("forall", "exists"):
            name, kind = self._rng.choice(["?q", "?p0"]), self._rng.choice(list(OF_TYPE))
            return word, (name, "-", kind), self._formula(types | {name: kind})
        if word == "=":
            return word, *self._terms(2, types)
        if word:
            return word, *(self._formula(types) for _ in range(1 if word == "not" else 2))
        return self._fact(types, PREDICATES)

    def _conjunction(self, types):
        return "and", *(self._formula(types) for _ in range(self._rng.choice([0, 0, 1, 1, 2])))

    def _action(self, name):
        types = self.actions[name]
        effects = tuple(self._fact(types, CHANGING) for _ in range(self._rng.randint(1, 3)))
        return Schema(name, (name, *types), types, self._conjunction(types), effects)

    def _network(self, types, fewest):
        declared = self.tasks | self.actions
        names = self._rng.choices([*self.tasks, *declared], k=self._rng.randint(fewest, 3))
        return tuple((name, *self._terms(len(declared[name]), types)) for name in names)

    def _method(self, name, task):
        types = self._types("m", 2)
        head = []
        for index, kind in enumerate(self.tasks[task].values()):
            term = self._rng.choice([*[f"?h{index}"] * 5, *types, *OF_TYPE[kind][:1]])
            if term.startswith("?"):
                types.setdefault(term, kind)
            head.append(term)
        subtasks = self._network(types, 0)
        return Schema(name, (task, *head), types, self._conjunction(types), (), subtasks)

    def files(self):
        domain = [
            "define (domain random) (:types cup box ghost - thing)",
            (":constants", *typed(OBJECTS)),
            (":predicates", *((name, *["?x", "?y"][:n]) for name, n in PREDICATES.items())),
            *((":task", name, ":parameters", typed(types)) for name, types in self.tasks.items()),
        ]
        for one in self.schemas:
            shared = one.name, ":parameters", typed(one.types), ":precondition", one.precondition
            if one.name in self.actions:
                domain.append((":action", *shared, ":effect", ("and", *one.effects)))
            else:
                network = ":ordered-subtasks", ("and", *one.subtasks)
                domain.append((":method", *shared, ":task", one.head, *network))
        network = ":ordered-subtasks", ("and", *self.root.subtasks)
        problem = [
            "define (problem random) (:domain random)",
            (":htn", ":parameters", typed(self.root.types), *network),
            (":init", *sorted(self.start)),
            (":goal", self.goal),
        ]
        return text(domain), text(problem)

    def _instances(self):
        """By ground task: each schema that solves it, with its values."""
        found = defaultdict(list)
        for schema in (*self.schemas, self.root):
            kinds = self.tasks.get(schema.head[0], {}).values()
            for values in assignments(schema.types):
                task = ground(schema.head, values)
                if all(name in OF_TYPE[kind] for name, kind in zip(task[1:], kinds, strict=False)):
                    found[task].append((schema, values))
        return found

    def is_solvable(self, most_steps=100_000):
        """By the least fixed point of "this task leads from this state to those"; None if slow."""
        instances, ends, steps = self._instances(), {(("root",), self.start): set()}, 0
        size = None
        while size != (size := len(ends) + sum(map(len, ends.values()))):
            for (task, state), found in list(ends.items()):
                for schema, values in instances[task]:
                    if is_true(schema.precondition, values, state):
                        states = {applied(schema, values, state)}
                        for subtask in (ground(atom, values) for atom in schema.subtasks):
                            steps += len(states)
                            states = set().union(
                                *(ends.setdefault((subtask, one), set()) for one in states)
                            )
                        found |= states
                if steps > most_steps:
                    return None
        return any(is_true(self.goal, {}, state) for state in ends[("root",), self.start])

    def check(self, plan):
        """Assert that the text is a valid plan in the IPC format."""
        first, *lines, last = plan.split("\n")
        assert (first, last) == ("==>", "<==")
        nodes, listed, done, instances = {}, [], [], self._instances()
        for number, *words in map(str.split, lines):
            if number == "root":
                nodes[number] = ("root",), "root", words
            elif "->" in words:
                arrow = words.index("->")
                nodes[number] = tuple(words[:arrow]), words[arrow + 1], words[arrow + 2 :]
            else:
                nodes[number] = tuple(words), words[0], []
                listed.append(number)
        state, pending = self.start, ["root"]
        while pending:
            task, name, children = nodes[number := pending.pop()]
            subtasks = [nodes[child][0] for child in children]
            fitting = [
                applied(schema, values, state)
                for schema, values in instances[task]
                if schema.name == name
                and [ground(atom, values) for atom in schema.subtasks] == subtasks
                and is_true(schema.precondition, values, state)
            ]
            assert fitting, f"{name} does not solve {task} by {subtasks}"
            state = fitting[0]
            done += [number] * (name in self.actions)
            pending += reversed(children)
        assert done == listed
        assert is_true(self.goal, {}, state)
