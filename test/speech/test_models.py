import json
from pathlib import Path

import huggingface_hub
import pytest
from voices import say

from agent_planner.errors import BadInput
from agent_planner.speech.models import FILES, prepared
from agent_planner.speech.whisper import Whisper

TINY = "openai/whisper-tiny"


def test_a_model_loads_from_a_folder(tmp_path, monkeypatch):
    speech = say("Go to the sink.")
    [folder] = {Path(huggingface_hub.hf_hub_download(TINY, name)).parent for name in FILES}
    monkeypatch.setenv("AGENT_PLANNER_CACHE", str(tmp_path))
    model = Whisper(str(folder))
    sound = model.encode(speech, 10)
    assert model.transcribe(sound, "en")[0].text.lower().startswith("go to the sin")
    right, wrong = model.score(sound, "en", ["Go to the sink.", "Go to the door."])
    assert right > wrong + 3


def test_only_the_first_use_needs_the_hub(monkeypatch):
    def offline(*_):
        raise OSError("no network")

    folder = prepared(TINY)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    assert prepared(TINY) == folder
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
