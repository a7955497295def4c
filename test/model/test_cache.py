from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest

from agent_planner.model.cache import cached


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AGENT_PLANNER_CACHE", str(tmp_path))


def test_of_those_that_start_together_one_does_the_work():
    together, made = Barrier(4), []

    def make():
        made.append(1)
        return {"x": np.arange(100_000)}

    def start(_):
        together.wait()
        return cached("kind", "key", make)["x"][-1]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(start, range(4))) == [99_999] * 4
    assert made == [1]


def test_a_damaged_entry_is_made_again(tmp_path):
    cached("kind", "key", lambda: {"x": np.zeros(9)})
    path = tmp_path / "kind/key.npz"
    path.write_bytes(path.read_bytes()[:100])
    assert cached("kind", "key", lambda: {"x": np.ones(1)})["x"].tolist() == [1]
