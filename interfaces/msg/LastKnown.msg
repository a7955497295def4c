# What the planner last heard of a controller that fell silent. Its successor starts from there.
State state
Scene scene
