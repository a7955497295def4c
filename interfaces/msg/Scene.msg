# The controller's scene, sent after each change.
std_msgs/Header header
string boot  # of the controller; versions start again when it does
uint64 version
SceneObject[] objects
