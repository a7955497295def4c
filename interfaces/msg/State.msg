# The controller's state, sent on each change and otherwise at 50 Hz while it moves, 10 Hz at rest.
Epoch epoch
string mode     # idle moving braking paused halted
string latched  # why it is halted, until agent/reset; else empty
string latched_french
string running  # the id of the plan under way
uint32 chain    # the index of its chain under way
bool fresh      # whether the joint states are recent
uint64 sequence  # rises with each change of the fields above

string[] joint_names  # the independent joints, after base_x, base_y and base_yaw if mobile
float64[] q           # their measured values
bool hardware         # whether they are those of a physical robot
float64 uptime        # seconds since the controller started, on its steady clock
float64 epoch_age     # seconds since the last stop, halt or start
