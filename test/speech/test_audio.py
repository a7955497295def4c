import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from speech_rig import recording
from voices import noise, say, silence, write_wav

from agent_planner.errors import BadInput
from agent_planner.speech.activity import FRAME
from agent_planner.speech.audio import RATE
from agent_planner.speech.segments import MAX_SECONDS, Segmenter


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout"),
    [
        ("phone.wav", "pcm_mulaw", 8000, "mono"),
        ("studio.WAV", "pcm_s24le", 96000, "stereo"),
        ("a.flac", "flac", 44100, "stereo"),
        ("a.mp3", "libmp3lame", 22050, "mono"),
        ("a.ogg", "libopus", 48000, "mono"),
        ("mémo vocal.m4a", "aac", 44100, "stereo"),
        ("a.webm", "libopus", 48000, "stereo"),
        ("a.aiff", "pcm_s16be", 11025, "mono"),
    ],
)
def test_a_tone_keeps_its_pitch_and_length_in_any_format(tmp_path, name, codec, rate, layout):
    tone = (0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)).astype(np.float32)
    frame = av.AudioFrame.from_ndarray(tone[np.newaxis], "flt", "mono")
    frame.sample_rate = rate
    with av.open(str(tmp_path / name), "w") as container:
        stream = container.add_stream(codec, rate, layout=layout)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    samples = recording(tmp_path / name)
    assert len(samples) / RATE == pytest.approx(1, abs=0.1)
    assert np.abs(np.fft.rfft(samples, RATE)).argmax() == 440
    assert 0.25 < samples.std() < 0.45


@pytest.mark.parametrize("content", [b"", b"go to the door\n", b"RIFF\x00\x00\x00\x00WAVEjunk"])
def test_what_is_not_audio_is_refused_by_name(tmp_path, content):
    (tmp_path / "order.wav").write_bytes(content)
    with pytest.raises(BadInput, match=r"order\.wav: damaged, or not audio"):
        recording(tmp_path / "order.wav")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.wav: No such file"):
        recording(tmp_path / "gone.wav")
    with pytest.raises(BadInput, match="Is a directory"):
        recording(tmp_path)


def test_a_playlist_opens_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_wav(tmp_path / "other.wav", noise(1, 0.1))
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(BadInput, match="not audio"):
        recording("list.wav")


def utterances(*parts):
    samples, stream = np.concatenate([*parts, silence(1)]), Segmenter()
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    return [found for frame in frames if (found := stream.feed(frame))]


@settings(max_examples=15)
@given(
    gain=st.floats(0.02, 1.9),
    snr=st.floats(10, 60),
    lead=st.floats(1, 2),
    offset=st.floats(-0.02, 0.02),
    seed=st.integers(0, 99),
)
def test_a_sentence_is_found_whole_at_any_gain_and_noise(gain, snr, lead, offset, seed):
    speech = say("Put the bowl on the desk.")
    samples = np.concatenate([silence(lead), speech, silence(1)])
    samples += noise(len(samples) / RATE, speech.std() * 10 ** (-snr / 20), seed)
    end = lead + len(speech) / RATE
    [found] = [one for one in utterances(gain * samples + offset) if lead < one.end < end + 0.5]
    assert found.start < lead + 0.15
    assert end - 0.35 < found.end < end + 0.1
    assert found.voiced > 0.2


def test_a_steady_hum_is_not_speech():
    time = np.arange(5 * RATE) / RATE
    hum = sum(0.05 * np.sin(2 * np.pi * 100 * harmonic * time) for harmonic in range(1, 9))
    assert all(one.end < 0.5 for one in utterances(hum + noise(5, 0.01)))


def test_endless_talk_takes_bounded_memory():
    [found] = utterances(*[say("Put the bowl on the desk.")] * 30)
    assert found.too_long
    assert len(found.samples) < (MAX_SECONDS + 1) * RATE
