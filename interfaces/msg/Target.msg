# A thing, a place, or a change from where the agent is. SI units, in the scene's frame.
# A sequence of at most one item is an optional value.
string name           # an object of the scene
string[] members      # the objects of a set
string relation "to"  # to on in above next_to left_of right_of in_front_of behind off
float64[<=3] point
float64[<=1] heading  # the yaw to end with
float64[<=3] offset   # forward, left and up, as the agent faces
float64[<=1] angle    # a turn, positive to the left
bool speaker          # the person who gave the order
bool vague            # no amount was said: less than `offset` or `angle` will do
