"""The humanoid carries out an order, and refuses one that it does not understand."""

from agent_planner import Agent, Robot, Scene

agent = Agent(Robot.load("humanoid"), Scene.load("room"))

for order in ("go to the table and look at the cup", "fly to the moon"):
    outcome = agent.do(order)
    print(f"{order}: {outcome.code}. {outcome.message}")

print(f"It stands at x = {agent.positions['base_x']:.2f} m, after {agent.time:.1f} s.")
