"""Our dataclasses as ROS messages, and back. What comes back is checked: anyone can publish."""
