import pytest
from job_judge import Judge
from rig import oracle_of, robot_named
from robot_catalogue import BY_NAME

from agent_planner import Agent


@pytest.fixture
def robot():
    """Gives a robot of the catalogue by name, or skips the test."""

    def load(name):
        if BY_NAME[name].missing:
            pytest.skip(BY_NAME[name].missing)
        return robot_named(name) if BY_NAME[name].source == name else BY_NAME[name].load()

    return load


@pytest.fixture
def judged(robot):
    """Gives a `Judge` of a new agent. None of them may have found a fault by the end."""
    judges = []

    def make(name, scene=None, **options):
        loaded = robot(name)
        judges.append(Judge(Agent(loaded, scene, **options), oracle_of(loaded)))
        return judges[-1]

    yield make
    assert {fault for judge in judges for fault in judge.faults} == set()
