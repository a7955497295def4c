"""The rules by the problem that they solve, with every name that they use resolved."""

import inspect
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

from agent_planner.errors import BadInput
from agent_planner.planning.engine.conditions import Call, Function, is_pure
from agent_planner.planning.engine.rule import Rule
from agent_planner.planning.engine.terms import Atom, Signature, is_hashable, signature

_MOST_CHOICES = 60


class Rulebook:
    """`opaque` has the problems whose solving may run a user's code or change the world.

    The search takes those literally: nothing in them is reordered, skipped or reused.
    """

    def __init__(self, rules: Iterable[Rule], functions: Mapping[str, Function]) -> None:
        self._functions = dict(functions)
        self.rules: dict[Signature, list[Rule]] = {}
        self.changing: set[Signature] = set()
        for rule in rules:
            if not isinstance(rule, Rule):
                raise BadInput(f"expected a Rule, not {rule!r}")
            self.rules.setdefault(rule.signature, []).append(rule)
            self.changing.update(map(signature, (*rule.add, *rule.delete)))
        self.callers: dict[Signature, dict[Signature, None]] = defaultdict(dict)
        self.opaque: set[Signature] = set()
        pending = []
        for problem, its_rules in self.rules.items():
            self._check_shadowing(problem)
            for rule in its_rules:
                for atom in rule.problems:
                    self.callers[self.resolve(atom, rule)][problem] = None
                if self._is_opaque(rule):
                    pending.append(problem)
        while pending:
            problem = pending.pop()
            if problem not in self.opaque:
                self.opaque.add(problem)
                pending += self.callers[problem]

    def find(self, name: str, arity: int) -> Signature | None:
        return next(
            (key for key in ((name, arity), (pythonic(name), arity)) if key in self.rules), None
        )

    def resolve(self, atom: Atom, asker: Rule) -> Signature:
        if not (isinstance(atom, tuple) and atom and isinstance(atom[0], str)):
            raise asker.mistake(f'a problem is a tuple like ("pick", "cup"), not {atom!r}')
        name, arity = signature(atom)
        if found := self.find(name, arity):
            return found
        if arities := [str(n) for known, n in self.rules if known in (name, pythonic(name))]:
            raise asker.mistake(f"“{name}” takes {' or '.join(arities)} arguments, not {arity}")
        known = {known for known, _ in self.rules}
        raise asker.mistake(f"no rule solves “{name}”; the problems are: {_choices(name, known)}")

    def function(self, call: Call) -> Function:
        if not isinstance(call.function, str):
            return call.function
        name = call.function
        function = self._functions.get(name) or self._functions.get(pythonic(name))
        if function is None:
            raise BadInput(
                f"{call.source}: “{name}” is neither a declared predicate nor a function; "
                f"the functions are: {_choices(name, self._functions)}"
            )
        try:
            inspect.signature(function).bind(*call.inputs)
        except TypeError as error:
            raise BadInput(f"{call.source}: “{name}”: {error}") from None
        return function

    def _check_shadowing(self, problem: Signature) -> None:
        """Or an action named after a skill would be "done" with no motion."""
        name, arity = problem
        namesakes = self.rules[problem] + self.rules.get((pythonic(name), arity), [])
        alone = [rule for rule in self.rules[problem] if rule.alone]
        if alone and not all(rule.alone for rule in namesakes):
            raise alone[0].mistake(
                f"“{name}” is already a skill; use it without declaring it, or choose another name"
            )

    def _is_opaque(self, rule: Rule) -> bool:
        impure = [call for call in rule.calls() if not is_pure(self.function(call))]
        return bool(
            impure or rule.once or rule.change or rule.computed or not is_hashable(rule.problems)
        )


def pythonic(name: str) -> str:
    """HDDL's `place-on` is Python's `place_on`."""
    return name.lower().replace("-", "_")


def _choices(name: str, known: Collection[str]) -> str:
    if len(known) > _MOST_CHOICES:
        return ", ".join([*get_close_matches(name, known, n=10, cutoff=0), "..."])
    return ", ".join(sorted(known)) or "none"
