"""Real models and the real parser, on synthesised voices and on recordings."""

import json

import numpy as np
import pytest
from speech_rig import Ear, recording
from voices import RATE, noise, say, silence

from agent_planner.language import summary
from agent_planner.language.lexicon import concepts


def in_noise(speech):
    samples = np.concatenate([silence(1), speech, silence(0.6)])
    return samples + noise(len(samples) / RATE, speech.std() / 4)


def meant(ear, text):
    return [summary(action) for action in ear.situated.meaning(text)]


@pytest.mark.parametrize(
    ("text", "language", "voice"),
    [
        ("Put the spoon on the desk.", "en", "john"),
        ("Pick up the plate, then go to the sink.", "en", "kristin"),
        ("Mets le cube vert dans la poubelle.", "fr", "ff_siwis"),
        ("Recule d'un mètre.", "fr", "ff_siwis"),
        ("Baisse la tête.", "fr", "ff_siwis+pm_alex"),  # taken for no known language
        ("Salue trois fois.", "fr", "ff_siwis+im_nicola"),  # always spelt "salut"
    ],
)
def test_an_order_in_noise_and_in_either_language(request, text, language, voice):
    if language == "fr":
        request.getfixturevalue("french_voice")
    ear = Ear()
    [heard] = ear.hear(in_noise(say(text, language, voice)))
    assert heard.kind == "words"
    assert meant(ear, heard.text) == meant(ear, text)


@pytest.mark.parametrize(
    "text", ["I will pick the cube.", "Don't go to the door.", "Pick up the cat."]
)
def test_what_is_nearly_an_order_is_not_made_into_one(text):
    [heard] = Ear(language="en").hear(say(text))
    assert heard.verbs == ()


def test_between_two_things_that_sound_alike_the_wrong_one_is_not_taken():
    said = "Slide the bowl five centimeters to the left."  # this voice's "bowl" is near "ball"
    [heard] = Ear().hear(silence(1), say(said, "en", "john"))
    assert heard.kind == "unsure" or "bowl" in heard.text


def test_a_negation_is_not_lost_in_translation(french_voice):
    assert Ear().verbs(silence(1), say("Prends pas la bouteille.", "fr", "ff_siwis+ef_dora")) == []


def test_silence_and_noise_are_nothing():
    assert Ear(language="en").hear(silence(2), noise(3, 0.1), silence(1)) == []


def test_a_pause_does_not_cut_a_sentence_from_its_negation_or_its_end():
    ear = Ear(language="en")
    assert ear.verbs(say("Please do not"), silence(0.7), say("go to the sink.")) == []
    ear.hear(silence(1))
    assert ear.verbs(say("Go to the"), silence(0.7), say("kitchen.")) == ["go"]


@pytest.mark.parametrize(
    ("language", "before", "cry", "after"),
    [
        ("en", "I think you should", "stop", "because the table is much too close to you."),
        ("fr", "Il est dans le couloir", "Arrête !", "parce que la table est trop près."),
    ],
)
def test_a_stop_is_caught_while_the_person_still_talks(request, language, before, cry, after):
    if language == "fr":
        request.getfixturevalue("french_voice")
    parts = [say(text, language) for text in (before, cry, after)]
    [heard] = Ear(wake_word="robot").hear(*parts)
    assert heard.kind == "stop"
    assert heard.seconds < (len(parts[0]) + len(parts[1])) / RATE + 0.3


def test_a_name_that_starts_like_a_stop_can_be_ordered(tmp_path):
    (tmp_path / "scene.yaml").write_text("objects: [{name: freezer, position: [2, 0, 0]}]")
    ear = Ear(tmp_path / "scene.yaml", language="en")
    order = ear.hear(say("Go to the freezer."))[-1]
    assert order.verbs == ("go",)
    assert order.epoch == ear.interpreter.epoch
    assert "go" not in ear.verbs(say("Do not"), silence(0.7), say("go to the freezer."))


def test_an_order_is_heard_in_a_scene_with_more_names_than_the_prompt_holds(tmp_path):
    things = {concept.words["en"][0] for concept in concepts()[:300]} | {"sink"}
    objects = [{"name": name, "position": [2, at / 9, 0]} for at, name in enumerate(sorted(things))]
    (tmp_path / "scene.yaml").write_text(json.dumps({"objects": objects}))
    assert Ear(tmp_path / "scene.yaml").verbs(say("Turn left.")) == ["face"]


def test_a_french_stop(french_voice):
    speech = say("Arrête-toi !", "fr")
    [heard] = Ear().hear(in_noise(speech))
    assert (heard.kind, heard.language) == ("stop", "fr")
    assert heard.seconds < 1 + len(speech) / RATE


