"""Reads YAML and JSON files into lists and dicts, within limits.

YAML's scalars stay strings, for `fields` to type: so `5e-2` can be a number, and `no` or `007`
a name. Tags mean nothing, so a file never runs code.
"""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from agent_planner.errors import BadInput
from agent_planner.files import read_bytes
from agent_planner.model.fields import DECIMAL_COMMAS

MAX_DEPTH = 32
MAX_VALUES = 1_000_000
"""In a YAML file, with its aliases expanded."""
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
_YAML_HINTS = {
    b"```": "remove the ``` lines round it",
    "\N{NO-BREAK SPACE}".encode(): "it has no-break spaces; retype them as plain ones",
    b"\t": "indent with spaces, not tabs",
}
_NULLS = ("", "~", "null", "Null", "NULL")


def read_document(path: Path) -> Any:
    content = read_bytes(path)
    if not content.strip():
        raise BadInput(f"{path}: the file is empty")
    try:
        if path.suffix.lower() == ".json":
            return json.loads(content, object_pairs_hook=_without_duplicates)
        return _YamlReader(content).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = next((f" ({hint})" for mark, hint in _YAML_HINTS.items() if mark in content), "")
        raise BadInput(f"{path}: line {line}: not valid YAML: {error.problem}{hint}") from None
    except (yaml.YAMLError, UnicodeError):
        raise BadInput(f"{path}: not UTF-8 or UTF-16 text; save it as UTF-8") from None
    except json.JSONDecodeError as error:
        around = error.doc[max(0, error.pos - 3) : error.pos + 2]
        hint = "JSON allows no comment, and no comma after a last item"
        if re.search(r"\d,\d", around):
            hint = f"it may have {DECIMAL_COMMAS}"
        found = error.doc[error.pos : error.pos + 20].partition("\n")[0]
        raise BadInput(
            f"{path}: line {error.lineno}: not valid JSON: {error.msg}, at {found!r}; {hint}"
        ) from None
    except ValueError as error:
        raise BadInput(f"{path}: not valid JSON: {error}") from None
    except RecursionError:
        raise BadInput(f"{path}: {_TOO_DEEP}") from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            name = result.get("name")
            owner = f" in {name!r}" if isinstance(name, str) else ""
            raise BadInput(f"the key {key!r} is given twice{owner}")
        result[key] = value
    return result


class _YamlReader:
    """Builds values from the parser's events, so that a limit is met before any harm is done."""

    def __init__(self, content: bytes) -> None:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        self._events: Iterator[Any] = yaml.parse(content, loader)
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._count = 0

    def document(self) -> Any:
        starts = (event for event in self._events if isinstance(event, yaml.NodeEvent))
        values = [value for event in starts if (value := self._value(event, 0)) is not None]
        if len(values) > 1:
            raise BadInput("holds several YAML documents; remove the '---' between them")
        return values[0] if values else None

    def _value(self, event: Any, depth: int) -> Any:
        before = self._count
        self._count += 1
        if depth > MAX_DEPTH:
            raise BadInput(_TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise _at(event, f"*{event.anchor} names no anchor that is complete before it")
            value, size = self._anchors[event.anchor]
            self._count += size
        elif isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(event, depth + 1)
        else:
            value = self._mapping(event, depth + 1)
        if self._count > MAX_VALUES:
            raise BadInput(f"more than the limit of {MAX_VALUES:,} values, aliases expanded")
        if event.anchor:
            self._anchors[event.anchor] = (value, self._count - before)
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _sequence(self, start: Any, depth: int) -> list[Any]:
        items = [(event, self._value(event, depth)) for event in self._children()]
        if start.flow_style and _has_decimal_commas(items):
            raise _at(start, f"this list seems to have {DECIMAL_COMMAS}")
        return [value for _, value in items]

    def _mapping(self, start: Any, depth: int) -> dict[str, Any]:
        pairs, merged = [], {}
        for event in self._children():
            key, value = self._value(event, depth), self._value(next(self._events), depth)
            if not isinstance(key, str):
                raise _at(event, "a key must be a word")
            if key != "<<":
                pairs.append((key, value))
                continue
            for defaults in reversed(value) if isinstance(value, list) else [value]:
                if not isinstance(defaults, dict):
                    raise _at(event, "'<<' merges mappings only")
                merged.update(defaults)
        try:
            return merged | _without_duplicates(pairs)
        except BadInput as error:
            raise _at(start, str(error)) from None


def _has_decimal_commas(items: list[tuple[Any, Any]]) -> bool:
    """`[0,5, 1]` has three items, as `[0, 5, 1]` does: only its spacing gives it away."""
    if not all(isinstance(value, str) and value.lstrip("+-").isdigit() for _, value in items):
        return False
    gaps = [
        (second.start_mark.index - first.end_mark.index, value)
        for (first, _), (second, value) in pairwise(items)
    ]
    spaced = any(gap > 1 for gap, _ in gaps)
    return spaced and any(gap == 1 and value.isdigit() and value.strip("0") for gap, value in gaps)


def _at(event: Any, problem: str) -> BadInput:
    return BadInput(f"line {event.start_mark.line + 1}: {problem}")
