import json
import signal
import subprocess
import sys

import numpy as np
import pytest
from recordings import read, texts

from agent_planner import Robot, Scene
from agent_planner.cli.main import main


def test_a_run_reads_back(tmp_path, capsys):
    path, orders = tmp_path / "run é.mcap", ["avance d'un mètre", "nod"]
    assert main(["run", "--robot", "mobile", "--json", "--record", str(path), *orders]) == 0
    result, topics = json.loads(capsys.readouterr().out), read(path)
    assert texts(topics, "order") == orders
    assert [json.loads(text)["code"] for text in texts(topics, "outcome")] == ["done", "done"]
    assert texts(topics, "plan") == [outcome["plan"] for outcome in result["outcomes"]]
    assert (
        Scene.from_dict(json.loads(texts(topics, "scene")[0])).objects == Scene.load("room").objects
    )
    assert Robot.load(topics["/robot_description"][0][1].data).name == "mobile"
    last = topics["/joint_states"][-1][1]
    assert dict(zip(last.name, last.position, strict=True)).items() < result["positions"].items()
    assert topics["/tf"][-1][1].transforms[0].transform.translation.x == pytest.approx(1)
    assert (np.diff([stamp for stamp, _ in topics["/joint_states"]]) > 0).all()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_survives_an_interruption(tmp_path, number):
    path = tmp_path / "run.mcap"
    command = [sys.executable, "-m", "agent_planner", "run", "--robot", "arm", "--explain"]
    command += ["--seconds", "1e9", "--record", str(path), "keep waving"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(number)
        process.communicate(timeout=120)
    topics = read(path)
    assert process.returncode == 130
    assert json.loads(texts(topics, "outcome")[0])["code"] == "stopped"
    assert topics["/joint_states"]


@pytest.mark.parametrize(
    ("option", "name", "cause"),
    [
        ("--record", "scene.yaml", "must end in .mcap"),
        ("--record", "absent/run.mcap", "No such file"),
        ("--gif", "absent/run.gif", "No such file"),
    ],
)
def test_a_bad_file_is_refused_before_any_motion(tmp_path, capsys, option, name, cause):
    assert main(["run", "--robot", "arm", option, str(tmp_path / name), "wave"]) == 2
    said = capsys.readouterr()
    assert cause in said.err and said.out == ""
