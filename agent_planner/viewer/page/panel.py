"""The page's side panel: Stop, the order box, the conversation, the schedule and the plan."""

import re
from collections import deque
from collections.abc import Sequence
from html import escape

import viser

from agent_planner.behavior.protocol import Snapshot
from agent_planner.chains.chain import Chain
from agent_planner.chains.printer import print_chains
from agent_planner.model.robot import Robot
from agent_planner.viewer.page.controls import Watched

TURNS = 8
LINES_BEFORE, LINES_SHOWN = 3, 12
LONGEST_TEXT = 600
_LONG_NUMBER = re.compile(r"(?<=[ \[(])-?\d+(\.\d{4,}(e-\d+)?|(\.\d+)?e-\d+)(?=[ \])])")

STYLE = """<style>
button:has(svg[class*="hand-stop"]) { height: 4.5rem !important; font-size: 1.7rem !important; }
svg[class*="hand-stop"] { transform: translateX(-0.6rem); }
.ap { padding: 0.2em 0.9em; font-size: 0.85rem; overflow-wrap: anywhere; }
.ap h4 { margin: 0.4em 0 0.2em; }
.ap p { margin: 0.25em 0; }
.ap .order { font-weight: 600; }
.ap .answer { color: #1a6b45; padding-left: 1em; }
.ap .trouble { color: #b3261e; padding-left: 1em; }
.ap .line { font: 0.72rem monospace; white-space: pre; overflow: hidden; text-overflow: ellipsis; }
.ap .current { background: #ffe2c8; }
</style>"""


class Panel:
    """Every text passes through `_element`, so that no name or order is ever read as markup."""

    def __init__(self, gui: viser.GuiApi, agent: Watched) -> None:
        self._agent = agent
        self._turns: deque[tuple[str, str]] = deque(maxlen=TURNS)
        self._lines: list[str] = []
        self._operator_lines: list[range] = []
        gui.add_html(STYLE)
        gui.add_button("Stop", color="red", icon=viser.Icon.HAND_STOP).on_click(self._stop)
        with gui.add_form(None) as form:
            self._order = gui.add_text("Order", "", hint="In English or French; Enter sends it")
        form.on_submit(self._submit)
        self._conversation = gui.add_html("", order=1e6)
        self._activity = gui.add_html("", order=1e6 + 1)

    # Coroutines, as viser runs those at once and in order: no order overtakes a stop.
    async def _stop(self, _: object) -> None:
        self._agent.stop()

    async def _submit(self, _: object) -> None:
        text = self._order.value
        self._order.value = ""  # type: ignore[misc]  # viser's types hide the setter
        if text.strip():
            self._agent.submit(text)

    def say(self, kind: str, text: str) -> None:
        """The nodes give an outcome as a reply too: it is shown once."""
        if kind != "order" and self._turns and self._turns[-1][1] == text:
            kind = "trouble" if "trouble" in (kind, self._turns.pop()[0]) else kind
        self._turns.append((kind, text))
        turns = "".join(_element("p", *turn) for turn in self._turns)
        self._conversation.content = f'<div class="ap">{turns}</div>'

    def set_plan(self, robot: Robot, chains: Sequence[Chain]) -> None:
        self._lines, self._operator_lines = [], []
        for chain in chains:
            text = print_chains([chain], robot).removeprefix("( ").removesuffix(" )")
            self._lines += _LONG_NUMBER.sub(_rounded, text).replace("\n  ", "\n").split("\n")
            end = len(self._lines)
            self._operator_lines.append(range(end - max(len(chain.operators), 1), end))

    def show(self, snapshot: Snapshot) -> None:
        current = self._current_line(snapshot)
        first = max(0, min((current or 0) - LINES_BEFORE, len(self._lines) - LINES_SHOWN))
        lines = [
            _element("div", "line current" if number == current else "line", line)
            for number, line in enumerate(self._lines[first : first + LINES_SHOWN], first)
        ]
        heading = _element("h4", "schedule", f"Schedule: {snapshot.schedule}")
        if snapshot.chain is not None and current is not None:
            place = f"sub-plan {snapshot.chain + 1} of {len(self._operator_lines)}"
            heading += _element("h4", "plan", f"Plan: {place}")
        elif lines:
            heading += _element("h4", "plan", "Last plan")
        self._activity.content = f'<div class="ap">{heading}{"".join(lines)}</div>'

    def _current_line(self, snapshot: Snapshot) -> int | None:
        if snapshot.chain is None or snapshot.chain >= len(self._operator_lines):
            return None
        lines = self._operator_lines[snapshot.chain]
        return lines[min(max(snapshot.operator or 0, 0), len(lines) - 1)]


def _rounded(number: re.Match[str]) -> str:
    return f"{round(float(number[0]), 3) + 0:g}"


def _element(tag: str, classes: str, text: str) -> str:
    safe = escape(text[:LONGEST_TEXT]).encode(errors="replace").decode()
    return f'<{tag} class="{classes}" title="{safe}">{safe}</{tag}>'
