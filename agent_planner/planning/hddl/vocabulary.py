"""The types, objects, predicates and tasks that HDDL files declare. Names ignore case."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from agent_planner.planning.engine.terms import ANYTHING, Atom, Kind
from agent_planner.planning.hddl.forms import Form, quote

MAX_TYPES = 2000
MAX_PARAMETERS = 400

Scope = Mapping[str, Kind]
"""The variables that a formula may use, in lower case."""


@dataclass(frozen=True)
class Declared:
    """A predicate, task or action, spelt as in its declaration."""

    name: str
    parameters: dict[str, Kind]


class Vocabulary:
    """With `open_ended`, a name that is not declared belongs to the scene or the stock skills."""

    def __init__(self, open_ended: bool) -> None:
        self.open_ended = open_ended
        self.objects: dict[str, tuple[str, str]] = {}
        """The spelling and the type of each."""
        self.predicates: dict[str, Declared] = {}
        self.tasks: dict[str, Declared] = {}
        self._subtypes: dict[str, list[str]] = {ANYTHING.name: []}
        self._kinds = {ANYTHING.name: ANYTHING}

    def declare_types(self, form: Form) -> None:
        for name, parent in _typed(form, 1):
            name, parent = _plain(form, name).lower(), _plain(form, parent).lower()
            if name == ANYTHING.name and parent != name:
                raise form.error("“object” is the type of everything: it has no parent")
            self._subtypes.setdefault(name, [])
            self._subtypes.setdefault(parent, []).append(name)
            if len(self._subtypes) > MAX_TYPES:
                raise form.error(f"more types than the limit of {MAX_TYPES}")

    def declare_objects(self, form: Form) -> None:
        for name, type_name in _typed(form, 1):
            kind = self.kind(form, _plain(form, type_name))
            _, first = self.objects.setdefault(_plain(form, name).lower(), (name, kind.name))
            if first != kind.name:
                raise form.error(f"“{name}” has two types, {first} and {kind.name}", name)

    def declare(
        self, table: dict[str, Declared], form: Form, name: str, parameters: dict[str, Kind]
    ) -> Declared:
        if name.lower() in table:
            raise form.error(f"“{name}” is declared twice")
        return table.setdefault(name.lower(), Declared(name, parameters))

    def columns(self, predicate: Form) -> dict[str, Kind]:
        """By position: their names mean nothing, and published domains repeat them."""
        return {str(i): kind for i, (_, kind) in enumerate(self._variables(predicate, 1))}

    def parameters(self, form: Form | None) -> dict[str, Kind]:
        parameters: dict[str, Kind] = {}
        if form is None:
            return parameters
        for name, kind in self._variables(form, 0):
            if name.lower() in parameters:
                raise form.error(f"{name} is declared twice", name)
            parameters[name.lower()] = kind
        if len(parameters) > MAX_PARAMETERS:
            raise form.error(f"more variables than the limit of {MAX_PARAMETERS}")
        return parameters

    def _variables(self, form: Form, start: int) -> Iterator[tuple[str, Kind]]:
        for name, type_name in _typed(form, start):
            if not name.startswith("?"):
                raise form.error(f"a variable starts with “?”: “{quote(name)}” does not", name)
            yield name, self.kind(form, type_name)

    def kind(self, form: Form, name: str | Form) -> Kind:
        if isinstance(name, Form):
            if name.keyword != "either":
                raise name.error(f"expected a type, not {quote(name)}")
            kinds = [self.kind(name, name.name(i, "a type")) for i in range(1, len(name))]
            if ANYTHING in kinds:
                return ANYTHING
            return Kind(str(name), frozenset().union(*(kind.covers or () for kind in kinds)))
        key = name.lower()
        if key not in self._kinds:
            if key not in self._subtypes:
                raise form.unknown("unknown type", name, self._subtypes)
            covers, pending = {key}, [key]
            while pending:
                found = set(self._subtypes[pending.pop()]) - covers
                covers |= found
                pending += found
            self._kinds[key] = Kind(key, frozenset(covers))
        return self._kinds[key]

    def is_a(self, name: str, kind: Kind) -> bool:
        return kind.covers is None or self.objects.get(name.lower(), ("", ""))[1] in kind.covers

    def other_than(self, kind: Kind) -> Kind:
        others = frozenset(self._subtypes) - kind.covers if kind.covers is not None else frozenset()
        return Kind(f"not {kind.name}", others)

    def terms(self, form: Form, scope: Scope) -> tuple[str, ...]:
        """The arguments of a fact or a task: variables, and objects in their declared spelling."""
        terms = []
        for item in form[1:]:
            if isinstance(item, Form):
                raise item.error(f"unsupported: “{quote(form[0])}” applied to {quote(item)}")
            key = item.lower()
            if key in self.objects:
                terms.append(self.objects[key][0])
            elif key in scope:
                terms.append(key)
            elif key.startswith("?"):
                raise form.unknown("undeclared variable", item, scope)
            elif self.open_ended:
                terms.append(_plain(form, item))
            else:
                raise form.unknown("unknown object", item, self.objects)
        return tuple(terms)

    def atom(self, table: dict[str, Declared], form: Form, scope: Scope) -> Atom:
        """A fact or a task whose name is declared in the table."""
        what = "predicate" if table is self.predicates else "task"
        declared = table.get(form.keyword)
        if declared is None:
            raise form.unknown(f"unknown {what}", form.name(0, f"a {what}"), table)
        if len(form) - 1 != len(declared.parameters):
            count = len(declared.parameters)
            raise form.error(f"“{declared.name}” takes {count} arguments, not {len(form) - 1}")
        return declared.name, *self.terms(form, scope)

    def task(self, form: Form, scope: Scope) -> Atom:
        if self.open_ended and form.keyword not in self.tasks:
            return form.name(0, "a task"), *self.terms(form, scope)
        return self.atom(self.tasks, form, scope)


def narrowed(kind: Kind, other: Kind) -> Kind:
    """The type of the objects that are of both."""
    if other.covers is None or (kind.covers is not None and kind.covers <= other.covers):
        return kind
    if kind.covers is None or other.covers <= kind.covers:
        return other
    return Kind(f"{kind.name} and {other.name}", kind.covers & other.covers)


def _plain(form: Form, item: Any) -> str:
    if isinstance(item, Form) or not (item[0].isalnum() or item[0] == "_"):
        raise form.error(f"a name starts with a letter or a digit: “{quote(item)}” does not", item)
    return item


def _typed(form: Form, start: int) -> Iterator[tuple[str, Any]]:
    """`a b - t c` gives (a, t), (b, t), (c, object)."""
    names: list[str] = []
    items = iter(form[start:])
    for item in items:
        if isinstance(item, Form):
            raise item.error(f"expected a name, not {quote(item)}")
        if not item.startswith("-"):
            names.append(item)
            continue
        type_name = item[1:] or next(items, None)
        if type_name is None or not names:
            raise form.error("“-” goes between names and their type", item)
        yield from ((name, type_name) for name in names)
        names = []
    yield from ((name, ANYTHING.name) for name in names)
