import json
import os
import subprocess
import sys
from pathlib import Path

import huggingface_hub
import pytest
from voices import say

from agent_planner.errors import BadInput
from agent_planner.speech.decoding import Jury
from agent_planner.speech.models import FILES, prepared
from agent_planner.speech.whisper import Whisper

BASE = "openai/whisper-base"


def test_a_model_loads_from_a_folder(tmp_path, monkeypatch):
    speech = say("Go to the sink.")
    [folder] = {Path(huggingface_hub.hf_hub_download(BASE, name)).parent for name in FILES}
    monkeypatch.setenv("AGENT_PLANNER_CACHE", str(tmp_path))
    model = Whisper(str(folder))
    [heard] = Jury([model.hear(speech).texts("en")]).likeliest()
    assert heard.text == "Go to the sink."


def test_only_the_first_use_needs_the_hub(monkeypatch):
    def offline(*_):
        raise OSError("no network")

    folder = prepared(BASE)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    assert prepared(BASE) == folder
    with pytest.raises(BadInput, match=r"some/model is not a folder.*no network"):
        prepared("some/model")


def test_a_folder_that_is_no_model_is_named_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("AGENT_PLANNER_CACHE", str(tmp_path / "cache"))
    with pytest.raises(BadInput, match=r"also holds config\.json"):
        prepared(str(tmp_path))
    for name in FILES:
        (tmp_path / name).write_text(json.dumps({}))
    with pytest.raises(BadInput, match="not a multilingual Whisper model"):
        prepared(str(tmp_path))
    assert not any(path.is_dir() for path in (tmp_path / "cache" / "speech").iterdir())


def test_the_runtime_keeps_no_telemetry(tmp_path):
    """Left on, it starts by writing an identifier of the machine in the user's cache folder."""
    prepared(BASE)
    others = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    home["AGENT_PLANNER_CACHE"] = str(prepared(BASE).parents[1])
    program = f"from agent_planner.speech.whisper import Whisper; Whisper({BASE!r})"
    subprocess.run([sys.executable, "-c", program], env=others | home, check=True)
    assert list(tmp_path.iterdir()) == []
