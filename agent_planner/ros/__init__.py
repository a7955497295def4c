"""The ROS 2 wiring. The nodes hold no logic."""
