from pathlib import Path

import pytest

from agent_planner import Scene, understand
from agent_planner.language import summary


@pytest.fixture(scope="session")
def flat():
    return Scene.load(Path(__file__).parents[2] / "benchmarks" / "orders" / "flat.yaml")


@pytest.fixture(scope="session")
def parse(flat):
    """The actions as `agent-planner parse` prints them. A "?" follows one that is in doubt."""

    def parse(text, scene=flat, **options):
        actions = understand(text, scene, **options)
        return "; ".join(summary(action) + "?" * bool(action.doubt) for action in actions)

    return parse
