from pathlib import Path

import pytest

from agent_planner import NotUnderstood, Scene, understand
from agent_planner.language import Repertoire, summary
from agent_planner.language.dialogue import Dialogue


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


@pytest.fixture(scope="session")
def converse():
    """Of utterances that "//" separates: the last one's actions, or what the agent says."""

    def converse(utterances, scene, mobile=False):
        dialogue = Dialogue(Repertoire(mobile=mobile))
        for text in utterances.split(" // "):
            try:
                result = dialogue.hear(text, scene, 0.0, (0.0, 0.0, 0.0)).actions
            except NotUnderstood as error:
                result = str(error)
        return result

    return converse
