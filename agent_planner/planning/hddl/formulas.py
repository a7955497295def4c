"""Preconditions, constraints and effects."""

from collections.abc import Iterable

from agent_planner.planning.engine.conditions import EQUAL, Call, Condition, Given, Literal, NoneOf
from agent_planner.planning.engine.terms import Atom, Kind
from agent_planner.planning.hddl.forms import Form, quote
from agent_planner.planning.hddl.vocabulary import Scope, Vocabulary, narrowed

MAX_CONDITIONS = 1000
"""In one formula. Facts without variables, of which goals are made, do not count."""

_UNSUPPORTED_EFFECTS = ("when", "forall", "increase", "decrease", "assign", "oneof", "=")


def conditions(form: Form | None, scope: Scope, known: Vocabulary) -> list[Condition]:
    """Conditions that all hold exactly when the formula does."""
    if not form:
        return []
    found = [_condition(part, scope, known) for part in form.conjuncts()]
    if _size(found) > MAX_CONDITIONS:
        raise form.error(f"more conditions than the limit of {MAX_CONDITIONS}")
    return found


def _size(found: Iterable[Condition]) -> int:
    return sum(
        1 + _size(one.conditions) if isinstance(one, NoneOf) else 1
        for one in found
        if not (isinstance(one, Literal) and one.is_plain_fact)
    )


def _condition(form: Form, scope: Scope, known: Vocabulary) -> Condition:
    keyword = form.keyword

    def negation(operand: Form, scope: Scope = scope) -> Condition:
        return _negation(conditions(operand, scope, known), quote(form))

    if keyword == "not":
        return negation(form.operands(1)[0])
    if keyword == "or":
        return NoneOf((), tuple(negation(form.form(part)) for part in form[1:]), quote(form))
    if keyword == "imply":
        premise, conclusion = form.operands(2)
        return NoneOf((), (*conditions(premise, scope, known), negation(conclusion)), quote(form))
    if keyword in ("forall", "exists"):
        variables, body = form.operands(2)
        local = known.parameters(variables)
        inner = {**scope, **local}
        if keyword == "forall":
            return NoneOf(tuple(local.items()), (negation(body, inner),), quote(form))
        none = NoneOf(tuple(local.items()), tuple(conditions(body, inner, known)), "")
        return _negation([none], quote(form))
    if keyword == EQUAL:
        if len(form) != 3:
            raise form.error(f"“=” takes 2 arguments, not {len(form) - 1}")
        return Literal((EQUAL, *known.terms(form, scope)))
    if known.open_ended and keyword not in known.predicates:
        inputs = (Given.WORLD, *known.terms(form, scope))
        return Call(form.name(0, "a predicate"), inputs=inputs, source=form.where())
    return Literal(known.atom(known.predicates, form, scope))


def _negation(conjunction: list[Condition], text: str) -> Condition:
    if len(conjunction) == 1 and isinstance(literal := conjunction[0], Literal):
        return Literal(literal.atom, not literal.positive)
    return NoneOf((), tuple(conjunction), text)


def constrain(form: Form | None, scope: dict[str, Kind], known: Vocabulary) -> list[Condition]:
    """The conditions of `:constraints`. A `sortof` narrows its variable's type in the scope."""
    found = []
    for part in form.conjuncts() if form else ():
        inner = part.operands(1)[0] if part.keyword == "not" else part
        if inner.keyword == EQUAL:
            found.append(_condition(part, scope, known))
        elif inner.keyword in ("sortof", "typeof") and len(inner) == 4 and inner[2] == "-":
            variable = str(inner[1]).lower()
            if variable not in scope:
                raise inner.unknown("undeclared variable", variable, scope)
            kind = known.kind(inner, inner[3])
            scope[variable] = narrowed(
                scope[variable], kind if inner is part else known.other_than(kind)
            )
        else:
            raise part.error(f"unsupported constraint {quote(part)}; use = or (sortof ?x - type)")
    return found


def effects(form: Form | None, scope: Scope, known: Vocabulary) -> tuple[list[Atom], list[Atom]]:
    """The facts added, and those deleted."""
    added: list[Atom] = []
    deleted: list[Atom] = []
    for part in form.conjuncts() if form else ():
        fact = part.operands(1)[0] if part.keyword == "not" else part
        if fact.keyword in _UNSUPPORTED_EFFECTS and fact.keyword not in known.predicates:
            raise fact.error(f"“{fact[0]}” effects are not supported; only facts and (not fact)")
        (added if fact is part else deleted).append(known.atom(known.predicates, fact, scope))
    return added, deleted