def test_a_word_that_sounds_just_like_a_stop_is_a_stop(french_voice):
    assert Ear(language="fr").verbs(say("Pose.", "fr")) == ["stop"]


def test_a_stop_overtakes_the_order_being_transcribed_and_voids_it():
    ear, waiting = Ear(language="en"), []
    ear.listener.defer = waiting.append
    assert ear.verbs(say("Go to the sink."), silence(0.7), say("Stop!")) == ["stop"]
    for job in waiting:
        job()
    order = ear.heard[1]
    assert order.verbs == ("go",)
    assert order.epoch.count < ear.interpreter.epoch.count


def test_a_stop_is_heard_by_a_listener_that_is_behind():
    ear = Ear(language="en")
    ear.listener.defer = lambda job: None
    ear.listener.feed(np.concatenate([say("Stop!"), silence(1)]), behind=True)
    assert [heard.kind for heard in ear.heard] == ["stop"]


def test_until_i_say_stop_is_an_order_that_no_stop_of_its_own_voids():
    ear = Ear(language="en")
    order = ear.hear(say("Wave until I say stop."))[-1]
    assert order.verbs == ("gesture",)
    assert order.epoch == ear.interpreter.epoch
    assert ear.verbs(say("Stop!")) == ["stop"]


def test_an_order_is_dropped_if_some_of_its_sound_was_lost():
    ear, speech = Ear(language="en"), say("Go to the sink.")
    ear.listener.feed(speech[:6000])
    ear.listener.sound_was_lost()
    assert [heard.kind for heard in ear.hear(speech[6000:])] == ["ignored"]


def test_what_follows_lost_sound_may_have_lost_its_negation():
    ear, order = Ear(language="en"), say("go to the sink.")
    ear.listener.feed(silence(1))
    ear.listener.sound_was_lost()
    assert ear.verbs(say("Please do not"), silence(0.7), order) == []
    assert ear.verbs(silence(1), order) == ["go"]


def test_talk_that_runs_on_gives_no_order_and_hides_no_stop():
    ear, talk = Ear(language="en"), (say("It was a nice day, and we all went out."), silence(0.7))
    assert ear.verbs(*talk * 4, say("go to the sink.")) == []
    assert ear.verbs(*talk, say("Cancel that.")) == ["stop"]


def test_the_wake_word_before_an_order_or_alone():
    ear, order = Ear(language="en", wake_word="robot"), say("Go to the sink.")
    assert ear.verbs(order) == []
    assert ear.verbs(say("Robot, go to the sink.")) == ["go"]
    assert ear.verbs(order) == []
    assert ear.verbs(say("Robot."), silence(1.5), order) == ["go"]


def test_push_to_talk():
    ear, order = Ear(language="en", push_to_talk=True), say("Go to the sink.")
    assert ear.verbs(order) == []
    ear.listener.press()
    assert ear.verbs(order, silence(1), order) == ["go"]


def test_its_own_question_is_ignored_and_the_answer_completes_the_order():
    ear, question = Ear(language="en"), "Which cup: the red or the blue?"
    assert ear.verbs(say("Pick up the cup.")) == []
    ear.listener.said(question)
    assert {heard.kind for heard in ear.hear(say(question))} == {"ignored"}
    assert ear.verbs(say("The blue one.")) == ["pick"]


def test_a_stop_is_heard_over_the_agent_s_own_voice():
    ear, reply = Ear(language="en"), "I will pick the cube, and then I will put it on the table."
    ear.listener.said(reply)
    mixed, stop = 0.3 * say(reply, voice="kristin"), say("Stop!")
    mixed[RATE : RATE + len(stop)] += stop
    assert ear.verbs(mixed) == ["stop"]


def test_the_echo_of_the_answer_to_a_stop_is_not_another(french_voice):
    ear, reply = Ear(language="fr"), "Je ne bouge pas."
    ear.listener.said(reply)
    assert ear.verbs(say(reply, "fr")) == []
    assert ear.verbs(say("Ne bouge pas !", "fr")) == ["stop"]


def test_recorded_stops_stop_and_other_words_do_nothing(shared_data):
    folder = shared_data / "speech" / "en"
    for path in sorted(folder.glob("stop/*"))[::12]:
        assert Ear(language="en").verbs(recording(path)) == ["stop"], path
    for path in [min(words.iterdir()) for words in folder.iterdir() if words.name != "stop"]:
        assert Ear(language="en").verbs(recording(path)) == [], path
