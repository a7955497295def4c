# Counts the controller's stops. An order of an older epoch never moves the robot.
string boot  # differs on every start of the controller
uint64 count
