# An event of the plan being executed.
string id
uint32 chain
Event event
