"""A box falls in the robot's way. It brakes and finds another; an observer prints the trace."""

from agent_planner import Agent
from agent_planner.behavior.protocol import Trace

agent = Agent("mobile")
agent.observers.append(lambda event: isinstance(event, Trace) and print(event))

order = agent.submit("go to the kitchen")
agent.step(1.0)
agent.put({"name": "box", "shape": "box", "size": [0.4, 0.4, 0.6], "position": [2.2, 1.3, 0.3]})
print(agent.finish(order).message)
