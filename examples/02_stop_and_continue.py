"""Drive time yourself: stop the arm while it carries a cube, then let it finish, in French."""

from agent_planner import Agent

agent = Agent("arm")
agent.submit("put the red cube in the bin")
while agent.busy and not agent.scene.held:
    agent.step(0.1)
agent.step(0.5)

agent.stop()
while agent.busy:  # until it is at rest
    agent.step(0.01)
print(f"{agent.outcomes[-1].code}, still holding {agent.scene.held[0].name}")

print(agent.do("reprends").message)
print("The cube is at", [round(value, 2) for value in agent.scene["red_cube"].position])
