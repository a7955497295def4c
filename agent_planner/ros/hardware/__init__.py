"""The back end of a physical robot, through ros2_control.

Only `ros_links`, `discovery`, `connection` and `inspection` import ROS. The rest is stepped, and
reaches the robot through the protocols of `links`.
"""
