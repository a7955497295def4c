"""The shortcuts by which Whisper is run change nothing that matters."""

import numpy as np
import pytest
from speech_rig import load_model
from voices import say

from agent_planner.speech.decoding import Jury

SAID = "Put the bowl on the desk."
TEXTS = [SAID, "Put the ball on the desk.", "Put the bowl.", "Go to the sink."]


@pytest.fixture(scope="module")
def model():
    return load_model("openai/whisper-base")


def test_texts_that_share_a_pass_score_as_they_do_alone(model):
    sound = model.hear(say(SAID))
    jury = Jury([sound.texts("en", "Bowl, desk.")])
    best, *_ = jury.likeliest(5)
    alone = [Jury([sound.texts("en", "Bowl, desk.")]).scores([text])[0] for text in TEXTS]
    assert jury.scores(TEXTS) == pytest.approx(alone, abs=0.3, rel=0.03)
    assert (best.text, best.score) == (SAID, pytest.approx(alone[0], abs=0.1))
    assert alone[0] > max(alone[1:]) + 1


@pytest.mark.parametrize("pause", [0, 3_000, 7_000, 19_000, 40_000])
def test_a_few_frames_of_silence_stand_for_all(model, pause):
    samples = np.pad(say(SAID), pause)
    few, all_frames = (
        Jury([model.hear(samples, count).texts("en")]).scores([SAID])[0] for count in (64, 3000)
    )
    assert few == pytest.approx(all_frames, abs=0.5)


def test_a_search_goes_on_past_a_likely_end(model):
    said = "Go to the door. Then wait. Then go to the sink. Then wave. Then come back to me."
    [heard] = Jury([model.hear(say(said)).texts("en")]).likeliest()
    assert heard.text.endswith("come back to me.")


def test_a_search_keeps_to_what_is_allowed(model):
    jury = Jury([model.hear(say(SAID)).texts("en")])
    guesses = jury.likeliest(3, lambda text, _: "bowl" not in text.lower())
    assert guesses[0].text.lower() == "put the ball on the desk."
    assert not any("bowl" in guess.text.lower() for guess in guesses)
