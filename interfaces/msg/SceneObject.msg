# The keys of an object in a scene file; those left empty or 0 are not given. Metres and radians.
string name
string shape  # box cylinder sphere bin mesh; empty is a named place
float64[<=3] position
float64[<=4] quaternion_xyzw
float64[<=3] rpy
float64[<=3] size
float64 radius
float64 length
float64 wall
string file          # a mesh, read on the controller's host unless `vertices` is given
float64[<=3] scale
float64[] vertices   # x, y and z of each
uint32[] triangles   # three indices of vertices for each
string[] words
string color
bool movable

# Set by the controller while the robot holds the object.
string grip_link
float64[<=7] grip_pose  # position and quaternion, in that link's frame
string[] grip_touching
