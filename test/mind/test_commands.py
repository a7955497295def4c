import io
import json
import os
import pty
import re
import runpy
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from agent_planner import Agent
from agent_planner.behavior.protocol import Snapshot
from agent_planner.cli.main import main

ROOT = Path(__file__).resolve().parents[2]


def run(capsys, *arguments):
    status = main([*map(str, arguments), "--json"])
    printed = json.loads(capsys.readouterr().out)
    return status, [outcome["code"] for outcome in printed["outcomes"]], printed["positions"]


@pytest.mark.parametrize(
    ("orders", "status", "codes"),
    [
        (["reach for the cup", "go home"], 0, ["done", "done"]),
        (["stop"], 0, ["done"]),
        (["move your hand to 3 0 0", "wave"], 1, ["failed"]),
        (["juggle the moon", "wave"], 2, ["refused"]),
    ],
)
def test_run_exits_with_the_status_of_its_outcomes(capsys, orders, status, codes):
    assert run(capsys, "run", *orders, "--robot", "arm")[:2] == (status, codes)


def test_piped_orders_are_read_as_windows_saves_them(capsys, monkeypatch):
    typed = io.BytesIO("\ufefflève la main de 5 cm\r\n\r\nGO HOME\r\n".encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(typed))
    assert run(capsys, "run", "--robot", "arm")[:2] == (0, ["done", "done"])


def test_play_stops_an_endless_loop_and_that_is_no_failure(capsys):
    plan = ROOT / "examples" / "look_and_nod.plan"
    status, codes, positions = run(capsys, "play", plan, "--seconds", "2,5")
    assert (status, codes) == (0, ["stopped"]) and positions["head_yaw"] == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("plan", "status", "cause"),
    [("(((move #tail [1])))", 2, "no part #tail"), ("(((move #shoulder_pitch [1.5])))", 1, "hit")],
)
def test_play_says_why_a_plan_cannot_run(capsys, tmp_path, plan, status, cause):
    (tmp_path / "plan").write_text(plan)
    assert main(["play", str(tmp_path / "plan"), "--robot", "arm"]) == status
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_brakes_before_the_command_ends(capsys, monkeypatch, number):
    seen, make = [], Agent.__init__

    def observe(event):
        if isinstance(event, Snapshot):
            seen.append(event.q)
            if len(seen) == 25:
                os.kill(os.getpid(), number)

    def watched(agent, *arguments, **options):
        make(agent, *arguments, **options)
        agent.observers.append(observe)

    monkeypatch.setattr(Agent, "__init__", watched)
    result = run(capsys, "run", "reach for the bin", "wave", "--robot", "arm")
    assert result[:2] == (130, ["stopped"])
    assert 30 < len(seen) < 52 and abs(seen[-1] - seen[-2]).max() < 1e-3


def test_the_prompt_completes_names_takes_a_stop_and_keeps_its_history(tmp_path):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "agent_planner", "run", "--robot", "arm", "--trace"]
    environment = {**os.environ, "TERM": "dumb", "XDG_STATE_HOME": str(tmp_path)}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)

    def exchange(typed, awaited):
        os.write(ours, typed.encode())
        screen = b""
        while awaited.encode() not in screen:
            assert select.select([ours], [], [], 300)[0], screen
            screen += os.read(ours, 4096)

    with subprocess.Popen(command, env=environment, **streams) as process:
        try:
            exchange("", "> ")
            exchange("reach for the bott\t and wave until I say stop\n", "obey: begins")
            exchange("stop\n", "Stopped.")
            os.write(ours, b"quit\n")
            assert process.wait(300) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert "bottle" in next(tmp_path.rglob("history")).read_text()


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("01_first_order", r"cup: done.*moon: refused"),
        ("02_stop_and_continue", r"stopped, still holding red_cube\nC'est fait"),
        ("03_changing_scene", r"interrupted: blocked.*yield: completed.*Done"),
        ("04_patrol", r"Greeted: person"),
        ("05_cautious_arm", r"near: keep still\nDone"),
    ],
)
def test_the_examples_do_what_they_say(capsys, name, said):
    runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")
    assert re.search(said, capsys.readouterr().out, re.DOTALL)


@pytest.mark.parametrize("page", ["plans", "control", "schedules"])
def test_the_manuals_programs_run(capsys, page):
    programs = re.findall(r"```python\n(.*?)```", (ROOT / f"docs/{page}.md").read_text(), re.DOTALL)
    for program in programs:
        exec(program, {})
    assert "done" in capsys.readouterr().out


@pytest.mark.parametrize("body", ["return 'no such schedule'", "return 1 / 0"])
def test_a_mind_that_raises_fails_the_run_even_with_no_order(capsys, monkeypatch, tmp_path, body):
    mind = tmp_path / "broken.py"
    mind.write_text(
        "from agent_planner.behavior import Mind\n"
        f"class Broken(Mind):\n    def select_idle(self):\n        {body}\n"
    )
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    assert run(capsys, "run", "--robot", "arm", "--mind", mind, "--seconds", 1)[:2] == (1, [])
