# One order: what to do, and where to look, face and go meanwhile.
# A sequence of at most one item is an optional value.
string verb  # go face look find follow reach point pick place move gesture task wait stop resume
Target[<=1] object
Target[<=1] target
Target[<=1] look
Target[<=1] face
Target[<=1] go
string part           # hand arm gripper head torso
string side           # left right both
string name           # the gesture, named pose or task
string[] arguments    # the scene objects given to a task
float64[<=1] seconds  # how long to wait or follow; empty is until stopped
float64 speed 1.0     # a factor on the default speed
uint32 repeat 1       # 0 is until stopped
bool with_previous
string doubt
string language "en"  # en fr
string text           # the clause that it came from
