import pytest

from agent_planner import Agent, AgentPlannerError, Robot, Scene, understand

CALLS = {
    "Robot.load": Robot.load,
    "Scene.load": Scene.load,
    "Scene.from_dict": Scene.from_dict,
    "understand": lambda value: understand(value, Scene()),
    "Agent": Agent,
    "Agent.do": lambda value: Agent("arm").do(value),
    "Agent.step": lambda value: Agent("arm").step(value),
    "Agent.put": lambda value: Agent("arm").put(value),
}


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("value", [None, b"arm", 1j])
def test_an_argument_of_the_wrong_type_raises_our_error(name, value):
    with pytest.raises(AgentPlannerError):
        CALLS[name](value)
