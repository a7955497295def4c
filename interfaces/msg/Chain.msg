# A compiled sub-plan: operators, and the one goal that ends them.
Operator[] operators
uint32[<=1] loop     # the operator that follows the last one
float64[] route      # goal: x, y, yaw and blend radius of each pose that the base goes through
uint32 passes        # goal: this many passes of the loop
string[] contacts    # links or objects that may touch, two by two
float64 speed 1.0    # a factor on the default speed
string gaze_object   # what the head holds meanwhile: an object, a point or neither
float64[<=3] gaze_point
float64 stride       # metres that the base travels for each pass of the gait
bool meanwhile       # runs during the chains before it
