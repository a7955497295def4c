# Joints that move together, in a straight line in joint space, to absolute targets.
string[] joints
float64[] targets
float64 blend    # the radius that rounds the corner at the targets; 0 rests there
Event[] events
float64 seconds  # the move lasts about this long, at the least
float64 dwell    # seconds of rest afterwards
