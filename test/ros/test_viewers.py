import json
from urllib.request import ProxyHandler, build_opener

from PIL import Image
from recordings import read, texts
from ros_graph import Running, cli


def test_up_serves_records_and_draws_until_interrupted(tmp_path):
    log, picture = tmp_path / "run.mcap", tmp_path / "run.gif"
    viewers = ("--view", "--port", 0, "--record", log, "--gif", picture)
    with Running("up", "--robot", "arm", "--namespace", "seen", "--silence", 3, *viewers) as up:
        up.wait_ready()
        [url] = [line.split()[1] for line in up.lines if line.startswith("Open ")]
        assert b"<html" in build_opener(ProxyHandler({})).open(url).read().lower()
        assert cli("send", "--namespace", "seen", "raise your hand by 10 cm").returncode == 0
    topics = read(log)
    assert texts(topics, "order") == ["raise your hand by 10 cm"]
    assert [json.loads(text)["code"] for text in texts(topics, "outcome")] == ["done"]
    assert "(move #" in texts(topics, "plan")[-1]
    first, *_, last = (message.position for _, message in topics["/joint_states"])
    assert abs(last - first).max() > 0.1
    with Image.open(picture) as gif:
        assert gif.n_frames > 2
