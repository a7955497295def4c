# From the command node to the planner: the orders of one utterance.
uint8 CARRY_OUT = 0
uint8 WITHDRAW = 1    # the earlier order of this id brakes, or leaves the queue
uint8 TEACH_POSE = 2  # the present joint values become the pose named by `text`
uint8 kind

string id
Action3D[] actions
Epoch epoch  # when the utterance began
string language "en"
string text
