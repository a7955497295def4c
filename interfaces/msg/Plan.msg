# A plan that is about to run.
string order_id  # empty if the agent moves of its own accord
string text
Chain[] chains
float64[] start  # in the order of State.joint_names
