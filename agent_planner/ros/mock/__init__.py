"""A stand-in ros2_control robot, written from the controllers' documented behaviour and source.

It shares no code with `ros.hardware`. Only `node` imports ROS; the rest is stepped.
"""
