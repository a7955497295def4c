"""The `listen` command, on files and on a virtual microphone."""

import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from ros_isolation import isolated, why_not_isolated
from voices import RATE, say, silence, write_wav

from agent_planner.cli.main import main
from agent_planner.errors import BadInput
from agent_planner.ros.bootstrap import installation
from agent_planner.ros.settings import Settings
from agent_planner.speech.listener import MODELS, STOP_MODEL
from agent_planner.speech.models import prepared

LISTEN = ("listen", "--robot", "mobile", "--language", "en", "--json")
ORDER = "Move back two meters."


def listen(capsys, path, *options):
    assert main([*LISTEN, "--audio", str(path), *options]) == 0
    return json.loads(capsys.readouterr().out)


def test_an_order_is_carried_out_past_the_end_of_its_file(tmp_path, capsys):
    result = listen(capsys, write_wav(tmp_path / "order.wav", say(ORDER)))
    [heard] = result["heard"]
    assert heard["verbs"] == ["go"]
    assert heard["seconds"] == pytest.approx(len(say(ORDER)) / RATE + 0.5, abs=0.2)
    assert [outcome["code"] for outcome in result["outcomes"]] == ["done"]
    assert result["positions"]["base_x"] == pytest.approx(-2, abs=0.02)


def test_a_spoken_stop_brakes_a_long_move_the_same_way_every_time(tmp_path, capsys):
    parts = say(ORDER), silence(2.5), say("Stop!")
    path = write_wav(tmp_path / "stop.wav", *parts)
    result = listen(capsys, path)
    assert [heard["verbs"] for heard in result["heard"]] == [["go"], ["stop"]]
    assert result["heard"][1]["seconds"] < sum(map(len, parts)) / RATE + 0.3
    assert result["outcomes"][0]["code"] == "stopped"
    assert -1.8 < result["positions"]["base_x"] < -0.05
    assert listen(capsys, path) == result


def test_silence_and_a_statement_move_nothing(tmp_path, capsys):
    quiet = listen(capsys, write_wav(tmp_path / "quiet.wav", silence(1)))
    assert quiet["heard"] == quiet["outcomes"] == []
    result = listen(capsys, write_wav(tmp_path / "echo.wav", say("I will pick the cube.")))
    assert [outcome["code"] for outcome in result["outcomes"]] == ["refused"]
    assert result["positions"] == quiet["positions"]


def test_a_file_that_is_not_audio_is_refused(tmp_path, capsys):
    (tmp_path / "notes.mp3").write_text("go to the door")
    assert main([*LISTEN, "--audio", str(tmp_path / "notes.mp3")]) == 2
    assert "notes.mp3: damaged, or not audio" in capsys.readouterr().err


def test_hardware_needs_a_wake_word_or_a_press_unless_told_otherwise():
    assert Settings().required_word == ""
    assert Settings(hardware=True).required_word == "robot"
    assert Settings(hardware=True, wake_word=" ").required_word == "robot"
    assert Settings(hardware=True, push_to_talk=True).required_word == ""
    assert Settings(hardware=True, wake_word="None").required_word == ""


@contextmanager
def listening(*options, **pipes):
    """The process, and a function that reads its messages until one holds the given words."""
    command = [sys.executable, "-m", "agent_planner", *LISTEN, "--microphone", "pulse", *options]
    with subprocess.Popen(
        [*command, "--seconds", "120"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **pipes,
    ) as process:

        def until(words):
            seen = []
            for line in process.stderr:
                seen.append(line)
                if words in line:
                    return
            pytest.fail(f"{words!r} never came: {''.join(seen)}")

        try:
            until("Listening to pulse")
            yield process, until
        finally:
            process.kill()


def speak(folder, text):
    path = write_wav(folder / "speech.wav", silence(0.3), say(text), silence(0.3))
    subprocess.run(["paplay", path], check=True)


def test_at_the_microphone_a_press_lets_an_order_in_and_a_word_or_a_key_stops(
    virtual_microphone, tmp_path
):
    keyboard, terminal = pty.openpty()
    with listening("--push-to-talk", stdin=terminal) as (process, until):
        speak(tmp_path, ORDER)
        until("not said to me")
        for stop in (lambda: speak(tmp_path, "Stop!"), lambda: os.write(keyboard, b" ")):
            os.write(keyboard, b"\n")
            speak(tmp_path, "Wait two minutes.")
            until("> Wait")
            stop()
            until("Stopped.")
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate()[0])
    os.close(keyboard)
    os.close(terminal)
    assert [heard["verbs"] for heard in result["heard"]] == [[], ["wait"], ["stop"], ["wait"]]
    assert result["positions"]["base_x"] == 0


def test_losing_the_microphone_stops_the_order_and_says_why(virtual_microphone, tmp_path):
    with listening(stdin=subprocess.DEVNULL) as (process, until):
        speak(tmp_path, "Wait two minutes.")
        until("> Wait")
        virtual_microphone.kill()
        until("Stopped.")
        until("no more sound comes from the microphone")
        assert process.wait() == 2


def test_an_unknown_microphone_is_refused_with_the_choices(virtual_microphone):
    command = [sys.executable, "-m", "agent_planner", *LISTEN, "--microphone", "walkman"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "'walkman'" in done.stderr
    assert ": pulse" in done.stderr


def test_the_command_node_takes_a_spoken_order_and_a_spoken_stop(virtual_microphone, tmp_path):
    try:
        installation()
    except BadInput as error:
        pytest.skip(str(error))
    if reason := why_not_isolated():
        pytest.skip(reason)
    for name in (STOP_MODEL, *MODELS):  # the nodes will have no network
        prepared(name)
    sounds = [
        write_wav(tmp_path / f"{number}.wav", silence(0.3), say(text), silence(0.3))
        for number, text in enumerate((ORDER, "Robot, move back twenty meters.", "Stop!"))
    ]
    script = Path(__file__).with_name("spoken_graph.py")
    done = subprocess.run(isolated(sys.executable, script, *sounds), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
