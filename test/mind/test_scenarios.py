import random

import pytest
from rig import InProcess
from scenarios import SCENARIOS


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_in_process(scenario):
    scenario(InProcess())


@pytest.mark.parametrize("scenario", SCENARIOS[1:6])
def test_with_late_and_reordered_messages(scenario):
    rng = random.Random(0)
    scenario(InProcess(latency=0.06, delay=lambda _: rng.uniform(0, 0.03)))
