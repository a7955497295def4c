import re
import subprocess
import sys
from pathlib import Path

import pytest

from agent_planner.cli.main import build_parser

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SHARED = "--robot arm --srdf a --package-path b --xacro-arg c=d --scene e --seed 1 --json"


@pytest.mark.parametrize(
    "command",
    [
        *("run", "parse x", "play x", "check", "solve x y", "listen", "up"),
        *("send x", "stop", "halt", "reset", "mock-arm"),
    ],
)
def test_every_command_takes_the_shared_options(command):
    assert build_parser().parse_args(f"{command} {SHARED}".split()).robot == "arm"


def test_help_loads_no_heavy_library():
    code = "import sys, agent_planner.cli.main as m; m.build_parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "numba", "pinocchio", "rclpy", "yaml"} & set(loaded)


@pytest.mark.parametrize("page", ["README.md", "docs/motion.md"])
def test_python_examples_run(page, capsys):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    exec(code, {})
    assert re.match(r"done|\d", capsys.readouterr().out)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:\s]+)[#)]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
