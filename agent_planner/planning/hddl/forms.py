"""HDDL's parentheses, read into nested lists that know their file and line."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from agent_planner.errors import BadInput

MAX_NESTING = 32

_TOKEN = re.compile(r'[()]|;.*|"[^"]*"?|[^\s();"]+')
_LINE_END = re.compile(r"\r\n?|\n")
_MOST_CHOICES = 20
_LONGEST_QUOTE = 100


class Form(list[Any]):
    """A list of words and forms. A quoted text is a word that keeps its quotes."""

    __slots__ = ("file", "line", "word_lines")
    file: str
    line: int
    word_lines: dict[int, int] | None
    """By position, the line of each word that is not on the form's first line."""

    def where(self, item: Any = None) -> str:
        line = item.line if isinstance(item, Form) else self.line
        if isinstance(item, str) and self.word_lines and item in self:
            line = self.word_lines.get(self.index(item), line)
        return f"{self.file}, line {line}"

    def error(self, message: str, item: Any = None) -> BadInput:
        """An error at the line of one of its items, or else at its own."""
        return BadInput(f"{self.where(item)}: {message}")

    def unknown(self, what: str, word: str, known: Collection[str]) -> BadInput:
        choices = sorted(known)
        if len(choices) > _MOST_CHOICES:
            choices = [*get_close_matches(word[:_LONGEST_QUOTE], choices[:5000], 5, 0), "..."]
        listed = ", ".join(choices) or "none"
        return self.error(f"{what} “{quote(word)}”; the choices are: {listed}", word)

    @property
    def keyword(self) -> str:
        """Its first word in lower case; empty if there is none."""
        return self[0].lower() if self and isinstance(self[0], str) else ""

    def name(self, position: int, what: str = "a name") -> str:
        item = self[position] if position < len(self) else None
        if not isinstance(item, str) or item[0] in '?:"' or item == "-":
            raise self.error(f"expected {what} in {quote(self)}", item)
        return item

    def form(self, item: Any) -> "Form":
        """One of its items, which must be in parentheses."""
        if not isinstance(item, Form):
            raise self.error(f"expected parentheses, not “{quote(item)}”", item)
        return item

    def operands(self, count: int) -> list["Form"]:
        if len(self) != count + 1:
            raise self.error(f"“{self[0]}” takes {count} in parentheses, not {len(self) - 1}")
        return [self.form(item) for item in self[1:]]

    def conjuncts(self) -> Iterator["Form"]:
        """The members of `(and ...)`, however nested; none for `()`; else the form itself."""
        if self.keyword == "and":
            for item in self[1:]:
                yield from self.form(item).conjuncts()
        elif self:
            yield self

    def fields(self, start: int, allowed: Collection[str]) -> dict[str, "Form"]:
        """The `:key (value)` pairs from that position on."""
        fields: dict[str, Form] = {}
        for position in range(start, len(self), 2):
            word = self[position]
            if not isinstance(word, str):
                raise self.error(f"expected one of {', '.join(allowed)}, not {quote(word)}", word)
            if word.lower() not in allowed:
                raise self.unknown("unsupported field", word, allowed)
            if word.lower() in fields:
                raise self.error(f"{word} is given twice", fields[word.lower()])
            if position + 1 == len(self):
                raise self.error(f"{word} has no value", word)
            fields[word.lower()] = self.form(self[position + 1])
        return fields

    def __str__(self) -> str:
        return f"({' '.join(map(str, self))})"


def quote(item: Form | str) -> str:
    text = str(item)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def parse(text: str, file: str) -> Form:
    """A form that holds the file's top-level forms."""
    current = _opened(file, 1)
    enclosing: list[Form] = []
    for number, line in enumerate(_LINE_END.split(text), 1):
        for token in _TOKEN.findall(line):
            if token == "(":
                enclosing.append(current)
                current.append(current := _opened(file, number))
                if len(enclosing) > MAX_NESTING:
                    raise current.error(f"nested deeper than the limit of {MAX_NESTING}")
            elif token == ")":
                if not enclosing:
                    raise BadInput(f"{file}, line {number}: “)” closes nothing")
                current = enclosing.pop()
            elif token[0] != ";":
                if token[0] == '"' and token.count('"') == 1:
                    raise BadInput(f"{file}, line {number}: a quotation mark is never closed")
                if number != current.line:
                    current.word_lines = current.word_lines or {}
                    current.word_lines[len(current)] = number
                current.append(token)
    if enclosing:
        raise current.error("“(” is never closed")
    return current


def _opened(file: str, line: int) -> Form:
    form = Form()
    form.file, form.line, form.word_lines = file, line, None
    return form
