"""The subtasks of a method or a problem, in their one order."""

from itertools import pairwise

from agent_planner.planning.engine.terms import Atom
from agent_planner.planning.hddl.forms import Form, quote
from agent_planner.planning.hddl.vocabulary import Scope, Vocabulary

_ORDERED = (":ordered-subtasks", ":ordered-tasks")
_LISTS = (":subtasks", ":tasks", *_ORDERED)
_ORDERINGS = (":ordering", ":order")
NETWORK_FIELDS = (*_LISTS, *_ORDERINGS, ":constraints")


def subtasks(fields: dict[str, Form], scope: Scope, known: Vocabulary) -> list[Atom]:
    keys = [key for key in fields if key in _LISTS]
    if len(keys) > 1:
        raise fields[keys[1]].error(f"{keys[0]} and {keys[1]} are both given")
    tasks: list[Form] = []
    labels: dict[str, int] = {}
    for form in fields[keys[0]].conjuncts() if keys else ():
        if len(form) == 2 and isinstance(form[1], Form):
            if labels.setdefault(form.name(0).lower(), len(tasks)) != len(tasks):
                raise form.error(f"two subtasks are called “{form[0]}”")
            form = form[1]
        tasks.append(form)
    before = list(pairwise(range(len(tasks)))) if keys and keys[0] in _ORDERED else []
    for key in filter(fields.__contains__, _ORDERINGS):
        before += [_pair(form, labels) for form in fields[key].conjuncts()]
    return [known.task(form, scope) for form in _in_order(tasks, before)]


def _pair(form: Form, labels: dict[str, int]) -> tuple[int, int]:
    if len(form) != 3 or "<" not in form[:2]:
        raise form.error(f"unsupported ordering {quote(form)}; write (< first second)")
    first, second = form.name(1 if form[0] == "<" else 0), form.name(2)
    for label in (first, second):
        if label.lower() not in labels:
            raise form.unknown("unknown subtask", label, labels)
    return labels[first.lower()], labels[second.lower()]


def _in_order(tasks: list[Form], before: list[tuple[int, int]]) -> list[Form]:
    waits_for = [0] * len(tasks)
    followers: list[list[int]] = [[] for _ in tasks]
    for first, second in before:
        followers[first].append(second)
        waits_for[second] += 1
    ready = [index for index, count in enumerate(waits_for) if not count]
    ordered = []
    while len(ready) == 1:
        index = ready.pop()
        ordered.append(tasks[index])
        for follower in followers[index]:
            waits_for[follower] -= 1
            if not waits_for[follower]:
                ready.append(follower)
    if ready:
        one, other = tasks[ready[0]], tasks[ready[1]]
        raise other.error(
            f"nothing orders {quote(one)} and {quote(other)}, and only total orders are "
            "supported; use :ordered-subtasks or complete the :ordering"
        )
    if len(ordered) < len(tasks):
        stuck = next(task for task, count in zip(tasks, waits_for, strict=True) if count)
        raise stuck.error(f"the :ordering goes round in a circle before {quote(stuck)}")
    return ordered
