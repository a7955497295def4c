# Each node sends one ten times a second.
string role  # command planner controller
string boot  # differs on every start of the node
string activity
